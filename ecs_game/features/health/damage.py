"""Hits land, and the dead fall."""

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.kernels import fixed_types, kernel, rows_where
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_of
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import AHEAD, prefetch, prefetch_after
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.health.hits import Damaged, Died, Health, Hit, ManyDied
from ecs_game.features.health.status import afflict
from ecs_game.features.spatial.position import Velocity

_MANY = 8  # deaths in a tick; for fewer, a batch is no quicker


def apply_damage(world: World) -> None:
    table = world.table(Hit)
    if not len(table):
        return
    hits = table.columns()
    healths, bodies = world.columns(Health), world.columns(Body)
    landed = _land(hits, world.entities, healths, bodies, world.columns(Velocity), world.tick)
    afflict(world, hits, landed)
    if world.wants(Damaged):
        for index in landed.tolist():
            target, _, source, amount, _, _, weapon, _, _, melee, lingering = hits.item(index)
            world.send(Damaged(target, source, amount, name_of(weapon), melee, lingering))
    table.clear()


@only_with(Health)
def bury_the_dead(world: World) -> None:
    healths = world.columns(Health)
    fallen = _newly_dead(world.rows(Health), healths)
    if not len(fallen):
        return
    entities = world.entities[fallen]
    if len(fallen) >= _MANY:
        world.send(ManyDied(fallen))
    if world.wants(Died):
        killers = healths["last_attacker"][fallen].tolist()
        world.internals.events.pending.extend(map(Died, entities.tolist(), killers))
    world.despawn_batch(entities[~healths["remains"][fallen]])


@fixed_types
@kernel
def _land(
    hits: Columns,
    entities: NDArray[np.int64],
    healths: Columns,
    bodies: Columns,
    velocities: Columns,
    tick: int,
) -> Rows:
    """Returns the indexes of the hits that counted."""
    landed = np.empty(len(hits), np.intp)
    count = 0
    for index in range(len(hits)):
        coming = hits[min(index + AHEAD, len(hits) - 1)].row
        prefetch(healths, coming)
        prefetch(bodies, coming)
        prefetch(velocities, coming)
        hit = hits[index]
        if not 0 <= hit.row < len(entities) or entities[hit.row] != hit.target:
            continue
        health = healths[hit.row]
        if health.current <= 0 or health.shielded or not hit.amount >= 0:
            continue
        if not hit.lingering:
            if tick < health.safe_until:
                continue
            health.safe_until = tick + round(health.grace * TICK_RATE)
            health.hurt_at = tick
        health.current = max(0.0, health.current - hit.amount)
        health.last_attacker = hit.source
        if bodies[hit.row].mass > 0:
            velocities[hit.row].x += hit.push_x / bodies[hit.row].mass
            velocities[hit.row].y += hit.push_y / bodies[hit.row].mass
        landed[count] = index
        count += 1
    return landed[:count]


@fixed_types
@kernel(parallel=True)
def _newly_dead(rows: Rows, healths: Columns) -> Rows:
    has_fallen = np.zeros(len(rows), np.bool_)
    for each in prange(len(rows)):
        prefetch_after(healths, rows[each])
        health = healths[np.uintp(rows[each])]
        if (health.current <= 0) != health.dead:
            has_fallen[each] = health.dead = not health.dead
    return rows_where(rows, has_fallen)
