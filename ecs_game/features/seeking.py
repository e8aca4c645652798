"""Walking toward another entity, along the flow field that all its chasers share."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.declarations import component
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.flow_fields import Ways, corner, flow_field, next_stop, size_in_cells
from ecs_game.features.movement import Body, Movement, Position
from ecs_game.features.pathfinding import STEP_X, STEP_Y, Distances, Moves
from ecs_game.features.terrain import LOW, TILE, Cells, trace

_STRAIGHT_WITHIN = 3.0 * TILE  # px


@component("daedalus:Seek", columns=True, requires=(Movement,))
@dataclass
class Seek:
    """Steers toward an entity, around walls."""

    target: int = 0
    """0 leaves the steering to others."""
    pace: float = 1.0
    """Share of full speed."""


def follow_flow_fields(world: World) -> None:
    rows = world.rows(Seek)
    if not len(rows):
        return
    seeks, bodies = world.columns(Seek), world.columns(Body)
    positions, movements = world.columns(Position), world.columns(Movement)
    served = np.zeros(len(rows), np.bool_)
    while (first := _next_unserved(rows, served, seeks)) >= 0:
        target, radius = seeks["target"].item(first), bodies["radius"].item(first)
        goal = world.get(target, Position)
        if goal is None:
            lost = rows[seeks["target"][rows] == target]
            seeks["target"][lost] = movements["x"][lost] = movements["y"][lost] = 0
            continue
        field = flow_field(world, goal.x, goal.y, radius)
        _steer(
            rows,
            served,
            seeks,
            bodies,
            positions,
            movements,
            target,
            goal.x,
            goal.y,
            *field._arrays,
        )


@kernel
def _next_unserved(rows: Rows, served: NDArray[np.bool_], seeks: Columns) -> int:
    for index, row in enumerate(rows):
        if not served[index] and seeks[row].target:
            return int(row)
    return -1


@kernel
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
    cells: Cells,
    moves: Moves,
    distances: Distances,
    ways: Ways,
    size: int,
) -> None:
    """Steers every seeker of this target and size."""
    height, width = ways.shape
    for index, row in enumerate(rows):
        if seeks[row].target != target or size_in_cells(bodies[row].radius) != size:
            continue
        served[index] = True
        x, y = positions[row].x, positions[row].y
        column, line = corner(x, size), corner(y, size)
        way = ways[line, column] if 0 <= column < width and 0 <= line < height else -1
        if way >= 0:  # nearly always, in a crowd; it spares a call that passes four arrays
            to_x, to_y = (
                (column + STEP_X[way] + size / 2) * TILE,
                (line + STEP_Y[way] + size / 2) * TILE,
            )
            remaining = distances[line, column] * TILE
        else:
            to_x, to_y, remaining = next_stop(cells, moves, distances, ways, size, x, y)
        near = remaining <= (_STRAIGHT_WITHIN if size == 1 else TILE)
        if remaining == math.inf or (near and trace(cells, x, y, goal_x, goal_y, LOW) >= 1):
            to_x, to_y = goal_x, goal_y
        length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
        movement = movements[row]
        movement.x = movement.y = 0.0
        if length > 0:
            movement.facing_x, movement.facing_y = (to_x - x) / length, (to_y - y) / length
            movement.x = movement.facing_x * seeks[row].pace
            movement.y = movement.facing_y * seeks[row].pace
