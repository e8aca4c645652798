"""Shortest ways across a grid: eight directions, and no cutting of corners."""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel

Moves = NDArray[np.uint8]
"""For each cell, a bit for each direction that it can be left in."""

Distances = NDArray[np.float64]

# The four straight directions, then the four diagonal ones.
STEP_X = (1, -1, 0, 0, 1, -1, 1, -1)
STEP_Y = (0, 0, 1, -1, 1, 1, -1, -1)
DIAGONAL = math.sqrt(2)


def with_clearance(free: NDArray[np.bool_], size: int) -> NDArray[np.bool_]:
    """Where the top left cell of a body `size` cells wide can be."""
    height, width = free.shape
    if size > min(height, width):
        return np.zeros_like(free)
    padded = np.pad(free, ((0, size), (0, size)))
    fits = free.copy()
    for down in range(size):
        for right in range(size):
            fits &= padded[down : down + height, right : right + width]
    return fits


def allowed_moves(free: NDArray[np.bool_]) -> Moves:
    height, width = free.shape
    padded = np.pad(free, 1)

    def beside(dx: int, dy: int) -> NDArray[np.bool_]:
        return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    moves = np.zeros(free.shape, np.uint8)
    for bit, (dx, dy) in enumerate(zip(STEP_X, STEP_Y, strict=True)):
        allowed = free & beside(dx, dy) & beside(dx, 0) & beside(0, dy)
        moves |= allowed.view(np.uint8) << bit
    return moves


@kernel
def spread(moves: Moves, x: int, y: int, stop_at: int, limit: float) -> Distances:
    """Each cell's distance from (x, y), in cells; inf where there is no way.

    It stops early at the flat index `stop_at`, and goes on from no cell further than `limit`.

    Dijkstra's method with no heap: a step has only two possible costs, and cells reached at
    either cost arrive in order of distance, so two plain queues stay sorted by themselves.
    """
    height, width = moves.shape
    exits = moves.ravel()
    distances = np.full(exits.size, np.inf)
    straight = np.empty(exits.size + 1, np.int32)
    diagonal = np.empty(exits.size + 1, np.int32)
    straight[0] = y * width + x
    distances[straight[0]] = 0.0
    straight_next, straight_end, diagonal_next, diagonal_end = 0, 1, 0, 0
    while straight_next < straight_end or diagonal_next < diagonal_end:
        if diagonal_next == diagonal_end or (
            straight_next < straight_end
            and distances[straight[straight_next]] <= distances[diagonal[diagonal_next]]
        ):
            cell = straight[straight_next]
            straight_next += 1
        else:
            cell = diagonal[diagonal_next]
            diagonal_next += 1
        if cell == stop_at or distances[cell] > limit:
            break
        ways, here = exits[cell], distances[cell]
        for bit in range(4):
            if ways >> bit & 1:
                beside = cell + STEP_Y[bit] * width + STEP_X[bit]
                if here + 1 < distances[beside] - 1e-9:
                    distances[beside] = here + 1
                    straight[straight_end] = beside
                    straight_end += 1
        for bit in range(4, 8):
            if ways >> bit & 1:
                beside = cell + STEP_Y[bit] * width + STEP_X[bit]
                if here + DIAGONAL < distances[beside] - 1e-9:
                    distances[beside] = here + DIAGONAL
                    diagonal[diagonal_end] = beside
                    diagonal_end += 1
    return distances.reshape(height, width)


class Pathfinder:
    """Finds shortest paths on a grid, in eight directions and without cutting corners.

    `free` is indexed [y, x]. The mover is `size` cells wide, and is placed by its top left cell.
    """

    def __init__(self, free: NDArray[np.bool_], size: int = 1) -> None:
        self.fits = with_clearance(np.asarray(free, np.bool_), size)
        """Engine only."""
        self.moves = allowed_moves(self.fits)
        """Engine only."""

    def distances(self, goal: tuple[int, int]) -> NDArray[np.float64]:
        """Returns the path length from each cell to the cell (x, y); inf where there is none."""
        if not self._holds(goal):
            return np.full(self.fits.shape, np.inf)
        return spread(self.moves, goal[0], goal[1], -1, math.inf)

    def length(self, start: tuple[int, int], goal: tuple[int, int]) -> float | None:
        """Returns the path length between two cells, or None if there is no path."""
        if not (self._holds(start) and self._holds(goal)):
            return None
        stop_at = start[1] * self.fits.shape[1] + start[0]
        length = float(spread(self.moves, goal[0], goal[1], stop_at, math.inf).flat[stop_at])
        return length if math.isfinite(length) else None

    def _holds(self, cell: tuple[int, int]) -> bool:
        height, width = self.fits.shape
        return 0 <= cell[0] < width and 0 <= cell[1] < height and bool(self.fits[cell[1], cell[0]])
