"""The five kinds of monster."""

from collections.abc import Iterator

from art.calcula.pen import (
    BROWN,
    GOLD,
    GREEN,
    LIME,
    RED,
    SKIN,
    STEEL,
    TAN,
    TEAL,
    VIOLET,
    WHITE,
    Pen,
    character,
)
from art.sprites.canvas import Point, polar
from art.sprites.sheet import Sprite


def _bat_wing(pen: Pen, skin: str, bone: str, root: Point, wrist: Point, *tips: Point) -> None:
    """A membrane that hangs in scallops between the fingertips."""
    rim: list[Point] = []
    for tip, after in zip(tips, (*tips[1:], root), strict=True):
        x, y = (tip[0] + after[0]) / 2, (tip[1] + after[1]) / 2
        rim += [tip, (x + (wrist[0] - x) * 0.25, y + (wrist[1] - y) * 0.25)]
    pen.plate(skin, root, wrist, *rim)
    for tip in tips[1:]:
        pen.stroke(skin[0], wrist, tip)
    pen.limb(bone, (*root, 2.6), (*wrist, 2))
    pen.limb(bone, (*wrist, 2), (*tips[0], 1))


def centaur(pen: Pen) -> None:
    hair, kick = "%abc", 9 if pen.fierce else 0
    pen.limb(hair, (-28, -36, 3), (-36, -32, 4.5), (-39 - 2 * pen.sway, -14, 2))
    for ramp, back, front, up in (("abcd", -14, 16, kick), (BROWN, -24, 7, 0)):
        pen.limb(ramp, (back, -30, 6), (back - 3, -15, 3), (back - 1, -4, 2.6))
        pen.limb(ramp, (front, -30, 5), (front + 2 + up, -16 - up, 3), (front + up, -4 - up, 2.6))
        pen.ball("%&12", back, -2, 4, 2.6)
        pen.ball("%&12", front + 1 + up, -2 - up, 4, 2.6)
    body = pen.limb(BROWN, (-20, -32, 11), (-5, -30, 10), (9, -32, 11))
    pen.speckle(body, "cdef", 0.08)
    pen.plate(GREEN, (-14, -42), (0, -41), (0, -28), (-7, -25), (-14, -28))
    pen.stroke("y", (-13, -30), (-7, -27), (-2, -30))
    pen.breathe()
    pen.limb(SKIN, (10, -41, 7.5), (11, -53, 9))
    pen.limb(GOLD, (3, -39, 2), (11, -37, 2), (18, -39, 2))
    pen.limb(GREEN, (5, -59, 1.8), (17, -42, 1.8))
    pen.limb(TAN, (33, -8, 1.3), (34 + kick, -76, 1.3))
    pen.plate(STEEL, (30 + kick, -76), (34 + kick, -91), (39 + kick, -76), (34 + kick, -72))
    pen.limb(SKIN, (18, -56, 3.6), (25, -48, 3), (33 + kick / 2, -52, 3.4))
    pen.limb(SKIN, (3, -56, 4), (-4, -49, 3.2), (2, -44, 3))
    pen.limb(hair, (8, -74, 9), (1, -67, 6), (-6 - pen.sway, -61, 2))
    pen.ball(SKIN, 13, -69, 11, 10.5)
    pen.limb(hair, (4, -70, 2.5), (9, -79, 4), (21, -78, 3))
    pen.limb(GOLD, (4, -75, 1), (13, -76, 1), (23, -75, 1))
    pen.limb(hair, (15, -60, 3.5), (17, -55, 1.2))
    pen.eye(11, -69, 2.2, brow=1)
    pen.eye(20, -69, 2, brow=-1)
    pen.grin(16, -64, 3.5)


