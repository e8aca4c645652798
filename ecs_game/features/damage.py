"""Hits land, and the dead fall."""

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_of
from ecs_game.core.world import World
from ecs_game.features.health import Damaged, Died, Health, Hit
from ecs_game.features.movement import Body, Velocity
from ecs_game.features.status import afflict


def apply_damage(world: World) -> None:
    table = world.table(Hit)
    if not len(table):
        return
    hits = table.columns()
    healths, bodies = world.columns(Health), world.columns(Body)
    landed = _land(hits, world.entities, healths, bodies, world.columns(Velocity), world.tick)
    afflict(world, hits, landed)
    if world.wants(Damaged):
        fields = ["target", "source", "amount", "weapon", "melee", "lingering"]
        for target, source, amount, weapon, melee, lingering in hits[landed][fields].tolist():
            world.send(Damaged(target, source, amount, name_of(weapon), melee, lingering))
    table.clear()


def bury_the_dead(world: World) -> None:
    rows = world.rows(Health)
    if not len(rows):
        return
    for row in _newly_dead(rows, world.columns(Health)).tolist():
        entity = world.entities.item(row)
        health = world.require(entity, Health)
        world.send(Died(entity, health.last_attacker))
        if not health.remains:
            world.despawn(entity)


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


@kernel
def _newly_dead(rows: Rows, healths: Columns) -> Rows:
    fallen = np.empty(len(rows), np.intp)
    count = 0
    for row in rows:
        health = healths[row]
        if health.current <= 0 and not health.dead:
            fallen[count] = row
            count += 1
        health.dead = health.current <= 0
    return fallen[:count]
