"""The six pawns, which differ in outline as well as in colour, and the mole who digs."""

from collections.abc import Callable, Iterator

from art.sprites.canvas import Canvas, polar
from art.sprites.forms import ball, tube
from art.sprites.sheet import Clip, Sprite

_WHITE = "4566"
Face = Callable[[Canvas, float], None]
"""Draws a head whose centre is at that height."""


def _fox(c: Canvas, y: float) -> None:
    for side in (-1, 1):
        c.paint(c.polygon([(side * 7, y), (side * 7, y - 10), (side * 1, y - 4)]), "j")
        c.paint(c.polygon([(side * 6, y - 3), (side * 6, y - 8), (side * 3, y - 4)]), "h")
    head = ball(c, 0, y, 7.4, 5.6).fill("ijjk")
    head.mark(c.oval(-4, y + 4, 4.6, 3) | c.oval(4, y + 4, 4.6, 3), "5666")
    c.paint(c.box(-1, y + 2, 2, 1), "#")


def _penguin(c: Canvas, y: float) -> None:
    c.paint(c.line([(0, y - 6), (1, y - 8), (2, y - 8)]), "M")
    head = ball(c, 0, y, 6.8, 6.2).fill("LMMN")
    head.mark(c.oval(-2.6, y + 1, 3, 3.8) | c.oval(2.6, y + 1, 3, 3.8), "5666")
    c.paint(c.box(-2, y + 2, 4, 1), "y")
    c.paint(c.box(-1, y + 3, 2, 1), "x")


def _frog(c: Canvas, y: float) -> None:
    ball(c, 0, y + 1, 8.2, 4.8).fill("CDDE")
    for side in (-1, 1):
        ball(c, side * 4, y - 4, 3.4).fill("CDDE", crease=False)
        c.paint(c.oval(side * 4, y - 4, 2.2), "6")
    c.paint(c.line([(-4, y + 1), (-3, y + 2), (2, y + 2), (3, y + 1)]), "A")


def _chick(c: Canvas, y: float) -> None:
    for x, height in ((-2, 7), (0, 8), (2, 7)):
        ball(c, x, y - height + 1, 1.5, 2).fill("jjkk", crease=False)
    ball(c, 0, y, 6.6, 5.8).fill("xyzz")
    c.paint(c.box(-2, y + 1, 4, 2), "x")
    c.paint(c.box(-1, y + 3, 2, 1), "w")


def _bear(c: Canvas, y: float) -> None:
    for side in (-1, 1):
        ball(c, side * 5.5, y - 5, 3).fill("mnno")
        c.paint(c.oval(side * 5.5, y - 5, 1.3), "l")
    ball(c, 0, y, 7.2, 5.8).fill("mnno").mark(c.oval(0, y + 3, 3.2, 2.2), "ouuu")
    c.paint(c.box(-1, y + 2, 2, 1), "#")


def _rabbit(c: Canvas, y: float) -> None:
    for side in (-1, 1):
        ball(c, side * 3.5, y - 8, 2.2, 5).fill(_WHITE)
        c.paint(c.oval(side * 3.5, y - 8, 0.9, 3), "k")
    ball(c, 0, y, 6.8, 5.4).fill(_WHITE)
    c.paint(c.box(-1, y + 2, 2, 1), "k")


# Each one's head, fur, belly, and how far above the head's centre the eyes are.
ANIMALS: dict[str, tuple[Face, str, str, int]] = {
    "fox": (_fox, "ijjk", "5666", 1),
    "penguin": (_penguin, "KLMM", "5666", 1),
    "frog": (_frog, "BCDD", "Ezzz", 5),
    "chick": (_chick, "xyyz", "yzzz", 2),
    "bear": (_bear, "lmnn", "nooo", 1),
    "rabbit": (_rabbit, "3456", "5666", 1),
}


def _head(c: Canvas, name: str, y: float, eyes: str) -> None:
    face, _, _, brow = ANIMALS[name]
    face(c, y)
    for x in (-4, 3):
        if eyes == "open":
            c.paint(c.box(x, y - brow, 1, 2), "#")
        else:
            c.paint(c.box(x - (x > 0), y - brow + (eyes == "shut"), 2, 1), "#")


def pose(name: str, nod: int = 0, arms: int = 55, stride: int = 0, eyes: str = "open") -> Canvas:
    """`arms` is in degrees below the level."""
    c, (_, fur, belly, _) = Canvas(40, 48, (20, 38)), ANIMALS[name]
    if name == "fox":
        tail = tube(c, [(-3, -3, 1.5), (-8, -4, 2.6), (-10, -9 + nod, 1.4)]).fill(fur)
        tail.mark(c.y < -7 + nod, "5666")
    for side in (-1, 1):
        feet = "wxxy" if name in ("penguin", "chick") else fur
        ball(c, side * 3, -0.5 - 2 * (stride == side), 2.4, 1.6).fill(feet)
        x, y = polar(arms, 5.5 if arms < 0 else 3.5)
        tube(c, [(side * 4, -6, 1.4), (side * (4.5 + x), y - 6, 1.5)]).fill(fur)
    ball(c, 0, -4.5, 4.8, 4).fill(fur).mark(c.oval(0, -3.5, 2.8), belly)
    _head(c, name, -12 + nod, eyes)
    return c.outline()


def _portrait(name: str) -> Canvas:
    c = Canvas(40, 48, (20, 38))
    _head(c, name, -6, "open")
    return c.outline()


def _digger(frame: int) -> Canvas:
    c = Canvas(48, 48, (24, 36))
    lift = (0, 2, 3, 1, 0, 0)[frame]
    body = ball(c, 0, -6 - lift // 2, 5.6, 7).fill("bcdd")
    top = -9 - lift // 2
    body.mark(c.oval(0, top + 3, 3, 2), "eeff")
    c.paint(c.box(-1, top + 2, 2, 1), "k")
    c.paint(c.box(-3, top, 1, 2) | c.box(2, top, 1, 2), "#")
    ball(c, 0, top - 1, 6, 5.4).only(c.y < top - 1).fill("xyyz")
    c.paint(c.box(-7, top - 2, 14, 1), "x")
    c.paint(c.box(-1, top - 5, 2, 2), "6")
    tip = polar(50 - lift * 30, 9, (3, -5))
    c.paint(c.line([(2, -5), tip]), "f")
    ball(c, *tip, 2.6).fill("3456")
    for x, radius in ((-5, 4), (5, 4), (0, 4.6)):
        ball(c, x, 1, radius, 3).fill("abcd")
    c.outline()
    if frame > 1:
        for x, y in ((8, -11), (11, -9), (6, -14)):
            c.paint(c.box(x + frame, y - (0, 0, 2, 5, 4, 0)[frame], 2, 2), "c")
    return c


def sprites() -> Iterator[Sprite]:
    for name in ANIMALS:
        clips = {
            "idle": Clip([pose(name, nod) for nod in (0, 1) * 3] + [pose(name, eyes="shut")], 3),
            "move": Clip([pose(name, abs(s), 55 - 35 * abs(s), s) for s in (-1, 0, 1, 0)], 12),
            "hop": Clip([pose(name, -1, -20)]),
            "cheer": Clip([pose(name, n, a, eyes="glad") for n, a in ((-1, -45), (0, -10))], 5),
            "sad": Clip([pose(name, nod, 80, eyes="shut") for nod in (1, 2)], 2),
            "head": Clip([_portrait(name)]),
        }
        yield Sprite(name, clips, shadow=12)
    yield Sprite("digger", {"idle": Clip([_digger(frame) for frame in range(6)], 7)})
