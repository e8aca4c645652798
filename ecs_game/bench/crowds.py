"""Scenes in which the crowd solver can be held against pymunk, and what is measured in them."""

import dataclasses
import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    OPEN,
    TILE,
    WALL,
    Body,
    Command,
    Health,
    PhysicsSettings,
    Player,
    Position,
    Terrain,
    World,
    kernel,
    rows_near,
    shared_index,
)
from ecs_game.bench.arena import Arena
from ecs_game.bench.horde import Horde
from ecs_game.core.layout import Columns, Rows
from ecs_game.features.spatial.index import SpatialIndex

_GAP = 6  # cells
_MAX_TICKS = 30_000


def arena_for(bodies: int, shots: int, *, crowd: bool) -> Arena:
    """The horde's arena: with the crowd solver, or with every body in pymunk."""
    arena = Arena.for_crowd(bodies, shots)
    return dataclasses.replace(arena, physics=PhysicsSettings.for_crowd(bodies)) if crowd else arena


class Pile(Horde):
    """The crowd starts packed round a player who stands still, and no one dies."""

    def __init__(self, arena: Arena, seed: int) -> None:
        super().__init__(arena, seed)
        world = self.simulation.world
        rows = world.rows(Body, without=(Player,))
        points = _lattice(arena.cells)
        nearest = ((points - arena.middle) ** 2).sum(axis=1).argsort(kind="stable")
        order = world.random("bench:pile").permutation(len(rows)) + 1
        _place(world, rows, points[nearest[order]])
        world.columns(Health)["current"][rows] = 1e9

    def tick(self) -> None:
        self.simulation.step(Command())


def ticks_to_pass_a_gap(bodies: int, seed: int, *, crowd: bool) -> int:
    """Until nine in ten have come through a gap in a wall, on their way to a distant player."""
    side = round(math.sqrt(bodies)) + 4
    cells = np.full((side, 3 * side), WALL, np.uint8)
    cells[1:-1, 1:-1] = OPEN
    cells[:, side] = WALL
    cells[(side - _GAP) // 2 : (side + _GAP) // 2, side] = OPEN
    physics = arena_for(bodies, 0, crowd=crowd).physics
    horde = Horde(dataclasses.replace(Arena.on(cells, bodies, 0), physics=physics), seed)
    world = horde.simulation.world
    rows = world.rows(Body, without=(Player,))
    points = world.random("bench:gap").uniform(2 * TILE, (side - 1) * TILE, (bodies, 2))
    _place(world, rows, points)
    _place(world, world.rows(Player), np.array([[2.4 * side * TILE, side * TILE / 2]]))
    while np.count_nonzero(world.columns(Position)["x"][rows] > side * TILE) < 0.9 * bodies:
        horde.simulation.step()
        if world.tick >= _MAX_TICKS:
            break
    return world.tick


def overlaps(world: World) -> NDArray[np.float64]:
    """For each body that overlaps another, its deepest overlap, in px."""
    rows, index = world.rows(Body), shared_index(world)
    deepest = _deepest(rows, index, world.columns(Position), world.columns(Body))
    return deepest[deepest > 0]


def count_in_walls(world: World) -> int:
    """How many bodies have their centre in a cell that is not open."""
    at = world.columns(Position)[world.rows(Body)]
    cells = world.resource(Terrain).cells
    lines = np.clip(at["y"] // TILE, 0, cells.shape[0] - 1).astype(int)
    columns = np.clip(at["x"] // TILE, 0, cells.shape[1] - 1).astype(int)
    return int(np.count_nonzero(cells[lines, columns] != OPEN))


@kernel
def _deepest(
    rows: Rows, index: SpatialIndex, positions: Columns, bodies: Columns
) -> NDArray[np.float64]:
    deepest = np.zeros(len(rows))
    for each, row in enumerate(rows):
        x, y, radius = positions[row].x, positions[row].y, bodies[row].radius
        for other in rows_near(index, x, y, 2 * radius):
            dx, dy = positions[other].x - x, positions[other].y - y
            if other != row:
                overlap = radius + bodies[other].radius - math.sqrt(dx * dx + dy * dy)
                deepest[each] = max(deepest[each], overlap)
    return deepest


def _lattice(cells: NDArray[np.uint8]) -> NDArray[np.float64]:
    """Points on open ground at which bodies of 5 px would just touch."""
    lines, columns = np.indices((int(len(cells) * TILE / 8.7), int(cells.shape[1] * TILE / 10)))
    points = np.column_stack(((columns * 10 + lines % 2 * 5.0).ravel(), lines.ravel() * 8.7))
    fits = np.ones(len(points), np.bool_)
    for offset in ((-4, -4), (-4, 4), (4, -4), (4, 4)):
        column, line = np.clip((points + offset) // TILE, 0, len(cells) - 1).astype(int).T
        fits &= cells[line, column] == OPEN
    return points[fits].astype(np.float64)


def _place(world: World, rows: Rows, points: NDArray[np.float64]) -> None:
    positions = world.columns(Position)
    positions["x"][rows], positions["y"][rows] = points.T
