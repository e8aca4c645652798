"""Finding entities by place: neighbours, the nearest, and all in a box."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Rows
from ecs_game.core.world import World
from ecs_game.features.spatial.grid import (
    Floats,
    Indexes,
    cells_under,
    places_in,
    sort_by_cell,
    wrapped,
)
from ecs_game.features.spatial.position import Position

_PER_CELL = 2  # entities, on average
_SAMPLE = 256  # positions, from which the size of a cell is taken
_MIN_EXTENT = 1e-3  # px
_NO_RADII = np.zeros(0)

_Box = tuple[float, float, float, float]  # left, top, right and bottom
_Circle = tuple[float, float, float]  # x, y and the radius
_EVERYWHERE = (0.0, 0.0, math.inf)


class SpatialIndex(NamedTuple):
    """Finds entities by place, as they stood when `spatial_index` made it.

    Its methods return entities. In a kernel, pass it to `rows_near`, `list_rows_near`,
    `nearest_row` and `rows_in_box`, which give rows. Distances are between positions, in px, across
    the edges if they wrap.
    """

    # Flat, because Numba cannot hand a tuple within a tuple to a parallel loop.
    entities: NDArray[np.int64]
    """Engine only. For each row."""
    cell_size: float
    """Engine only."""
    width: float
    """Engine only. 0 if it does not wrap."""
    height: float
    """Engine only."""
    columns: int
    """Engine only."""
    starts: Indexes
    """Engine only. For each cell, its first place in `circles` and `rows`."""
    circles: Floats
    """Engine only. x, y and the radius, which is 0 if the index was made without any."""
    rows: Indexes
    """Engine only."""
    places: Indexes
    """Engine only. For each row, its place, or -1."""
    by_row: Floats
    """Engine only. As `circles`, in the order of the rows."""
    largest: Indexes
    """Engine only. The places of the few whose radius is above `max_radius`."""
    max_radius: float
    """Engine only."""

    def neighbours(self, x: float, y: float, radius: float) -> NDArray[np.int64]:
        """Returns the entities within `radius` of a point, the edge included, nearest first."""
        return _by_distance(self, float(x), float(y), float(radius))

    def nearest(self, x: float, y: float, within: float = math.inf, *, exclude: int = 0) -> int:
        """Returns the entity nearest to a point, other than `exclude`; 0 if none is `within`."""
        row = _nearest(self, float(x), float(y), float(within), exclude)
        return self.entities.item(row) if row >= 0 else 0

    def in_box(self, left: float, top: float, right: float, bottom: float) -> NDArray[np.int64]:
        """Returns the entities in a box, the edges included, oldest first."""
        rows = rows_in_box(self, float(left), float(top), float(right), float(bottom))
        return np.sort(self.entities[rows])


def spatial_index(
    world: World,
    *classes: type[Any],
    without: Iterable[type[Any]] = (),
    wrap: tuple[float, float] | None = None,
) -> SpatialIndex:
    """Returns an index of the entities with a `Position`, all `classes` and none of `without`.

    Making it takes time in proportion to their number, so make one and ask it many times. With
    `wrap=(width, height)`, opposite edges of a world from (0, 0) to that point are joined; a
    side of 0 does not wrap. A position that is not finite is left out.

    >>> from ecs_game.api.testing import sandbox, sandbox_app
    >>> world = sandbox(sandbox_app(features=())).world
    >>> west, middle, east = (world.spawn(Position(x, 0)) for x in (1, 50, 99))
    >>> spatial_index(world).nearest(1, 0, exclude=west) == middle
    True
    >>> spatial_index(world, wrap=(100, 100)).nearest(1, 0, exclude=west) == east
    True
    """
    width, height = map(float, wrap or (0, 0))
    if not (0 <= width < math.inf and 0 <= height < math.inf):
        raise UsageError(f"wrap= takes a width and a height of 0 or more, not {wrap!r}")
    rows, positions = world.rows(Position, *classes, without=without), world.columns(Position)
    # Percentiles, so that one stray entity does not stretch the cells.
    sample = positions[rows[:: len(rows) // _SAMPLE + 1]]
    wide, high = width or _extent(sample["x"]), height or _extent(sample["y"])
    cells = max(1, len(rows) // _PER_CELL)
    cell_size = max(math.sqrt(wide * high / cells), max(wide, high) / cells)
    grid = sort_by_cell(rows, positions, _NO_RADII, 0.0, cell_size, width, height)
    return SpatialIndex(world.entities.copy(), cell_size, width, height, *grid)


def _extent(values: Floats) -> float:
    values = np.sort(values[np.abs(values) < 1e100])
    strays = len(values) // 50
    return max(values.item(-1 - strays) - values.item(strays) if len(values) else 0, _MIN_EXTENT)


@uncounted_kernel
def _within_period(value: float, period: float) -> float:
    return value if 0 <= value < period or not period else value % period  # `%` is slow


@uncounted_kernel
def _pieces(low: float, high: float, period: float) -> tuple[float, float, int]:
    """A stretch moved to start within the period, and in how many pieces that cuts it."""
    if not period:
        return low, high, 1
    slack = period * 1e-9  # so that rounding cannot lose what lies on the very edge
    if not high - low < period - 4 * slack:
        return 0.0, period, 1
    start = _within_period(low - slack, period)
    end = start + (high - low) + 2 * slack
    return start, end, 1 if end < period else 2


@uncounted_kernel
def _search(index: SpatialIndex, box: _Box, circle: _Circle, found: Rows, estimate: bool) -> int:
    """Lists the rows of the cells under the box that are in the circle, and returns how many.

    To `estimate`, it lists none, and returns how many those cells hold.
    """
    left, top, right, bottom = box
    if not (left <= right and top <= bottom):
        return 0
    left, right, across = _pieces(left, right, index.width)
    top, bottom, down = _pieces(top, bottom, index.height)
    circles, rows, width, height = index.circles, index.rows, index.width, index.height
    count, limit = 0, circle[2] * circle[2]
    for band in range(down):
        y, end_y = top - band * height, bottom - band * height
        for piece in range(across):
            x, end_x = left - piece * width, right - piece * width
            cell, columns, lines = cells_under(index, x, y, end_x, end_y)
            for line in range(lines):
                first, end = places_in(index, cell + line * index.columns, columns)
                if estimate:
                    count += end - first
                    continue
                for each in range(first, end):
                    place = wrapped(index, each)
                    at_x, at_y = circles[place, 0], circles[place, 1]
                    dx, dy = shortest_offset(index, at_x - circle[0], at_y - circle[1])
                    is_found = dx * dx + dy * dy <= limit
                    if across * down > 1:  # two pieces may share a cell
                        at_x, at_y = _within_period(at_x, width), _within_period(at_y, height)
                        is_found &= (x <= at_x) & (at_x <= end_x) & (y <= at_y) & (at_y <= end_y)
                    if count < len(found):
                        found[np.uintp(count)] = rows[place]
                    count += is_found
    return count


@uncounted_kernel
def shortest_offset(index: SpatialIndex, dx: float, dy: float) -> tuple[float, float]:
    """A kernel. Returns the offset from one point to another, across an edge if that is shorter."""
    width, height = index.width, index.height
    if width and abs(dx) > width / 2:
        dx -= width * np.rint(dx / width)
    if height and abs(dy) > height / 2:
        dy -= height * np.rint(dy / height)
    return dx, dy


@uncounted_kernel
def _squared_distance(index: SpatialIndex, place: int, x: float, y: float) -> float:
    dx, dy = shortest_offset(index, index.circles[place, 0] - x, index.circles[place, 1] - y)
    return dx * dx + dy * dy


@uncounted_kernel
def _box_around(x: float, y: float, radius: float) -> _Box:
    reach = radius * (1 + 1e-9)
    return x - reach, y - reach, x + reach, y + reach


@uncounted_kernel
def list_rows_near(index: SpatialIndex, x: float, y: float, radius: float, out: Rows) -> int:
    """A kernel. As `rows_near`, but quicker in a loop, since it makes no array.

    It writes the rows into the start of `out`, as many as fit, and returns how many there are.
    """
    return _search(
        index, _box_around(x, y, radius), (float(x), float(y), float(radius)), out, False
    )


@kernel
def rows_near(index: SpatialIndex, x: float, y: float, radius: float) -> Rows:
    """A kernel. Returns the rows within `radius` of a point, in an order that the state fixes."""
    box = _box_around(x, y, radius)
    found = np.empty(_search(index, box, _EVERYWHERE, index.entities, True), np.intp)
    return found[: list_rows_near(index, x, y, radius, found)]


@kernel
def _by_distance(index: SpatialIndex, x: float, y: float, radius: float) -> NDArray[np.int64]:
    rows = rows_near(index, x, y, radius)
    squared = np.array([_squared_distance(index, index.places[row], x, y) for row in rows])
    return index.entities[rows[squared.argsort(kind="mergesort")]]


@kernel
def _nearest(index: SpatialIndex, x: float, y: float, within: float, exclude: int) -> int:
    """Searches ever wider. Returns a row; of two equally near, that of the older entity."""
    reach, best, least = 2 * index.cell_size, -1, math.inf
    while best < 0 and math.isfinite(x + y):
        if reach > index.cell_size * index.columns / 2:  # every cell would be searched anyway
            reach = math.inf
        for row in rows_near(index, x, y, min(reach, within)):
            squared, entity = _squared_distance(index, index.places[row], x, y), index.entities[row]
            is_tie = squared == least and (best < 0 or entity < index.entities[best])
            if entity != exclude and (squared < least or is_tie):
                best, least = row, squared
        if not reach < within:
            break
        reach *= 2
    return best


@kernel
def nearest_row(index: SpatialIndex, x: float, y: float, within: float, exclude: int) -> int:
    """A kernel. Returns the row nearest to a point, other than the row `exclude`; -1 for none."""
    is_row = 0 <= exclude < len(index.entities)
    return _nearest(index, x, y, within, index.entities[exclude] if is_row else 0)


@kernel
def _is_between(value: float, low: float, high: float, period: float) -> bool:
    if low <= value <= high:
        return True
    return period > 0 and (high - low >= period or (value - low) % period <= high - low)


@kernel
def rows_in_box(index: SpatialIndex, left: float, top: float, right: float, bottom: float) -> Rows:
    """A kernel. Returns the rows in a box, in an order that the state fixes."""
    box = float(left), float(top), float(right), float(bottom)
    found, count = np.empty(_search(index, box, _EVERYWHERE, index.entities, True), np.intp), 0
    for row in found[: _search(index, box, _EVERYWHERE, found, False)]:
        found[count], place = row, index.places[row]
        is_across = _is_between(index.circles[place, 0], left, right, index.width)
        count += is_across and _is_between(index.circles[place, 1], top, bottom, index.height)
    return found[:count]
