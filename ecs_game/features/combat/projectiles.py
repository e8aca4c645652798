"""Projectiles: rows of a table, swept against the terrain and the spatial index.

As entities, their coming and going would cost more than everything else in a crowded tick.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK
from ecs_game.core.declarations import table
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import AHEAD, prefetch, prefetch_after
from ecs_game.features.bodies.indexing import index_bodies
from ecs_game.features.spatial.grid import Indexes, cell_of, cells_under, places_in, wrapped
from ecs_game.features.spatial.index import SpatialIndex
from ecs_game.features.tiles.terrain import WALL, Cells, trace

Swept = tuple[Indexes, NDArray[np.bool_], int, int]
"""For each shot, the row that it struck (or -1) and whether it has ended; and how many of each."""

_SHORT_OF_WALL = 0.01  # px, so that a shot ends on the open side
_SLACK = 0.001  # px, for rounding
_USUAL_LINES, _USUAL_PLACES = 4, 3  # of cells under a shot's move, and of bodies in one such line
_CACHED_BODIES = 10_000  # the index of fewer stays in the processor's cache


@table("daedalus:Projectile")
@dataclass
class Projectile:
    """A row of the table of shots in flight. Lengths are in px, and speeds in px/s."""

    x: float = 0.0
    y: float = 0.0
    speed_x: float = 0.0
    speed_y: float = 0.0
    range: float = 320.0
    """The px still to fly."""
    radius: float = 3.0
    damage: float = 0.0
    knockback: float = 0.0
    potency: float = 1.0
    team: int = 0
    source: int = 0
    pierce: int = 0
    last_hit: int = 0
    """The entity that it most recently passed into."""
    rider: int = 0
    """The entity that flies with it, if its weapon names one."""
    weapon: str = ""
    status: str = ""
    sprite: str = ""


@kernel
def _entry(from_x: float, from_y: float, dx: float, dy: float, reach: float) -> float:
    """The share of a move at which a point comes within reach of the origin.

    -1 if it starts there, and inf if it never does.
    """
    outside = from_x * from_x + from_y * from_y - reach * reach
    closing = -(from_x * dx + from_y * dy)
    squared_length = dx * dx + dy * dy
    discriminant = closing * closing - squared_length * outside
    # Most candidates miss, and one test for all the ways to miss is easy on the branch predictor.
    if (outside > 0) & ((closing <= 0) | (discriminant < 0) | (outside > 2 * closing)):
        return math.inf
    if outside <= 0:
        return -1.0
    return (closing - math.sqrt(discriminant)) / squared_length


@uncounted_kernel
def _may_be_near(
    index: SpatialIndex,
    cell: int,
    columns: int,
    lines: int,
    x: float,
    y: float,
    dx: float,
    dy: float,
    reach: float,
) -> bool:
    """False if nothing in these cells is within reach of a move, which holds for most shots.

    It always tries as many places, since that costs less than the branches that it spares.
    """
    last, found = len(index.rows) - 1, False
    if last < 0 or lines > _USUAL_LINES:
        return last >= 0
    scale, limit = 1 / (dx * dx + dy * dy + _SLACK**2), (reach + _SLACK) ** 2
    for line in range(lines):
        first, end = places_in(index, cell + line * index.columns, columns)
        found |= (end - first > _USUAL_PLACES) | (end > last)
        for each in range(_USUAL_PLACES):
            place = np.uintp(min(first + each, last))
            to_x, to_y = index.circles[place, 0] - x, index.circles[place, 1] - y
            share = min(max((to_x * dx + to_y * dy) * scale, 0.0), 1.0)
            found |= (to_x - dx * share) ** 2 + (to_y - dy * share) ** 2 <= limit
    return found


@uncounted_kernel
def _first_in_the_way(
    shot: Any, dx: float, dy: float, share: float, index: SpatialIndex, healths: Columns
) -> tuple[int, float]:
    """The row that a shot meets within a share of its move, or -1; and the share up to there."""
    x, y, reach, struck = shot.x, shot.y, shot.radius + index.max_radius, -1
    to_x, to_y = x + dx * share, y + dy * share
    cell, columns, lines = cells_under(
        index,
        min(x, to_x) - reach,
        min(y, to_y) - reach,
        max(x, to_x) + reach,
        max(y, to_y) + reach,
    )
    if not _may_be_near(index, cell, columns, lines, x, y, dx * share, dy * share, reach):
        lines = 0
    for line in range(lines + 1):  # the last turn is for the few that reach further
        first, end = 0, len(index.largest)
        if line < lines:
            first, end = places_in(index, cell + line * index.columns, columns)
        for each in range(first, end):
            place = wrapped(index, each) if line < lines else index.largest[each]
            from_x, from_y = x - index.circles[place, 0], y - index.circles[place, 1]
            at = _entry(from_x, from_y, dx, dy, shot.radius + index.circles[place, 2])
            # A shot that has pierced hits only what it enters, so never twice in a row.
            if at > share or (at < 0 and shot.last_hit != 0):
                continue
            row, at = index.rows[place], max(at, 0.0)
            is_foe = healths[row].team != shot.team and healths[row].current > 0
            if is_foe and index.entities[row] != shot.last_hit and (at < share or row > struck):
                share, struck = at, row
    return struck, share


@uncounted_kernel
def _fly(shot: Any, cells: Cells, index: SpatialIndex, healths: Columns) -> tuple[int, bool]:
    dx, dy = shot.speed_x * TICK, shot.speed_y * TICK
    length = math.sqrt(dx * dx + dy * dy)
    if not math.isfinite(length + shot.x + shot.y):
        return -1, True
    share = trace(cells, shot.x, shot.y, shot.x + dx, shot.y + dy, WALL)
    ended = share < 1 or shot.range <= length
    if share < 1:
        share = max(0.0, share - _SHORT_OF_WALL / length)
    if shot.range < length * share:
        share = max(0.0, shot.range / length)
    struck, share = _first_in_the_way(shot, dx, dy, share, index, healths)
    shot.x += dx * share
    shot.y += dy * share
    shot.range -= length * share
    if struck >= 0:
        shot.last_hit = index.entities[struck]
        shot.pierce -= 1
        ended = shot.pierce < 0
    return struck, ended


@uncounted_kernel
def _look_ahead(shots: Columns, at: int, index: SpatialIndex) -> None:
    """Starts to load, for shots whose turn is near: the shot, its cells, and then their bodies."""
    prefetch_after(shots, at)
    prefetch_after(shots["team"], at)  # a row covers two cache lines
    if len(index.rows) >= _CACHED_BODIES and at + AHEAD // 2 < len(shots):
        later, sooner = shots[at + AHEAD // 2], shots[at + AHEAD // 4]
        later_cell = cell_of(index, later.x, later.y) - 1
        sooner_cell = cell_of(index, sooner.x, sooner.y) - 1
        for line in range(-1, 2):
            prefetch(index.starts, later_cell + line * index.columns)
            first, _ = places_in(index, sooner_cell + line * index.columns, 0)
            prefetch(index.circles, first)
            prefetch(index.circles, first + _USUAL_PLACES - 1)


@kernel(parallel=True)
def sweep(shots: Columns, cells: Cells, index: SpatialIndex, healths: Columns) -> Swept:
    """Moves every shot up to the first thing in its way."""
    struck, ended = np.empty(len(shots), np.int32), np.empty(len(shots), np.bool_)
    for each in prange(len(shots)):
        _look_ahead(shots, int(np.intp(each)), index)
        struck[each], ended[each] = _fly(shots[each], cells, index, healths)
    hits = endings = 0
    for shot in range(len(shots)):
        hits, endings = hits + (struck[shot] >= 0), endings + ended[shot]
    return struck, ended, hits, endings


@fixed_types
@kernel
def sweep_among(
    shots: Columns,
    cells: Cells,
    rows: Rows,
    entities: NDArray[np.int64],
    positions: Columns,
    bodies: Columns,
    healths: Columns,
) -> Swept:
    """As `sweep`, among some rows at positions of the caller's choosing."""
    return sweep(shots, cells, index_bodies(rows, entities, positions, bodies), healths)


@fixed_types
@uncounted_kernel
def describe_hits(shots: Columns, struck: Indexes, hits: Columns) -> None:
    count = 0
    for hitter in range(len(shots)):
        if struck[hitter] < 0:
            continue
        shot, hit = shots[hitter], hits[count]
        count += 1
        hit.target, hit.row, hit.source = shot.last_hit, struck[hitter], shot.source
        hit.amount, hit.potency = shot.damage, shot.potency
        hit.weapon, hit.status = shot.weapon, shot.status
        speed = math.sqrt(shot.speed_x**2 + shot.speed_y**2)
        if speed > 0:
            hit.push_x = shot.speed_x / speed * shot.knockback
            hit.push_y = shot.speed_y / speed * shot.knockback
