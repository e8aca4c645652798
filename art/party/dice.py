"""The die: a real cube, turned and drawn face by face."""

from collections.abc import Iterator

import numpy as np

from art.sprites.canvas import Canvas, Field, polar, rim
from art.sprites.sheet import Clip, Sprite

_CORNERS, _DIAGONAL = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, -1), (1, 1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _turn(axis: int, degrees: float) -> Field:
    cos, sin = polar(degrees, 1)
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
    return matrix


def cube(front: int, pitch: float, yaw: float, roll: float, half: float = 11) -> Canvas:
    c = Canvas(round(half * 2) * 2 + 4)
    turned = (_turn(2, roll) @ _turn(0, pitch) @ _turn(1, yaw)).round(6)
    values = [*(value for value in (1, 2, 3) if value not in (front, 7 - front)), front]
    for axis, value in enumerate(values):
        sign = 1 if turned[2, axis] > 0 else -1
        normal = turned[:, axis] * sign
        if normal[2] < 0.05:
            continue
        (ux, uy), (vx, vy) = (turned[:2, (axis + n) % 3] * half for n in (1, 2))
        dx, dy, area = c.x - normal[0] * half, c.y - normal[1] * half, ux * vy - uy * vx
        u, v = ((dx * vy - dy * vx) / area).round(6), ((dy * ux - dx * uy) / area).round(6)
        face = (abs(u) <= 1) & (abs(v) <= 1)
        light = -0.3 * normal[0] - 0.4 * normal[1] + 0.85 * normal[2]
        c.paint(face, "6" if light > 0.62 else "5" if light > 0.25 else "4")
        c.paint(face & (abs(u) ** 6 + abs(v) ** 6 > 1), "5" if light > 0.62 else "4")
        shown = value if sign > 0 else 7 - value
        for x, y in _PIPS[shown]:
            pip = (u - x * 0.54) ** 2 + (v - y * 0.54) ** 2 < (0.11 if shown == 1 else 0.045)
            c.paint(face & pip, "j" if shown == 1 else "%")
    for _ in range(2):  # wears the corners round
        c.erase(c.opaque & (_neighbours(c) < 4))
    c.paint(rim(c.opaque), "#")
    return c


def _neighbours(c: Canvas) -> Field:
    shifts = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    return np.asarray(np.sum([np.roll(c.opaque, by, (0, 1)) for by in shifts], axis=0), float)


def sprites() -> Iterator[Sprite]:
    tumble = [cube(1, 25 + n * 30, 20 + n * 15, n * 15) for n in range(24)]
    clips = {"idle": Clip([cube(5, -25, 32, 0)]), "tumble": Clip(tumble, 24)}
    clips |= {f"face_{value}": Clip([cube(value, -12, -10, 0)]) for value in _PIPS}
    yield Sprite("die", clips)
