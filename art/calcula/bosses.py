"""The boss of each region."""

from collections.abc import Iterator

from art.calcula.pen import BROWN, GOLD, GREEN, LIME, RED, TAN, TEAL, VIOLET, WHITE, Pen, character
from art.sprites.sheet import Sprite


def squareroot(pen: Pen) -> None:
    sway, reach = 2 * pen.sway, 12 if pen.fierce else 0
    for x in (-27, 28, -14, 15):
        pen.limb("abcd", (x / 4, -16, 8), (x * 0.7, -6, 5), (x * 1.2, -1, 2))
    for side, lift in ((-1, sway), (1, -sway - reach)):
        hand = side * 41, -44 + lift
        pen.limb(BROWN, (side * 12, -46, 6), (side * 29, -35, 4.5), (*hand, 3.4))
        for dx, dy in ((-3, -12), (6, -10), (9, -1)):
            pen.limb(BROWN, (*hand, 2.4), (hand[0] + side * dx, hand[1] + dy, 1))
        pen.ball(LIME, side * 29, -41, 4, 2.6)
    trunk = pen.limb(BROWN, (0, -18, 17), (0, -36, 16), (0, -58, 18))
    pen.speckle(trunk, "abcd", 0.22)
    for x in (-12, -6, 11):
        pen.stroke("b", (x, -22), (x + 1, -14), (x - 1, -6))
    pen.breathe()
    for ramp, x, y, size in (
        (GREEN, -27, -68, 13), (GREEN, 28, -69, 13), (GREEN, 0, -84, 15), (LIME, -16, -79, 13),
        (LIME, 17, -79, 12), (LIME, -17, -66, 9), (LIME, 1, -71, 12), (LIME, 19, -65, 8),
    ):  # fmt: skip
        pen.speckle(pen.ball(ramp, x, y, size * 1.15, size * 0.85), "ABCD", 0.25)
    for x, y in ((-24, -71), (-8, -82), (12, -72), (28, -74)):
        pen.plate(RED, (x, y), (x + 5, y), (x + 5, y + 5), (x, y + 5))
    pen.eye(-5, -48, 3.8, "z", 2)
    pen.eye(10, -48, 3.5, "z", -2)
    pen.grin(3, -34, 9, fangs=True)
    pen.limb(BROWN, (3, -45, 2.4), (7, -39, 3))


def obtuse(pen: Pen) -> None:
    stone, punch = "cdef", 22 if pen.fierce else 0
    for x in (-19, 5):
        pen.plate(BROWN, (x, -26), (x + 14, -26), (x + 13, -8), (x + 1, -8))
        pen.plate(stone, (x - 2, -10), (x + 14, -10), (x + 18, 0), (x - 3, 0))
    pen.breathe()
    pen.plate(stone, (-29, -62), (29, -62), (16, -24), (-16, -24))
    for y, half in ((-52, 24), (-42, 21), (-33, 18)):
        pen.stroke("d", (-half, y), (half, y))
        pen.stroke("d", (-half + 7, y), (-half + 7, y + 8))
        pen.stroke("d", (half - 8, y - 8), (half - 8, y))
    pen.plate(TEAL, (-18, -29), (18, -29), (17, -23), (6, -23), (0, -12), (-6, -23), (-17, -23))
    pen.ball(GOLD, 0, -45, 8.5)
    pen.ball("UVO6", 0, -45, 5 + pen.sway)
    for side, lift in ((-1, pen.sway), (1, -pen.sway - punch)):
        pen.limb(BROWN, (side * 31, -54, 6), (side * 39, -33 + lift, 6))
        pen.speckle(pen.ball(TAN, side * 31, -58, 11, 9), stone)
        x, y = side * 40, round(lift) - 26
        pen.plate(stone, (x - 8, y - 9), (x + 8, y - 9), (x + 10, y + 9), (x - 10, y + 9))
        pen.plate(TEAL, (x - 8, y - 11), (x + 8, y - 11), (x + 8, y - 7), (x - 8, y - 7))
        for dx in (-4, 1, 5):
            pen.stroke("c", (x + dx, y + 3), (x + dx, y + 8))
    pen.plate(GOLD, (-25, -59), (1, -97), (27, -59))
    pen.stroke("x", (-7, -84), (9, -84))
    pen.stroke("x", (-19, -66), (-9, -66))
    pen.eye(2, -74, 4.6, "V", 1)
    pen.plate("%%ab", (-6, -65), (11, -65), (9, -61), (-4, -61))


def count_zero(pen: Pen) -> None:
    sway, spread = 2 * pen.sway, 8 if pen.fierce else 0
    for ramp, wide in (("%lmn", 42 + spread), ("hhij", 35 + spread)):
        hem = [(wide * (3 - n) / 3, (-4 if n % 2 == 0 else -12) + sway * (n % 3)) for n in range(7)]
        pen.plate(ramp, (-14, -60), (14, -60), (wide - 5, -42), *hem, (5 - wide, -42))
    for x in (-5, 6):
        pen.limb("%&12", (x, -28, 4.5), (x, -5, 3), (x + 4, -2, 2.4))
    pen.breathe()
    pen.plate("%&12", (-13, -58), (14, -58), (10, -24), (1, -29), (-9, -24))
    pen.plate(WHITE, (-5, -57), (7, -57), (1, -37))
    pen.ball(RED, 1, -52, 2.8)
    pen.limb("%&12", (-12, -53, 4), (-21, -43, 3.4), (-12, -36, 3))
    pen.ball("3NO6", -10, -35, 3)
    pen.limb("%&12", (13, -53, 4), (24, -46, 3.4), (33, -53, 3))
    pen.ball("3NO6", 35, -55, 3.4)
    ring = pen.ball("noO6", 37, -73 + sway, 9 + spread / 3, 12 + spread / 3)
    ring.mark(pen.oval(37, -73 + sway, 4.5, 7.5), "##%l")
    for side in (-1, 1):
        pen.plate(VIOLET, (side * 4, -56), (side * 24, -79), (side * 17, -56))
    head = pen.ball("3NO6", 1, -70, 13, 13.5)
    hair = pen.area((-14, -66), (-14, -86), (16, -86), (16, -70), (10, -79), (3, -74), (-6, -79))
    head.mark(hair, "#%&1")
    pen.plate(GOLD, (-9, -81), (-11, -94), (-4, -88), (1, -97), (6, -88), (13, -94), (11, -81))
    pen.spot("j", 1, -85, 1.8)
    pen.eye(-3, -70, 2.6, "k", 1.5)
    pen.eye(8, -70, 2.4, "k", -1.5)
    pen.grin(3, -64, 5.5, fangs=True)


def sprites() -> Iterator[Sprite]:
    for draw in (squareroot, obtuse, count_zero):
        yield from character(draw.__name__, draw, 0.42)
