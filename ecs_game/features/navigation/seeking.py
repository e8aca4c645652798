"""Walking toward another entity, along the flow field that all its chasers share."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.declarations import component
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import prefetch_after
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body, Movement
from ecs_game.features.navigation.flow_fields import (
    Ways,
    corner,
    near_and_far_fields,
    next_stop,
    size_in_cells,
)
from ecs_game.features.navigation.pathfinding import STEP_X, STEP_Y, Distances, Moves
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import LOW, TILE, Cells, trace

_STRAIGHT_WITHIN = 3.0 * TILE  # px
_STEPS = np.column_stack((STEP_X, STEP_Y))  # Numba would index a tuple with branches


@component("daedalus:Seek", columns=True, requires=(Movement,))
@dataclass
class Seek:
    """Sets the entity's `Movement` so that it walks to another entity, around walls."""

    target: int = 0
    """The entity to walk to. With 0, its `Movement` is left alone."""
    pace: float = 1.0
    """The fraction of its full speed."""


@only_with(Seek)
def follow_flow_fields(world: World) -> None:
    rows = world.rows(Seek)
    seeks, bodies = world.columns(Seek), world.columns(Body)
    positions, movements = world.columns(Position), world.columns(Movement)
    waiting = _first_seeker(rows, seeks)
    served = np.zeros(len(rows), np.bool_)
    while waiting >= 0:
        target, _ = seeks.item(rows.item(waiting))
        goal = world.get(target, Position)
        if goal is None:
            lost = rows[seeks["target"][rows] == target]
            seeks["target"][lost] = movements["x"][lost] = movements["y"][lost] = 0
            served |= seeks["target"][rows] == 0
            waiting = _first_unserved(served)
        else:
            x, y, radius = goal.x, goal.y, bodies.item(rows.item(waiting))[0]
            near, left, top, far = near_and_far_fields(world, x, y, radius)
            fields = *near.arrays, *far.arrays[:4]
            waiting = _steer(
                rows, served, seeks, bodies, positions, movements, target, x, y, left, top, *fields
            )


@kernel
def _first_unserved(served: NDArray[np.bool_]) -> int:
    count = 0
    for is_served in served:  # with no branch, it goes through many at a time
        count += is_served
    return int(served.argmin()) if count < len(served) else -1


@fixed_types
@uncounted_kernel
def _first_seeker(rows: Rows, seeks: Columns) -> int:
    for index, row in enumerate(rows):
        if seeks[row].target:
            return index
    return -1


@fixed_types
@kernel(parallel=True)
def _steer(
    rows: Rows,
    served: NDArray[np.bool_],
    seeks: Columns,
    bodies: Columns,
    positions: Columns,
    movements: Columns,
    target: int,
    goal_x: float,
    goal_y: float,
    left: int,
    top: int,
    near_cells: Cells,
    near_moves: Moves,
    near_distances: Distances,
    near_ways: Ways,
    size: int,
    cells: Cells,
    moves: Moves,
    distances: Distances,
    ways: Ways,
) -> int:
    """Steers every seeker of this target and size, and returns the first that is still to serve.

    Threads that note a way note the same one.
    """
    height, width = ways.shape
    near_height, near_width = np.uintp(near_ways.shape[0]), np.uintp(near_ways.shape[1])
    for index in prange(len(rows)):
        row = np.uintp(rows[index])
        prefetch_after(movements, row)
        prefetch_after(bodies, row)
        if seeks[row].target != target or size_in_cells(bodies[row].radius) != size:
            served[index] |= seeks[row].target == 0
            continue
        served[index] = True
        x, y = positions[row].x, positions[row].y
        column, line = corner(x, size), corner(y, size)
        is_on_map = 0 <= column < width and 0 <= line < height
        way, remaining, to_x, to_y = ways[line, column] if is_on_map else -1, math.inf, x, y
        if (np.uintp(column - left) < near_width) & (np.uintp(line - top) < near_height):
            remaining = near_distances[line - top, column - left] * TILE
            if remaining < math.inf or not moves[line, column]:
                way = near_ways[line - top, column - left]
                if way < 0:
                    dx, dy = left * TILE, top * TILE
                    to_x, to_y, remaining = next_stop(
                        near_cells, near_moves, near_distances, near_ways, size, x - dx, y - dy
                    )
                    to_x, to_y = to_x + dx, to_y + dy
        if way >= 0:  # nearly always, in a crowd; it spares a call that passes four arrays
            to_x = (column + _STEPS[way, 0] + size / 2) * TILE
            to_y = (line + _STEPS[way, 1] + size / 2) * TILE
        elif remaining == math.inf:
            to_x, to_y, length = next_stop(cells, moves, distances, ways, size, x, y)
            to_x, to_y = (goal_x, goal_y) if length == math.inf else (to_x, to_y)
        is_close = remaining <= (_STRAIGHT_WITHIN if size == 1 else TILE)
        if is_close and trace(cells, x, y, goal_x, goal_y, LOW) >= 1:
            to_x, to_y = goal_x, goal_y
        length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
        movement = movements[row]
        movement.x = movement.y = 0.0
        if length > 0:
            movement.facing_x, movement.facing_y = (to_x - x) / length, (to_y - y) / length
            movement.x = movement.facing_x * seeks[row].pace
            movement.y = movement.facing_y * seeks[row].pace
    return _first_unserved(served)
