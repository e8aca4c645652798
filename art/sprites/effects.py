"""The sword's arc, bursts, and the marks that hang over a head or lie on the floor."""

from collections.abc import Callable

import numpy as np

from art.sprites.canvas import Canvas, Mask, noise, polar, rim, wave
from art.sprites.forms import ball, layers
from art.sprites.sheet import Clip, Sprite, once

_REACH = 28


def _ring(canvas: Canvas, radius: float, squash: float = 1) -> Mask:
    disc = canvas.oval(0, 0, radius, radius * squash)
    return disc & rim(~disc)


def _star(canvas: Canvas, points: int, outer: float, inner: float, turn: float = 0) -> Mask:
    radii = [outer, inner] * points
    return canvas.polygon([polar(turn + n * 180 / points, r) for n, r in enumerate(radii)])


def _slash(age: float) -> Canvas:
    canvas = Canvas(64)
    start, end, width = (
        float(np.interp(age, (0, 0.25, 0.5, 1), keys))
        for keys in ((-70, -68, -45, 25), (-5, 55, 68, 72), (6, 11, 8, 2))
    )
    along = (np.degrees(np.arctan2(canvas.y, canvas.x)) - start) / (end - start)
    depth = _REACH - np.hypot(canvas.x, canvas.y)
    body = np.round(width * np.sin(np.clip(along, 0, 1) ** 1.6 * np.pi), 6)
    arc = (along > 0) & (along < 1) & (depth > 0)
    canvas.paint(arc & (depth < body * 0.9), "N")
    canvas.paint(arc & (depth < body * 0.65 + 0.5), "O")
    if age < 0.7:
        canvas.paint(arc & (depth < body * 0.45), "6")
    canvas.glow(arc & (depth < body * 1.25), "N", 90)
    return canvas


def _clouds(canvas: Canvas, age: float, reach: float, size: float, ramp: str) -> None:
    for index in range(7):
        x, y = polar(index * 51 + 200, reach * age**0.5 * (0.7 + 0.3 * noise(index)))
        radius = size * (1.1 - age) * (0.75 + noise(index, 2) * 0.4) + 0.4
        ball(canvas, x, y - age * 2, radius).fill(ramp, False)


def _burst_fire(age: float) -> Canvas:
    canvas = Canvas(44)
    if age == 0:
        layers(canvas, _star(canvas, 8, 9, 4.5), "yz6")
        return canvas
    _clouds(canvas, age, 11, 6.5, ("xyzz", "jxyz", "ijxy", "&ijx", "1223")[int(age * 4.5)])
    if age < 0.4:
        layers(canvas, canvas.oval(0, 0, 7 - age * 9), "z6")
    for index in range(6):
        x, y = polar(index * 60 + noise(index) * 40, 8 + age * 8)
        canvas.paint(canvas.line([(x, y), (x * (0.8 + age / 5), y * (0.8 + age / 5))]), "y")
    return canvas


def _burst_lightning(age: float) -> Canvas:
    canvas = Canvas(44)
    seed = round(age * 10)
    for index in range(5):
        radii = np.linspace(age * 11, 12 + age * 4, 4)
        turns = [
            index * 72 + seed * 3 + (-1) ** n * (5 + noise(index, seed) * 9) * (1.1 - age)
            for n in range(4)
        ]
        bolt = canvas.line([polar(t, r) for t, r in zip(turns, radii, strict=True)])
        canvas.paint(bolt, "6" if age < 0.5 else "z")
    if age < 0.4:
        layers(canvas, _star(canvas, 4, 10 - age * 14, 4 - age * 5, age * 270), "z6")
    canvas.glow(rim(canvas.opaque), "y" if age < 0.5 else "N", int(210 - age * 150))
    return canvas


def _burst_ice(age: float) -> Canvas:
    canvas = Canvas(44)
    for index in range(8):
        turn, size = index * 45 + 12, (1 if index % 2 else 0.7)
        middle = polar(turn, (4 + age**0.6 * 11) * size)
        length, width = 5.5 * (1.2 - age) * size, 2.4 * (1.3 - age)
        tip, root = polar(turn, length, middle), polar(turn, -length, middle)
        for side, tone in ((-90, "O"), (90, "M")):
            canvas.paint(canvas.polygon([tip, polar(turn + side, width, middle), root]), tone)
    if age < 0.3:
        layers(canvas, _star(canvas, 6, 7 - age * 12, 3), "O6")
    canvas.glow(_ring(canvas, 6 + age**0.5 * 8), "N", int(200 - age * 170))
    return canvas


