"""The ground as a grid of cells, and the `Tile` entities that change it."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.declarations import component, resource
from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position

TILE = 16
"""The side of a cell, in px."""

OPEN = 0
"""A cell that blocks nothing."""
LOW = 1
"""A cell that blocks bodies, and lets shots and sight pass."""
WALL = 2
"""A cell that blocks everything."""

Cells = NDArray[np.uint8]


def _no_cells() -> Cells:
    return np.zeros((0, 0), np.uint8)


@component("daedalus:Tile", columns=True, requires=(Position,), replicated=True)
@dataclass
class Tile:
    """An entity that can block the cell it is on, such as a gate or a chest."""

    solid: bool = False
    stops_shots: bool = False
    """Counts only while it is solid."""


@resource("daedalus:Terrain")
@dataclass
class Terrain:
    """The level's grid of `OPEN`, `LOW` and `WALL` cells, indexed [y, x].

    Everything beyond its edge is wall. If there is no grid at all, everything is open.
    """

    ground: NDArray[np.uint8] = field(default_factory=_no_cells)
    """The bare level. An edit takes effect in the next tick."""
    cells: NDArray[np.uint8] = field(default_factory=_no_cells)
    """The ground with solid `Tile`s on it. Read-only, and replaced whenever it changes."""

    def __post_init__(self) -> None:
        self.ground = np.array(self.ground, np.uint8, order="C")
        if self.ground.ndim != 2:
            raise ValueError("terrain must have two dimensions")
        matches = self.cells.shape == self.ground.shape
        self.cells = np.array(self.cells if matches else self.ground, np.uint8, order="C")
        self.cells.flags.writeable = False

    def is_open(self, x: float, y: float) -> bool:
        """Returns whether the cell at a point is `OPEN`."""
        return cell_at(self.cells, math.floor(x / TILE), math.floor(y / TILE)) == OPEN

    def can_see(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Returns whether the straight line between two points crosses no `WALL`."""
        return trace(self.cells, float(x), float(y), float(to_x), float(to_y), WALL) >= 1

    def can_walk(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Returns whether the straight line between two points crosses only `OPEN` cells."""
        return trace(self.cells, float(x), float(y), float(to_x), float(to_y), LOW) >= 1

    def nearest_open(self, x: float, y: float) -> tuple[float, float]:
        """Returns the point if it is open, or else the centre of the nearest open cell."""
        return nearest_open(self.cells, float(x), float(y))


@dataclass(frozen=True)
class TerrainCleared:
    """Every entity has gone, to make way for a new level. Its handlers are called at once."""


def stamp_tiles(world: World) -> None:
    terrain = world.resource(Terrain)
    if not terrain.ground.size:
        return
    tiles = world.rows(Tile), world.columns(Tile), world.columns(Position)
    if (cells := _stamped(terrain.ground, terrain.cells, *tiles)) is not None:
        cells.flags.writeable = False
        terrain.cells = cells


@kernel
def _stamped(
    ground: Cells, before: Cells, rows: Rows, tiles: Columns, positions: Columns
) -> Cells | None:
    """The ground with the solid tiles on it, or None if that is as before."""
    cells = ground.copy()
    for row in rows:
        x, y = math.floor(positions[row].x / TILE), math.floor(positions[row].y / TILE)
        if tiles[row].solid and 0 <= x < cells.shape[1] and 0 <= y < cells.shape[0]:
            cells[y, x] = max(cells[y, x], WALL if tiles[row].stops_shots else LOW)
    if cells.shape != before.shape:
        return cells
    new, old, differences = cells.ravel(), before.ravel(), np.uint8(0)
    for index in range(len(new)):
        differences = np.uint8(differences | (new[index] ^ old[index]))
    return cells if differences else None


@uncounted_kernel
def cell_at(cells: Cells, column: int, line: int) -> int:
    if 0 <= column < cells.shape[1] and 0 <= line < cells.shape[0]:
        return int(cells[line, column])
    return WALL if cells.size else OPEN


@uncounted_kernel
def trace(cells: Cells, x: float, y: float, to_x: float, to_y: float, blocker: int) -> float:
    """The share of the way that is free of cells of `blocker` or above; 1 if all of it is.

    Visits every cell on the line but the first, so no speed is high enough to skip a wall.
    """
    if not cells.size:
        return 1.0
    column, line = math.floor(x / TILE), math.floor(y / TILE)
    last_column, last_line = math.floor(to_x / TILE), math.floor(to_y / TILE)
    dx, dy = to_x - x, to_y - y
    while column != last_column or line != last_line:
        reach_x = reach_y = math.inf
        if column != last_column:
            reach_x = ((column + (dx > 0)) * TILE - x) / dx
        if line != last_line:
            reach_y = ((line + (dy > 0)) * TILE - y) / dy
        if reach_x < reach_y:
            column += 1 if dx > 0 else -1
        else:
            line += 1 if dy > 0 else -1
        if cell_at(cells, column, line) >= blocker:
            return min(reach_x, reach_y, 1 - 1e-9)
    return 1.0


@uncounted_kernel
def nearest_open(cells: Cells, x: float, y: float) -> tuple[float, float]:
    if cell_at(cells, math.floor(x / TILE), math.floor(y / TILE)) == OPEN:
        return x, y
    height, width = cells.shape
    middle_column = int(min(max(x / TILE, 0.0), width - 1.0))
    middle_line = int(min(max(y / TILE, 0.0), height - 1.0))
    best, best_x, best_y, reach = math.inf, x, y, 2
    while True:  # in ever larger squares, until none further out could be nearer
        for line in range(max(0, middle_line - reach), min(height, middle_line + reach + 1)):
            for column in range(
                max(0, middle_column - reach), min(width, middle_column + reach + 1)
            ):
                centre_x, centre_y = (column + 0.5) * TILE, (line + 0.5) * TILE
                squared = (centre_x - x) ** 2 + (centre_y - y) ** 2
                if cells[line, column] == OPEN and squared < best:
                    best, best_x, best_y = squared, centre_x, centre_y
        if best <= (reach * TILE) ** 2 or reach >= max(height, width):
            return best_x, best_y
        best, reach = math.inf, reach * 4


@uncounted_kernel
def stop_at_walls(
    cells: Cells, x: float, y: float, to_x: float, to_y: float, radius: float
) -> tuple[float, float, bool]:
    """Where a body's move ends, in an open cell, and whether a wall cut it short."""
    column, line = math.floor(to_x / TILE), math.floor(to_y / TILE)
    same_cell = column == math.floor(x / TILE) and line == math.floor(y / TILE)
    free = 1.0 if same_cell else trace(cells, x, y, to_x, to_y, LOW)
    if free >= 1 and cell_at(cells, column, line) == OPEN:  # a gate may have shut on it
        return to_x, to_y, False
    dx, dy = to_x - x, to_y - y
    share = max(0.0, free - radius / max(math.sqrt(dx * dx + dy * dy), 1e-9))
    x, y = nearest_open(cells, x + dx * share, y + dy * share)
    return x, y, True
