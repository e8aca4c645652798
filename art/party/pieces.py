"""Squares, platforms, medals and other small things. Every colour has a symbol of its own."""

from collections.abc import Iterator

import numpy as np

from art.sprites.canvas import Canvas, Mask, polar, wave
from art.sprites.forms import ball
from art.sprites.scenery import blend, edge, grain, picture, shifted
from art.sprites.sheet import Clip, Sprite, once, plain, still

_SYMBOLS = {
    "green": "...#... ..###.. ..###.. .#####. #######",
    "red": ".##.##. ####### .#####. ..###.. ...#...",
    "yellow": "...#... ####### .#####. ..###.. .##.##.",
    "blue": "...#... ..###.. .#####. ..###.. ...#...",
    "minus": "...... ...... ###### ###### ...... ......",
    "plus": "..##.. ..##.. ###### ###### ..##.. ..##..",
    "times": "##..## .####. ..##.. .####. ##..##",
    "divide": "..##.. ...... ###### ...... ..##..",
    "a": ".###. #...# ##### #...# #...#",
    "b": "####. #...# ####. #...# ####.",
    "c": ".#### #.... #.... #.... .####",
}
# From the side's shade to the highlight.
_TONES = {
    "green": "BCDE",
    "red": "hijk",
    "yellow": "wxyz",
    "blue": "KLMN",
    "black": "#%&2",
    "purple": "lmno",
    "orange": "bwxy",
    "minus": "KLMN",
    "plus": "BCDE",
    "times": "hijk",
    "divide": "lmno",
    "a": "STUV",
    "b": "lmno",
    "c": "KLMN",
}
_SIDE, _DEPTH = 56, 10


