"""What stands in the Descent's rooms: doors, pedestals, and things to knock about."""

from collections.abc import Callable

import numpy as np

from art.sprites.canvas import Canvas, noise, polar, rim
from art.sprites.figures import dot, flame
from art.sprites.forms import ball, layers, tube
from art.sprites.sheet import Clip, Sprite, once

_STONE = "2345"


def _block(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    """A dressed stone, lit along its top and its left."""
    face = canvas.box(x, y, width, height)
    canvas.paint(face, "4", crease=True)
    canvas.paint(face & ((canvas.x > x + width - 1) | (canvas.y > y + height - 1)), "3")
    canvas.paint(face & (canvas.y < y + 1), "5")


def _shaft(canvas: Canvas, x: float, top: float, radius: float, height: float) -> None:
    form = tube(canvas, [(x, top - 9, radius), (x, top + height + 9, radius)])
    form = form.only((canvas.y > top) & (canvas.y <= top + height)).fill("3455", False)
    form.mark(canvas.x % 3 < 1, "2344")


def _door(lift: int) -> Canvas:
    canvas = Canvas(44, 48, (22, 40))
    way = canvas.box(-9, -24, 18, 24)
    canvas.paint(way, "#")
    for step, tone in enumerate("21&%"):
        canvas.paint(canvas.box(-9, -3 - step * 3, 18, 2), tone)
    bars = way & (canvas.y < -lift) & ((canvas.x % 4 < 2) | ((canvas.y + lift) % 8 < 1))
    canvas.paint(bars, "w")
    canvas.paint(bars & (canvas.x % 4 < 1), "y")
    for side in (-1, 1):
        _shaft(canvas, side * 11.5, -24, 2.6, 22)
        _block(canvas, side * 11.5 - 3.5, -3, 7, 3)
    _block(canvas, -16, -29, 32, 5)
    canvas.paint(canvas.box(-14, -27, 28, 1) & (canvas.x % 3 < 2), "y")
    return canvas.outline()


def _cracked_wall() -> Canvas:
    canvas = Canvas(40, 48, (20, 40))
    cracks = (
        [(0, -1), (-2, -6), (1, -10), (-1, -15), (2, -21)],
        [(1, -10), (5, -12), (7, -17)],
        [(-2, -6), (-6, -9), (-7, -13)],
    )
    for crack in cracks:
        canvas.paint(canvas.line([(x + 1, y) for x, y in crack]), "4")
        canvas.paint(canvas.line(crack), "#")
    for x, radius in ((-4, 1.6), (3, 2), (6, 1.2)):
        ball(canvas, x, 2, radius).fill(_STONE)
    return canvas


def _pedestal() -> Canvas:
    canvas = Canvas(32)
    _block(canvas, -7, -1, 14, 4)
    _shaft(canvas, 0, -7, 4.6, 6)
    _block(canvas, -7, -10, 14, 3)
    return canvas.outline()


def _altar(phase: float) -> Canvas:
    canvas = Canvas(56)
    _block(canvas, -14, -1, 28, 4)
    _block(canvas, -10, -10, 20, 9)
    _block(canvas, -13, -13, 26, 3)
    moon = canvas.oval(0, -5.5, 3.2) & ~canvas.oval(1.6, -6, 2.6)
    canvas.paint(moon, "o")
    canvas.outline()
    for place, (x, size) in enumerate(((-8, 2), (0, 3.2), (8, 2))):
        flame(canvas, x, -15, size, phase + place / 3)
    return canvas.swap("xyz", "no6")


def _fountain(phase: float) -> Canvas:
    canvas = Canvas(56)
    ball(canvas, 0, -1, 15, 7).fill(_STONE)
    canvas.paint(canvas.oval(0, -3, 14.5, 5.4), "5")
    water = canvas.oval(0, -3, 12, 3.8)
    canvas.paint(water, "M")
    canvas.paint(water & ((np.hypot(canvas.x, (canvas.y + 3) * 3) - phase * 5) % 5 < 1.2), "N")
    _shaft(canvas, 0, -12, 2.2, 10)
    ball(canvas, 0, -13, 5.5, 2.4).fill("3456")
    canvas.outline()
    for side in (-1, 1):
        for drop in range(5):
            age = (drop + phase) / 5
            dot(canvas, side * age * 9, -16 - 16 * age + 28 * age * age, "O", 1, 2)
    return canvas


def _boulder() -> Canvas:
    canvas = Canvas(36)
    stone = ball(canvas, 0, -5, 9.6, 9).fill(_STONE)
    for index in range(7):
        x, y = polar(index * 97, 2 + noise(index) * 5, (0, -5))
        stone.mark(canvas.oval(x, y, 1.2 + noise(index, 2), 1), "1234")
    canvas.paint(canvas.line([(2, -12), (4, -8), (3, -5), (6, -2)]), "2")
    return canvas.outline()


def _drum() -> Canvas:
    canvas = Canvas(32)
    ball(canvas, 0, -1, 7, 4).fill("3445").mark(canvas.x % 3 < 1, "2334")
    _shaft(canvas, 0, -8, 7, 7)
    canvas.paint(canvas.oval(0, -8, 7, 3.4), "5", crease=True)
    dot(canvas, -1, -9, "3", 2, 2)
    return canvas.outline()


def _pillar() -> Canvas:
    canvas = Canvas(32, 56, (16, 44))
    _block(canvas, -8, 1, 16, 5)
    _shaft(canvas, 0, -28, 6, 29)
    _block(canvas, -8, -32, 16, 4)
    canvas.erase(canvas.polygon([(1, -33), (9, -33), (9, -27), (5, -29)]))
    for y in (-19, -8):
        canvas.paint(canvas.line([(-6, y), (-2, y + 1), (1, y - 1), (5, y + 1)]), "1")
    canvas.erase(canvas.polygon([(7, -6), (2, -3), (7, 0)]))
    return canvas.outline()


def _jar(phase: float, *, is_lit: bool) -> Canvas:
    canvas = Canvas(40)
    body = tube(canvas, [(0, 0, 2.8), (0, -5, 5.4), (0, -10, 2.2)]).only(canvas.y > -11)
    body.fill("hijk" if is_lit else "cdef")
    body.mark(np.abs(canvas.y + 5) < 1.6, "wxyz" if is_lit else "%&&1")
    body.mark((np.abs(canvas.y + 5) < 0.6) & (canvas.x % 2 < 1), "hiij" if is_lit else "stuu")
    canvas.paint(canvas.oval(0, -11, 3.8, 1.4), "k" if is_lit else "f", crease=True)
    dot(canvas, -2, -12, "a", 4)
    canvas.outline()
    if is_lit:
        flame(canvas, 0, -13, 1.8, phase)
    return canvas


def _blade(phase: float) -> Canvas:
    canvas = Canvas(40, 72, (20, 60))
    canvas.paint(canvas.box(-1, -34, 2, 26), "w")
    canvas.paint(canvas.box(-1, -34, 1, 26), "y")
    crescent = canvas.oval(0, -9, 13, 10) & ~canvas.oval(0, -16, 12, 9.5) & (canvas.y > -14)
    layers(canvas, crescent, "6543")
    canvas.paint(crescent & (np.abs(canvas.x + 18 - phase * 40) < 2), "6")
    ball(canvas, 0, -8, 2.6).fill("wxyz")
    canvas.outline()
    for link in range(6):  # the rod fades up into the dark
        canvas.glow(canvas.box(-1, -38 - link * 3, 2, 3), "w", 220 - link * 36)
    return canvas


def _spike_holes() -> Canvas:
    canvas = Canvas(32)
    plate = canvas.oval(0, 0, 13)
    canvas.paint(plate, "1")
    canvas.paint(plate & rim(~plate), "3")
    for x, y in ((0, 0), *(polar(turn, 7.5) for turn in range(0, 360, 60))):
        dot(canvas, x - 1, y - 1, "#", 3, 2)
        dot(canvas, x - 1, y + 1, "3", 3)
    return canvas.outline()


def _loop(name: str, draw: Callable[[float], Canvas], shadow: int) -> Sprite:
    return Sprite(name, {"idle": Clip([draw(beat / 6) for beat in range(6)], 9)}, shadow=shadow)


def sprites() -> list[Sprite]:
    stills = {
        "cracked_wall": (_cracked_wall(), 0),
        "pedestal": (_pedestal(), 16),
        "boulder": (_boulder(), 20),
        "drum": (_drum(), 16),
        "pillar": (_pillar(), 18),
        "urn": (_jar(0, is_lit=False), 10),
        "spike_holes": (_spike_holes(), 0),
    }
    door = {"idle": Clip([_door(0)]), "open": once([_door(lift) for lift in (3, 8, 15, 22)], 12)}
    return [
        *(
            Sprite(name, {"idle": Clip([frame])}, shadow)
            for name, (frame, shadow) in stills.items()
        ),
        Sprite("door", door),
        _loop("altar", _altar, 30),
        _loop("fountain", _fountain, 0),
        _loop("oil_jar", lambda phase: _jar(phase, is_lit=True), 10),
        _loop("blade", _blade, 22),
    ]
