"""Weapons that strike by hand: swings and dashes."""

import math
from dataclasses import dataclass, field

from ecs_game.core import maths
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import component
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.bodies.indexing import shared_index
from ecs_game.features.bodies.movement import Body, Condition, Movement
from ecs_game.features.combat.targeting import enemies_near, team_of
from ecs_game.features.combat.weapons import Weapon, WeaponId, WeaponType, WeaponUsed
from ecs_game.features.health.hits import Health, Hit
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import Terrain

_TOUCH = 2.0  # px between two bodies that counts as contact


@component("daedalus:Dashing", requires=(Movement,))
@dataclass
class Dashing:
    """A component that an entity has while it dashes."""

    weapon: WeaponId = ""
    """With none, it hurts no one."""
    power: float = 1.0
    ticks_left: int = 0
    struck: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Crashed:
    """An event: a dash ended against a wall."""

    entity: int


def swing_weapons(world: World, used: WeaponUsed) -> None:
    swing = world.catalog.get(WeaponType, used.weapon).swing
    if swing is None:
        return
    for target in enemies_near(world, used.x, used.y, swing.reach, team_of(world, used.entity)):
        position, body = world.require(target, Position), world.get(target, Body)
        dx, dy = position.x - used.x, position.y - used.y
        distance = maths.hypot(dx, dy)
        away = (dx / distance, dy / distance) if distance else used.direction
        ahead = away[0] * used.direction[0] + away[1] * used.direction[1]
        # The arc need only touch the target, which at this distance spans an angle of its own.
        span = maths.atan2(body.radius if body else 0.0, distance)
        if maths.acos(max(-1.0, min(1.0, ahead))) <= math.radians(swing.arc) / 2 + span:
            _strike(world, used.entity, target, used.weapon, used.power, away)


def start_dashes(world: World, used: WeaponUsed) -> None:
    dash = world.catalog.get(WeaponType, used.weapon).dash
    if dash and (movement := world.get(used.entity, Movement)):
        movement.dash_x = used.direction[0] * dash.speed
        movement.dash_y = used.direction[1] * dash.speed
        world.add(used.entity, Dashing(used.weapon, used.power, to_ticks(dash.seconds)))


@only_with(Dashing)
def run_dashes(world: World) -> None:
    dashers = world.query(Dashing, Position, Movement, Body)
    if not dashers:
        return
    terrain, targets = world.resource(Terrain), shared_index(world)
    for entity, dashing, position, movement, body in dashers:
        x, y, reach = position.x, position.y, body.radius + _TOUCH
        speed = maths.hypot(movement.dash_x, movement.dash_y) or 1.0
        heading = (movement.dash_x / speed, movement.dash_y / speed)
        for target in enemies_near(world, x, y, reach, team_of(world, entity), targets):
            if dashing.weapon and target not in dashing.struck:
                dashing.struck.append(target)
                _strike(world, entity, target, dashing.weapon, dashing.power, heading)
        dashing.ticks_left -= 1
        crashed = not terrain.can_walk(x, y, x + heading[0] * reach, y + heading[1] * reach)
        if crashed:
            world.send(Crashed(entity))
        if crashed or dashing.ticks_left <= 0 or _is_helpless(world, entity):
            movement.dash_x = movement.dash_y = 0.0
            world.remove(entity, Dashing)


def _is_helpless(world: World, entity: int) -> bool:
    health, condition = world.get(entity, Health), world.get(entity, Condition)
    return bool((health and health.dead) or (condition and condition.disabled))


def _strike(
    world: World, source: int, target: int, kind: str, power: float, away: tuple[float, float]
) -> None:
    weapon_type = world.catalog.get(WeaponType, kind)
    weapon = world.get(source, Weapon)
    world.table(Hit).add(
        target=target,
        row=world.row_of(target),
        source=source,
        amount=weapon_type.damage * (1 + (weapon.melee_bonus if weapon else 0.0)) * power,
        push_x=away[0] * weapon_type.knockback,
        push_y=away[1] * weapon_type.knockback,
        weapon=kind,
        status=weapon_type.status,
        potency=power,
        melee=True,
    )
