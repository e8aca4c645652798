"""Entities that leave others behind when they die."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core.declarations import component
from ecs_game.core.schema import EntityId
from ecs_game.core.world import World
from ecs_game.features.health.hits import Died
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn
from ecs_game.features.spawning.spots import spots_around

_SPLIT_DISTANCE = 8.0  # px


@component("daedalus:Splits", columns=True, requires=(Position,))
@dataclass
class Splits:
    """When the entity dies, `count` entities of the prototype `into` are spawned there."""

    into: EntityId = ""
    count: Annotated[int, Meta(ge=0, le=100)] = 2


def split_the_dead(world: World, died: Died) -> None:
    if (splits := world.get(died.entity, Splits)) and splits.into:
        position = world.require(died.entity, Position)
        turn = world.random("daedalus:splits").uniform(0, math.tau)
        for spot in spots_around(
            world, position.x, position.y, splits.count, _SPLIT_DISTANCE, turn
        ):
            spawn(world, splits.into, *spot)
