"""Goods, icons, the hint and the stall."""

from collections.abc import Iterator

from art.calcula.folk import shopkeeper
from art.calcula.pen import BLUE, GOLD, LIME, RED, VIOLET, drawn
from art.sprites.canvas import Canvas, polar
from art.sprites.forms import ball
from art.sprites.scenery import edge, stamp
from art.sprites.sheet import Clip, Sprite


def _icon(name: str, *frames: Canvas) -> Sprite:
    return Sprite(name, {"idle": Clip([frame.outline() for frame in frames], 3)})


def _potion(ramp: str, radius: float) -> Canvas:
    canvas = Canvas(28)
    canvas.paint(canvas.box(-2, 3 - 2 * radius, 4, 6), "O")
    canvas.paint(canvas.box(-1, 1 - 2 * radius, 2, 3), "d")
    ball(canvas, 0, 7 - radius, radius).fill(ramp)
    middle = round(7 - radius)
    canvas.paint(canvas.box(-1, middle - 2, 2, 4) | canvas.box(-2, middle - 1, 4, 2), "6")
    return canvas


def _star(ramp: str, points: int, radius: float) -> Canvas:
    canvas = Canvas(28)
    tips = [polar(n * 180 / points - 90, radius / (1 + n % 2 * 1.1)) for n in range(2 * points)]
    ball(canvas, 0, 0, radius + 1).only(canvas.polygon(tips)).fill(ramp[1:] + "6")
    return canvas


def _heart() -> Canvas:
    canvas = Canvas(28)
    shape = canvas.oval(-2.5, -2, 3) | canvas.oval(2.5, -2, 3)
    shape |= canvas.polygon([(-5, -1), (5, -1), (0, 5)])
    ball(canvas, 0, 0, 8).only(shape).fill(RED)
    return canvas


def _coin() -> Canvas:
    canvas = Canvas(28)
    ball(canvas, 0, 0, 4.6).fill(GOLD)
    canvas.paint(canvas.box(-1, -2, 2, 4), "w")
    return canvas


def _hint(lift: int) -> Canvas:
    canvas = Canvas(32)
    canvas.paint(canvas.box(-5, -11 - lift, 11, 12), "f")
    for y in (-13, 0):
        canvas.paint(canvas.box(-6, y - lift, 13, 2), "e")
    curl = (-2, -8), (-1, -9), (1, -9), (2, -8), (2, -7), (0, -5)
    canvas.paint(canvas.line([(x, y - lift) for x, y in curl]), "K")
    canvas.paint(canvas.box(0, -3 - lift, 1, 1), "K")
    return canvas


def _stall(phase: float) -> Canvas:
    canvas = Canvas(48, 48, (24, 40))
    canvas.paint(canvas.box(-12, -26, 24, 22), "a")
    stamp(canvas, drawn(shopkeeper, 0.3, phase), 0, -1)
    canvas.paint(canvas.box(-13, -26, 2, 26) | canvas.box(11, -26, 2, 26), "d")
    canvas.paint(canvas.box(-13, -7, 26, 8), "c")
    canvas.paint(canvas.box(-14, -8, 28, 2), "e")
    ball(canvas, 0, -2.5, 2.6).fill(GOLD)
    roof = canvas.polygon([(-12, -33), (12, -33), (16, -25), (-16, -25)])
    roof |= canvas.box(-16, -25, 32, 1) & (canvas.x % 4 > 1) & (canvas.x % 4 < 3)
    canvas.paint(roof, "6")
    canvas.paint(roof & (canvas.x % 8 < 4), "j")
    canvas.paint(edge(roof, 0, -1), "k")
    return canvas


def sprites() -> Iterator[Sprite]:
    for name, ramp, radius in (("tonic", LIME, 4), ("potion", RED, 5), ("elixir", VIOLET, 6)):
        yield _icon(name, _potion(ramp, radius))
    for name, ramp, points in (("spark", BLUE, 4), ("star", GOLD, 5), ("nova", RED, 8)):
        yield _icon(name, _star(ramp, points, 8))
    yield _icon("heart", _heart())
    yield _icon("coin", _coin())
    yield _icon("level", _star(LIME, 5, 6.5))
    yield _icon("hint", _hint(0), _hint(1))
    yield _icon("stall", *(_stall(step / 4) for step in range(4)))
