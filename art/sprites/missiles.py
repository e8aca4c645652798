"""The shots of the Descent, drawn flying to the right, and the motes that fill its areas."""

from collections.abc import Callable

from art.sprites.canvas import Canvas, polar, rim, wave
from art.sprites.figures import dot, flame, wing
from art.sprites.forms import ball, layers, tube
from art.sprites.sheet import Clip, Sprite

_BEATS = 4


def _arrow(phase: float, length: int, tones: str) -> Canvas:
    """`tones` are of the shaft, the head and the flights."""
    canvas = Canvas(44)
    dot(canvas, -length, 0, tones[0], length + 2)
    canvas.paint(canvas.polygon([(1, -2), (7, 0.5), (1, 3)]), tones[1])
    for side in (-1, 1):
        canvas.paint(canvas.line([(2 - length, side), (-length, side * 2)]), tones[2])
    canvas.glow(canvas.box(-length - 3 - phase * 4, 0, 4, 1), "6", 120)
    return canvas


def _discus(phase: float) -> Canvas:
    canvas = Canvas(28)
    ball(canvas, 0, 0, 5.6).fill("wxyz").mark(
        canvas.oval(0, 0, 3.4) & ~canvas.oval(0, 0, 2.2), "bwwx"
    )
    canvas.paint(canvas.line([polar(phase * 360 + turn, 6.5) for turn in (0, 35, 70)]), "6")
    return canvas


def _hex(phase: float) -> Canvas:
    canvas = Canvas(36)
    comet = tube(canvas, [(0, 0, 3.8), (-5, wave(phase), 2.2), (-10, -wave(phase) * 2, 0.6)]).mask
    layers(canvas, comet, "no6")
    canvas.glow(rim(comet), "m", 150)
    return canvas


def _note(phase: float) -> Canvas:
    canvas = Canvas(24)
    y = round(wave(phase))
    ball(canvas, -1, y + 2, 2.8, 2.2).fill("jkkz")
    canvas.paint(canvas.line([(1, y + 1), (1, y - 5), (4, y - 3)]), "k")
    return canvas.outline()


def _feather(phase: float) -> Canvas:
    canvas = Canvas(28)
    tube(canvas, [(-7, wave(phase), 0.6), (-1, 0, 2.4), (6, 0, 0.6)]).fill("ijky")
    dot(canvas, -5, 0, "z", 9)
    return canvas.outline()


def _shard(phase: float) -> Canvas:
    canvas = Canvas(24)
    layers(
        canvas, canvas.polygon([(6, 0), (-1, -3), (-5, 0), (-1, 3)]), "4O" if phase < 0.5 else "56"
    )
    return canvas.outline()


def _hellfire(phase: float) -> Canvas:
    canvas = Canvas(44)
    comet = tube(canvas, [(0, 0, 5.4), (-6, wave(phase), 3.4), (-13, -wave(phase) * 2, 0.7)]).mask
    layers(canvas, comet, "ijkz")
    return canvas.outline()


def _wave(phase: float) -> Canvas:
    canvas = Canvas(40)
    crest = canvas.oval(-3, 0, 9, 13) & ~canvas.oval(-9, 0, 9, 13)
    canvas.paint(crest, "M")
    canvas.paint(crest & ~canvas.oval(-6, 0, 9, 13), "N")
    canvas.paint(crest & ~canvas.oval(-4.5, 0, 9, 13) & ((canvas.y + phase * 4) % 4 < 3), "6")
    canvas.glow(canvas.oval(-6, 0, 8, 11), "M", 90)
    return canvas


def _ice(phase: float, radius: float) -> Canvas:
    canvas = Canvas(32)
    stone = ball(canvas, 0, 0, radius).fill("MNO6")
    for turn in (0, 120, 240):
        x, y = polar(turn + phase * 120, radius * 0.55)
        stone.mark(canvas.oval(x, y, radius / 4), "LMNO")
    canvas.glow(rim(canvas.opaque), "N", 110)
    return canvas


def _owl(phase: float) -> Canvas:
    canvas = Canvas(40)
    wing(canvas, (-1, -1), 240 + wave(phase) * 25, 10, "4556")
    tube(canvas, [(-7, 1, 1), (-2, 0, 3.2), (3, -1, 3.4)]).fill("4566")
    for eye in (2, 5):
        dot(canvas, eye, -2, "y", 1, 2)
    canvas.glow(rim(canvas.opaque), "O", 110)
    return canvas


def _hammer(phase: float) -> Canvas:
    canvas, turn = Canvas(32), phase * 360
    canvas.paint(canvas.line([polar(turn, -7), polar(turn, 3)], 2), "d")
    top = polar(turn, 4)
    tube(canvas, [(*polar(turn + side, 3, top), 2.6) for side in (90, -90)]).fill("wxyz")
    return canvas.outline()


def _mote_fire(phase: float) -> Canvas:
    canvas = Canvas(28)
    flame(canvas, 0, -1, 2.6, phase)
    return canvas


def _mote_spark(phase: float) -> Canvas:
    canvas, turn = Canvas(20), 35 + phase * 200
    canvas.paint(
        canvas.line([polar(turn, 5), polar(turn + 70, 2), polar(turn + 250, 2), polar(turn, -5)]),
        "6",
    )
    canvas.glow(rim(canvas.opaque), "y", 150)
    return canvas


def _bubble(phase: float, ramp: str) -> Canvas:
    canvas = Canvas(20)
    ball(canvas, 0, -phase * 4, 1.5 + phase * 2).fill(ramp)
    return canvas


def _point(phase: float, tones: str) -> Canvas:
    canvas, height = Canvas(28), (8, 11, 10, 9)[int(phase * _BEATS)]
    spike = canvas.polygon([(-2.4, 1), (0, -height), (2.4, 1)])
    canvas.paint(spike, tones[0])
    canvas.paint(spike & (canvas.x < 0), tones[1])
    return canvas.outline()


def _mark_burn(phase: float) -> Canvas:
    canvas = Canvas(28)
    flame(canvas, 0, 2, 2.4, phase)
    return canvas.outline()


def sprites() -> list[Sprite]:
    turning: dict[str, Callable[[float], Canvas]] = {
        "arrow": lambda phase: _arrow(phase, 9, "f6E"),
        "silver_arrow": lambda phase: _arrow(phase, 9, "O6N"),
        "spear": lambda phase: _arrow(phase, 13, "yzy"),
        "hex": _hex,
        "feather": _feather,
        "shard": _shard,
        "hellfire": _hellfire,
        "wave": _wave,
        "owl": _owl,
    }
    upright: dict[str, Callable[[float], Canvas]] = {
        "discus": _discus,
        "note": _note,
        "hailstone": lambda phase: _ice(phase, 3.2),
        "ice_ball": lambda phase: _ice(phase, 10),
        "hammer": _hammer,
        "mote_fire": _mote_fire,
        "mote_spark": _mote_spark,
        "mote_dust": lambda phase: _bubble(phase, "3455"),
        "mote_water": lambda phase: _bubble(phase, "MNO6"),
        "mote_venom": lambda phase: _bubble(phase, "CDEz"),
        "mote_ice": lambda phase: _point(phase, "NO"),
        "mote_thorn": lambda phase: _point(phase, "CE"),
        "mote_spike": lambda phase: _point(phase, "46"),
        "mark_burn": _mark_burn,
    }
    return [
        Sprite(
            name,
            {"idle": Clip([draw(beat / _BEATS) for beat in range(_BEATS)], 12)},
            0,
            name in turning,
        )
        for name, draw in (turning | upright).items()
    ]
