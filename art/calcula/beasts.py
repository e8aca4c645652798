"""The Journey's own monsters."""

from collections.abc import Iterator

from art.calcula.pen import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    LIME,
    RED,
    STEEL,
    TAN,
    TEAL,
    VIOLET,
    WHITE,
    Pen,
    portrait,
)
from art.sprites.canvas import polar
from art.sprites.sheet import Sprite

_DARK, _ORANGE, _ICE = "%&12", "wxxy", "MNO6"


def face(pen: Pen, x: float, y: float, size: float = 3, *, fangs: bool = False) -> None:
    pen.eye(x - 1.9 * size, y, size, brow=1)
    pen.eye(x + 1.9 * size, y, size, brow=-1)
    pen.grin(x, y + 2.2 * size, 1.7 * size, fangs=fangs)


def adder(pen: Pen) -> None:
    reach = 9 * pen.fierce + pen.sway
    pen.limb(GREEN, (-38, -22, 1.5), (-33, -9, 4), (-14, -7, 7), (20, -7, 7))
    pen.limb(LIME, (20, -13, 7), (0, -17, 7.5), (-17, -18, 7))
    neck = pen.limb(
        LIME, (-17, -23, 7), (2, -30, 7), (4, -42, 6.5), (-2, -54, 6), (8 + reach, -63, 7)
    )
    pen.speckle(neck, GREEN)
    for x, y in ((-8, -17), (10, -15), (-6, -28), (3, -42)):
        pen.stroke("z", (x - 2, y), (x + 2, y))
        pen.stroke("z", (x, y - 2), (x, y + 2))
    pen.limb(RED, (25 + reach, -59, 1), (35 + reach, -57 + pen.sway, 1))
    pen.ball(LIME, 14 + reach, -65, 15, 11)
    face(pen, 16 + reach, -68, 3, fangs=True)


def sumblebee(pen: Pen) -> None:
    y = -42 + 3 * pen.sway
    pen.ball(_ICE, -16, y - 24 - pen.sway * 2, 9, 15)
    pen.ball(_ICE, -1, y - 26 + pen.sway * 2, 8, 16)
    pen.plate(STEEL, (-28, y - 2), (-43, y + 8), (-26, y + 9))
    for x in (-14, -4, 6):
        pen.limb(_DARK, (x, y + 12, 1.6), (x + 2, y + 23, 1.6))
    body = pen.ball(GOLD, -7, y, 24, 17)
    for x in (-21, -7):
        body.mark(pen.oval(x, y, 3.6, 40), _DARK)
    for x in (13, 24):
        pen.limb(_DARK, (x, y - 14, 1), (x + 3, y - 27, 1))
        pen.ball(RED, x + 3, y - 28, 2.8)
    pen.ball(GOLD, 18 + 5 * pen.fierce, y - 3, 15, 14)
    face(pen, 20 + 5 * pen.fierce, y - 5)


def roundshroom(pen: Pen) -> None:
    for x in (-9, 10):
        pen.ball(TAN, x, -4, 8, 4)
    pen.limb(TAN, (0, -17, 16), (0, -38, 13))
    pen.limb(TAN, (13, -25, 3), (24, -22 - 12 * pen.fierce, 3.5))
    pen.limb(TAN, (-13, -25, 3), (-23, -18, 3.5))
    face(pen, 3, -28)
    pen.breathe()
    pen.ball(BROWN, 0, -43, 31, 5)
    cap = pen.ball(RED, 0, -59, 37, 18)
    for x, y, size in ((-21, -60, 6), (-2, -68, 6), (19, -58, 7), (-4, -51, 4)):
        cap.mark(pen.oval(x, y, size, size * 0.7), WHITE)


def toad(pen: Pen) -> None:
    for side in (-1, 1):
        pen.ball(GREEN, side * 26, -13, 13, 12)
        pen.ball(LIME, side * 31, -3, 11, 3.5)
    pen.breathe()
    body = pen.ball(LIME, 0, -27, 30, 25)
    pen.speckle(body, GREEN)
    body.mark(pen.oval(3, -13, 19, 12), TAN)
    pen.limb(BROWN, (-2, -17, 1.4), (8, -8, 1.4))
    pen.limb(BROWN, (8, -17, 1.4), (-2, -8, 1.4))
    for x in (-12, 16):
        pen.ball(LIME, x, -50, 10)
        pen.eye(x + 1, -51, 4.6, "z", brow=1 if x < 0 else -1)
    pen.grin(3, -37, 15)


def half_crab(pen: Pen) -> None:
    for side in (-1, 1):
        for leg in range(3):
            pen.limb(
                RED,
                (side * 16, -17, 2.5),
                (side * (25 + 5 * leg), -11 - 3 * leg, 2),
                (side * (24 + 8 * leg), -2, 1.4),
            )
        lift = 3 * side * pen.sway - 8 * pen.fierce
        pen.limb(RED, (side * 20, -27, 3.5), (side * 33, -36, 3.5), (side * 34, -47 + lift, 4))
        pen.limb(
            RED,
            (side * 36, -48 + lift, 7),
            (side * 40, -58 + lift, 5),
            (side * 34, -68 + lift, 1.5),
        )
        pen.limb(RED, (side * 30, -50 + lift, 4), (side * 25, -61 + lift, 1.5))
        pen.limb(RED, (side * 8, -35, 2), (side * 9, -48, 2))
        pen.eye(side * 9, -50, 4, brow=-side)
    shell = pen.ball(RED, 0, -25, 26, 16)
    shell.mark(pen.canvas.x < 0, WHITE)
    pen.grin(0, -25, 8)