def demon(pen: Pen) -> None:
    flap, thrust = 3 * pen.sway, 8 if pen.fierce else 0
    for side in (-1, 1):
        tips = (side * 44, -56 + flap), (side * 37, -38 + flap), (side * 22, -32)
        _bat_wing(pen, VIOLET, "hhij", (side * 7, -40), (side * 25, -66 + flap), *tips)
    pen.limb(RED, (-6, -18, 2.6), (-20, -10, 2), (-30, -15, 1.6), (-31, -23, 1.2))
    pen.plate(RED, (-36, -22), (-31 + pen.sway, -32), (-26, -22))
    for x in (-7, 7):
        pen.limb("%hij", (x, -19, 5.5), (x * 1.4, -11, 4), (x * 1.2, -4, 2.6))
        pen.ball("%&12", x * 1.2 + 1, -2, 4.5, 2.6)
    pen.breathe()
    body = pen.ball(RED, 0, -29, 13, 14)
    body.mark(pen.oval(2, -26, 8, 9), "jkku")
    pen.plate("%hhi", (-2, -28), (7, -28), (7, -26), (-2, -26))
    pen.limb(RED, (-11, -36, 3.6), (-19, -29, 3), (-14, -23, 3.2))
    x = 27 + thrust
    pen.limb(GOLD, (25, -3, 1.3), (x, -74, 1.3))
    pen.limb(GOLD, (x - 6, -72, 0.8), (x - 5, -62, 1.4), (x + 5, -62, 1.4), (x + 6, -72, 0.8))
    pen.limb(RED, (11, -36, 3.6), (19, -31, 3), (26 + thrust / 2, -35, 3.4))
    for side in (-1, 1):
        pen.plate(RED, (side * 12, -57), (side * 23, -59), (side * 13, -47))
        pen.limb("eff6", (side * 8, -61, 4), (side * 14, -69, 3), (side * 11, -79, 0.8))
    pen.ball(RED, 1, -52, 15, 13)
    pen.eye(-4, -54, 3, "z", 1.5)
    pen.eye(9, -54, 2.8, "z", -1.5)
    pen.grin(3, -47, 7.5, fangs=True)


def dragon(pen: Pen) -> None:
    flap, jaw = 4 * pen.sway, 6 if pen.fierce else 1
    tips = (-47, -68 + flap), (-43, -49 + flap), (-26, -39)
    _bat_wing(pen, GOLD, TEAL, (-3, -40), (-17, -79 + flap), *tips)
    pen.limb(TEAL, (-8, -16, 10), (-28, -8, 6), (-42, -13, 3.5), (-45, -24, 1.5))
    pen.plate(RED, (-51, -23), (-45 + pen.sway, -35), (-39, -23))
    pen.limb("SSTU", (12, -16, 7), (15, -4, 4.5), (22, -3, 3))
    for x, y in ((-30, -12), (-21, -20), (-13, -36), (0, -54), (1, -65)):
        pen.plate(RED, (x - 2, y + 5), (x - 7, y - 6), (x + 6, y - 2))
    body = pen.limb(TEAL, (-1, -22, 17), (6, -38, 12), (8, -53, 8), (12, -65, 8))
    pen.speckle(body, "SSTU")
    belly = pen.oval(14, -25, 11, 17) | pen.oval(16, -46, 6, 14)
    body.mark(belly, "effz")
    if pen.fine:
        body.mark(belly & (pen.canvas.y % 5 < 1), "ddee")
    pen.speckle(pen.ball(TEAL, -7, -14, 10, 11), "SSTU")
    pen.limb(TEAL, (-9, -4, 4), (2, -3, 3.4))
    pen.limb(TEAL, (5, -37, 4), (14, -30, 3), (23, -34, 3))
    for x, y in ((5, -2), (1, -1), (25, -2), (26, -35), (25, -31)):
        pen.spot("6", x, y, 1.6, 1)
    pen.breathe()
    pen.limb("eff6", (16, -77, 3), (13, -85, 2), (8, -90, 0.8))
    pen.limb("hhij", (18, -63, 5), (31, -63 + jaw / 2, 3))
    pen.limb("Teff", (15, -61, 4), (33, -60 + jaw, 2.6))
    pen.speckle(pen.limb(TEAL, (14, -70, 10.5), (24, -68, 6.5), (34, -68, 5.5)), "SSTU", 0.06)
    pen.limb("eff6", (9, -76, 3.4), (2, -82, 2.4), (-6, -84, 0.8))
    for x in (24, 29, 34):
        pen.spot("6", x, -62, 1.1, 1.8)
    pen.spot("S", 36, -70, 1.3)
    pen.eye(18, -72, 3, "z", 1.5)
    if pen.fierce:
        pen.limb("xyzz", (39, -60, 2), (48, -57, 5), (58, -58, 3))