def glyph(c: Canvas, name: str, x: int = 0, y: int = 0) -> Mask:
    rows = _SYMBOLS[name].split()
    mask = np.zeros_like(c.opaque)
    for down, row in enumerate(rows):
        for across, char in enumerate(row):
            if char == "#":
                mask |= c.box(x + across - len(row) // 2, y + down - len(rows) // 2, 1, 1)
    return mask


def _rounded(c: Canvas, x: float, y: float, rx: float, ry: float, power: int) -> Mask:
    return (abs(c.x - x) / rx) ** power + (abs(c.y - y) / ry) ** power <= 1


def slab(tones: str, rx: float = 10, ry: float = 7) -> tuple[Canvas, Mask]:
    c = Canvas(56, 40)
    top = _rounded(c, 0, 0, rx, ry, 3)
    c.paint(shifted(top, 0, 3), tones[0])
    c.paint(shifted(top, 0, 2) & (c.x < rx / 2), tones[1])
    c.paint(top, tones[2])
    c.paint(edge(top, 0, -1) | edge(top, -1, 0), tones[3])
    return c.outline(), top


def square(name: str) -> Canvas:
    c, _ = slab(_TONES[name])
    symbol = glyph(c, name)
    c.paint(shifted(symbol, 0, 1), _TONES[name][1])
    c.paint(symbol, "w" if name == "yellow" else "6")
    return c


def portal(frame: int = 0) -> Canvas:
    c, _ = slab(_TONES["black"])
    reach = np.sqrt(c.x**2 + (c.y * 1.45) ** 2)
    swirl = (np.arctan2(c.y * 1.45, c.x) / np.pi + reach / 6 + frame / 6).round(6) % 1
    c.paint(reach < 8, "#")
    c.paint((reach < 8) & (swirl < 0.36), "m")
    c.paint((reach < 5.5) & (swirl < 0.3), "o")
    return c


def _end(chequered: bool) -> Canvas:
    c, top = slab("2356", 17, 10)
    if chequered:
        c.paint(top & ((np.floor(c.x / 4) + np.floor(c.y / 3)) % 2 == 0), "&")
    else:
        c.paint(c.oval(0, 0, 13, 7) & ~c.oval(0, 0, 11, 5.6), "3")
        c.paint(c.polygon(star(0, 0.5, 5.5)), "y")
    return c


def star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    return [polar(n * 36 - 90, radius * (0.46 if n % 2 else 1), (x, y)) for n in range(10)]


def _emblem(c: Canvas, colour: str) -> Mask:
    x, y = c.x, c.y
    heart = c.oval(-5.5, -4, 6.6) | c.oval(5.5, -4, 6.6) | c.polygon([(-11, 0), (11, 0), (0, 12)])
    shapes: dict[str, Mask] = {
        "green": c.polygon([(0, -12), (13, 10), (-13, 10)]),
        "red": heart,
        "yellow": c.polygon(star(0, 1, 14)),
        "blue": abs(x) * 1.2 + abs(y) < 13.5,
        "black": c.oval(0, 0, 12) & ~c.oval(0, 0, 7),
        "purple": c.oval(1, 0, 12) & ~c.oval(7, -3, 9.5),
        "orange": c.box(-4, -12, 8, 24) | c.box(-12, -4, 24, 8),
    }
    return shapes[colour]


def _platform(colour: str, cracks: int = 0) -> Canvas:
    c, tones, half = Canvas(64, 88), _TONES[colour], _SIDE / 2
    top = _rounded(c, 0, 0, half - 0.7, half - 0.7, 22)
    c.paint(shifted(top, 0, _DEPTH), tones[0])
    c.paint(shifted(top, 0, _DEPTH - 3) & (np.floor(c.x + 3) % 14 != 0), tones[1])
    c.paint(top, tones[2])
    c.paint(edge(top, 0, 2) | edge(top, 2, 0), tones[1])
    c.paint(edge(top, 0, -2) | edge(top, -1, 0), tones[3])
    inner = _rounded(c, 0, 0, 21, 21, 8)
    c.paint(edge(inner, 0, -1) | edge(inner, -1, 0), tones[1])
    c.paint(edge(inner, 0, 1) | edge(inner, 1, 0), tones[3])
    for x in (-23, 23):
        for y in (-22, 22):
            ball(c, x, y, 1.6).fill(tones[1:] + "6", crease=False)
    emblem = _emblem(c, colour)
    c.paint(shifted(emblem, 1, 2), tones[1])
    c.paint(emblem, "6")
    c.paint(edge(emblem, 0, 1), "5")
    for arm in range(7 if cracks else 0):
        bends = [polar(arm * 51 + (14, -9, 8, -6)[n], 9 * n) for n in range(cracks + 1)]
        c.paint(c.line(bends, 2 if cracks > 2 else 1) & top, "4" if colour == "black" else "#")
    return c.outline()


def _flag(frame: int) -> Canvas:
    c = Canvas(48, 64, (20, 50))
    c.paint(c.box(2, -26, 2, 27), "5")
    for x in range(13):
        y = -25 + round(wave(x / 12 - frame / 4) * x / 8)
        for row in range(3):
            c.paint(c.box(4 + x, y + row * 3, 1, 3), "6&"[(x // 3 + row) % 2])
    ball(c, 3, -27, 2).fill("xyzz")
    return c.outline()


def crown() -> Canvas:
    c = Canvas(24)
    shape = c.polygon([(-6, 3), (-8, -6), (-3, -1), (0, -7), (3, -1), (8, -6), (6, 3)])
    c.paint(shape, "y")
    c.paint(edge(shape, -1, 0), "z")
    c.paint(edge(shape, 0, 1), "x")
    c.paint(c.box(-1, -1, 2, 2), "j")
    return c.outline()


def _medal(tones: str) -> Canvas:
    c = Canvas(24)
    ball(c, 0, 0, 7).fill(tones)
    return c.outline()


def _mark(right: bool) -> Canvas:
    c = _medal("BCDD" if right else "hijj")
    tick = c.line([(-3, 0), (-1, 3), (3, -2)], 2)
    c.paint(tick if right else glyph(c, "times"), "6")
    return c


def _arrow() -> Canvas:
    c = Canvas(20)
    c.paint(c.polygon([(-5, -5), (5, -5), (0, 1)]), "6")
    return c.outline()


def _marker() -> Canvas:
    c = Canvas(40)
    shape = c.polygon([(-8, -8), (8, -8), (0, 1)]) | c.box(-3, -13, 6, 6)
    c.paint(shape, "6")
    c.paint(edge(shape, 1, 1), "5")
    return c.outline().outline("6").outline()


def _halo(frame: int) -> Canvas:
    c = Canvas(48)
    outer = 14 + frame
    c.paint(c.oval(0, 0, outer, outer * 0.68) & ~c.oval(0, 0, outer - 2, outer * 0.68 - 2), "6")
    return c.outline()


def _shadow() -> Canvas:
    c = Canvas(20)
    c.glow(c.oval(0, 0, 7, 3), "#", 90)
    return c


def _hole() -> Canvas:
    c = Canvas(32)
    ball(c, 0, 0, 11, 5.6).fill("bcde")
    c.paint(c.oval(0, -1, 8, 3.4), "a")
    return c.outline()


def _sea(frame: int) -> Canvas:
    c = picture(128, 64)
    c.paint(c.x > 0, "M")
    column, row = np.floor(c.x / 32), np.floor(c.y / 16)
    x = c.x % 32 - 8 - np.floor(grain(column, row, 1) * 16)
    y = c.y % 16 - 3 - np.floor(grain(column, row, 2) * 9)
    swell = np.array([0, 2, 4, 5, 4, 2])[(frame + (grain(column, row, 3) * 6).astype(int)) % 6]
    crest = np.floor(y) == (abs(x) > 2)
    c.paint(crest & (abs(x) < swell), "N")
    c.paint(shifted(crest & (abs(x) < swell + 1), 2, 2), "L")
    return c


def _cloud() -> Canvas:
    c = Canvas(96, 48)
    for x, y, radius in ((-26, 4, 9), (26, 5, 8), (12, -1, 13), (-9, -4, 15), (0, 8, 9)):
        ball(c, x, y, radius * 1.3, radius).only(c.y < 12).fill("NO66", crease=False)
    return c


def _sky() -> Canvas:
    c = picture(32, 360)
    blend(c, c.x > 0, c.y / 120, "LMNO", 0.45)
    return c


def sprites() -> Iterator[Sprite]:
    yield from (plain(f"square_{name}", square(name)) for name in _SYMBOLS)
    yield Sprite("square_black", {"idle": Clip([portal(frame) for frame in range(6)], 8)})
    yield from (plain(f"square_{end}", _end(end == "finish")) for end in ("start", "finish"))
    for colour in ("blue", "yellow", "green", "purple", "red", "black", "orange"):
        cracking = once([_platform(colour, cracks) for cracks in (1, 2, 3)], 3)
        yield Sprite(f"platform_{colour}", {"idle": Clip([_platform(colour)]), "crack": cracking})
    yield Sprite("halo", {"idle": Clip([_halo(frame) for frame in (0, 1, 2, 1)], 6)})
    yield Sprite("flag", {"idle": Clip([_flag(frame) for frame in range(4)], 6)})
    for place, tones in enumerate(("wxyz", "2345", "bcst", "%&12"), 1):
        yield plain(f"medal_{place}", _medal(tones))
    small = {"crown": crown(), "right": _mark(True), "wrong": _mark(False), "arrow": _arrow()}
    small |= {"shadow": _shadow(), "cloud": _cloud(), "hole": _hole(), "marker": _marker()}
    yield from (plain(name, frame) for name, frame in small.items())
    yield Sprite("sea", {"idle": Clip([_sea(frame) for frame in range(6)], 4)}, trim=False)
    yield still("sky", _sky())
