"""Choosing a direction: the one nearest to the wish that walks into no attack."""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    AI,
    OPEN,
    TICK,
    TILE,
    Behaviour,
    Body,
    Dashing,
    Health,
    Mood,
    Movement,
    Player,
    Position,
    Projectile,
    Terrain,
    WeaponType,
    World,
    flow_field,
    maths,
    name_of,
)

Vector = tuple[float, float]
Points = NDArray[np.float64]
"""An array whose last axis is x and y."""

_TIMES = np.linspace(0.05, 0.75, 15)  # seconds ahead
_ANGLES = [step * math.tau / 16 for step in range(16)]
_TURNS = np.array([*((maths.cos(a), maths.sin(a)) for a in _ANGLES), (0, 0)])  # or standing still
_MARGIN = 7.0  # px
_LAG = 0.06  # seconds that it takes to get going
_NOTICES_AFTER = 0.15  # seconds into a wind-up; with the time between decisions, as a quick person
_WATCH_WITHIN = 280.0  # px
_MAX_WATCHED = 12
_DANGER = 12.0  # against at most 2 between the best direction and the worst


def choose_direction(
    world: World, hero: int, wish: Vector, notices_after: float | None = None
) -> Vector:
    """A person overlooks each shot and wind-up for its first `notices_after` seconds."""
    position, movement = world.require(hero, Position), world.require(hero, Movement)
    here = np.array((position.x, position.y))
    speed = movement.speed * (1 + movement.bonus) * world.require(hero, Player).sprint
    wants_to_move = any(wish)
    directions = _turned(_TURNS, *maths.normalise(*wish)) if wants_to_move else _TURNS
    # For each direction and moment, where he would be.
    paths, stuck = _walk(world, here, directions, speed)
    radius = world.require(hero, Body).radius + _MARGIN
    danger = _from_shots(world, paths, world.require(hero, Health).team, radius, notices_after)
    danger += _from_creatures(world, here, paths, radius, notices_after)
    if not danger.any():
        return wish
    appeal = _TURNS[:, 0] if wants_to_move else ~_TURNS.any(axis=1) * 0.5
    x, y = directions[np.argmax(appeal - _DANGER * danger - 0.8 * stuck)].tolist()
    return x, y


def _turned(points: Points, cos: float, sin: float) -> Points:
    x, y = points[:, 0], points[:, 1]
    return np.column_stack((x * cos - y * sin, x * sin + y * cos))


def _lengths(vectors: Points) -> NDArray[np.float64]:
    return maths.hypot(vectors[..., 0], vectors[..., 1])


