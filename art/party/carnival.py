"""The Carnival's squares, items and landmarks."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from art.party.dice import cube
from art.party.pieces import slab, star
from art.sprites.canvas import Canvas
from art.sprites.forms import ball, tube
from art.sprites.scenery import edge, grain
from art.sprites.sheet import Clip, Sprite, plain

GOLD, RED, BLUE, GREEN, WOOD, WHITE = "wxyz", "hijk", "KLMN", "BCDE", "bcde", "4566"


def _coin(c: Canvas) -> None:
    ball(c, 0, 0, 4.6).fill(GOLD)
    c.paint(c.box(-1, -2, 1, 4), "w")
    c.paint(c.box(0, -2, 1, 4), "z")


def _pothole(c: Canvas) -> None:
    c.paint(c.oval(0, 0.5, 6.5, 4), "h")
    c.paint(c.box(-3, 0, 6, 2), "6")


def _gift(c: Canvas) -> None:
    c.paint(c.box(-4, -2, 8, 7), "6", crease=True)
    c.paint(
        c.box(-1, -2, 2, 7) | c.box(-4, 0, 8, 1) | c.box(-3, -4, 2, 2) | c.box(1, -4, 2, 2), "j"
    )


def _vane(c: Canvas) -> None:
    for side in (-1, 1):
        head = [(side * 7, side * 2.5), (side * 2, side * 2.5 - 3.5), (side * 2, side * 2.5 + 3.5)]
        c.paint(c.polygon(head) | c.box(-3, side * 2.5 - 1, 6, 2), "6")


def _lava(c: Canvas) -> None:
    pool = c.oval(0, 0, 8.5, 5.6)
    c.paint(pool, "j")
    c.paint(pool & (grain(c.x / 3 + 9, c.y / 2 + 9) < 0.55), "x")
    c.paint(c.oval(-2, -1, 2.6, 1.4) | c.oval(3, 2, 1.6, 1), "z")


def _gem(c: Canvas) -> None:
    gem = c.polygon([(-3, -5), (3, -5), (6.5, -1), (0, 6), (-6.5, -1)])
    c.paint(gem, "V", crease=True)
    c.paint(gem & (c.y > -1) & (c.x > 0), "U")
    c.paint(gem & (c.y < -1) & (c.x < 1), "6")


def _bag(c: Canvas) -> None:
    c.paint(c.oval(0, -2, 3.4) & ~c.oval(0, -2, 2), "b")
    c.paint(c.polygon([(-4, -2), (4, -2), (5, 5), (-5, 5)]), "c")


_SQUARES: dict[str, tuple[str, Callable[[Canvas], None]]] = {
    "coin": (BLUE, _coin),
    "pothole": (RED, _pothole),
    "gift": ("lmno", _gift),
    "vane": ("bwxy", _vane),
    "lava": ("#%ab", _lava),
    "gem": ("%123", _gem),
    "shop": ("deff", _bag),
}


def _awning(c: Canvas, shape: np.ndarray, stripes: np.ndarray, tones: str) -> None:
    c.paint(shape, "6", crease=True)
    c.paint(shape & (np.floor(stripes) % 2 == 0), tones[2])
    c.paint(edge(shape, 0, 2) & c.where("6"), "5")
    c.paint(edge(shape, 0, 2) & c.where(tones[2]), tones[1])


def _stall() -> Canvas:
    c = Canvas(48, 48, (24, 40))
    c.paint(c.box(-10, -17, 20, 12), "a")
    c.paint(c.box(-11, -17, 2, 17) | c.box(9, -17, 2, 17), "c")
    for x, tones in ((-5, GREEN), (0, GOLD), (5, "lmno")):
        ball(c, x, -8, 2.4).fill(tones)
    c.paint(c.box(-12, -6, 24, 6), "d", crease=True)
    c.paint(c.box(-12, -6, 24, 1), "f")
    _awning(c, c.polygon([(-10, -23), (10, -23), (14, -14), (-14, -14)]), c.x / 4 + 0.5, RED)
    return c.outline("%")


@cache
def tent(tones: str) -> Canvas:
    c = Canvas(64, 64, (32, 54))
    _awning(c, c.box(-15, -14, 30, 14), c.x / 4 + 0.5, tones)
    c.paint(c.polygon([(0, -13), (5, 0), (-5, 0)]), "a")
    _awning(c, c.polygon([(0, -30), (19, -12), (-19, -12)]), c.x * 4 / (abs(c.y + 31) + 0.1), tones)
    c.paint(c.box(-1, -36, 1, 7), "f")
    c.paint(c.polygon([(0, -36), (6, -34), (0, -32)]), "y")
    return c.outline("%")


@cache
def palm() -> Canvas:
    c = Canvas(56, 56, (28, 48))
    trunk = tube(c, [(0, -1, 2.4), (1, -10, 1.8), (3, -19, 1.5)]).fill("cdee")
    trunk.mark(np.floor(c.y) % 4 == 0, WOOD)
    for x, y in ((-10, -15), (14, -14), (-7, -25), (12, -24), (3, -28)):
        middle = (3 + x) / 2, min(y, -20) - 2.5, 2.3
        tube(c, [(3, -20, 1.4), middle, (x, y, 0.8)]).fill(GREEN)
    ball(c, 2, -18, 1.8).fill("abcd")
    return c.outline("%")


@cache
def lighthouse() -> Canvas:
    c = Canvas(48, 64, (24, 56))
    tower = c.polygon([(-8, 0), (8, 0), (5, -30), (-5, -30)])
    _awning(c, tower, c.y / 7, RED)
    c.paint(edge(tower, 2, 0) & c.where("6"), "5")
    c.paint(c.box(-4, -37, 8, 7), "z")
    c.paint(c.box(-7, -31, 14, 2) | c.box(-1, -37, 1, 7) | c.box(-2, -6, 4, 6), "&")
    c.paint(c.polygon([(-7, -37), (7, -37), (0, -44)]), "j")
    return c.outline("%")


@cache
def volcano() -> Canvas:
    c = Canvas(176, 112, (88, 96))
    slope = [(-74, -4), (-44, -22), (-17, -56), (17, -56), (42, -24), (74, -4), (30, 5), (-30, 5)]
    cone, shade = c.polygon(slope), c.x > 8 + (c.y + 56) * 0.3 + abs(c.y % 14 - 7)
    c.paint(cone, "c")
    c.paint(cone & (grain(c.x / 3 + 99, (c.y + abs(c.x)) / 2 + 99) < 0.16), "d")
    c.paint(cone & shade, "b")
    c.paint(cone & shade & (grain(c.x / 3 + 99, c.y - c.x + 299) < 0.14), "a")
    for flow in (
        [(-6, -54, 3), (-12, -38, 2.6), (-9, -26, 2), (-19, -10, 2.6)],
        [(7, -54, 2.6), (13, -41, 2), (21, -29, 2.2)],
    ):
        tube(c, flow).fill("jxxy")
    c.paint(c.oval(0, -56, 18, 5), "a")
    ball(c, 0, -55, 14, 3.4).fill("jxyz", crease=False)
    for x, y, radius in ((2, -67, 4), (8, -73, 5.5), (17, -77, 4)):
        ball(c, x, y, radius).fill("2345", crease=False)
    return c.outline("%")


def _trophy(glint: int) -> Canvas:
    c = Canvas(40, 40, (20, 32))
    for side in (-1, 1):
        c.paint(c.oval(side * 7, -15, 4) & ~c.oval(side * 7, -15, 2), "x")
    c.paint(c.box(-1, -9, 3, 6), "x")
    ball(c, 0, -17, 7, 10).only(c.y > -20).fill(GOLD)
    c.paint(c.box(-7, -21, 14, 2), "z")
    c.paint(c.polygon(star(0, -14, 3.6)), "j")
    c.paint(c.box(-5, -4, 11, 4), "c")
    c.paint(c.box(-5, -4, 11, 1), "e")
    c.paint(c.where("xyz") & (abs(c.x + c.y + 26 - glint * 5) < 1.2), "6")
    return c.outline()


def _skates(c: Canvas) -> None:
    c.paint(c.box(-6, -7, 7, 9) | c.oval(1, 1, 6.5, 3), "N")
    c.paint(c.box(-6, -7, 7, 2) | c.box(-6, 3, 13, 1) | c.box(-1, -3, 2, 1), "6")
    for x in (-4, 4):
        ball(c, x, 6, 2.3).fill(RED)


def _rocket(c: Canvas) -> None:
    ball(c, -6, 6, 2.6).fill("xyzz")
    c.paint(c.polygon([(-8, 0), (0, -2), (2, 0), (0, 8)]), "j")
    body = tube(c, [(-3, 3, 2.8), (2, -2, 3.6), (7, -7, 1)]).fill(WHITE)
    body.mark(c.x - c.y > 9, RED)
    c.paint(c.oval(1.5, -1.5, 1.6), "M")


def _compass(c: Canvas) -> None:
    ball(c, 0, 0, 7.6).fill(GOLD)
    c.paint(c.oval(0, 0, 5.6), "6")
    needle = c.polygon([(4.5, -4.5), (1.6, 1.6), (-4.5, 4.5), (-1.6, -1.6)])
    c.paint(needle, "L")
    c.paint(needle & (c.x > c.y), "j")


def _kite(c: Canvas) -> None:
    c.paint(c.line([(-3, 4), (-7, 5), (-5, 8)]), "6")
    sail = c.polygon([(7, -8), (7, 1), (-4, 5), (-2, -7)])
    c.paint(sail, "y")
    c.paint(sail & ((c.x + c.y > 0) == (c.x - c.y > 5)), "j")


def _fan(c: Canvas) -> None:
    turn = np.degrees(np.arctan2(c.y - 6, c.x)).round(4)
    _awning(c, c.oval(0, 6, 13) & (abs(turn + 90) < 42), turn / 17 + 0.3, "STUV")
    c.paint(c.box(-1, 2, 2, 6), "c")


def _piggy(c: Canvas) -> None:
    c.paint(c.box(-5, 4, 3, 4) | c.box(2, 4, 3, 4) | c.box(2, -6, 3, 3), "k")
    ball(c, 0, -5, 2.6).fill(GOLD)
    ball(c, -0.5, 1, 7, 5.2).fill("jkku")
    c.paint(c.box(6, 0, 2, 3), "j")
    c.paint(c.box(3, -1, 1, 2), "#")


def _coupon(c: Canvas) -> None:
    c.paint(c.box(-8, -5, 16, 10) & ~c.oval(-8, 0, 2) & ~c.oval(8, 0, 2), "E")
    c.paint(c.box(3, -5, 1, 10) & (np.floor(c.y) % 2 == 0), "C")
    c.paint(c.polygon(star(-2, 0.5, 4)), "C")


def _umbrella(c: Canvas) -> None:
    c.paint(c.line([(0, 0), (0, 6), (-1, 7), (-3, 7), (-3, 5)]), "e")
    _awning(c, c.oval(0, 0, 8.4, 8) & (c.y < 1), c.x * 3 / (abs(c.y + 9) + 0.1) + 0.5, BLUE)


def _mud(c: Canvas) -> None:
    ball(c, 0, 1, 7, 5.6).only(c.y < 3).fill("abcd")
    c.paint(c.polygon([(-8.5, 2), (8.5, 2), (6, 6), (-6, 6)]), "4")
    c.paint(c.box(-8, 2, 16, 1), "5")
    ball(c, 0, -5, 2).fill(GREEN)


def _toffee(c: Canvas) -> None:
    for side in (-1, 1):
        c.paint(c.polygon([(0, 0), (side * 8.5, -5), (side * 8.5, 5)]), "o")
    ball(c, 0, 0, 5, 4.4).fill("bwxy").mark(abs(c.x + c.y / 2) < 1, "f666")


def _magpie(c: Canvas) -> None:
    tube(c, [(-8, 5, 1), (-2, 2, 2.4)]).fill(BLUE)
    ball(c, 0, 2, 4.8, 4).fill("1223").mark(c.oval(1, 4, 3.4, 2.6), WHITE)
    ball(c, 3, -3.5, 3.4).fill("1223")
    c.paint(c.box(6, -4, 3, 2) | c.box(0, 6, 1, 2), "y")
    c.paint(c.box(3, -5, 1, 2), "6")


def _rod(c: Canvas) -> None:
    c.paint(c.line([(-7, 7), (-2, -2), (5, -7)], 2), "e")
    c.paint(c.line([(5, -6), (5, 5), (4, 6), (2, 6), (2, 4)]), "5")
    ball(c, 5.5, 0, 2).fill(RED)


def _mirror(c: Canvas) -> None:
    c.paint(c.box(-1, 3, 2, 6), "x")
    ball(c, 0, -2, 6, 6.6).fill(GOLD)
    c.paint(c.oval(0, -2, 4, 4.6), "N")
    c.paint(c.oval(0, -2, 4, 4.6) & (abs(c.x + c.y + 3) < 1.1), "6")


_ITEMS = (
    _skates,
    _rocket,
    _compass,
    _kite,
    _fan,
    _piggy,
    _coupon,
    _umbrella,
    _mud,
    _toffee,
    _magpie,
    _rod,
    _mirror,
)


def icon(draw: Callable[[Canvas], None], size: int = 28) -> Canvas:
    draw(c := Canvas(size))
    return c.outline()


def sprites() -> Iterator[Sprite]:
    for name, (tones, draw) in _SQUARES.items():
        c, _ = slab(tones)
        draw(c)
        yield plain(f"square_{name}", c)
    yield from (plain(f"item{draw.__name__}", icon(draw)) for draw in _ITEMS)
    yield plain("item_die", cube(5, -25, 32, 0, 5.5))
    yield plain("coin", icon(_coin))
    yield plain("stall", _stall())
    yield Sprite("trophy", {"idle": Clip([_trophy(glint) for glint in range(12)], 10)})
