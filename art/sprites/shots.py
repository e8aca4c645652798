"""Shots, drawn flying to the right. Hostile ones have a dark outline; the hero's ones glow."""

from collections.abc import Callable

from art.sprites.canvas import Canvas, noise, rim, wave
from art.sprites.forms import ball, layers, tube
from art.sprites.sheet import Clip, Sprite

_BEATS = 6


def _trail(canvas: Canvas, beat: int, start: float, tones: str) -> None:
    for index, tone in enumerate(tones):
        x = -start - (beat + index * 2) % _BEATS * 1.4
        canvas.paint(canvas.box(round(x), round(noise(index, 5) * 6 - 3), 1, 1), tone)


def _fireball(beat: int) -> Canvas:
    canvas = Canvas(44)
    flick = wave(beat / _BEATS)
    flame = tube(canvas, [(0, 0, 4.2), (-5, flick * 0.7, 2.8), (-12, -flick * 1.5, 0.7)]).mask
    for side in (-1, 1):
        flame |= tube(canvas, [(-1, side * 2, 2), (-7 - flick * side * 2, side * 3.5, 0.6)]).mask
    layers(canvas, flame, "xyz")
    canvas.paint(flame & canvas.where("x") & (canvas.x < -6), "j")
    canvas.paint(canvas.oval(1, 0, 2), "6")
    canvas.glow(rim(flame), "j", 130)
    _trail(canvas, beat, 9, "yxz")
    return canvas


def _lightning(beat: int) -> Canvas:
    canvas = Canvas(48)
    side = (-1) ** beat
    high, low = (side * (2 + noise(index, beat) * 1.5) for index in (1, 2))
    bolt = [(6, 0), (-1, high), (-1, -low * 0.7), (-8, high * 0.6), (-8, -low * 0.5), (-15, 0)]
    core = canvas.line(bolt) | canvas.polygon([(7, 0), bolt[1], (-1, 0)])
    canvas.paint(rim(core) & (canvas.x > -8), "y")
    canvas.paint(core, "6")
    canvas.paint(core & (canvas.x < -8), "z")
    canvas.glow(rim(canvas.opaque), "N", 90)
    return canvas


def _freeze(beat: int) -> Canvas:
    canvas = Canvas(44)
    for x, y, length, width in ((-7, -3, 4, 1.6), (-7, 3, 4, 1.6), (0, 0, 8, 3.8)):
        shard = canvas.polygon(
            [(x + length, y), (x - 1, y - width), (x - length, y), (x - 1, y + width)]
        )
        canvas.paint(rim(shard), "L")
        canvas.paint(shard, "M")
        canvas.paint(shard & ((canvas.y < y) | (canvas.x > x - 1)), "N")
        canvas.paint(shard & (canvas.y < y) & (canvas.x > x - 1), "O")
    canvas.paint(canvas.where("NO") & (abs(canvas.x + canvas.y + 7 - beat * 3) < 1.5), "6")
    canvas.glow(rim(canvas.opaque), "N", 80)
    _trail(canvas, beat, 11, "O6N")
    return canvas


def _glob(beat: int, radius: float, ramp: str) -> Canvas:
    canvas = Canvas(52)
    wobble = wave(beat / _BEATS)
    for index in range(2):
        age = (beat / _BEATS + index / 2) % 1
        x, y = -radius * (1.5 + age * 1.3), (index - 0.5) * radius * age
        ball(canvas, x, y, radius * 0.4 * (1 - age) + 0.7).fill(ramp, False)
    tail = (-radius * 1.7, wobble * radius * 0.25, radius * 0.3)
    tube(canvas, [(0, 0, radius + wobble * 0.3), tail]).fill(ramp, False)
    canvas.paint(canvas.oval(radius * 0.25, -radius * 0.35, radius * 0.32), "6")
    if radius > 5:
        # The slime that will hatch from it.
        canvas.paint(canvas.box(0, 1, 1, 2) | canvas.box(3, 1, 1, 2), "A")
    return canvas.outline()


def sprites() -> list[Sprite]:
    shots: dict[str, Callable[[int], Canvas]] = {
        "fireball": _fireball,
        "lightning": _lightning,
        "freeze": _freeze,
        "acid": lambda beat: _glob(beat, 3.2, "DEEz"),
        "big_acid": lambda beat: _glob(beat, 6.2, "CDEz"),
        "venom": lambda beat: _glob(beat, 3.4, "nnoo"),
    }
    return [
        Sprite(name, {"idle": Clip([draw(beat) for beat in range(_BEATS)], 16)}, rotates=True)
        for name, draw in shots.items()
    ]
