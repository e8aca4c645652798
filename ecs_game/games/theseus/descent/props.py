"""Urns, boulders, pillars and the like, and the blows that strike them."""

import math
from dataclasses import dataclass

import numpy as np

from ecs_game.api import (
    Count,
    EntityId,
    NonNegative,
    Position,
    Positive,
    Projectile,
    RigidBody,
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
from ecs_game.games.theseus.boons.effects import GoldFound
from ecs_game.games.theseus.descent.state import Door, rules_of

SWEEP_EVERY = 0.05  # seconds between looks at the shots; the fastest flies 20 px in that time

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
                strike(world, prop, used.entity, *used.direction)


def blast_props(world: World, struck: AreaStruck) -> None:
    if world.catalog.get(WeaponType, struck.weapon).knockback:
        for prop, dx, dy in _props_near(world, struck.x, struck.y, struck.radius):
            strike(world, prop, struck.source, dx, dy)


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
        strike(world, int(world.entities[rows[place]]), source, x * scale, y * scale)


def strike(world: World, entity: int, source: int, dx: float, dy: float) -> None:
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
