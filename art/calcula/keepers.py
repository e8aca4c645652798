"""The Journey's own bosses."""

from collections.abc import Iterator

from art.calcula.beasts import face
from art.calcula.pen import BLUE, BROWN, GOLD, RED, STEEL, TAN, TEAL, VIOLET, WHITE, Pen, portrait
from art.sprites.canvas import polar
from art.sprites.sheet import Sprite

_DARK, _ICE = "%&12", "MNO6"


def _crown(pen: Pen, x: float, y: float) -> None:
    points = ((-11, 0), (-13, -13), (-6, -7), (0, -16), (6, -7), (13, -13), (11, 0))
    pen.plate(GOLD, *((x + dx, y + dy) for dx, dy in points))
    pen.spot("j", x, y - 4, 2.2)


def queen(pen: Pen) -> None:
    for side in (-1, 1):
        pen.ball(_ICE, side * 27 - 3, -68 + pen.sway * 2, 15, 19)
        pen.ball(_ICE, side * 27 - 3, -43, 12, 10)
    body = pen.limb(GOLD, (-20, -8, 3), (-8, -22, 19), (0, -42, 15))
    for y in (-14, -27, -40):
        body.mark(pen.oval(0, y, 70, 3.2), _DARK)
    pen.breathe()
    pen.limb(RED, (-14, -54, 5), (1, -50, 5), (15, -54, 5))
    pen.limb(_DARK, (10, -46, 2.4), (26, -36, 2.4))
    middle = 31 + 7 * pen.fierce, -32
    pen.plate("wxyy", *(polar(60 * corner + 30, 18, middle) for corner in range(6)))
    pen.plate("cwwx", *(polar(60 * corner + 30, 10, middle) for corner in range(6)))
    pen.ball(GOLD, 2, -70, 18, 16)
    _crown(pen, 1, -82)
    face(pen, 5, -71, 3.4)


def kraken(pen: Pen) -> None:
    for side in (-1, 1):
        wave = 4 * side * pen.sway
        tip = side * 38, -84 - 8 * pen.fierce
        pen.limb(
            TEAL,
            (side * 30, -6, 8),
            (side * 44, -30, 6),
            (side * 37 + wave, -56, 5),
            (side * 47, -74, 3.5),
            (*tip, 1.5),
        )
        for x, y in ((41, -24), (39, -40), (36, -54)):
            pen.spot("u", side * x, y, 1.8)
    pen.breathe()
    pen.plate(TEAL, (-24, -74), (0, -99), (24, -74), (0, -64))
    head = pen.limb(TEAL, (0, -26, 25), (0, -54, 22), (0, -78, 11))
    head.mark((pen.canvas.x > 0) & (pen.canvas.y < -52), VIOLET)
    pen.speckle(head, "STUV", 0.08)
    pen.eye(-9, -40, 5.5, "z", brow=2)
    pen.eye(12, -40, 5.5, "z", brow=-2)
    pen.grin(2, -26, 9, fangs=True)
    for x in range(-44, 45, 11):
        pen.ball("LMNO", x, -5 + pen.sway * (x % 2), 8, 5)


def sphinx(pen: Pen) -> None:
    pen.limb(TAN, (-38, -12, 2.4), (-49, -26, 2), (-45 + 2 * pen.sway, -42, 4))
    for feather in range(5):
        tip = polar(-165 + 17 * feather + 2 * pen.sway, 46, (-2, -40))
        pen.limb(BLUE if feather % 2 else TEAL, (-2, -38, 6), (*tip, 3.5))
    pen.limb(TAN, (-26, -17, 16), (8, -22, 19))
    pen.ball(TAN, -24, -5, 15, 5)
    pen.limb("cdde", (16, -14, 6), (44, -8 - 18 * pen.fierce, 6))
    pen.limb(TAN, (8, -10, 7), (36, -5, 5.5))
    pen.breathe()
    cloth = pen.plate(GOLD, (-6, -38), (-2, -72), (16, -85), (34, -72), (38, -38), (16, -32))
    for y in range(-76, -36, 9):
        pen.canvas.paint(cloth & pen.oval(16, y, 90, 1.8), "L")
    pen.ball(TAN, 18, -58, 13, 16)
    pen.ball(RED, 18, -77, 3.5)
    face(pen, 20, -61, 2.8)


def clock(pen: Pen) -> None:
    for side in (-1, 1):
        pen.ball(BROWN, side * 14, -4, 10, 4)
        pen.limb(
            GOLD, (side * 18, -50, 3), (side * 33, -42, 2.5), (side * 40, -54 - 16 * pen.fierce, 4)
        )
    pen.plate(BROWN, (-20, -6), (-17, -58), (17, -58), (20, -6))
    pen.plate(_DARK, (-11, -11), (-10, -48), (10, -48), (11, -11))
    pen.limb(GOLD, (0, -48, 1), (5 * pen.sway, -22, 1))
    pen.ball(GOLD, 5 * pen.sway, -20, 5.5)
    pen.plate(BROWN, (-25, -52), (-25, -88), (0, -103), (25, -88), (25, -52))
    pen.ball(GOLD, 0, -72, 20)
    pen.spot("6", 0, -72, 17)
    for hour in range(12):
        pen.spot("2", *polar(30 * hour, 15, (0, -72)), 0.9)
    face(pen, 1, -77, 3)
    for side in (-1, 1):
        pen.limb(_DARK, (1, -72, 1.5), (1 + side * 12, -68 + side * pen.sway, 1))


def knight(pen: Pen) -> None:
    for side in (-1, 1):
        pen.plate(VIOLET, (0, -62), (side * 20, -60), (side * (31 + pen.sway), -6), (0, -10))
        pen.limb(STEEL, (side * 9, -30, 7), (side * 11, -8, 5.5))
        pen.ball(STEEL, side * 13, -4, 9, 4)
    pen.breathe()
    pen.ball(STEEL, 0, -46, 18, 20)
    for side in (-1, 1):
        pen.ball(STEEL, side * 20, -59, 9, 7)
        pen.limb(STEEL, (side * 22, -54, 4.5), (side * 36, -44, 4))
        pen.plate(_ICE, (side * 34, -50), (side * (37 + 10 * pen.fierce), -94), (side * 41, -50))
        pen.limb(GOLD, (side * 31, -49, 1.8), (side * 44, -49, 1.8))
        pen.limb(RED, (0, -88, 3), (side * 8, -98, 4), (side * 17, -94 + pen.sway, 1.5))
    pen.ball(GOLD, 0, -41, 13, 16)
    pen.ball(_ICE, 0, -41, 10, 13)
    pen.stroke("6", (-5, -40), (2, -49))
    pen.ball(WHITE, 0, -76, 14, 14)
    pen.plate("##%%", (-11, -80), (11, -80), (9, -72), (-9, -72))
    for x in (-5, 5):
        pen.spot("N", x, -76, 2.2, 1.6)
    pen.stroke("3", (0, -71), (0, -63))


def sprites() -> Iterator[Sprite]:
    for draw in (queen, kraken, sphinx, clock, knight):
        yield portrait(f"{draw.__name__}_portrait", draw, 4)
