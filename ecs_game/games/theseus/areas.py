"""Areas of effect: blasts, pools, falling rocks and traps. Each is announced before it strikes."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from ecs_game.api import (
    TICK,
    Body,
    Colour,
    Health,
    Hit,
    NonNegative,
    Position,
    Positive,
    SoundId,
    SpriteId,
    Terrain,
    Velocity,
    Weapon,
    WeaponId,
    WeaponType,
    WeaponUsed,
    World,
    component,
    enemies_near,
    maths,
    to_ticks,
)
from ecs_game.games.theseus.boons.build import Build

NEUTRAL = -1
"""The team of what hurts heroes and monsters alike."""
AFTERGLOW = 0.35  # seconds for which an area is still drawn after its last strike
MAX_HAZARDS = 400

_ORBIT_SPEED = 3.6  # radians a second


@dataclass(frozen=True, kw_only=True)
class Area:
    """An `[area.NAME]` table: the weapon of the same id strikes circles on the floor."""

    radius: Annotated[float, Meta(gt=0, le=400)]
    at: Literal["self", "aim", "line", "ring", "scatter", "orbit"] = "self"
    """Where its circles lie: on the wielder; on the point aimed at; in a line toward that; in a
    ring around the wielder; on and around the point aimed at; or circling the wielder."""
    count: Annotated[int, Meta(ge=1, le=64)] = 1
    spacing: NonNegative = 0.0
    """px between those of a line; or the radius of the ring, the scatter or the orbit."""
    range: Positive = 320.0
    """The furthest that it can be aimed, in px."""
    delay: NonNegative = 0.0
    """Seconds of warning."""
    stagger: NonNegative = 0.0
    """Seconds by which each circle comes later than the one before."""
    seconds: NonNegative = 0.0
    """For which it goes on striking, at each `interval`. With 0 it strikes once."""
    interval: Annotated[float, Meta(ge=0.05)] = 0.5
    rest: NonNegative = 0.0
    """A trap: so many seconds after it ends, it starts again."""
    pulls: bool = False
    """The weapon's knockback draws inward."""
    leaps: bool = False
    """Its wielder lands on it as it strikes."""
    hurts_all: bool = False
    colour: Colour = (255, 233, 138)
    sprite: SpriteId = ""
    """Strewn over it while it strikes."""
    falls: SpriteId = ""
    """Drops onto it during the warning."""
    sound: SoundId = ""
    """At its first strike."""


@component(
    "theseus:Hazard",
    columns=True,
    requires=(Position,),
    replicated=("weapon", "team", "radius", "warned_at", "starts_at"),
)
@dataclass
class Hazard:
    """A component: one circle of an `[area]`. Give a prototype one to make a trap."""

    weapon: WeaponId = ""
    team: int = NEUTRAL
    radius: float = 0.0
    """Engine only. 0 until it has been armed."""
    source: int = 0
    """Engine only."""
    power: float = 1.0
    """Engine only."""
    warned_at: int = 0
    """Engine only."""
    starts_at: int = 0
    """Engine only."""
    next_at: int = 0
    """Engine only."""


@component("theseus:Orbit", requires=(Hazard,))
@dataclass
class Orbit:
    distance: float = 0.0
    angle: float = 0.0


@dataclass(frozen=True)
class AreaStruck:
    """The first strike of one circle."""

    weapon: str
    x: float
    y: float
    radius: float
    source: int


def use_freely(
    world: World,
    entity: int,
    weapon: str,
    origin: tuple[float, float],
    aim: tuple[float, float],
    power: float = 1.0,
) -> None:
    """Uses a weapon from any point, with no mana, cooldown or animation."""
    dx, dy = aim[0] - origin[0], aim[1] - origin[1]
    distance, wielded = maths.hypot(dx, dy), world.get(entity, Weapon)
    direction = (dx / distance, dy / distance) if distance else (1.0, 0.0)
    power *= wielded.power if wielded else 1.0
    world.send(WeaponUsed(entity, weapon, *origin, direction, distance, power))


def place_areas(world: World, used: WeaponUsed) -> None:
    area = world.catalog.all(Area).get(used.weapon)
    if area is None or len(world.rows(Hazard)) >= MAX_HAZARDS:
        return
    health, build = world.get(used.entity, Health), world.get(used.entity, Build)
    team = health.team if health and not area.hurts_all else NEUTRAL
    size = 1 + max(-0.9, build.area) if build else 1.0
    power = used.power * (1 + world.require(used.entity, Weapon).ranged_bonus if build else 1)
    terrain = world.resource(Terrain)
    for index, (x, y) in enumerate(_spots(world, area, used, size)):
        if area.at == "orbit" or terrain.can_see(used.x, used.y, x, y):
            starts = world.tick + to_ticks(area.delay + index * area.stagger)
            timing = world.tick, starts, starts
            hazard = Hazard(used.weapon, team, area.radius * size, used.entity, power, *timing)
            entity = world.spawn(Position(x, y), hazard)
            if area.at == "orbit":
                world.add(entity, Orbit(area.spacing * size, index * math.tau / area.count))


