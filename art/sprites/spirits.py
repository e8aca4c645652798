"""The harmless spirits of the Final Hall: round, pointed and horned."""

from art.sprites.canvas import Canvas, noise, rim, wave
from art.sprites.forms import tube
from art.sprites.parts import part
from art.sprites.sheet import Clip, Sprite, once

# Tones from dark to light, then each tail as (x, radius, length).
_KINDS = {
    "green": ("BCDE", ((-4.5, 2.6, 5), (0, 2.8, 6), (4.5, 2.6, 5))),
    "red": ("hijk", ((0, 3.2, 9),)),
    "orange": ("wxyz", ((-2.5, 3, 8), (2.5, 3, 6))),
}


def _draw(kind: str, phase: float, drift: float = 0) -> Canvas:
    canvas = Canvas(56, 72)
    tones, tails = _KINDS[kind]
    y = round(-11 + wave(phase) * 1.4)
    for index, (x, radius, length) in enumerate(tails):
        flick = wave(phase + index / 3) * length / 6
        middle = (x - flick - drift * 0.4, y + 3 + length * 0.5, radius * 0.7)
        tip = (x + flick - drift * 1.5, y + 3 + length - drift * 0.3, 0.6)
        tube(canvas, [(x, y + 2, radius), middle, tip]).fill(tones[1] + tones[1:], False)
    canvas.put(part(f"spirits/{kind}"), 0, y)
    canvas.outline(tones[0])
    canvas.glow(rim(canvas.opaque), tones[2], 70)
    canvas.alpha[canvas.opaque & (canvas.y > y + 6)] = 190
    return canvas


def _fading(kind: str, age: float) -> Canvas:
    canvas = _draw(kind, 0).scaled(1 - age * 0.7, 1 + age * 0.4).crumbled(age * 0.8)
    for index in range(6):
        x, y = round((index - 2.5) * (2 + age * 2)), round(-5 - noise(index) * 10 - age * 9)
        canvas.paint(canvas.box(x, y, 1, 2), _KINDS[kind][0][3])
    return canvas


def _spirit(kind: str) -> Sprite:
    rest = _draw(kind, 0)
    hurt = [rest.scaled(1.2, 0.85, -8).flashed(), rest.scaled(0.85, 1.15, -8), rest]
    clips = {
        "idle": Clip([_draw(kind, beat / 8) for beat in range(8)], 8),
        "move": Clip([_draw(kind, beat / 8, 4) for beat in range(8)], 12),
        "hurt": once(hurt, 14),
        "death": once([hurt[0], *(_fading(kind, beat / 5) for beat in range(1, 6))], 12),
    }
    return Sprite(f"spirit_{kind}", clips, shadow=8)


def sprites() -> list[Sprite]:
    return [_spirit(kind) for kind in _KINDS]
