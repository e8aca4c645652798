"""The rare half of thinking: choosing an attack, winding up, and letting it go."""

import math
from dataclasses import dataclass

from ecs_game.core import maths
from ecs_game.core.clock import to_ticks
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.ai.behaviours import Attack, Behaviour, compile_stances
from ecs_game.features.ai.thinking import AI, Mood, Prey, think
from ecs_game.features.appearance.sprites import play_clip
from ecs_game.features.bodies.movement import Body, Condition, Movement
from ecs_game.features.combat.summoning import room_for_minions
from ecs_game.features.combat.weapons import WeaponType, can_use_weapon, use_weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.navigation.seeking import Seek
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import Terrain

_LOOK_AGAIN = 6  # ticks, when no attack fits
_ATTACK_CLIP = 0.3  # seconds


@dataclass(frozen=True)
class WindUpStarted:
    """An event: a creature has chosen an attack and fixed its aim."""

    entity: int
    weapon: str
    seconds: float
    aim: tuple[float, float] = (0.0, 0.0)
    """The point that it will attack."""


@only_with(AI)
def run_behaviours(world: World) -> None:
    due = think(
        world.rows(AI),
        world.rows(Prey),
        world.cache(compile_stances),
        world.resource(Terrain).cells,
        world.tick,
        world.entities,
        *map(world.columns, (AI, Seek, Position, Body, Movement, Health, Condition)),
    )
    for entity in world.entities[due].tolist():
        mind = world.require(entity, AI)
        behaviour = world.catalog.get(Behaviour, mind.behaviour)
        if mind.mood == Mood.WINDING_UP:
            _release(world, entity, mind, behaviour)
        else:
            _wind_up(world, entity, mind, behaviour)


def _wind_up(world: World, entity: int, mind: AI, behaviour: Behaviour) -> None:
    here, there = world.require(entity, Position), world.require(mind.target, Position)
    dx, dy = there.x - here.x, there.y - here.y
    distance = maths.hypot(dx, dy)
    body = world.get(mind.target, Body)
    gap = max(0.0, distance - (body.radius if body else 0.0))
    fitting = [
        index
        for index, attack in enumerate(behaviour.attacks)
        if attack.min_range <= gap <= attack.range
        and attack.side in ("any", "left" if dx < 0 else "right")
        and _is_available(world, entity, attack)
    ]
    if not fitting:
        mind.cooldown = _LOOK_AGAIN
        return
    mind.attack = _choose(world, behaviour, fitting)
    attack = behaviour.attacks[mind.attack]
    mind.mood, mind.timer = Mood.WINDING_UP, to_ticks(attack.wind_up)
    mind.aim_x, mind.aim_y = there.x, there.y
    world.require(entity, Seek).target = 0
    movement = world.require(entity, Movement)
    movement.x = movement.y = 0.0
    if distance:
        movement.facing_x, movement.facing_y = dx / distance, dy / distance
    play_clip(world, entity, _clip("wind_up", attack), attack.wind_up)
    world.send(WindUpStarted(entity, attack.weapon, attack.wind_up, (there.x, there.y)))


def _is_available(world: World, entity: int, attack: Attack) -> bool:
    health = world.require(entity, Health)
    weapon = world.catalog.get(WeaponType, attack.weapon)
    return (
        health.current <= attack.below * health.maximum
        and can_use_weapon(world, entity, attack.weapon)
        and (weapon.summon is None or room_for_minions(world, entity, weapon) > 0)
    )


def _choose(world: World, behaviour: Behaviour, fitting: list[int]) -> int:
    if len(fitting) == 1:
        return fitting[0]
    weights = [behaviour.attacks[index].weight for index in fitting]
    shares = [weight / math.fsum(weights) for weight in weights]
    return int(world.random("daedalus:attacks").choice(fitting, p=shares))


def _release(world: World, entity: int, mind: AI, behaviour: Behaviour) -> None:
    if mind.attack >= len(behaviour.attacks):  # the behaviour was changed during the wind-up
        mind.mood = Mood.HUNTING
        return
    attack = behaviour.attacks[mind.attack]
    health = world.require(entity, Health)
    phase = behaviour.phase_at(health.current / health.maximum)
    dash = world.catalog.get(WeaponType, attack.weapon).dash
    dashing = dash.seconds if dash else 0.0
    use_weapon(world, entity, (mind.aim_x, mind.aim_y), attack.weapon, phase.power)
    play_clip(world, entity, _clip("attack", attack), max(dashing, _ATTACK_CLIP))
    mind.mood = Mood.RECOVERING
    mind.timer = to_ticks(dashing + attack.recover / (1 + phase.haste))
    mind.cooldown = to_ticks(attack.cooldown / (1 + phase.haste))


def _clip(stage: str, attack: Attack) -> str:
    return f"{stage}_{attack.clip}" if attack.clip else stage
