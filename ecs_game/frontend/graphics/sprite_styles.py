"""Gathers the components that turn, stretch, tint and order sprites into one array."""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.appearance.styles import MAX_Z, DrawOrder, Facing, Scale, Tint
from ecs_game.features.spatial.position import Rotation

_COMPONENTS = Rotation, Scale, Tint, DrawOrder, Facing
_FLOATS = "degrees", "cos", "sin", "scale_x", "scale_y", "facing_x", "facing_y"
_STYLE = np.dtype(
    [
        *((name, np.float64) for name in _FLOATS),
        ("size", np.float64),  # the greater of the scales, or 0 for what is hidden
        ("tint", np.float32, 4),
        ("z", np.int16),
        ("faces", np.bool_),
        ("moving", np.bool_),
    ],
    align=True,
)


class SpriteStyles:
    def __init__(self) -> None:
        self._angles = np.zeros(0)
        self._styles = np.zeros(0, _STYLE)
        self._is_compiled = False

    def remember(self, world: World) -> None:
        """Call before each tick: the picture is drawn between these angles and the next."""
        if len(world.rows(Rotation)) or len(self._angles):
            self._fit(world)
            self._angles[: len(world.entities)] = world.columns(Rotation)["angle"]

    def angle(self, world: World, row: int, between: float) -> float:
        self._fit(world)
        return _angle_between(self._angles[row], world.columns(Rotation)["angle"][row], between)

    def gather(self, world: World, rows: Rows, previous: Columns, between: float) -> Columns:
        """Returns a style for each of the world's rows, or none if no entity has any."""
        is_used = any(len(world.rows(cls)) for cls in _COMPONENTS)
        if is_used:
            self._fit(world)
        if is_used or not self._is_compiled:  # behind the progress screen, and not in play
            self._is_compiled = True
            _gather(
                self._styles,
                rows if is_used else rows[:0],
                between,
                world.entities,
                previous,
                self._angles,
                world.columns(Rotation),
                world.columns(Scale),
                world.mask(Scale),
                world.columns(Tint),
                world.mask(Tint),
                world.columns(DrawOrder),
                world.columns(Facing),
                world.mask(Facing),
            )
        return self._styles if is_used else self._styles[:0]

    def _fit(self, world: World) -> None:
        if (missing := len(world.entities) - len(self._angles)) > 0:
            fresh = world.columns(Rotation)["angle"][-missing:]
            self._angles = np.concatenate((self._angles, fresh, np.zeros(len(self._angles))))
            self._styles = np.zeros(len(self._angles), _STYLE)


@uncounted_kernel
def _angle_between(was: float, now: float, between: float) -> float:
    """By the shorter way round."""
    turn = (now - was + math.pi) % (2 * math.pi) - math.pi
    return now - turn * (1 - between)


@kernel
def _gather(
    styles: Columns,
    rows: Rows,
    between: float,
    entities: NDArray[np.int64],
    previous: Columns,
    angles: NDArray[np.float64],
    rotations: Columns,
    scales: Columns,
    has_scale: NDArray[np.bool_],
    tints: Columns,
    has_tint: NDArray[np.bool_],
    orders: Columns,
    facings: Columns,
    has_facing: NDArray[np.bool_],
) -> None:
    for row in rows:
        style, angle = styles[row], rotations[row].angle
        if previous[row].entity == entities[row]:
            angle = _angle_between(angles[row], angle, between)
        style.degrees = math.degrees(angle) % 360  # the GPU's floats are short
        style.cos, style.sin = math.cos(angle), math.sin(angle)
        style.scale_x = scales[row].x if has_scale[row] else 1.0
        style.scale_y = scales[row].y if has_scale[row] else 1.0
        tint = tints[row]
        for part, gain in enumerate((tint.red, tint.green, tint.blue, min(1.0, tint.alpha))):
            style.tint[part] = max(0.0, gain) if has_tint[row] else 1.0
        style.size = max(abs(style.scale_x), abs(style.scale_y)) if style.tint[3] > 0 else 0.0
        style.z = max(-MAX_Z, min(MAX_Z, orders[row].z))
        facing = facings[row]
        style.faces, style.moving = has_facing[row], facing.moving
        style.facing_x, style.facing_y = facing.x, facing.y
