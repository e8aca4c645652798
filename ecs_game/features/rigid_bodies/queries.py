"""Asking what is at a point, within a shape, or in the way of a ray or a moving shape."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import fixed_types, kernel, subroutine
from ecs_game.core.layout import Columns
from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.components import ALL_LAYERS, Collider
from ecs_game.features.rigid_bodies.convex import MISS, Measure, Points, cast, distance
from ecs_game.features.rigid_bodies.scene import (
    LAYER_BITS,
    MIN_ONE_WAY_FACING,
    TERRAIN,
    Box,
    Scene,
    pieces_in,
    scene_of,
)

EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)

_POINT = np.zeros((1, 2))
_Pieces = tuple[list[Points], float]


@dataclass(frozen=True)
class CastHit:
    """The first thing in the way of a ray or a moving shape."""

    entity: int
    """0 for the terrain."""
    point: tuple[float, float]
    """Where it is touched."""
    normal: tuple[float, float]
    """The direction out of its surface there, of length 1."""
    fraction: float
    """The share of the way that was free."""


def ray_cast(
    world: World,
    x: float,
    y: float,
    to_x: float,
    to_y: float,
    *,
    mask: int = ALL_LAYERS,
    ignore: int = 0,
    sensors: bool = False,
) -> CastHit | None:
    """Returns the first `Collider`, `Body` or terrain wall on a straight line, or None.

    It passes what is not on a layer of `mask`, the entity `ignore`, what it starts inside, one-way
    colliders from below, and sensors unless `sensors` is set.
    """
    return _cast(world, ([_POINT], 0.0), (x, y, to_x, to_y), mask, ignore, sensors, True)


def shape_cast(
    world: World,
    collider: Collider,
    x: float,
    y: float,
    to_x: float,
    to_y: float,
    *,
    angle: float = 0.0,
    ignore: int = 0,
    sensors: bool = False,
) -> CastHit | None:
    """Like `ray_cast`, for a collider that is turned by `angle` and moved. It uses its `mask`.

    What it overlaps at the start is hit at once if it moves further in, and otherwise passed.
    """
    shape = _turned(collider, angle)
    return _cast(world, shape, (x, y, to_x, to_y), collider.mask, ignore, sensors, False)


def point_query(world: World, x: float, y: float, *, mask: int = ALL_LAYERS) -> list[int]:
    """Returns the entities whose `Collider` or `Body` holds a point, oldest first.

    Sensors are included. The terrain is not; ask `Terrain.is_open`.
    """
    return _overlapping(world, ([_POINT], 0.0), x, y, mask)


def shape_query(
    world: World, collider: Collider, x: float, y: float, *, angle: float = 0.0
) -> list[int]:
    """Like `point_query`, for what a collider would overlap there. It uses its `mask`."""
    return _overlapping(world, _turned(collider, angle), x, y, collider.mask)


def placed_pieces(world: World, box: Box = EVERYWHERE) -> tuple[Columns, Points]:
    """Returns each `PLACED` piece that may reach into a box, and their points."""
    left, top, right, bottom = map(float, box)
    return _pieces_in(scene_of(world), (left, top, right, bottom))


def _turned(collider: Collider, angle: float) -> _Pieces:
    _require_finite(angle)
    cos, sin, geometry = maths.cos(angle), maths.sin(angle), collider.geometry()
    return [
        np.array([(cos * x - sin * y, sin * x + cos * y) for x, y in piece])
        for piece in geometry.pieces
    ], geometry.radius


def _require_finite(*numbers: float) -> None:
    if not all(map(math.isfinite, numbers)):
        raise UsageError(f"a physics query takes finite numbers, not {numbers}")


def _cast(
    world: World, shape: _Pieces, line: Box, mask: int, ignore: int, sensors: bool, is_ray: bool
) -> CastHit | None:
    _require_finite(*line)
    x, y, to_x, to_y = map(float, line)
    scene, (pieces, radius) = scene_of(world), shape
    settings = (
        radius,
        to_x - x,
        to_y - y,
        int(mask) & LAYER_BITS,
        int(ignore),
        bool(sensors),
        is_ray,
    )
    entity, (share, normal_x, normal_y, at_x, at_y) = min(
        (_first_hit(scene, np.add(piece, (x, y)), *settings) for piece in pieces),
        key=lambda hit: hit[1][0],
    )
    return None if share == MISS else CastHit(entity, (at_x, at_y), (normal_x, normal_y), share)


def _overlapping(world: World, shape: _Pieces, x: float, y: float, mask: int) -> list[int]:
    _require_finite(x, y)
    scene, (pieces, radius), layers = scene_of(world), shape, int(mask) & LAYER_BITS
    found = [_touched(scene, np.add(piece, (x, y)), radius, layers) for piece in pieces]
    return sorted(set(np.concatenate(found).tolist()) - {0})


@fixed_types
@kernel
def _pieces_in(scene: Scene, box: Box) -> tuple[Columns, Points]:
    return pieces_in(scene, box)


@subroutine
def _swept_box(shape: Points, radius: float, move_x: float, move_y: float) -> Box:
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for point in range(len(shape)):
        x, y = shape[point, 0], shape[point, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return (
        left + min(move_x, 0.0) - radius,
        top + min(move_y, 0.0) - radius,
        right + max(move_x, 0.0) + radius,
        bottom + max(move_y, 0.0) + radius,
    )


@fixed_types
@kernel
def _first_hit(
    scene: Scene,
    shape: Points,
    radius: float,
    move_x: float,
    move_y: float,
    mask: int,
    ignore: int,
    sensors: bool,
    is_ray: bool,
) -> tuple[int, Measure]:
    placed, points = pieces_in(scene, _swept_box(shape, radius, move_x, move_y))
    found, best = 0, (MISS, 0.0, 0.0, 0.0, 0.0)
    for index in range(len(placed)):
        piece = placed[index]
        entity = 0 if piece.row == TERRAIN else scene.entities[piece.row]
        if not piece.layer & mask or (piece.sensor and not sensors) or 0 < entity == ignore:
            continue
        other, reach = points[piece.first : piece.end], radius + piece.radius
        share, normal_x, normal_y, at_x, at_y = cast(shape, other, move_x, move_y, reach)
        if share >= best[0] or (
            is_ray and share == 0 and distance(shape, other, 0.0, 0.0)[0] < reach
        ):
            continue
        if not piece.one_way or normal_x * piece.up_x + normal_y * piece.up_y > MIN_ONE_WAY_FACING:
            at_x, at_y = at_x + normal_x * piece.radius, at_y + normal_y * piece.radius
            found, best = entity, (share, normal_x, normal_y, at_x, at_y)
    return found, best


@fixed_types
@kernel
def _touched(scene: Scene, shape: Points, radius: float, mask: int) -> NDArray[np.int64]:
    """The entity of each piece near by, or 0 if the shape does not touch it."""
    placed, points = pieces_in(scene, _swept_box(shape, radius, 0.0, 0.0))
    found = np.zeros(len(placed), np.int64)
    for index in range(len(placed)):
        piece = placed[index]
        if piece.row != TERRAIN and piece.layer & mask:
            gap = distance(shape, points[piece.first : piece.end], 0.0, 0.0)[0]
            if gap <= radius + piece.radius:
                found[index] = scene.entities[piece.row]
    return found
