"""Flow fields: one search from a goal gives the way there from everywhere."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.world import World
from ecs_game.features.navigation.pathfinding import (
    DIAGONAL,
    STEP_X,
    STEP_Y,
    Distances,
    Moves,
    Pathfinder,
    spread,
)
from ecs_game.features.tiles.terrain import LOW, OPEN, TILE, Cells, Terrain, trace

Ways = NDArray[np.int8]
"""For each cell, the direction to leave it in. Worked out when someone first stands there."""

_Goal = tuple[int, int, int]  # a column, a line, and the size of the bodies in cells

_UNKNOWN, _NO_WAY = -2, -1
_MAX_CACHED_FIELDS, _MAX_CACHED_CELLS = 24, 6_000_000  # a cell takes nine bytes
_SEARCH_AROUND = 2  # cells, for a body that stands where it does not quite fit
_LARGE_MAP = 128 * 128  # cells
_NEAR = 40  # cells of path from the goal
_BLOCK = 16  # cells a side


class FlowField:
    """The ways to one goal, for bodies of one size. Get one from `flow_field`."""

    def __init__(self, cells: Cells, moves: Moves, distances: Distances, size: int) -> None:
        """Engine only."""
        self.arrays = (cells, moves, distances, np.full(moves.shape, _UNKNOWN, np.int8), size)
        """Engine only. The first arguments of `next_stop`."""

    def distance(self, x: float, y: float) -> float:
        """About how far it is to walk from a point to the goal, in px; inf if there is no way."""
        return next_stop(*self.arrays, float(x), float(y))[2]

    def direction(self, x: float, y: float) -> tuple[float, float]:
        """A unit vector along the way from a point, or (0, 0) if there is no way."""
        to_x, to_y, _ = next_stop(*self.arrays, float(x), float(y))
        length = maths.hypot(to_x - x, to_y - y) or 1.0
        return (to_x - x) / length, (to_y - y) / length

    def reachable_points(self) -> NDArray[np.float64]:
        """A row (x, y) for each place on the grid where the body fits and has a way to the goal."""
        _, _, distances, _, size = self.arrays
        return (np.argwhere(np.isfinite(distances))[:, ::-1] + size / 2) * TILE

    def path(self, x: float, y: float, steps: int) -> list[tuple[float, float]]:
        """The points on the way from a point, a cell apart, up to so many."""
        points = [(float(x), float(y))]
        while len(points) <= steps:
            point = next_stop(*self.arrays, *points[-1])[:2]
            if point == points[-1]:
                break
            points.append(point)
        return points[1:]


class NearAndFar(NamedTuple):
    """Ways to a goal that cost little as it moves, even on a large map.

    `near` is exact, and covers a part of the map that starts at the cell (`left`, `top`). `far`
    covers all of it, and leads to a cell within `near` that seldom changes.
    """

    near: FlowField
    left: int
    top: int
    far: FlowField


class _Fields:
    def __init__(self, world: World) -> None:
        self.cells: Cells | None = None
        self.pathfinders: dict[int, Pathfinder] = {}
        self.fields: dict[_Goal, FlowField] = {}
        self.pairs: dict[_Goal, tuple[FlowField, int, int, _Goal]] = {}

    def goal_at(self, cells: Cells, x: float, y: float, radius: float) -> _Goal:
        if self.cells is not cells:
            self.cells, self.pathfinders, self.fields, self.pairs = cells, {}, {}, {}
        size = 1 if 0 <= radius <= TILE / 2 else size_in_cells(float(radius))
        if size not in self.pathfinders:
            self.pathfinders[size] = Pathfinder(cells == OPEN, size)
        return *_nearest_fit(cells, self.pathfinders[size].fits, size, float(x), float(y)), size

    def whole(self, cells: Cells, goal: _Goal) -> FlowField:
        field = self.fields.pop(goal, None)
        if field is None:
            column, line, size = goal
            pathfinder = self.pathfinders[size]
            field = FlowField(cells, pathfinder.moves, pathfinder.distances((column, line)), size)
            if len(self.fields) >= min(
                _MAX_CACHED_FIELDS, _MAX_CACHED_CELLS // (cells.size + 1) + 4
            ):
                del self.fields[next(iter(self.fields))]
        self.fields[goal] = field  # last in the dict is the most recently used
        return field

    def near(self, cells: Cells, goal: _Goal) -> tuple[FlowField, int, int, _Goal]:
        """A field of the cells near a goal, its first cell, and the goal of the far field."""
        if goal not in self.pairs:
            column, line, size = goal
            reach = _NEAR + size + _SEARCH_AROUND
            left, top = max(0, column - reach), max(0, line - reach)
            window = np.s_[top : line + reach + 1, left : column + reach + 1]
            moves, part = self.pathfinders[size].moves[window].copy(), cells[window].copy()
            part.flags.writeable = False  # as the terrain is, or kernels would be compiled twice
            distances = spread(moves, column - left, line - top, -1, float(_NEAR))
            # Of the cells a short walk from the goal, the nearest to the middle of its block.
            lines, columns = np.nonzero(distances <= _BLOCK)
            dx = columns + (left - column // _BLOCK * _BLOCK - _BLOCK // 2)
            dy = lines + (top - line // _BLOCK * _BLOCK - _BLOCK // 2)
            best = (dx * dx + dy * dy).argmin()
            anchor = left + columns.item(best), top + lines.item(best), size
            if len(self.pairs) >= _MAX_CACHED_FIELDS:
                del self.pairs[next(iter(self.pairs))]
            self.pairs[goal] = FlowField(part, moves, distances, size), left, top, anchor
        return self.pairs[goal]


def flow_field(world: World, x: float, y: float, radius: float = 0.0) -> FlowField:
    """Returns the field that leads a body of this radius to a point, or as near as it fits.

    It is cached until the terrain changes, so asking each tick costs a search only when the
    point has moved to another cell.
    """
    cells, known = world.resource(Terrain).cells, world.cache(_Fields)
    return known.whole(cells, known.goal_at(cells, x, y, radius))


def near_and_far_fields(world: World, x: float, y: float, radius: float) -> NearAndFar:
    """On a small map, both are the whole `flow_field`."""
    cells, known = world.resource(Terrain).cells, world.cache(_Fields)
    goal = known.goal_at(cells, x, y, radius)
    if cells.size <= _LARGE_MAP or goal[0] < 0:
        field = known.whole(cells, goal)
        return NearAndFar(field, 0, 0, field)
    near, left, top, anchor = known.near(cells, goal)
    return NearAndFar(near, left, top, known.whole(cells, anchor))


@kernel
def size_in_cells(radius: float) -> int:
    return max(1, math.ceil(2 * radius / TILE))


@kernel
def corner(position: float, size: int) -> int:
    """The first of the `size` cells that a body centred here covers, along one axis."""
    return math.floor(position / TILE - size / 2 + 0.5)


@fixed_types
@uncounted_kernel
def _nearest_fit(
    cells: Cells, fits: NDArray[np.bool_], size: int, x: float, y: float
) -> tuple[int, int]:
    column, line = corner(x, size), corner(y, size)
    height, width = fits.shape
    if size == 1 and 0 <= column < width and 0 <= line < height and fits[line, column]:
        return column, line
    reach = _SEARCH_AROUND + size
    best, best_column, best_line = math.inf, -1, -1
    for other_line in range(max(0, line - reach), min(height, line + reach + 1)):
        for other_column in range(max(0, column - reach), min(width, column + reach + 1)):
            centre_x, centre_y = (other_column + size / 2) * TILE, (other_line + size / 2) * TILE
            away = maths.hypot(centre_x - x, centre_y - y)
            if fits[other_line, other_column] and away < best:
                if trace(cells, x, y, centre_x, centre_y, LOW) < 1:
                    away += 1000.0  # behind a wall: only if there is nothing else
                if away < best:
                    best, best_column, best_line = away, other_column, other_line
    return best_column, best_line


@uncounted_kernel
def _best_way(moves: Moves, distances: Distances, column: int, line: int) -> int:
    """The direction of the next cell, or _NO_WAY at the goal and off the field."""
    best, way = math.inf, _NO_WAY
    if 0 < distances[line, column] < math.inf:
        for bit in range(8):
            if moves[line, column] >> bit & 1:
                total = distances[line + STEP_Y[bit], column + STEP_X[bit]]
                total += 1.0 if bit < 4 else DIAGONAL
                if total < best - 1e-9:
                    best, way = total, bit
    return way


@uncounted_kernel
def next_stop(
    cells: Cells, moves: Moves, distances: Distances, ways: Ways, size: int, x: float, y: float
) -> tuple[float, float, float]:
    """The point to head for and the px still to go. With no way on, the point given."""
    column, line = corner(x, size), corner(y, size)
    height, width = distances.shape
    best, best_column, best_line = math.inf, column, line
    if 0 <= column < width and 0 <= line < height and distances[line, column] < math.inf:
        best = distances[line, column]
        if ways[line, column] == _UNKNOWN:
            ways[line, column] = _best_way(moves, distances, column, line)
        way = ways[line, column]
        if way >= 0:
            best_column, best_line = column + STEP_X[way], line + STEP_Y[way]
    else:
        reach = _SEARCH_AROUND
        for other_line in range(max(0, line - reach), min(height, line + reach + 1)):
            for other_column in range(max(0, column - reach), min(width, column + reach + 1)):
                to_x, to_y = (other_column + size / 2) * TILE, (other_line + size / 2) * TILE
                # Doubled, so that getting back onto the field comes before progress.
                detour = 2 * maths.hypot(to_x - x, to_y - y) / TILE
                total = distances[other_line, other_column] + detour
                if total < best and trace(cells, x, y, to_x, to_y, LOW) >= 1:
                    best, best_column, best_line = total, other_column, other_line
    if best == math.inf:
        return x, y, math.inf
    return (best_column + size / 2) * TILE, (best_line + size / 2) * TILE, best * TILE
