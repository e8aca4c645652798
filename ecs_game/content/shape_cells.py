"""Finds the cells that a collision shape blocks. Coordinates are in cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.tiled import limits
from ecs_game.content.tiled.geometry import Floats, in_frame
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import Shape
from ecs_game.core import maths

_SPECK = 1 / 8  # a shape that is smaller both ways was a slip of the mouse
_SAMPLES = 4  # along an outline, to a cell
_HAIR = 1e-6
_ANGLES = [step * np.pi / 16 for step in range(32)]  # no array, so that an import starts no kernel
UNIT_CIRCLE = 0.5 + np.round([(maths.cos(angle), maths.sin(angle)) for angle in _ANGLES], 12) / 2


class Footprint(NamedTuple):
    """The blocked cells of a rectangle of the grid."""

    x: int
    y: int
    cells: NDArray[np.bool_]


def footprint(shape: Shape, points: Floats, budget: Budget) -> Footprint | None:
    """Returns the cells whose centres lie in a shape, or None for a point or a speck.

    Where the shape is too thin to hold a centre, it blocks the cells that it passes through, so
    a wall has no gaps. `points` are as in `MapObject`.
    """
    budget.spend(limits.PLACED_SHAPES)
    low, high = points.min(axis=0), points.max(axis=0)
    if (high - low < _SPECK).all():
        return None
    is_box = shape in ("rectangle", "tile", "capsule") and (points[0] == points[1]).any()
    if is_box or (high - low <= 1).all():
        return _box(low, high, budget)
    if shape == "ellipse":
        points = in_frame(UNIT_CIRCLE, np.stack((points[0], *(points[[1, 3]] - points[0]))))
    corner = np.floor(low) - 1
    cells = _empty(np.floor(high) + 2 - corner, budget)
    points = points - corner
    if shape != "polyline":
        points = np.concatenate((points, points[:1]))
    samples = _along(points, budget)
    if shape != "polyline":
        _fill(cells, points)
        samples += (points.mean(axis=0) - samples) * _HAIR  # off the lines of the grid
        x, y = np.floor(samples - 0.5).astype(np.intp).T
        samples = samples[~(cells[y, x] | cells[y, x + 1] | cells[y + 1, x] | cells[y + 1, x + 1])]
    x, y = np.floor(samples).astype(np.intp).T
    cells[y, x] = True
    return Footprint(int(corner[0]), int(corner[1]), cells)


def _box(low: Floats, high: Floats, budget: Budget) -> Footprint:
    """Each edge moves to the nearest line of the grid, leaving at least one cell."""
    first, last = np.ceil(low - 0.5), np.ceil(high - 0.5)
    first = np.where(last > first, first, np.floor((low + high) / 2))
    return Footprint(int(first[0]), int(first[1]), ~_empty(np.maximum(last - first, 1), budget))


def _empty(size: Floats, budget: Budget) -> NDArray[np.bool_]:
    width, height = int(size[0]), int(size[1])
    budget.spend(limits.COVERED, width * height)
    return np.zeros((height, width), np.bool_)


def _along(points: Floats, budget: Budget) -> Floats:
    """Returns points at short intervals along a line, none of them at a vertex."""
    steps = np.diff(points, axis=0)
    lengths = np.ceil(np.abs(steps).max(axis=1)).astype(np.intp)
    budget.spend(limits.OUTLINE, int(lengths.sum()) + len(points))
    edge, number = _enumerated(lengths * _SAMPLES)
    shares = (number + 0.5) / (lengths[edge] * _SAMPLES)
    samples: Floats = points[edge] + steps[edge] * shares[:, None]
    return samples


def _fill(cells: NDArray[np.bool_], points: Floats) -> None:
    """Marks the cells whose centres have an odd number of a closed outline's edges to the left."""
    start, end = points[:-1], points[1:]
    first = np.ceil(np.minimum(start[:, 1], end[:, 1]) - 0.5).astype(np.intp)
    last = np.ceil(np.maximum(start[:, 1], end[:, 1]) - 0.5).astype(np.intp)
    edge, number = _enumerated(last - first)
    rows, start, step = first[edge] + number, start[edge], (end - start)[edge]
    crossings = start[:, 0] + (rows + 0.5 - start[:, 1]) * step[:, 0] / step[:, 1]
    np.logical_xor.at(cells, (rows, np.ceil(crossings - 0.5).astype(np.intp)), True)
    np.logical_xor.accumulate(cells, axis=1, out=cells)


def _enumerated(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For counts of 2 and 3, returns the owners 0 0 1 1 1 and the numbers 0 1 0 1 2."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
