"""Loot tables, and what the dead leave behind."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

import numpy as np
from msgspec import Meta

from ecs_game.core.catalog import ref
from ecs_game.core.declarations import component
from ecs_game.core.names import name_of
from ecs_game.core.schema import EntityId, Positive, Share
from ecs_game.core.world import World
from ecs_game.features.health.hits import Died, ManyDied
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn_mixed
from ecs_game.features.spawning.spots import spots_around

LootId = Annotated[str, ref("loot")]
"""The id of a `[loot.NAME]` table."""

_SCATTER = 20.0  # px


@dataclass(frozen=True, kw_only=True)
class Drop:
    """One entry of a `LootTable`."""

    entity: EntityId
    rare: EntityId = ""
    """The prototype that drops instead when the table's `rare_chance` comes up."""
    weight: Positive = 1.0
    """How likely it is, relative to the other entries of the pool."""
    chance: Share = 1.0
    """The probability that it drops at all."""


@dataclass(frozen=True, kw_only=True)
class LootTable:
    """A `[loot.NAME]` table: `picks` draws from `pool`, and one roll for each entry of `each`."""

    picks: Annotated[int, Meta(ge=0, le=100)] = 1
    pool: tuple[Drop, ...] = ()
    each: tuple[Drop, ...] = ()
    rare_chance: Share = 0.0

    def roll(self, random: np.random.Generator, picks: int | None = None) -> list[str]:
        """Returns the ids of the prototypes that drop this time."""
        drops = list(self.each)
        if self.pool:
            bounds = list(accumulate(drop.weight for drop in self.pool))
            for _ in range(self.picks if picks is None else picks):
                chosen = bisect_right(bounds, random.random() * bounds[-1], hi=len(bounds) - 1)
                drops.append(self.pool[chosen])
        return [
            drop.rare if drop.rare and random.random() < self.rare_chance else drop.entity
            for drop in drops
            if random.random() < drop.chance
        ]


@component("daedalus:Loot", columns=True, requires=(Position,))
@dataclass
class Loot:
    """When the entity dies, the `LootTable` with this id is rolled."""

    table: LootId = ""


@dataclass(frozen=True)
class Dropped:
    """An event: an entity has been dropped as loot from the point (x, y)."""

    entity: int
    x: float
    y: float


def drop_loot(world: World, table: str, x: float, y: float, picks: int | None = None) -> list[int]:
    """Rolls a loot table, spawns the drops on open ground near a point, and returns their ids."""
    return _drop(world, [(table, x, y)], picks)


def _drop(world: World, sources: list[tuple[str, float, float]], picks: int | None) -> list[int]:
    random, things, origins = world.random("daedalus:loot"), [], []
    for table, x, y in sources:
        if kinds := world.catalog.get(LootTable, table).roll(random, picks):
            turn = random.uniform(0, math.tau)
            spots = spots_around(world, x, y, len(kinds), _SCATTER + len(kinds), turn)
            things += [(kind, *spot) for kind, spot in zip(kinds, spots, strict=True)]
            origins += [(x, y)] * len(kinds)
    entities = spawn_mixed(world, things)
    for entity, origin in zip(entities, origins, strict=True):
        world.send(Dropped(entity, *origin))
    return entities


def _looted_in_a_batch(world: World) -> set[int]:
    return set()


def loot_many(world: World, many: ManyDied) -> None:
    tables = world.columns(Loot)["table"]
    rows = many.rows[tables[many.rows] != 0]
    if len(rows):
        world.cache(_looted_in_a_batch).update(world.entities[rows].tolist())
        sources = zip(tables[rows].tolist(), world.columns(Position)[rows].tolist(), strict=True)
        _drop(world, [(name_of(table), x, y) for table, (x, y) in sources], None)


def loot_the_dead(world: World, died: Died) -> None:
    if (loot := world.get(died.entity, Loot)) and loot.table:
        if died.entity in (looted := world.cache(_looted_in_a_batch)):
            looted.remove(died.entity)
            return
        position = world.require(died.entity, Position)
        drop_loot(world, loot.table, position.x, position.y)
