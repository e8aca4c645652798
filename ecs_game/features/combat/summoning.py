"""Creatures that other creatures call up."""

import math
from dataclasses import dataclass

import numpy as np

from ecs_game.core.declarations import component
from ecs_game.core.world import World
from ecs_game.features.combat.targeting import team_of
from ecs_game.features.combat.weapons import WeaponType, WeaponUsed
from ecs_game.features.health.hits import Health
from ecs_game.features.spawning.prototypes import spawn
from ecs_game.features.spawning.spots import spots_around


@component("daedalus:Minion", columns=True)
@dataclass
class Minion:
    """The entity was summoned by `master`, and is on its team."""

    master: int = 0


def room_for_minions(world: World, master: int, weapon: WeaponType) -> int:
    alive = np.count_nonzero(world.columns(Minion)["master"] == master)
    return max(0, weapon.minion_limit - int(alive))


def spawn_minion(world: World, master: int, kind: str, x: float, y: float) -> None:
    minion = spawn(world, kind, x, y, Minion(master))
    if health := world.get(minion, Health):
        health.team = team_of(world, master)


def summon_minions(world: World, used: WeaponUsed) -> None:
    weapon = world.catalog.get(WeaponType, used.weapon)
    if summon := weapon.summon:
        random = world.random("daedalus:summons")
        count = min(summon.count, room_for_minions(world, used.entity, weapon))
        turn = random.uniform(0, math.tau)
        for spot in spots_around(world, used.x, used.y, count, summon.distance, turn):
            kind = summon.entities[random.integers(len(summon.entities))]
            spawn_minion(world, used.entity, kind, *spot)
