"""The one spatial index that the crowd, the shots, targeting and mods share in a tick."""

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.spatial.grid import Floats, sort_by_cell
from ecs_game.features.spatial.index import SpatialIndex
from ecs_game.features.spatial.position import Position

CONTACT_MARGIN = 1.0
"""px. Two usual bodies with no wider gap than this lie in one cell, or in neighbouring ones."""

_SAMPLE = 64  # radii
_MIN_RADIUS, _MAX_RADIUS = 2.0, 15.0  # px, that a cell is sized for


class _Latest:
    def __init__(self, world: World) -> None:
        self.index: SpatialIndex
        self.rows: Rows | None = None


def shared_index(world: World) -> SpatialIndex:
    """Returns a `SpatialIndex` of every entity with a `Position`, as they stand now.

    The engine makes it once a tick, after the MOVE phase. It is made again only if something has
    since moved, come or gone. Checking that takes time, so call this once in a system.
    """
    latest, rows = world.cache(_Latest), world.rows(Position)
    if rows is latest.rows:
        positions, bodies = world.columns(Position), world.columns(Body)
        if _is_current(rows, latest.index.by_row, positions, bodies):
            return latest.index
    return renew_shared_index(world)


def renew_shared_index(world: World) -> SpatialIndex:
    """As `shared_index`, for a system that has just moved things."""
    latest, rows = world.cache(_Latest), world.rows(Position)
    radii = world.columns(Body)["radius"]
    usual = _usual_radius(rows, radii)
    size = 2 * usual + CONTACT_MARGIN
    grid = sort_by_cell(rows, world.columns(Position), radii, usual, size, 0.0, 0.0)
    latest.index, latest.rows = SpatialIndex(world.entities.copy(), size, 0.0, 0.0, *grid), rows
    return latest.index


@kernel
def index_bodies(
    rows: Rows, entities: NDArray[np.int64], positions: Columns, bodies: Columns
) -> SpatialIndex:
    """The same index, made within a kernel."""
    usual = _usual_radius(rows, bodies["radius"])
    size = 2 * usual + CONTACT_MARGIN
    grid = sort_by_cell(rows, positions, bodies["radius"], usual, size, 0.0, 0.0)
    return SpatialIndex(entities, size, 0.0, 0.0, *grid)


@kernel(parallel=True)
def _is_current(rows: Rows, by_row: Floats, positions: Columns, bodies: Columns) -> bool:
    """A write to a column leaves no trace, so the values are compared."""
    is_same = np.ones(1, np.bool_)
    for each in prange(len(rows)):
        row = np.uintp(rows[each])
        has_moved = (by_row[row, 0] != positions[row].x) | (by_row[row, 1] != positions[row].y)
        if (has_moved | (by_row[row, 2] != bodies[row].radius)) and is_same[0]:
            is_same[0] = False
    return bool(is_same[0])


@kernel
def _usual_radius(rows: Rows, radii: Floats) -> float:
    """One that all but about one in sixteen of the bodies keep within."""
    widest = np.full(_SAMPLE // 16, _MIN_RADIUS)
    count = 0
    for row in rows[:: len(rows) // _SAMPLE + 1]:
        count += radii[row] > 0
        radius = radii[row]
        for at in range(len(widest)):
            if radius > widest[at]:
                radius, widest[at] = widest[at], radius
    return min(float(widest[min(count // 16, len(widest) - 1)]), _MAX_RADIUS)
