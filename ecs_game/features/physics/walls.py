"""The outline of the terrain, as the few long segments that bodies collide with.

A shape for each cell would leave seams for a sliding body to snag on.
"""

import numpy as np
from numpy.typing import NDArray

from ecs_game.features.tiles.terrain import OPEN, TILE, Cells

Segment = tuple[tuple[int, int], tuple[int, int]]


def outline(cells: Cells) -> list[Segment]:
    """Every straight stretch of border between open and blocked cells, in px."""
    if not cells.size:
        return []
    blocked = np.pad(cells != OPEN, 1, constant_values=True)
    level = _runs(blocked[:-1, 1:-1] != blocked[1:, 1:-1])
    upright = _runs((blocked[1:-1, :-1] != blocked[1:-1, 1:]).T)
    return [((start, y), (end, y)) for y, start, end in level] + [
        ((x, start), (x, end)) for x, start, end in upright
    ]


def _runs(borders: NDArray[np.bool_]) -> list[list[int]]:
    """[line, start, end] in px, for each unbroken run of True along a line."""
    edges = np.diff(np.pad(borders, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    lines, starts = np.nonzero(edges == 1)
    ends = np.nonzero(edges == -1)[1]
    runs: list[list[int]] = (np.column_stack((lines, starts, ends)) * TILE).tolist()
    return runs