def _walk(
    world: World, here: Points, directions: Points, speed: float
) -> tuple[Points, NDArray[np.float64]]:
    """The paths, stopped at walls, and the share of each that is lost to one."""
    cells = world.resource(Terrain).cells
    paths = here + directions[:, None] * np.maximum(_TIMES - _LAG, 0)[:, None] * speed
    ahead = paths + directions[:, None] * 5
    lines = (ahead[..., 1] // TILE).astype(int).clip(0, cells.shape[0] - 1)
    columns = (ahead[..., 0] // TILE).astype(int).clip(0, cells.shape[1] - 1)
    free = np.logical_and.accumulate(cells[lines, columns] == OPEN, axis=1)
    last = paths[np.arange(len(paths)), np.maximum(free.sum(axis=1) - 1, 0)]
    return np.where(free[..., None], paths, last[:, None]), 1 - free.mean(axis=1)


def _nearness(paths: Points, threat: Points, radius: float) -> NDArray[np.float64]:
    """For each path, 0 if it stays clear of a moving threat; more for deeper and sooner."""
    depth = np.maximum(0, 1 - _lengths(paths - threat) / radius)
    worst: NDArray[np.float64] = ((depth + 0.3 * (depth > 0)) * (1 - _TIMES)).max(axis=1)
    return worst


def _from_shots(
    world: World, paths: Points, team: int, radius: float, notices_after: float | None
) -> NDArray[np.float64]:
    shots = world.table(Projectile).columns()
    danger = np.zeros(len(paths))
    if len(shots):
        shots = shots[shots["team"] != team]
        away = maths.hypot(shots["x"] - paths[-1, 0, 0], shots["y"] - paths[-1, 0, 1])
        for shot in shots[away.argsort(kind="stable")[:_MAX_WATCHED]]:
            start, velocity = (shot["x"], shot["y"]), (shot["speed_x"], shot["speed_y"])
            if notices_after and _age(world, shot) < notices_after:
                continue
            flight = start + np.outer(_TIMES, velocity)
            danger += _nearness(paths, flight, radius + shot["radius"])
    return danger


def _age(world: World, shot: np.void) -> float:
    """The seconds that it has flown."""
    weapon = world.catalog.all(WeaponType).get(name_of(shot["weapon"]))
    if weapon is None or weapon.shot is None:
        return math.inf
    return (weapon.shot.range - float(shot["range"])) / weapon.shot.speed


def _from_creatures(
    world: World, here: Points, paths: Points, radius: float, notices_after: float | None
) -> NDArray[np.float64]:
    rows, positions = world.rows(AI), world.columns(Position)
    away = maths.hypot(positions["x"][rows] - here[0], positions["y"][rows] - here[1])
    attacking = world.columns(AI)["mood"][rows] >= Mood.WINDING_UP
    watched = attacking & (away < _WATCH_WITHIN)
    nearest = rows[watched][away[watched].argsort(kind="stable")[:_MAX_WATCHED]]
    danger = np.zeros(len(paths))
    for entity in world.entities[nearest].tolist():
        position, mind = world.require(entity, Position), world.require(entity, AI)
        there, girth = np.array((position.x, position.y)), world.require(entity, Body).radius
        if dashing := world.get(entity, Dashing):
            movement = world.require(entity, Movement)
            flown = np.minimum(_TIMES, dashing.ticks_left * TICK)
            dash = there + np.outer(flown, (movement.dash_x, movement.dash_y))
            danger += _nearness(paths, dash, radius + girth)
        elif mind.mood == Mood.WINDING_UP:
            attack = world.catalog.get(Behaviour, mind.behaviour).attacks[mind.attack]
            if attack.wind_up - mind.timer * TICK < (notices_after or _NOTICES_AFTER):
                continue
            weapon = world.catalog.get(WeaponType, attack.weapon)
            danger += _from_wind_up(paths, there, mind, weapon, radius, girth)
    return danger


def _from_wind_up(
    paths: Points, there: Points, mind: AI, weapon: WeaponType, radius: float, girth: float
) -> NDArray[np.float64]:
    """Reads what the telegraph shows: the kind of attack, its line, and how soon it comes."""
    cos, sin = maths.normalise(mind.aim_x - there[0], mind.aim_y - there[1])
    moment = min(int(np.searchsorted(_TIMES, mind.timer * TICK)), len(_TIMES) - 1)
    ahead, aside = _turned(paths[:, moment] - there, cos, -sin).T
    if weapon.swing:
        in_arc = np.abs(maths.atan2(aside, ahead)) < math.radians(weapon.swing.arc) / 2 + 0.6
        reach = weapon.swing.reach + radius
        depth = np.where(in_arc, np.maximum(0, 1 - maths.hypot(ahead, aside) / reach), 0)
    elif weapon.dash:
        beyond = ahead - ahead.clip(0, weapon.dash.speed * weapon.dash.seconds)
        depth = np.maximum(0, 1 - maths.hypot(beyond, aside) / (radius + girth + 2))
    elif weapon.shot:
        depth = 0.3 * np.maximum(0, 1 - maths.hypot(ahead - ahead.clip(0, 80), aside) / radius)
    else:
        depth = np.zeros(len(paths))
    danger: NDArray[np.float64] = depth + 0.3 * (depth > 0)
    return danger


def toward(world: World, here: Position, goal: Position | None) -> Vector:
    if goal is None:
        return 0.0, 0.0
    terrain = world.resource(Terrain)
    field = flow_field(world, goal.x, goal.y)
    # The furthest of the next few points with a clear line: decisions are too slow for each one.
    points = field.path(here.x, here.y, 3)
    if len(points) < 3:
        points.append((goal.x, goal.y))
    clear = [point for point in points if _is_wide_open(terrain, here, point)]
    x, y = clear[-1] if clear else points[0]
    length = max(maths.hypot(x - here.x, y - here.y), 12.0)
    return (x - here.x) / length, (y - here.y) / length


def _is_wide_open(terrain: Terrain, here: Position, point: Vector) -> bool:
    return all(
        terrain.can_walk(here.x + dx, here.y + dy, point[0] + dx, point[1] + dy)
        for dx, dy in ((-3, -3), (3, -3), (-3, 3), (3, 3))
    )
