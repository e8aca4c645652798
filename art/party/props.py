"""What stands on the islands. Each is anchored where it meets the ground."""

from functools import cache

import numpy as np

from art.party.pieces import glyph
from art.sprites.canvas import Canvas, polar
from art.sprites.forms import ball
from art.sprites.scenery import edge, grain, shifted


def _blank(size: int = 48) -> Canvas:
    return Canvas(size, size, (size // 2, size - 6))


@cache
def tree(leaves: str, fruit: str = "") -> Canvas:
    c = _blank()
    c.paint(c.box(-2, -10, 4, 10) | c.box(-3, -1, 6, 1), "c")
    c.paint(c.box(1, -10, 1, 10), "b")
    for x, y, radius in ((0, -21, 7), (-6, -15, 6), (6, -15, 6), (0, -13, 6)):
        ball(c, x, y, radius).fill(leaves)
    dapple = grain(c.x / 2, c.y, 5) < 0.13
    c.paint(c.where(leaves[2]) & dapple, leaves[3])
    c.paint(c.where(leaves[1]) & dapple, leaves[2])
    for x, y in ((-7, -15), (2, -22), (5, -14)) if fruit else ():
        c.paint(c.box(x, y, 2, 2), fruit)
    return c.outline("%")


@cache
def pine(snow: bool = False) -> Canvas:
    c = _blank()
    c.paint(c.box(-1, -4, 3, 4), "b")
    for base, half in ((-3, 9), (-9, 7.4), (-15, 5.4)):
        tier = c.polygon([(-half, base), (half, base), (0, base - 12)])
        c.paint(tier, "T" if snow else "C", crease=True)
        c.paint(tier & (c.x > 1), "S" if snow else "B")
        c.paint(edge(tier, -1, -2), "6" if snow else "D")
    return c.outline("%")


@cache
def bush(leaves: str, bloom: str = "") -> Canvas:
    c = _blank(28)
    for x, y, radius in ((0, -5, 4.4), (-4, -3, 3.6), (4, -3, 3.6)):
        ball(c, x, y, radius).fill(leaves)
    for x, y in ((-5, -4), (0, -7), (3, -3)) if bloom else ():
        c.paint(c.box(x, y, 1, 1), bloom)
    return c.outline("%")


@cache
def rock(tones: str = "2345") -> Canvas:
    c = _blank(28)
    ball(c, -1, -2, 5, 4.6).only(c.y < 1).fill(tones)
    ball(c, 4, 0, 3, 2.6).only(c.y < 1).fill(tones)
    return c.outline("%")


@cache
def toadstool(cap: str = "hijk") -> Canvas:
    c = _blank(28)
    ball(c, 0, -2, 2, 3).fill("ef66")
    ball(c, 0, -4, 5.6, 5).only(c.y < -3).fill(cap)
    c.paint(c.box(-3, -7, 2, 1) | c.box(1, -6, 2, 2) | c.box(-2, -5, 1, 1), "6")
    return c.outline("%")


@cache
def block(symbol: str, tones: str) -> Canvas:
    c = _blank(32)
    c.paint(c.box(-6, -15, 13, 15), tones[3])
    c.paint(c.box(-6, -11, 13, 11), tones[1])
    c.paint(c.box(-5, -10, 11, 9), tones[2])
    c.paint(glyph(c, symbol, 0, -6), "6")
    return c.outline("%")


def _walls(c: Canvas, x: int, y: int, width: int, height: int, tones: str) -> None:
    wall = c.box(x, y - height, width, height)
    c.paint(wall, tones[2], crease=True)
    joints = (np.floor(c.y) % 4 == 0) | (np.floor(c.x + np.floor(c.y / 4) * 3) % 6 == 0)
    c.paint(wall & joints & (grain(c.x / 3, c.y / 2) < 0.5), tones[1])
    c.paint(edge(wall, 2, 0), tones[1])
    c.paint(edge(wall, -1, 0), tones[3])


def _roof(
    c: Canvas, x: float, y: int, half: float, height: int, tones: str, ridge: int = 0
) -> None:
    top = [(x + ridge, y - height), (x - ridge, y - height)]
    roof = c.polygon([(x - half, y), (x + half, y), *top])
    c.paint(roof, tones[2], crease=True)
    c.paint(roof & ((np.floor(c.y) % 3 == 0) | edge(roof, 3, 0)), tones[1])
    c.paint(edge(roof, -1, -1), tones[3])


def _door(c: Canvas, half: int, height: int) -> None:
    c.paint(
        c.oval(0, half - height, half) | c.box(-half, half - height, 2 * half, height - half), "b"
    )
    c.paint(c.box(0, 1 - height, 1, height - 1), "a")


@cache
def cottage(roof: str) -> Canvas:
    c = _blank()
    _walls(c, -11, 0, 22, 12, "deff")
    _walls(c, 4, -20, 4, 7, "2345")
    _roof(c, 0, -11, 14.5, 11, roof, 9)
    _door(c, 2, 8)
    for x in (-8, 5):
        c.paint(c.box(x, -8, 3, 4), "L")
        c.paint(c.box(x, -8, 2, 2), "N")
    return c.outline("%")


@cache
def castle(roof: str) -> Canvas:
    c = _blank(80)
    _walls(c, -8, -16, 16, 20, "3456")
    _roof(c, 0, -35, 11, 15, roof)
    _walls(c, -18, 0, 36, 18, "3456")
    for x in range(-14, 14, 5):
        c.paint(c.box(x, -21, 3, 3), "6", crease=True)
    for x in (-21, 21):
        _walls(c, x - 6, 1, 12, 28, "3456")
        _roof(c, x, -26, 8.6, 14, roof)
        c.paint(c.box(x - 1, -20, 2, 5), "K")
    c.paint(c.box(-1, -31, 2, 5), "K")
    _door(c, 5, 13)
    c.paint(c.box(-1, -57, 1, 8), "f")
    c.paint(c.polygon([(0, -57), (8, -54.5), (0, -52)]), "y")
    return c.outline("%")


@cache
def windmill() -> Canvas:
    c = _blank(64)
    _walls(c, -7, 0, 14, 22, "deff")
    _roof(c, 0, -21, 10, 11, "hijk")
    _door(c, 2, 7)
    for turn in range(35, 360, 90):
        corners = ((0, 5), (0, 18), (20, 19), (45, 7))
        c.paint(c.polygon([polar(turn + a, r, (0, -23)) for a, r in corners]), "6", crease=True)
        c.paint(c.line([(0, -23), polar(turn, 18, (0, -23))]), "c")
    return c.outline("%")


@cache
def peak(height: int) -> Canvas:
    c = _blank(2 * height + 16)
    h = height
    outline = [
        (-0.95, 0),
        (-0.55, -0.5),
        (-0.4, -0.46),
        (0, -1),
        (0.35, -0.56),
        (0.5, -0.6),
        (1, 0),
    ]
    shape = c.polygon([(x * h, y * h) for x, y in [*outline, (0.2, 0.07)]])
    shade = c.x > (c.y + h) * 0.2 + abs(c.y % 12 - 6) - 3
    snow = c.y < -0.48 * h + abs(c.x % 10 - 5)
    for mask, tone in ((shape, "3"), (shade, "2"), (snow, "6"), (snow & shade, "N")):
        c.paint(shape & mask, tone)
    c.paint(shape & ~snow & ~shade & (grain(c.x / 3, c.y + c.x) < 0.1), "4")
    c.paint(shape & ~snow & shade & (grain(c.x / 3, c.y - c.x) < 0.1), "1")
    return c.outline("1")


@cache
def snowman() -> Canvas:
    c = _blank()
    c.paint(c.line([(-10, -12), (0, -6), (9, -13)]), "c")
    ball(c, 0, -5, 6.4, 6).fill("NO66")
    ball(c, 0, -14, 4.6).fill("NO66")
    c.paint(c.box(-4, -11, 8, 2) | c.box(2, -10, 2, 4), "j")
    c.paint(c.box(-5, -18, 10, 1) | c.box(-3, -23, 6, 5), "&")
    c.paint(c.box(-2, -15, 1, 1) | c.box(1, -15, 1, 1) | c.box(-1, -6, 1, 1), "#")
    c.paint(c.box(-1, -14, 3, 1), "x")
    return c.outline("%")


@cache
def books() -> Canvas:
    c = _blank()
    for level, (x, tones) in enumerate(((0, "KLMN"), (2, "hijk"), (-1, "BCDE"))):
        cover = c.box(x - 12, -6 - level * 6, 24, 6)
        c.paint(shifted(cover, 0, -5), tones[3], crease=True)
        c.paint(cover, tones[1])
        c.paint(c.box(x - 9, -5 - level * 6, 21, 4), "6")
        c.paint(c.box(x - 9, -3 - level * 6, 19, 1), "f")
    c.paint(c.box(-7, -22, 12, 2), "y")
    return c.outline("%")


@cache
def pencil(tones: str) -> Canvas:
    c = _blank()
    for x, width, tone in ((-3, 2, tones[3]), (-1, 2, tones[2]), (1, 2, tones[1])):
        c.paint(c.box(x, -22, width, 22), tone)
    tip = c.polygon([(-3.4, -22), (3.4, -22), (0, -32)])
    c.paint(tip, "f")
    c.paint(tip & (c.y < -27), tones[1])
    return c.outline("%")


@cache
def boat() -> Canvas:
    c = _blank()
    c.paint(c.polygon([(0, -24), (0, -6), (11, -6)]), "6")
    c.paint(c.polygon([(-2, -20), (-2, -6), (-9, -6)]), "k")
    c.paint(c.box(-1, -25, 1, 21), "c")
    hull = c.polygon([(-12, -4), (13, -4), (8, 1), (-9, 1)])
    c.paint(hull, "c")
    c.paint(edge(hull, 0, -2), "e")
    c.outline("%")
    c.paint(c.box(-14, 1, 27, 1), "O")
    return c
