"""Enemies that are knocked into walls and props."""

import math
from dataclasses import dataclass

from ecs_game.api import (
    AI,
    TICK_RATE,
    Body,
    Collided,
    Damage,
    Hit,
    Position,
    Scaling,
    Terrain,
    World,
    component,
)
from ecs_game.games.theseus.boons.effects import trigger
from ecs_game.games.theseus.descent.props import Prop, strike
from ecs_game.games.theseus.descent.state import Descent, rules_of
from ecs_game.games.theseus.descent.traps import Crushes, crush
from ecs_game.games.theseus.hero import Hero

_MIN_FLING = 16.0  # px that a hit must knock an enemy, for it to slam into anything
_FLIGHT = 12  # ticks
_SLAM_SPEED = 70.0  # px/s


@component("theseus:Flung", requires=(Body,))
@dataclass
class Flung:
    by: int = 0
    until: int = 0
    heading: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Slammed:
    x: float
    y: float


def collide(world: World, collided: Collided) -> None:
    for one, other, sign in ((collided.a, collided.b, 1), (collided.b, collided.a, -1)):
        dx, dy = collided.normal[0] * sign, collided.normal[1] * sign
        if (flung := world.get(one, Flung)) and world.get(other, Prop):
            strike(world, other, flung.by, dx, dy)
            _slam(world, one, flung)
        if crushes := world.get(one, Crushes):
            crush(world, one, crushes, other, dx, dy)


def fling_enemies(world: World) -> None:
    """Marks those that this tick's hits knock back, and slams those that have met a wall."""
    if len(table := world.table(Hit)):
        pushes = table.columns()[["target", "source", "amount", "push_x", "push_y"]].tolist()
        for target, source, amount, x, y in pushes:
            if (x or y) and amount > 0 and world.get(target, AI) and world.get(source, Hero):
                body, push = world.require(target, Body), math.sqrt(x * x + y * y)
                if push >= _MIN_FLING * body.mass * body.grip:
                    world.add(target, Flung(source, world.tick + _FLIGHT, (x / push, y / push)))
    for entity, flung, at, body in world.query(Flung, Position, Body):
        (dx, dy), reach = flung.heading, body.radius + _SLAM_SPEED / TICK_RATE * 3
        if not world.resource(Terrain).can_walk(at.x, at.y, at.x + dx * reach, at.y + dy * reach):
            _slam(world, entity, flung)
        elif world.tick >= flung.until:
            world.remove(entity, Flung)


def _slam(world: World, entity: int, flung: Flung) -> None:
    at, by = world.require(entity, Position), flung.by
    world.remove(entity, Flung)
    world.send(Damage(entity, rules_of(world).slam_damage * world.resource(Scaling).health, by))
    world.send(Slammed(at.x, at.y))
    world.resource(Descent).note("slams")
    trigger(world, by, "slam", entity)
