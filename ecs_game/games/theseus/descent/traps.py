"""Swinging blades, and all else that hurts what it runs into."""

import math
from dataclasses import dataclass

from ecs_game.api import (
    TICK_RATE,
    Health,
    Hit,
    Position,
    Positive,
    RigidBody,
    Scaling,
    Velocity,
    WeaponId,
    WeaponType,
    World,
    component,
    maths,
)
from ecs_game.games.theseus.descent.props import Prop, strike
from ecs_game.games.theseus.descent.state import Descent
from ecs_game.games.theseus.hero import Hero

SWING_EVERY = 0.1  # seconds

_CRUSH_SPEED = 60.0  # px/s


@component("theseus:Crushes", requires=(RigidBody,))
@dataclass
class Crushes:
    """A component: while the entity moves fast, it hits what it runs into with a weapon."""

    weapon: WeaponId = ""
    spares_heroes: bool = False


@component("theseus:Swings", requires=(RigidBody,))
@dataclass
class Swings:
    """A component: a kinematic body goes to and fro about its place, as a pendulum from above."""

    reach: tuple[float, float] = (48.0, 0.0)
    """px to either side."""
    period: Positive = 3.0
    """Seconds."""
    home: tuple[float, float] | None = None
    """Engine only."""


def crush(world: World, entity: int, crushes: Crushes, other: int, dx: float, dy: float) -> None:
    velocity, prop = world.require(entity, Velocity), world.get(entity, Prop)
    is_fast = world.get(entity, Swings) or velocity.x * dx + velocity.y * dy >= _CRUSH_SPEED
    if not is_fast or not crushes.weapon:
        return
    source, is_hero = prop.struck_by if prop else 0, world.get(other, Hero) is not None
    if (struck := world.get(other, Prop)) and struck.fragile:
        strike(world, other, source, dx, dy)
    elif world.get(other, Health) and not (is_hero and crushes.spares_heroes):
        weapon, scaling = world.catalog.get(WeaponType, crushes.weapon), world.resource(Scaling)
        world.table(Hit).add(
            target=other,
            row=world.row_of(other),
            source=source,
            amount=weapon.damage * (scaling.damage / 2 if is_hero else scaling.health),
            push_x=dx * weapon.knockback,
            push_y=dy * weapon.knockback,
            weapon=crushes.weapon,
            status=weapon.status,
        )
        if not is_hero:
            world.resource(Descent).note("crushes")


def swing_blades(world: World) -> None:
    """Each aims at where it should be at its next turn, so that it never drifts."""
    for entity, swings, at, velocity in world.query(Swings, Position, Velocity):
        x, y = swings.home = swings.home or (at.x, at.y)
        seconds = (world.tick - world.resource(Descent).entered_at) / TICK_RATE + SWING_EVERY
        share = maths.sin(math.tau * seconds / swings.period) * (1 if entity % 2 else -1)
        velocity.x = (x + swings.reach[0] * share - at.x) / SWING_EVERY
        velocity.y = (y + swings.reach[1] * share - at.y) / SWING_EVERY


def disarm_traps(world: World) -> None:
    for entity, _ in world.query(Swings):
        world.despawn(entity)
