"""Makes newly spawned creatures stronger or weaker."""

from dataclasses import dataclass

from ecs_game.core.declarations import resource
from ecs_game.core.world import World
from ecs_game.features.ai.thinking import AI, Mood
from ecs_game.features.bodies.movement import Movement
from ecs_game.features.combat.summoning import Minion
from ecs_game.features.combat.weapons import Weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.spawning.prototypes import Spawned


@resource("daedalus:Scaling")
@dataclass
class Scaling:
    """Multipliers for each entity with `AI` that is spawned from now on."""

    health: float = 1.0
    damage: float = 1.0
    speed: float = 1.0
    alert: bool = False
    """They hunt from the start, without having seen their target."""


def scale_creatures(world: World, spawned: Spawned) -> None:
    mind = world.get(spawned.entity, AI)
    if mind is None:
        return
    scaling = world.resource(Scaling)
    if scaling.health != 1:
        health = world.require(spawned.entity, Health)
        health.maximum *= scaling.health
        health.current *= scaling.health
    if scaling.damage != 1:
        world.require(spawned.entity, Weapon).power *= scaling.damage
    if scaling.speed != 1:
        world.require(spawned.entity, Movement).speed *= scaling.speed
    is_minion = world.get(spawned.entity, Minion) is not None
    if (scaling.alert or is_minion) and mind.mood == Mood.IDLE:
        mind.mood = Mood.HUNTING
