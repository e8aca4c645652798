"""Projectiles: rows of a table, swept against the terrain and a grid of bodies.

As entities, their coming and going would cost more than everything else in a crowded tick.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK
from ecs_game.core.declarations import table
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.features.body_grid import Indexes, cells_under, sort_bodies, stretch
from ecs_game.features.terrain import WALL, Cells, trace

_SHORT_OF_WALL = 0.01  # px, so that a shot ends on the open side


@table("daedalus:Projectile")
@dataclass
class Projectile:
    """One shot in flight."""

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


@kernel
def sweep(
    shots: Columns,
    cells: Cells,
    rows: Rows,
    entities: NDArray[np.int64],
    positions: Columns,
    bodies: Columns,
    healths: Columns,
) -> tuple[Indexes, NDArray[np.bool_]]:
    """Moves every shot up to the first thing in its way.

    Returns, for each, the row that it struck (or -1) and whether it has ended.
    """
    starts, circles, members, largest = sort_bodies(rows, positions, bodies)
    struck = np.full(len(shots), -1, np.int32)
    ended = np.zeros(len(shots), np.bool_)
    for index in range(len(shots)):
        shot = shots[index]
        dx, dy = shot.speed_x * TICK, shot.speed_y * TICK
        length = math.sqrt(dx * dx + dy * dy)
        if not math.isfinite(length + shot.x + shot.y):
            ended[index] = True
            continue
        share = trace(cells, shot.x, shot.y, shot.x + dx, shot.y + dy, WALL)
        ended[index] = share < 1 or shot.range <= length
        if share < 1:
            share = max(0.0, share - _SHORT_OF_WALL / length)
        if shot.range < length * share:
            share = max(0.0, shot.range / length)

        x, y, reach = shot.x, shot.y, shot.radius + largest
        to_x, to_y = x + dx * share, y + dy * share
        box = cells_under(
            len(rows),
            min(x, to_x) - reach,
            min(y, to_y) - reach,
            max(x, to_x) + reach,
            max(y, to_y) + reach,
        )
        for line in range(box[3] + 1):
            first, end = stretch(box, line)
            for place in range(starts[first], starts[end]):
                from_x, from_y = x - circles[place, 0], y - circles[place, 1]
                at = _entry(from_x, from_y, dx, dy, shot.radius + circles[place, 2])
                # A shot that has pierced hits only what it enters, so never twice in a row.
                if at > share or (at < 0 and shot.last_hit != 0):
                    continue
                row = members[place]
                is_foe = healths[row].team != shot.team and healths[row].current > 0
                if is_foe and entities[row] != shot.last_hit:
                    share, struck[index] = max(at, 0.0), row

        shot.x += dx * share
        shot.y += dy * share
        shot.range -= length * share
        if struck[index] >= 0:
            shot.last_hit = entities[struck[index]]
            shot.pierce -= 1
            ended[index] = shot.pierce < 0
    return struck, ended


@kernel
def describe_hits(shots: Columns, struck: Indexes, hitters: Rows, hits: Columns) -> None:
    for index, hitter in enumerate(hitters):
        shot, hit = shots[hitter], hits[index]
        hit.target, hit.row, hit.source = shot.last_hit, struck[hitter], shot.source
        hit.amount, hit.potency = shot.damage, shot.potency
        hit.weapon, hit.status = shot.weapon, shot.status
        speed = math.sqrt(shot.speed_x**2 + shot.speed_y**2)
        if speed > 0:
            hit.push_x = shot.speed_x / speed * shot.knockback
            hit.push_y = shot.speed_y / speed * shot.knockback
