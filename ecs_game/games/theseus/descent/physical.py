"""Props and traps on rigid bodies, and enemies that are knocked into things."""

import math
from dataclasses import dataclass

import numpy as np

from ecs_game.api import (
    AI,
    TICK_RATE,
    Body,
    Collided,
    Count,
    Damage,
    EntityId,
    Health,
    Hit,
    NonNegative,
    Position,
    Positive,
    Projectile,
    RigidBody,
    Scaling,
    Share,
    Terrain,
    Velocity,
    WeaponId,
    WeaponType,
    WeaponUsed,
    World,
    component,
    maths,
    spawn,
)
from ecs_game.games.theseus.areas import AreaStruck, use_freely
from ecs_game.games.theseus.boons.effects import GoldFound, trigger
from ecs_game.games.theseus.descent.state import Descent, Door, rules_of
from ecs_game.games.theseus.hero import Hero

SWEEP_EVERY = 0.05  # seconds between looks at the shots; the fastest flies 20 px in that time
SWING_EVERY = 0.1

_MIN_FLING = 16.0  # px that a hit must knock an enemy, for it to slam into anything
_FLIGHT = 12  # ticks
_SLAM_SPEED = 70.0  # px/s
_CRUSH_SPEED = 60.0
_SHOT_SHARE = 0.4  # of the speed that a blow gives a prop
_SHOT_RADIUS = 5.0  # px; with an urn's own, enough that no shot steps over it
_DRUM_SPACING = 15.0  # px


@component("theseus:Prop", columns=True, requires=(Position,))
@dataclass
class Prop:
    """A component: swings, shots and blasts strike the entity. It stops shots."""

    radius: Positive = 8.0
    speed: NonNegative = 0.0
    """The px/s at which a blow sends its `RigidBody` off."""
    fragile: bool = False
    """A blow or a hard collision breaks it."""
    weapon: WeaponId = ""
    """Used as it breaks."""
    gold: Count = 0
    gold_chance: Share = 1.0
    pieces: EntityId = ""
    """As it breaks, `count` of these fall in a line, away from the blow."""
    count: Count = 1
    struck_by: int = 0
    """Engine only. Who is credited with what it does."""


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


@dataclass(frozen=True)
class PropStruck:
    x: float
    y: float
    broken: bool


def _props_near(world: World, x: float, y: float, reach: float) -> list[tuple[int, float, float]]:
    """Each with the direction to it."""
    rows = world.rows(Prop)
    at, radii = world.columns(Position)[rows].tolist(), world.columns(Prop)["radius"][rows].tolist()
    near = []
    for entity, (to_x, to_y), radius in zip(world.entities[rows].tolist(), at, radii, strict=True):
        dx, dy = to_x - x, to_y - y
        if 0 < (distance := math.sqrt(dx * dx + dy * dy)) <= reach + radius:
            near.append((entity, dx / distance, dy / distance))
    return near


def swing_at_props(world: World, used: WeaponUsed) -> None:
    """A prop goes where the blow was aimed, so that it can be aimed too."""
    if swing := world.catalog.get(WeaponType, used.weapon).swing:
        least = maths.cos(math.radians(swing.arc) / 2)
        for prop, dx, dy in _props_near(world, used.x, used.y, swing.reach):
            if dx * used.direction[0] + dy * used.direction[1] >= least:
                _strike(world, prop, used.entity, *used.direction)


def blast_props(world: World, struck: AreaStruck) -> None:
    if world.catalog.get(WeaponType, struck.weapon).knockback:
        for prop, dx, dy in _props_near(world, struck.x, struck.y, struck.radius):
            _strike(world, prop, struck.source, dx, dy)


def shoot_props(world: World) -> None:
    table, rows = world.table(Projectile), world.rows(Prop)
    if not len(table) or not len(rows):
        return
    shots, positions = table.columns(), world.columns(Position)
    dx, dy = shots["x"][:, None] - positions["x"][rows], shots["y"][:, None] - positions["y"][rows]
    reach = world.columns(Prop)["radius"][rows] + _SHOT_RADIUS
    for shot, place in np.argwhere(dx * dx + dy * dy <= reach * reach).tolist():
        x, y, source = shots[["speed_x", "speed_y", "source"]][shot].item()
        scale = _SHOT_SHARE / (maths.hypot(x, y) or 1.0)
        shots["range"][shot] = 0
        _strike(world, int(world.entities[rows[place]]), source, x * scale, y * scale)


def _strike(world: World, entity: int, source: int, dx: float, dy: float) -> None:
    if not world.exists(entity):
        return
    prop, at = world.require(entity, Prop), world.require(entity, Position)
    prop.struck_by = source
    world.send(PropStruck(at.x, at.y, prop.fragile))
    if prop.fragile:
        _break(world, entity, prop, dx, dy)
    elif velocity := world.get(entity, Velocity):
        velocity.x, velocity.y = dx * prop.speed, dy * prop.speed


def _break(world: World, entity: int, prop: Prop, dx: float, dy: float) -> None:
    at, terrain = world.require(entity, Position), world.resource(Terrain)
    dx, dy = maths.normalise(dx, dy)
    world.despawn(entity)
    if prop.weapon:
        use_freely(world, prop.struck_by, prop.weapon, (at.x, at.y), (at.x + dx, at.y + dy))
    if prop.gold and world.random("theseus:props").random() < prop.gold_chance:
        world.send(GoldFound(prop.gold, at.x, at.y))
    for place in range(prop.count if prop.pieces else 0):
        x, y = at.x + dx * _DRUM_SPACING * place, at.y + dy * _DRUM_SPACING * place
        if place and not (terrain.is_open(x, y) and terrain.can_walk(at.x, at.y, x, y)):
            break
        piece = spawn(world, prop.pieces, x, y)
        if door := world.get(piece, Door):
            door.room = rules_of(world).secret_room
        if (falling := world.get(piece, Prop)) and world.get(piece, RigidBody):
            falling.struck_by = prop.struck_by
            world.add(piece, Velocity(dx * falling.speed, dy * falling.speed))


def collide(world: World, collided: Collided) -> None:
    for one, other, sign in ((collided.a, collided.b, 1), (collided.b, collided.a, -1)):
        dx, dy = collided.normal[0] * sign, collided.normal[1] * sign
        if (flung := world.get(one, Flung)) and world.get(other, Prop):
            _strike(world, other, flung.by, dx, dy)
            _slam(world, one, flung)
        if crushes := world.get(one, Crushes):
            _crush(world, one, crushes, other, dx, dy)


def _crush(world: World, entity: int, crushes: Crushes, other: int, dx: float, dy: float) -> None:
    velocity, prop = world.require(entity, Velocity), world.get(entity, Prop)
    is_fast = world.get(entity, Swings) or velocity.x * dx + velocity.y * dy >= _CRUSH_SPEED
    if not is_fast or not crushes.weapon:
        return
    source, is_hero = prop.struck_by if prop else 0, world.get(other, Hero) is not None
    if (struck := world.get(other, Prop)) and struck.fragile:
        _strike(world, other, source, dx, dy)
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
