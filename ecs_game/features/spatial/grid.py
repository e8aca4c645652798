"""The spatial hash under `SpatialIndex`: points sorted by cell, with a counting sort.

A point's cell is `line * columns + column`, modulo a power of two. So the grid serves a world of
any size, and cells that lie side by side are one run of places in the sorted arrays.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import AHEAD, prefetch

Floats = NDArray[np.float64]
Indexes = NDArray[np.int32]

_MIN_CELLS = 64
_MAX_LARGEST = 8  # circles listed apart, so that a boss does not widen every search
_MAX_COORDINATE = 1e12  # cells; beyond, the arithmetic would overflow


@kernel
def _coordinate(value: float, cell_size: float) -> int:
    return math.floor(min(max(value * (1 / cell_size), -_MAX_COORDINATE), _MAX_COORDINATE))


@kernel(parallel=True)
def sort_by_cell(
    rows: Rows,
    positions: Columns,
    radii: Floats,
    usual_radius: float,
    cell_size: float,
    width: float,
    height: float,
) -> tuple[int, Indexes, Floats, Indexes, Indexes, Floats, Indexes, float]:
    """Returns the last fields of a `SpatialIndex`. The rows of one cell stay in order.

    `radii` has one for every row of the world, or is empty.
    """
    cells = _MIN_CELLS
    while cells < 2 * len(rows):
        cells *= 2
    columns = int(math.sqrt(cells)) | 1
    places = np.full(len(positions), -1, np.int32)  # at first, each row's cell
    by_row, is_wide = np.empty((len(positions), 3)), np.zeros(len(positions), np.bool_)
    for each in prange(len(rows)):
        own = np.uintp(rows[each])
        x, y, radius = positions[own].x, positions[own].y, radii[own] if len(radii) else 0.0
        by_row[own, 0], by_row[own, 1], by_row[own, 2] = x, y, radius
        if math.isfinite(x) and math.isfinite(y):
            column = _coordinate(x % width if width else x, cell_size)
            line = _coordinate(y % height if height else y, cell_size)
            places[own], is_wide[own] = (line * columns + column) & cells - 1, radius > usual_radius
    starts, members = _counting_sort(places, cells)
    circles = np.empty((len(members), 3))
    for place in prange(len(members)):
        prefetch(by_row, members[min(int(np.intp(place)) + AHEAD, len(members) - 1)])
        member = np.uintp(members[place])
        for axis in range(3):
            circles[place, axis] = by_row[member, axis]
    largest, max_radius = _widest(is_wide, by_row, places, usual_radius)
    return columns, starts, circles, members, places, by_row, largest, max_radius


@kernel
def _counting_sort(places: Indexes, cells: int) -> tuple[Indexes, Indexes]:
    """Turns each row's cell into its place. Returns the cells' starts, and each place's row."""
    starts = np.zeros(cells + 2, np.int32)
    for cell in places:
        starts[np.uintp(cell + 2)] += cell >= 0
    total = 0
    for each in range(len(starts)):
        total += starts[each]
        starts[each] = total
    members = np.empty(total, np.int32)
    for row in range(len(places)):
        prefetch(starts, places[min(row + AHEAD, len(places) - 1)])
        if places[row] >= 0:
            following = np.uintp(places[row] + 1)
            place = places[row] = starts[following]
            starts[following], members[np.uintp(place)] = place + 1, row
    return starts[:-1], members


@kernel
def _widest(
    is_wide: NDArray[np.bool_], by_row: Floats, places: Indexes, usual_radius: float
) -> tuple[Indexes, float]:
    """The places of the few widest circles, and a radius that none of the others exceeds."""
    widest, widths = np.empty(_MAX_LARGEST + 1, np.int32), np.empty(_MAX_LARGEST + 1)
    widths[:] = usual_radius
    for row in range(len(is_wide)):
        if is_wide[row] and by_row[row, 2] > widths[_MAX_LARGEST]:
            _insert(widest, widths, places[row], by_row[row, 2])
    count = 0
    while widths[count] > widths[_MAX_LARGEST]:
        count += 1
    return widest[:count], widths[_MAX_LARGEST]


@kernel
def _insert(places: Indexes, radii: Floats, place: int, radius: float) -> None:
    """Keeps both arrays in falling order of radius, and drops the last."""
    at = len(radii) - 1
    while at > 0 and radii[at - 1] < radius:
        places[at], radii[at] = places[at - 1], radii[at - 1]
        at -= 1
    places[at], radii[at] = place, radius


@uncounted_kernel
def cell_of(index: Any, x: float, y: float) -> int:
    cell = _coordinate(y, index.cell_size) * index.columns + _coordinate(x, index.cell_size)
    return int(cell & len(index.starts) - 2)


@uncounted_kernel
def cells_under(
    index: Any, left: float, top: float, right: float, bottom: float
) -> tuple[int, int, int]:
    """The first cell under a box, and how many columns and lines it covers.

    A box so large that it would come to a cell twice counts as one line of all the cells.
    """
    size, cells = index.cell_size, len(index.starts) - 1
    if not (right - left < size * index.columns and bottom - top < size * cells):
        return 0, cells, 1
    columns = max(0, _coordinate(right, size) - _coordinate(left, size) + 1)
    lines = _coordinate(bottom, size) - _coordinate(top, size) + 1
    if columns > index.columns or lines * index.columns > cells:
        return 0, cells, 1
    return cell_of(index, left, top), columns, lines


@uncounted_kernel
def places_in(index: Any, cell: int, count: int) -> tuple[int, int]:
    """The first place in so many cells, and the end. Pass each place through `wrapped`."""
    mask = len(index.starts) - 2
    first = cell & mask
    end = first + count
    # Unsigned, which spares Numba's test for an index that counts from the end.
    last = index.starts[np.uintp(end & mask)] + (len(index.rows) if end > mask else 0)
    return index.starts[np.uintp(first)], last


@uncounted_kernel
def wrapped(index: Any, place: int) -> Any:
    """A run of places that passes the last cell goes on from the first."""
    return np.uint32(place - len(index.rows) if place >= len(index.rows) else place)
