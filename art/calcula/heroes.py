"""The Journey's hero in each look, and the companions."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from art.calcula.folk import wizard
from art.calcula.pen import BLUE, BROWN, GREEN, RED, SKIN, TAN, TEAL, VIOLET, WHITE, Pen, portrait
from art.sprites.canvas import polar
from art.sprites.sheet import Sprite

_FUR, _DARK = "wxxy", "%&12"
_ROBES = {"blue": BLUE, "red": RED, "green": GREEN, "violet": VIOLET, "teal": TEAL, "gold": _FUR}
_SKINS = {"light": SKIN, "tan": "sstt", "dark": "bcss"}


def fox(pen: Pen) -> None:
    tail = pen.limb(_FUR, (-8, -8, 5), (-22, -14, 9), (-27 + 2 * pen.sway, -34, 3))
    tail.mark(pen.oval(-27, -34, 11), WHITE)
    pen.ball(_FUR, 0, -16, 13, 16).mark(pen.oval(6, -19, 6, 11), WHITE)
    for x in (2, 11):
        pen.limb(_DARK, (x, -10, 2.6), (x + 1, -2, 2.8))
    pen.breathe()
    for x in (-4, 12):
        pen.plate(_FUR, (x - 6, -44), (x, -60), (x + 6, -44))
    pen.ball(_FUR, 5, -39, 15, 11).mark(pen.oval(11, -31, 14, 6), WHITE)
    pen.ball(_DARK, 13, -35, 2.2, 1.7)
    pen.eye(3, -41, 2.3)
    pen.eye(14, -41, 2.1)


def hedgehog(pen: Pen) -> None:
    for x in (-10, 10):
        pen.ball(TAN, x, -3, 5, 3)
    pen.breathe()
    spikes = (polar(160 + 7.5 * n, 28 - 7 * (n % 2), (-3, -16)) for n in range(25))
    pen.plate("abcd", *spikes, (12, -6))
    pen.speckle(pen.ball(BROWN, -3, -19, 19, 15), "abef", 0.3)
    pen.limb(TAN, (11, -16, 10), (25, -13, 3))
    pen.ball(_DARK, 27, -14, 2.5)
    pen.eye(14, -19, 2.4)
    pen.stroke("h", (15, -11), (18, -10), (21, -11))


def lamb(pen: Pen) -> None:
    for x in (-13, -6, 6, 12):
        pen.limb(_DARK, (x, -14, 2.4), (x, -2, 2.2))
    pen.breathe()
    for puff in range(9):
        pen.ball(WHITE, *polar(40 * puff, 11, (-3, -27)), 10, 8)
    pen.ball("sttu", 5, -40 + pen.sway, 6, 3)
    pen.ball("tuuu", 17, -37, 10, 10)
    pen.ball(WHITE, 15, -47, 8, 5)
    pen.eye(15, -38, 2.1)
    pen.eye(23, -38, 1.9)
    pen.stroke("h", (17, -32), (19, -31), (22, -32))


def sprites() -> Iterator[Sprite]:
    for draw in (fox, hedgehog, lamb):
        yield portrait(f"{draw.__name__}_portrait", draw, 4)
    for robe, skin, hair in product(_ROBES, _SKINS, ("long", "short")):
        look = partial(wizard, robe=_ROBES[robe], skin=_SKINS[skin], long_hair=hair == "long")
        yield portrait(f"hero_{robe}_{skin}_{hair}", look, 4)