def pirat(pen: Pen) -> None:
    pen.limb("sttu", (-12, -12, 2.4), (-28, -8, 2), (-36, -20, 1.6), (-30 + 2 * pen.sway, -32, 1))
    pen.ball("sttu", -6, -3, 8, 3)
    pen.limb(BROWN, (9, -12, 3), (9, -2, 1.8))
    body = pen.ball(WHITE, 0, -26, 17, 18)
    for y in (-33, -25, -17):
        body.mark(pen.oval(0, y, 60, 2.2), RED)
    pen.breathe()
    tip = (48, -52) if pen.fierce else (35, -66)
    pen.plate(STEEL, (23, -34), tip, (tip[0] + 3, tip[1] + 14), (28, -32))
    pen.limb(STEEL, (12, -32, 3.5), (25, -31, 3.5))
    pen.ball("sttu", -12, -60, 8)
    pen.limb(STEEL, (1, -52, 13), (12, -49, 8), (22, -47, 3))
    pen.ball(RED, 24, -48, 2.8)
    pen.plate(_DARK, (-16, -60), (-8, -76), (2, -81), (12, -76), (20, -61))
    pen.stroke("6", (-3, -72), (7, -72))
    pen.stroke("6", (0, -72), (-1, -65))
    pen.stroke("6", (4, -72), (4, -66), (6, -65))
    pen.spot("#", 0, -53, 4)
    pen.eye(10, -54, 2.6, brow=-1)
    pen.grin(10, -45, 4)


def octagon(pen: Pen) -> None:
    for arm in range(8):
        x, curl = (arm * 5 % 8 - 3.5) * 10, (-1) ** arm * 3 * pen.sway
        ramp = "llmn" if arm < 4 else VIOLET
        pen.limb(
            ramp,
            (x * 0.4, -32, 5),
            (x * 0.75 + curl, -15, 4),
            (x, -4, 3),
            (x * 1.25, -9 - 14 * pen.fierce, 1.4),
        )
    pen.breathe()
    pen.plate(VIOLET, *(polar(22.5 + 45 * corner, 28, (0, -53)) for corner in range(8)))
    for x, y in ((-13, -69), (-19, -61), (-5, -73)):
        pen.spot("o", x, y, 2.2)
    face(pen, 3, -54, 4.4)


def decimole(pen: Pen) -> None:
    pen.breathe()
    pen.speckle(pen.limb("1223", (0, -16, 21), (2, -40, 18)), _DARK, 0.1)
    pen.ball(GOLD, 2, -56, 19, 10)
    pen.limb(GOLD, (-18, -50, 2), (24, -50, 2))
    pen.ball("z666", 10, -59, 5)
    face(pen, 6, -42, 2.6)
    pen.ball("jkku", 7, -38, 4.5, 3.2)
    pen.speckle(pen.ball(BROWN, 0, -7, 38, 8), "abcd", 0.4)
    for x in (-18, 22):
        y = -18 - 14 * (pen.fierce and x > 0)
        pen.ball("sttu", x, y, 7, 6)
        for claw in (-4, 0, 4):
            pen.limb(WHITE, (x + claw, y + 3, 1.6), (x + claw * 1.3, y + 10, 0.8))


def cubeling(pen: Pen) -> None:
    top = -46 + 2 * pen.sway - 8 * pen.fierce
    pen.plate("SSTU", (-36, top - 14), (-20, top), (-20, 0), (-36, -13))
    pen.plate("UVVO", (-36, top - 14), (12, top - 14), (28, top), (-20, top))
    pen.plate(TEAL, (-20, top), (28, top), (28, 0), (-20, 0))
    for x, y, size in ((-12, -9, 3), (21, -14, 2), (16, -6, 1.5), (-28, -26, 2)):
        pen.spot("V", x, y, size)
    face(pen, 5, top + 17, 4.2)


def cuckoo(pen: Pen) -> None:
    for x in (-6, 8):
        pen.limb(GOLD, (x, -18, 1.6), (x, -2, 1.4), (x + 7, -1, 1.4))
    for y in (-48, -39, -30):
        pen.limb(BLUE, (-15, -33, 4), (-40, y + pen.sway, 3))
    pen.breathe()
    pen.ball(BLUE, 0, -34, 22, 20)
    pen.ball(GOLD, 4, -32, 14)
    pen.spot("6", 4, -32, 11)
    pen.stroke("#", (4, -41), (4, -32), (10, -29))
    x = 10 + 9 * pen.fierce
    pen.limb(RED, (x - 3, -72, 3), (x - 10, -82, 2))
    pen.limb(RED, (x + 1, -72, 3), (x, -84, 2))
    pen.ball(BLUE, x, -62, 14, 13)
    pen.plate(_ORANGE, (x + 10, -65), (x + 28, -60), (x + 10, -55))
    pen.eye(x + 3, -64, 3.8, brow=1)