def goblin(pen: Pen) -> None:
    swing, twitch = 12 if pen.fierce else 0, 1.5 * pen.sway
    pen.speckle(pen.ball(TAN, -19, -30, 13, 15), "cdde")
    for x, y in ((-23, -45), (-18, -47), (-27, -42)):
        pen.ball(GOLD, x, y, 3)
    for x in (-6, 7):
        pen.limb(GREEN, (x, -16, 3.4), (x * 1.3, -5, 2.6))
        pen.limb("abcd", (x * 1.3 - 1, -3, 3.4), (x * 1.3 + 6, -3, 2.6), (x * 1.3 + 9, -6, 1))
    hem = (13, -12), (8, -15), (4, -10), (-1, -15), (-6, -10), (-9, -14), (-13, -12)
    pen.plate(BROWN, (-9, -37), (10, -37), *hem)
    pen.plate("%%ab", (-12, -23), (12, -23), (12, -19), (-12, -19))
    pen.ball(GOLD, 2, -21, 2.8)
    pen.breathe()
    pen.limb(LIME, (-9, -33, 3), (-14, -25, 2.6), (-9, -20, 3))
    club = pen.limb(BROWN, (24, -22, 1.8), (28 + swing / 2, -40, 3), (33 + swing, -59, 7))
    pen.speckle(club, "abcd", 0.25)
    for x, y in ((39, -62), (30, -66), (38, -53), (31, -57)):
        pen.ball(STEEL, x + swing, y, 1.8)
    pen.limb(LIME, (9, -33, 3), (17, -26, 2.6), (25, -29, 3.4))
    for side in (-1, 1):
        pen.plate(LIME, (side * 11, -56), (side * 33, -63 + twitch), (side * 13, -43))
        pen.plate("sttu", (side * 15, -53), (side * 26, -58 + twitch), (side * 15, -48))
    pen.ball(LIME, 1, -48, 16, 13)
    pen.limb(RED, (0, -62, 2), (1, -63, 7), (-4, -70, 4.5), (-13, -71, 2))
    pen.limb(RED, (-11, -57, 2.4), (1, -59, 2.6), (13, -57, 2.4))
    pen.eye(-4, -50, 3, "z", 1)
    pen.eye(10, -50, 2.6, "z", -1)
    pen.grin(3, -42, 8, fangs=True)
    pen.limb(LIME, (4, -48, 2.2), (11, -45, 2))


def _feathered_wing(pen: Pen, ramps: tuple[str, str], x: float, y: float, turn: float) -> None:
    for ramp, length in zip(ramps, (46, 28), strict=True):
        for index in range(6):
            angle, reach = turn - 13 * (5 - index), length * (0.65 + 0.07 * index)
            middle, tip = polar(angle + 5, reach * 0.6, (x, y)), polar(angle, reach, (x, y))
            pen.limb(ramp, (x, y, 3), (*middle, 4.4), (*tip, 1.4))


def gryphon(pen: Pen) -> None:
    flap, claw = 5 * pen.sway, 12 if pen.fierce else 4
    _feathered_wing(pen, ("abcd", "3445"), 6, -46, 282 + flap)
    pen.limb(GOLD, (-26, -28, 2.4), (-39, -22, 1.8), (-45, -33, 1.5))
    pen.ball(BROWN, -45 + pen.sway, -38, 3.6, 5.5)
    pen.limb("bwwx", (-12, -24, 6), (-13, -11, 3.4), (-11, -3, 3), (-6, -2, 2.6))
    pen.limb(GOLD, (17, -30, 4), (26, -23 - claw, 2.6), (33, -20 - claw, 3))
    pen.speckle(pen.limb(GOLD, (-20, -27, 10.5), (-5, -27, 10), (9, -31, 13)), "wwxy", 0.08)
    pen.limb(GOLD, (-21, -25, 8.5), (-27, -12, 3.6), (-25, -3, 3.2), (-19, -2, 2.8))
    pen.limb(GOLD, (10, -24, 5), (11, -11, 2.8), (11, -3, 2.8), (18, -2, 2))
    for x, y in ((21, -1), (16, 0), (36, -18 - claw), (33, -16 - claw)):
        pen.spot("%", x, y, 1.6, 1.1)
    pen.breathe()
    _feathered_wing(pen, (BROWN, WHITE), -1, -39, 252 + flap)
    for x, y in ((5, -30), (11, -25), (18, -26), (23, -32)):
        pen.limb(WHITE, (15, -45, 6), (x, y - 4, 3.6), (x, y + 2, 1))
    pen.speckle(pen.limb(WHITE, (14, -42, 10), (18, -58, 9)), "3455", 0.12)
    for y in (-77, -70, -63):
        pen.limb(WHITE, (17, -66, 4), (4, y, 1))
    pen.ball(WHITE, 21, -63, 11.5, 10)
    pen.limb("wwxy", (28, -58, 2.6), (36, -53 if pen.fierce else -57, 1.2))
    pen.limb(GOLD, (31, -63, 4.4), (38, -62, 3.2), (41, -56, 0.9))
    pen.eye(24, -65, 2.8, "y", 1.6)


def sprites() -> Iterator[Sprite]:
    for draw in (centaur, demon, dragon, goblin, gryphon):
        yield from character(draw.__name__, draw, 0.32)