def _spots(world: World, area: Area, used: WeaponUsed, size: float) -> list[tuple[float, float]]:
    (dx, dy), spacing = used.direction, area.spacing * size

    def ahead(distance: float) -> tuple[float, float]:
        return used.x + dx * distance, used.y + dy * distance

    def around(x: float, y: float, angle: float, distance: float) -> tuple[float, float]:
        return x + maths.cos(angle) * distance, y + maths.sin(angle) * distance

    aim, places = ahead(min(used.distance, area.range)), range(area.count)
    if area.at == "line":
        return [ahead(spacing * (place + 1)) for place in places]
    if area.at == "ring":
        turn = maths.atan2(dy, dx)
        return [
            around(used.x, used.y, turn + each * math.tau / area.count, spacing) for each in places
        ]
    if area.at == "scatter":
        rolls = world.random("theseus:areas").random((area.count - 1, 2)).tolist()
        return [aim, *(around(*aim, a * math.tau, spacing * math.sqrt(b)) for a, b in rolls)]
    return [aim if area.at == "aim" else (used.x, used.y)] * area.count


def run_hazards(world: World) -> None:
    rows = world.rows(Hazard)
    if not len(rows):
        return
    for entity, orbit, hazard, at in world.query(Orbit, Hazard, Position):
        if centre := world.get(hazard.source, Position):
            orbit.angle += _ORBIT_SPEED * TICK
            at.x = centre.x + maths.cos(orbit.angle) * orbit.distance
            at.y = centre.y + maths.sin(orbit.angle) * orbit.distance
        else:
            world.despawn(entity)
    due = rows[world.columns(Hazard)["next_at"][rows] <= world.tick]
    for entity in world.entities[due].tolist() if len(due) else ():
        _advance(world, entity, world.require(entity, Hazard))


def _advance(world: World, entity: int, hazard: Hazard) -> None:
    area = world.catalog.get(Area, hazard.weapon)
    ends_at = hazard.starts_at + to_ticks(area.seconds)
    if not hazard.radius or (area.rest and world.tick > ends_at):
        hazard.radius, hazard.warned_at = area.radius, world.tick + to_ticks(area.rest)
        hazard.starts_at = hazard.next_at = hazard.warned_at + max(1, to_ticks(area.delay))
    elif world.tick > ends_at + 1:
        world.despawn(entity)
    else:
        at = world.require(entity, Position)
        _strike(world, hazard, area, at.x, at.y)
        if hazard.next_at == hazard.starts_at:
            world.send(AreaStruck(hazard.weapon, at.x, at.y, hazard.radius, hazard.source))
            if area.leaps and world.exists(hazard.source):
                world.add(
                    hazard.source, Position(*world.resource(Terrain).nearest_open(at.x, at.y))
                )
        following = world.tick + to_ticks(area.interval)
        hazard.next_at = following if following < ends_at else ends_at + to_ticks(AFTERGLOW)


def _strike(world: World, hazard: Hazard, area: Area, x: float, y: float) -> None:
    targets = enemies_near(world, x, y, hazard.radius, hazard.team)
    if not targets:
        return
    weapon, rows = world.catalog.get(WeaponType, hazard.weapon), world.rows_of(targets)
    positions = world.columns(Position)
    dx, dy = positions["x"][rows] - x, positions["y"][rows] - y
    force = (-1 if area.pulls else 1) * weapon.knockback / np.sqrt(dx * dx + dy * dy + 16)
    if weapon.damage or weapon.status:
        world.table(Hit).add(
            len(rows),
            target=targets,
            row=rows,
            source=hazard.source,
            amount=weapon.damage * hazard.power,
            push_x=dx * force,
            push_y=dy * force,
            weapon=hazard.weapon,
            status=weapon.status,
            potency=hazard.power,
        )
    else:  # a hit would give a hero his moment of grace
        masses, velocities = world.columns(Body)["mass"][rows], world.columns(Velocity)
        force = np.divide(force, masses, out=np.zeros(len(rows)), where=masses > 0)
        velocities["x"][rows] += dx * force
        velocities["y"][rows] += dy * force