def pincher(pen: Pen) -> None:
    gape = 14 + 2 * pen.sway + 9 * pen.fierce
    pen.plate("%%hh", (-28, -28), (-28, -30 - gape), (28, -30 - gape), (28, -28))
    for x in (-16, -4, 8, 18):
        pen.ball(GOLD, x, -30 - x % 3, 6, 4)
    for top, bottom in ((-28, 0), (-50 - gape, -30 - gape)):
        pen.plate(BROWN, (-30, top), (30, top), (30, bottom), (-30, bottom))
        for x in (-30, 24):
            pen.plate(GOLD, (x, top), (x + 6, top), (x + 6, bottom), (x, bottom))
    for x in range(-22, 23, 9):
        pen.plate(WHITE, (x - 4, -30 - gape), (x + 4, -30 - gape), (x, -22 - gape))
    pen.limb(RED, (4, -29, 5), (12, -22, 5), (13, -12 + pen.sway, 3.5))
    pen.eye(-8, -40 - gape, 4, "z", brow=1)
    pen.eye(11, -40 - gape, 4, "z", brow=-1)


def remainder(pen: Pen) -> None:
    y = -50 + 3 * pen.sway
    pen.limb(_ICE, (0, y, 22), (-4, y + 19, 17), (-16, y + 33, 8), (-32, y + 28 - 3 * pen.sway, 2))
    pen.limb(_ICE, (16, y + 12, 5), (31, y + 6 - 12 * pen.fierce, 4))
    pen.limb(_ICE, (-18, y + 8, 5), (-31, y + 2, 4))
    pen.limb(GOLD, (34, y - 20, 1.6), (37, y - 24, 1.6))
    pen.limb(GOLD, (37, y - 24, 1.8), (37, y - 9, 1.8))
    face(pen, 4, y - 3, 4)


def bat(pen: Pen) -> None:
    y, flap = -46 + 3 * pen.sway, 7 * pen.sway - 8 * pen.fierce
    for side in (-1, 1):
        tips = (
            (side * 48, y - 22 + flap),
            (side * 38, y + 6),
            (side * 29, y + 1),
            (side * 20, y + 13),
        )
        pen.plate(VIOLET, (side * 8, y - 6), *tips, (side * 8, y + 8))
        pen.stroke("l", (side * 9, y - 5), tips[1])
        pen.plate("1223", (side * 3, y - 12), (side * 14, y - 33), (side * 15, y - 8))
        pen.limb(GOLD, (side * 5, y + 15, 1.5), (side * 6, y + 23, 1.5))
    pen.speckle(pen.ball("1223", 0, y, 17, 18), _DARK, 0.1)
    face(pen, 1, y - 4, 3.4, fangs=True)


def minus(pen: Pen) -> None:
    pen.ball(WHITE, 0, -19, 25, 19)
    pen.limb(BLUE, (-8, -17, 2.2), (12, -17, 2.2))
    pen.breathe()
    for side in (-1, 1):
        hand = side * 37, -52 - 14 * (pen.fierce and side > 0)
        pen.limb(BROWN, (side * 15, -42, 1.6), (*hand, 1.2))
        pen.limb(BROWN, (side * 30, hand[1] + 4, 1), (side * 31, hand[1] - 6, 1))
    pen.ball(WHITE, 0, -42, 18, 13)
    pen.limb(RED, (-10, -50, 3), (-20 - pen.sway, -36, 3))
    pen.limb(RED, (-11, -51, 3), (0, -49, 3.4), (12, -51, 3))
    pen.ball(WHITE, 1, -64, 15, 13)
    pen.plate(STEEL, (-13, -72), (-8, -89), (8, -89), (13, -73))
    face(pen, 4, -66, 2.6)
    pen.plate(_ORANGE, (5, -65), (21, -62), (5, -61))


def graphite(pen: Pen) -> None:
    for x in (-17, 17):
        pen.ball(STEEL, x, -5, 11, 5)
    for place, (ramp, tall) in enumerate(((RED, 34), (GOLD, 52), (BLUE, 78), (LIME, 44))):
        left, wide = (-35, -21, -7, 21)[place], 28 if place == 2 else 14
        top = -tall + (-1) ** place * 3 * pen.sway - 8 * pen.fierce
        pen.plate(ramp, (left, top), (left + wide, top), (left + wide, -12), (left, -12))
    pen.plate(STEEL, (-39, -14), (39, -14), (39, -8), (-39, -8))
    face(pen, 7, -60 - 8 * pen.fierce, 3.2)


def sprites() -> Iterator[Sprite]:
    small = (adder, sumblebee, roundshroom, toad, half_crab, pirat, octagon, decimole)
    for draw in (*small, cubeling, cuckoo, pincher, remainder, bat, minus, graphite):
        yield portrait(f"{draw.__name__}_portrait", draw, 4)
