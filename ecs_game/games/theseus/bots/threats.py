"""What may hit a hero in the next moments, as moving circles, and the way that avoids most."""

import math
from typing import NamedTuple

import numpy as np

from ecs_game.api import (
    AI,
    OPEN,
    TICK,
    TILE,
    Behaviour,
    Body,
    Dashing,
    Mood,
    Movement,
    Position,
    Projectile,
    Terrain,
    Velocity,
    WeaponType,
    World,
    maths,
)
from ecs_game.games.theseus.areas import Area, Hazard
from ecs_game.games.theseus.bots.footwork import Vector
from ecs_game.games.theseus.descent.traps import Swings

_TIMES = np.linspace(0.08, 0.72, 9)  # seconds ahead
_ANGLES = [step * math.tau / 12 for step in range(12)]
_WAYS = np.array([*((maths.cos(a), maths.sin(a)) for a in _ANGLES), (0, 0)])  # or standing still
_URGENCY = 1 - _TIMES
_MARGIN = 9.0  # px: the hero's own radius, and a little
_WATCH_WITHIN = 220.0  # px
_MAX_WATCHED = 8  # of each kind
_DANGER = 10.0  # against at most 2 between the best direction and the worst
_SOON = 3  # of `_TIMES`: too soon to walk out of


class Threat(NamedTuple):
    """A circle that hurts from `start` to `end`, in seconds from now, and moves from `start` on."""

    x: float
    y: float
    radius: float
    start: float = 0.0
    end: float = 9.0
    speed_x: float = 0.0
    speed_y: float = 0.0


def threats_to(world: World, here: Vector, team: int, unnoticed: float) -> list[Threat]:
    """Leaves out each that has shown for less than `unnoticed` seconds."""
    blades = [
        Threat(at.x, at.y, 14.0, 0.0, 9.0, speed.x, speed.y)
        for _, _, at, speed in world.query(Swings, Position, Velocity)
        if abs(at.x - here[0]) + abs(at.y - here[1]) < 90
    ]
    return [
        *blades,
        *_shots(world, here, team, unnoticed),
        *_attacks(world, here, unnoticed),
        *_hazards(world, here, team, unnoticed),
    ]


def _shots(world: World, here: Vector, team: int, unnoticed: float) -> list[Threat]:
    table = world.table(Projectile)
    if not len(table):
        return []
    shots, found = table.columns(), []
    fields = ["x", "y", "speed_x", "speed_y", "radius", "source"]
    for x, y, speed_x, speed_y, radius, source in shots[fields][shots["team"] != team].tolist():
        dx, dy, origin = here[0] - x, here[1] - y, world.get(source, Position)
        flown = abs(origin.x - x) + abs(origin.y - y) if origin else math.inf
        is_seen = flown >= unnoticed / 2 * (abs(speed_x) + abs(speed_y))  # its wind-up gave notice
        if is_seen and dx * speed_x + dy * speed_y > 0 and abs(dx) + abs(dy) < _WATCH_WITHIN:
            found.append((abs(dx) + abs(dy), Threat(x, y, radius, 0.0, 9.0, speed_x, speed_y)))
    return [threat for _, threat in sorted(found)[:_MAX_WATCHED]]


def _attacks(world: World, here: Vector, unnoticed: float) -> list[Threat]:
    rows, minds = world.rows(AI), world.columns(AI)
    rows = rows[minds["mood"][rows] >= Mood.WINDING_UP.value]
    if len(rows) > _MAX_WATCHED:
        at = world.columns(Position)[rows]
        gaps = np.abs(at["x"] - here[0]) + np.abs(at["y"] - here[1])
        rows = rows[gaps.argsort(kind="stable")[:_MAX_WATCHED]]
    found: list[Threat] = []
    for entity in world.entities[rows].tolist():
        mind = world.require(entity, AI)
        if dashing := world.get(entity, Dashing):
            at_now, going = world.require(entity, Position), world.require(entity, Movement)
            girth, left = world.require(entity, Body).radius, dashing.ticks_left * TICK
            found.append(Threat(at_now.x, at_now.y, girth, 0, left, going.dash_x, going.dash_y))
        elif mind.mood == Mood.WINDING_UP:
            attack = world.catalog.get(Behaviour, mind.behaviour).attacks[mind.attack]
            if attack.wind_up - mind.timer * TICK >= unnoticed:
                weapon = world.catalog.get(WeaponType, attack.weapon)
                found += _telegraphed(world, entity, mind, weapon)
    return found


