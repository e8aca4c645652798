"""What a learning agent sees: a vector of the nearest things, or a grid around it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.adapters import EnvAdapter
from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import kernel
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Player
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.features.tiles.terrain import LOW, TILE, WALL, Cells, Terrain, cell_at, trace

Things = NDArray[np.float64]
"""A row (x, y, speed x, speed y) for each."""

_DIAGONAL = math.sqrt(0.5)
COMPASS = np.array(
    [
        *((1, 0), (_DIAGONAL, _DIAGONAL), (0, 1), (-_DIAGONAL, _DIAGONAL)),
        *((-1, 0), (-_DIAGONAL, -_DIAGONAL), (0, -1), (_DIAGONAL, -_DIAGONAL)),
    ]
)
"""Clockwise from the right; y is down."""

_PER_THING = 5
_TOP_SPEED = 400.0  # px/s, which reads as 1
_FIRST, _EACH_MORE = 127, 32  # of the 255 that a cell can hold
_NO_CELLS = Terrain().cells


class Observer:
    """For one seat."""

    def __init__(self, adapter: EnvAdapter, seat: int) -> None:
        self.adapter, self._seat = adapter, seat
        self._centre = (0.0, 0.0)

    def centre(self, world: World) -> tuple[float, float]:
        """While the seat has no entity, it stays where that was last."""
        if self.adapter.centre:
            x, y = self.adapter.centre(world, self._seat)
            return float(x), float(y)
        for _, player, at in world.query(Player, Position) if _has(world, Player) else ():
            if player.seat == self._seat:
                self._centre = at.x, at.y
        return self._centre

    def layers(self, world: World) -> list[Things]:
        return [self._things(world, name) for name in self.adapter.layers]

    def vector(self, world: World) -> NDArray[np.float32]:
        adapter, (x, y), status = self.adapter, self.centre(world), self._status(world)
        start, length = len(status) + len(COMPASS), adapter.nearest * _PER_THING
        vector = np.zeros(start + length * len(adapter.layers), np.float32)
        vector[: len(status)] = status
        _feel_walls(cells_of(world), x, y, float(adapter.sight), vector[len(status) : start])
        for things in self.layers(world):
            _list_nearest(things, x, y, float(adapter.sight), vector[start : start + length])
            start += length
        return vector

    def grid(self, world: World) -> NDArray[np.uint8]:
        (x, y), status, layers = self.centre(world), self._status(world), self.layers(world)
        reach = math.ceil(self.adapter.sight / TILE)
        grid = np.zeros((1 + len(layers) + len(status), 2 * reach + 1, 2 * reach + 1), np.uint8)
        left, top = math.floor(x / TILE) - reach, math.floor(y / TILE) - reach
        _copy_walls(cells_of(world), left, top, grid[0])
        for channel, things in enumerate(layers, 1):
            _count_things(things, left, top, grid[channel])
        grid[1 + len(layers) :] = np.rint((status + 1) * 127.5)[:, None, None]
        return grid

    def _status(self, world: World) -> NDArray[np.float64]:
        status = self.adapter.status(world, self._seat) if self.adapter.status else ()
        return np.array([0.0 if math.isnan(each) else max(-1, min(each, 1)) for each in status])

    def _things(self, world: World, name: str) -> Things:
        layer: Any = self.adapter.layers[name]
        if isinstance(layer, type):
            rows = world.rows(layer, Position)
            return _gather(rows, world.columns(Position), world.columns(Velocity))
        things = np.array(layer(world, self._seat), np.float64, order="C")
        if things.size and things.shape[1:] != (4,):
            raise UsageError(f"the layer {name!r} must give rows of x, y, speed x and speed y")
        return things.reshape(-1, 4)


def cells_of(world: World) -> Cells:
    return world.resource(Terrain).cells if _has(world, Terrain) else _NO_CELLS


def _has(world: World, cls: type[Any]) -> bool:
    """A bare ECS has neither players nor walls."""
    return cls in world.cache(_declared)


def _declared(world: World) -> set[type[Any]]:
    return {each.cls for each in world.internals.app.registry.declarations.values()}


@kernel
def _gather(rows: NDArray[np.intp], positions: Any, velocities: Any) -> Things:
    things = np.empty((len(rows), 4))
    for at, row in enumerate(rows):
        things[at, 0], things[at, 1] = positions[row].x, positions[row].y
        things[at, 2], things[at, 3] = velocities[row].x, velocities[row].y
    return things


@kernel
def _feel_walls(cells: Cells, x: float, y: float, sight: float, out: NDArray[np.float32]) -> None:
    for at in range(len(COMPASS)):
        out[at] = trace(cells, x, y, x + COMPASS[at, 0] * sight, y + COMPASS[at, 1] * sight, LOW)


@kernel
def _list_nearest(
    things: Things, x: float, y: float, sight: float, out: NDArray[np.float32]
) -> None:
    dx, dy = (things[:, 0] - x) / sight, (things[:, 1] - y) / sight
    seen = np.flatnonzero((np.abs(dx) <= 1) & (np.abs(dy) <= 1))
    order = (dx[seen] * dx[seen] + dy[seen] * dy[seen]).argsort(kind="mergesort")
    for place, thing in enumerate(seen[order[: len(out) // _PER_THING]]):
        at = place * _PER_THING
        out[at], out[at + 1], out[at + 2] = 1, dx[thing], dy[thing]
        out[at + 3] = max(-1.0, min(things[thing, 2] / _TOP_SPEED, 1.0))
        out[at + 4] = max(-1.0, min(things[thing, 3] / _TOP_SPEED, 1.0))


@kernel
def _copy_walls(cells: Cells, left: int, top: int, out: NDArray[np.uint8]) -> None:
    for line in range(len(out)):
        for column in range(len(out)):
            cell = cell_at(cells, left + column, top + line)
            out[line, column] = 255 if cell == WALL else _FIRST if cell == LOW else 0


@kernel
def _count_things(things: Things, left: int, top: int, out: NDArray[np.uint8]) -> None:
    for thing in things:
        column, line = thing[0] / TILE - left, thing[1] / TILE - top
        if 0 <= column < len(out) and 0 <= line < len(out):
            held = out[int(line), int(column)]
            out[int(line), int(column)] = min(255, held + (_EACH_MORE if held else _FIRST))