def _burst_acid(age: float) -> Canvas:
    canvas = Canvas(44)
    pool = 4 + 9 * age * (1.3 - age) * 1.4
    ball(canvas, 0, 1, pool, pool * (0.85 - age * 0.65)).fill("CDDE", False)
    canvas = canvas.crumbled(age * 0.7) if age > 0.5 else canvas
    for index in range(7):
        x, y = polar(175 + index * 32, 4 + age**0.6 * (6 + noise(index) * 7))
        ball(canvas, x, y + age * age * 8, 2.3 - age * 1.5).fill("DEEz", False)
    return canvas.outline("B")


def _puff(age: float) -> Canvas:
    canvas = Canvas(32)
    _clouds(canvas, age * 0.9 + 0.1, 7.5, 4.2, "3456" if age < 0.6 else "3344")
    return canvas


def _sparkle(age: float) -> Canvas:
    canvas = Canvas(24)
    arm = round(2 + 4 * wave(0.05 + age * 0.47))
    canvas.paint(canvas.line([(-arm, 0), (arm, 0)]) | canvas.line([(0, -arm), (0, arm)]), "z")
    canvas.paint(canvas.oval(0.5, 0.5, arm * 0.3), "6")
    if age > 0.6:
        canvas.erase(canvas.oval(0.5, 0.5, arm * age * 0.7))
    if age > 0.3:
        for turn in range(45, 360, 90):
            canvas.paint(canvas.line([polar(turn, 2 + age * 5)] * 2), "y")
    canvas.glow(rim(canvas.where("6")), "y", 140)
    return canvas


def _mark_poison(phase: float) -> Canvas:
    canvas = Canvas(28)
    canvas.put("icons/poison", 0, wave(phase) * 0.8)
    for x, offset in ((-5, 0), (6, 0.5)):
        age = (phase + offset) % 1
        canvas.paint(canvas.oval(x, round(3 - age * 7), 1.2), "o")
    return canvas.outline()


def _mark_freeze(phase: float) -> Canvas:
    canvas = Canvas(28)
    canvas.put("icons/flake", 0, wave(phase) * 0.8)
    canvas.outline("K")
    for x, offset in ((-6, 0), (6, 0.5)):
        canvas.paint(canvas.box(x, round((phase + offset) % 1 * 8 - 4), 1, 1), "O")
    return canvas


def _mark_stun(phase: float) -> Canvas:
    canvas = Canvas(28)
    for index in range(3):
        x, y = polar((phase + index) * 120, 1)
        canvas.put("icons/stun", x * 7, y * 2.5)
    canvas.outline().glow(_ring(canvas, 8, 0.4), "z", 130)
    return canvas


def _spawn_mark(phase: float) -> Canvas:
    canvas = Canvas(32)
    canvas.paint(_ring(canvas, 10, 0.7), "k")
    canvas.paint(_ring(canvas, 8.5 - phase * 7, 0.7), "j")
    for index in range(4):
        turn = (index + phase) * 90
        points = [polar(turn - 17, 9.5), polar(turn + 17, 9.5), polar(turn, 15)]
        canvas.paint(canvas.polygon([(x, y * 0.7) for x, y in points]), "k")
    canvas.glow(canvas.oval(0, 0, 11, 8), "h", 150)
    return canvas


def _shot(name: str, draw: Callable[[float], Canvas], frames: int, fps: int) -> Sprite:
    clip = once([draw(beat / (frames - 1)) for beat in range(frames)], fps)
    return Sprite(name, {"idle": clip}, rotates=draw is _slash)


def _loop(name: str, draw: Callable[[float], Canvas]) -> Sprite:
    return Sprite(name, {"idle": Clip([draw(beat / 6) for beat in range(6)], 10)})


def sprites() -> list[Sprite]:
    return [
        _shot("slash", _slash, 5, 26),
        _shot("burst_fire", _burst_fire, 7, 20),
        _shot("burst_lightning", _burst_lightning, 6, 22),
        _shot("burst_ice", _burst_ice, 6, 18),
        _shot("burst_acid", _burst_acid, 6, 16),
        _shot("puff", _puff, 6, 16),
        _shot("sparkle", _sparkle, 6, 16),
        _loop("mark_poison", _mark_poison),
        _loop("mark_freeze", _mark_freeze),
        _loop("mark_stun", _mark_stun),
        _loop("spawn_mark", _spawn_mark),
    ]
