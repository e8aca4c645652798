"""Bodies sorted by the cell of their centre, so that a line of cells is one stretch of an array.

The grid wraps around, so that it serves a world of any size.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows

_GRID = 128  # cells a side; a power of two
_CELL = 16.0  # px
_FEW = 40  # bodies; trying each of so few is quicker than clearing a grid
SMALL_RADIUS = _CELL / 2

Indexes = NDArray[np.int32]


@kernel
def _cell(position: float) -> int:
    return math.floor(position / _CELL)


@kernel
def sort_bodies(
    rows: Rows, positions: Columns, bodies: Columns
) -> tuple[Indexes, NDArray[np.float64], Indexes, float]:
    """Where each cell starts; each body's x, y and radius; its row; the largest small radius."""
    # Cell 0 comes before the grid and is always searched. It holds the large, or all of a few.
    cells = np.empty(len(rows), np.int32)
    starts = np.zeros(3 + (_GRID * _GRID if len(rows) > _FEW else 0), np.int32)
    largest = 0.0
    for index, row in enumerate(rows):
        cell = (_cell(positions[row].y) & _GRID - 1) * _GRID + (_cell(positions[row].x) & _GRID - 1)
        if bodies[row].radius > SMALL_RADIUS or len(rows) <= _FEW:
            cell = 0
        else:
            cell += 1
            largest = max(largest, bodies[row].radius)
        cells[index] = cell
        starts[cell + 2] += 1
    total = 0
    for cell in range(len(starts)):
        total += starts[cell]
        starts[cell] = total
    circles, members = np.empty((len(rows), 3)), np.empty(len(rows), np.int32)
    for index, row in enumerate(rows):
        place = starts[cells[index] + 1]
        starts[cells[index] + 1] += 1
        circles[place, 0], circles[place, 1] = positions[row].x, positions[row].y
        circles[place, 2], members[place] = bodies[row].radius, row
    return starts, circles, members, largest


@kernel
def cells_under(
    bodies: int, left: float, top: float, right: float, bottom: float
) -> tuple[int, int, int, int]:
    """The first column and line of a box, and how many of each it covers."""
    if bodies <= _FEW:
        return 0, 0, 0, 0
    column, line = _cell(left), _cell(top)
    across, down = min(_cell(right) - column + 1, _GRID), min(_cell(bottom) - line + 1, _GRID)
    column &= _GRID - 1
    if column + across > _GRID:  # where the grid wraps, whole lines are searched
        column, across = 0, _GRID
    return column, line, across, down


@kernel
def stretch(box: tuple[int, int, int, int], index: int) -> tuple[int, int]:
    """The first cell and the end of a box's line or, after the last, of cell 0."""
    column, line, across, down = box
    if index == down:
        return 0, 1
    first = 1 + ((line + index) & _GRID - 1) * _GRID + column
    return first, first + across
