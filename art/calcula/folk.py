"""The wizard, her owl, and the shopkeeper."""

from collections.abc import Iterator

from art.calcula.pen import BLUE, BROWN, GOLD, RED, SKIN, TAN, TEAL, VIOLET, WHITE, Pen, character
from art.sprites.sheet import Sprite


def wizard(pen: Pen, robe: str = BLUE, skin: str = SKIN, long_hair: bool = True) -> None:
    sway, reach = pen.sway * 2, 9 if pen.fierce else 0
    hair = "wwxy" if skin == SKIN else "%&ab"
    pen.plate(
        BLUE if robe == RED else RED,
        (-5, -40),
        (-17, -26),
        (-25 - sway, -8),
        (-16, -10),
        (-10, -5),
        (2, -30),
    )
    pen.ball(BROWN, -5, -3, 6, 3.5)
    pen.ball(BROWN, 8, -3, 6, 3.5)
    pen.plate(robe, (-7, -39), (8, -39), (12, -20), (16, -5), (0, -4), (-15, -5), (-10, -22))
    pen.plate(GOLD, (-15, -8), (15, -8), (16, -5), (0, -4), (-15, -5))
    pen.stroke(robe[1], (-4, -20), (-6, -9))
    pen.stroke(robe[1], (5, -20), (7, -9))
    pen.plate(BROWN, (-10, -25), (11, -25), (12, -21), (-10, -21))
    pen.ball(GOLD, 3, -23, 2.6)
    pen.breathe()
    pen.limb(BROWN, (21, -2, 1.6), (22 + reach / 2, -30, 1.6), (23 + reach, -55, 2.2))
    pen.ball(GOLD, 23 + reach, -55, 4.5, 2.5)
    pen.ball("UVO6", 23 + reach, -62, 6.5 if pen.fierce else 5.5)
    pen.stroke("T", (20 + reach, -62), (24 + reach, -62))
    pen.stroke("T", (22 + reach, -64), (22 + reach, -60))
    pen.limb(robe, (7, -35, 3.5), (16 + reach / 2, -30, 4.5))
    pen.ball(skin, 21 + reach / 2, -31, 3.4)
    pen.limb(robe, (-7, -35, 3.5), (-12, -26, 4.5))
    pen.ball(skin, -12, -21, 3.2)
    if long_hair:
        pen.limb(hair, (-10, -50, 6), (-15, -42, 4.5), (-19 - sway / 2, -34, 2))
    pen.ball(skin[1] + skin[2] * 3, 1, -48, 13, 11.5)
    pen.limb(hair, (-11, -46, 2.5), (-8, -55, 4), (3, -57, 3), (13, -54, 2))
    pen.eye(0, -48, 2.4)
    pen.eye(9, -48, 2.2)
    pen.spot("k", -5, -43, 2, 1.2)
    pen.stroke("h", (2, -43), (3, -42), (4, -41), (6, -41), (8, -43))
    pen.ball(robe, 0, -59, 20, 4.5)
    pen.limb(robe, (0, -66, 9.5), (-2, -74, 6), (-8, -82, 3), (-15 - sway / 2, -80, 1.4))
    pen.limb(GOLD, (-10, -62, 1.7), (0, -61, 1.8), (10, -62, 1.7))
    pen.ball(GOLD, -16 - sway / 2, -78, 2.4)
    pen.stroke("z", (-3, -71), (1, -71))
    pen.stroke("z", (-1, -73), (-1, -69))


def owl(pen: Pen) -> None:
    pen.plate(RED, (-22, -7), (24, -7), (24, 0), (-22, 0))
    pen.plate(TEAL, (-19, -14), (20, -14), (20, -7), (-19, -7))
    pen.stroke("f", (-19, -4), (23, -4))
    pen.stroke("f", (-16, -11), (19, -11))
    pen.breathe()
    body = pen.ball(BROWN, 0, -34, 19, 20)
    body.mark(pen.oval(3, -29, 12, 14), TAN)
    for x, y in ((-3, -32), (4, -33), (10, -31), (0, -25), (7, -25), (3, -20)):
        pen.stroke("d", (x - 2, y), (x, y + 1), (x + 2, y))
    pen.limb("abcd", (-16, -42, 5), (-19, -30, 5.5), (-16, -18, 2))
    pen.limb(BROWN, (17, -40, 4), (25, -41, 4.5), (31, -49 - 2 * pen.sway, 2))
    for x in (-5, 8):
        pen.ball(GOLD, x, -14, 4, 2)
    pen.ball(BROWN, 1, -55, 20, 15)
    for x in (-7, 11):
        pen.ball("eff6", x, -54, 8.5)
        pen.spot("y", x, -54, 6.6)
        pen.eye(x, -54, 4)
    pen.plate(GOLD, (-1, -51), (6, -51), (2.5, -43))
    pen.plate("%&12", (-11, -71), (13, -71), (13, -65), (-11, -65))
    pen.plate(VIOLET, (-22, -72), (1, -79), (24, -72), (1, -67))
    pen.stroke("y", (0, -74), (-18, -71), (-19, -63))
    pen.ball(GOLD, -19, -61, 1.8, 3)


def shopkeeper(pen: Pen) -> None:
    fur, sway = "wwxy", 3 * pen.sway
    tail = pen.limb(fur, (-8, -12, 4), (-24, -15, 9), (-32, -31, 9), (-28 + sway, -47, 2))
    tail.mark(pen.oval(-30, -46, 16, 11), WHITE)
    pen.ball("%abc", -6, -3, 6, 3.5)
    pen.ball("%abc", 8, -3, 6, 3.5)
    body = pen.ball(VIOLET, 0, -23, 15, 20)
    body.mark(pen.area((-5, -35), (10, -35), (14, -8), (-8, -8)), "eff6")
    pen.plate(TAN, (-2, -20), (9, -20), (8, -13), (-1, -13))
    pen.breathe()
    pen.limb(VIOLET, (-11, -36, 4), (-17, -27, 3.5), (-12, -21, 3))
    pen.limb(VIOLET, (11, -36, 4), (20, -29, 3.5), (26, -35, 3))
    pen.ball("%abc", 27, -37, 3.4)
    pen.limb("4NO6", (28, -54, 2), (28, -46, 2))
    pen.ball(RED, 28, -44, 5.5)
    pen.ball(BROWN, 28, -56, 2.2)
    for x, lean in ((-9, -5), (10, 4)):
        pen.plate(fur, (x - 7, -59), (x + lean, -81), (x + 7, -61))
        pen.plate("%aab", (x - 3, -63), (x + lean * 0.8, -75), (x + 3, -63))
    pen.plate(WHITE, (-21, -47), (-10, -56), (12, -56), (22, -47), (3, -39))
    head = pen.ball(fur, 1, -54, 16, 13)
    head.mark(pen.oval(-7, -44, 11, 6) | pen.oval(11, -44, 11, 6), "5666")
    pen.limb(TEAL, (-9, -40, 2.5), (1, -38, 3), (10, -40, 2.5))
    pen.eye(-4, -55, 2.7)
    pen.eye(9, -55, 2.5)
    pen.stroke("h", (0, -46), (2, -44), (6, -44), (8, -46))
    pen.ball("##%2", 4, -49, 2.6, 1.8)


def sprites() -> Iterator[Sprite]:
    yield from character("wizard", wizard, 0.34)
    yield from character("owl", owl)
    yield from character("shopkeeper", shopkeeper)