def _telegraphed(world: World, entity: int, mind: AI, weapon: WeaponType) -> list[Threat]:
    at, start = world.require(entity, Position), mind.timer * TICK
    x, y = at.x, at.y
    dx, dy = maths.normalise(mind.aim_x - x, mind.aim_y - y)
    if swing := weapon.swing:
        window = start - 0.06, start + 0.1
        if swing.arc >= 120:
            ahead = swing.reach * (360 - swing.arc) / 800
            return [Threat(x + dx * ahead, y + dy * ahead, swing.reach - ahead / 2, *window)]
        width = maths.sin(math.radians(swing.arc) / 2)
        steps = (swing.reach * share for share in (0.25, 0.5, 0.75))
        return [Threat(x + dx * step, y + dy * step, step * width + 4, *window) for step in steps]
    if dash := weapon.dash:
        girth, end = world.require(entity, Body).radius + 3, start + dash.seconds + 0.08
        return [Threat(x, y, girth, start, end, dx * dash.speed, dy * dash.speed)]
    if shot := weapon.shot:
        return [Threat(x, y, shot.radius, start, 9.0, dx * shot.speed, dy * shot.speed)]
    return []


def _hazards(world: World, here: Vector, team: int, unnoticed: float) -> list[Threat]:
    rows = world.rows(Hazard)
    if not len(rows):
        return []
    rows, found = rows[world.columns(Hazard)["team"][rows] != team], []
    places = world.columns(Position)[rows].tolist()
    for entity, (x, y) in zip(world.entities[rows].tolist(), places, strict=True):
        if (gap := abs(x - here[0]) + abs(y - here[1])) > _WATCH_WITHIN / 2 + 40:
            continue
        hazard = world.require(entity, Hazard)
        start = (hazard.starts_at - world.tick) * TICK
        end = start + world.catalog.get(Area, hazard.weapon).seconds + 0.1
        is_seen = (world.tick - hazard.warned_at) * TICK >= unnoticed
        if is_seen and end > 0 and world.catalog.get(WeaponType, hazard.weapon).damage:
            found.append((gap, Threat(x, y, hazard.radius - 3, start - 0.1, end)))
    return [threat for _, threat in sorted(found)[:_MAX_WATCHED]]


def safest_way(
    world: World, here: Vector, speed: float, wish: Vector, threats: list[Threat]
) -> tuple[Vector, bool]:
    """Returns the direction, and whether even that one is about to be hit."""
    length = maths.hypot(*wish)
    cos, sin = (wish[0] / length, wish[1] / length) if length else (1.0, 0.0)
    way_x, way_y = _WAYS[:, 0] * cos - _WAYS[:, 1] * sin, _WAYS[:, 0] * sin + _WAYS[:, 1] * cos
    steps = (_TIMES - 0.04) * speed
    xs, ys = here[0] + way_x[:, None] * steps, here[1] + way_y[:, None] * steps
    cells = world.resource(Terrain).cells
    flat = (ys // TILE * cells.shape[1] + xs // TILE).astype(np.intp)
    free = np.logical_and.accumulate(cells.take(flat, mode="clip") == OPEN, axis=1).sum(axis=1)
    walked = np.minimum(steps, np.where(free, steps[free - 1], 0.0)[:, None])
    xs, ys = here[0] + way_x[:, None] * walked, here[1] + way_y[:, None] * walked

    x, y, radius, start, end, speed_x, speed_y = np.array(threats).T[:, :, None]
    flown = np.maximum(_TIMES - start, 0)
    dx, dy = xs[:, None] - (x + speed_x * flown), ys[:, None] - (y + speed_y * flown)
    # A fast one is widened by half of its step, or it would slip between two moments.
    reach = radius + _MARGIN + (np.abs(speed_x) + np.abs(speed_y)) * 0.02
    depth = (1 - (dx * dx + dy * dy) / (reach * reach)) * ((start <= _TIMES) & (end >= _TIMES))
    depth = depth.max(axis=1)
    danger = (np.where(depth > 0, depth + 0.3, 0.0) * _URGENCY).max(axis=1)
    appeal = _WAYS[:, 0] if length else 0.5 * ~_WAYS.any(axis=1)
    if not danger[0 if length else -1]:
        return wish, False
    best = int(np.argmax(appeal - _DANGER * danger + 0.08 * free))
    return (float(way_x[best]), float(way_y[best])), bool(depth[best, :_SOON].max() > 0.25)
