"""Duel: fireballs only, a point for each kill."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    TILE,
    Died,
    Health,
    Mana,
    Movement,
    Outcome,
    Player,
    Position,
    Terrain,
    Velocity,
    World,
    component,
    cure,
    enemies_near,
    enter_level,
    flow_field,
    maths,
    play_clip,
    to_ticks,
)
from ecs_game.games.theseus.hero import ahead_of, cast, choose_spell, spawn_hero, starts_of
from ecs_game.games.theseus.maps import read_level
from ecs_game.games.theseus.rules import MAIN, DuelRules
from ecs_game.games.theseus.tally import end_run

DUEL_ACTIONS = ("sprint", "shoot")
_ASSIST_RANGE = 320.0  # px
_ELBOW_ROOM = 48.0  # px


@component("theseus:Duellist", requires=(Player, Health))
@dataclass
class Duellist:
    points: int = 0
    deaths: int = 0
    respawn_at: int = 0
    """A tick; it counts while he is dead."""


@dataclass(frozen=True)
class Scored:
    entity: int


@dataclass(frozen=True)
class Respawned:
    entity: int


def start_duel(world: World) -> None:
    enter_arena(world, world.catalog.get(DuelRules, MAIN).map)
    starts = starts_of(world)
    add_duellist(world, 0, starts[0])
    add_duellist(world, 1, starts[1] if len(starts) > 1 else safest_start(world, 0))


def enter_arena(world: World, arena: str) -> None:
    enter_level(world, *read_level(world, arena, world.catalog.get(DuelRules, MAIN).ambient))


def add_duellist(world: World, seat: int, spot: tuple[float, float]) -> int:
    entity = spawn_hero(world, "theseus:rival" if seat % 2 else "theseus:duellist", spot)
    world.add(entity, Duellist())
    world.require(entity, Player).seat = seat
    world.require(entity, Health).team = seat + 1
    _face_the_middle(world, entity)
    return entity


def _face_the_middle(world: World, entity: int) -> None:
    movement, position = world.require(entity, Movement), world.require(entity, Position)
    middle = world.resource(Terrain).ground.shape[1] * TILE / 2
    movement.facing_x, movement.facing_y = (1.0 if position.x < middle else -1.0), 0.0


def safest_start(world: World, entity: int) -> tuple[float, float]:
    """The start furthest from everyone else. If all are crowded, any of the floor will do."""
    others = [(at.x, at.y) for other, _, at in world.query(Duellist, Position) if other != entity]
    starts = np.array(starts_of(world))
    spot, space = _furthest(starts, others)
    if (len(starts) == 1 or space < _ELBOW_ROOM) and len(floor := world.cache(_floor)):
        spot, _ = _furthest(floor, others)
    return spot


def _floor(world: World) -> NDArray[np.float64]:
    return flow_field(world, *starts_of(world)[0]).reachable_points()


def _furthest(
    spots: NDArray[np.float64], others: list[tuple[float, float]]
) -> tuple[tuple[float, float], float]:
    offsets = spots[:, None] - np.reshape(others, (-1, 2))
    space = maths.hypot(offsets[..., 0], offsets[..., 1]).min(axis=1, initial=math.inf)
    x, y = spots[space.argmax()].tolist()
    return (x, y), space.max()


def shoot_where_facing(world: World) -> None:
    """One keyboard has one mouse, so neither seat gets to aim with it."""
    for entity, _, player in world.query(Duellist, Player):
        command = world.commands[player.seat]
        choose_spell(world, entity, command)  # a mod may give him more than the fireball
        if "shoot" in command.actions:
            movement = world.require(entity, Movement)
            facing = movement.facing_x, movement.facing_y
            cast(world, entity, assisted_aim(world, entity))
            movement.facing_x, movement.facing_y = facing  # or the assist would track for ever


def assisted_aim(world: World, entity: int) -> tuple[float, float]:
    here, movement = world.require(entity, Position), world.require(entity, Movement)
    least = maths.cos(math.radians(world.catalog.get(DuelRules, MAIN).aim_assist))
    team = world.require(entity, Health).team
    for enemy in enemies_near(world, here.x, here.y, _ASSIST_RANGE, team):
        there = world.require(enemy, Position)
        dx, dy = there.x - here.x, there.y - here.y
        if dx * movement.facing_x + dy * movement.facing_y >= least * maths.hypot(dx, dy):
            return there.x, there.y
    return ahead_of(world, entity)


def score_kill(world: World, died: Died) -> None:
    loser = world.get(died.entity, Duellist)
    if loser is None:
        return
    loser.deaths += 1
    loser.respawn_at = world.tick + to_ticks(world.catalog.get(DuelRules, MAIN).respawn)
    winner = world.get(died.killer, Duellist)
    if winner and winner is not loser and world.outcome == Outcome.RUNNING:
        winner.points += 1
        world.send(Scored(died.killer))


def judge_duel(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    rules = world.catalog.get(DuelRules, MAIN)
    duellists = world.query(Duellist, Health)
    second, first = sorted([0, 0] + [duellist.points for _, duellist, _ in duellists])[-2:]
    if first >= rules.points and first > second:
        end_run(world, Outcome.FINISHED)
        return
    for entity, duellist, health in duellists:
        if duellist.respawn_at <= world.tick and health.dead:
            _respawn(world, entity, rules)


def _respawn(world: World, entity: int, rules: DuelRules) -> None:
    health, mana = world.require(entity, Health), world.require(entity, Mana)
    health.current, health.dead, mana.current = health.maximum, False, mana.maximum
    health.safe_until = world.tick + to_ticks(rules.safety)
    world.add(entity, Position(*safest_start(world, entity)))
    world.add(entity, Velocity())
    cure(world, entity)
    play_clip(world, entity, "")
    _face_the_middle(world, entity)
    world.send(Respawned(entity))


def points_by_seat(world: World) -> list[int]:
    seated = sorted(
        (player.seat, duellist.points) for _, duellist, player in world.query(Duellist, Player)
    )
    return [points for _, points in seated]


def duel_stats(world: World) -> dict[str, Any]:
    points = points_by_seat(world)
    finished = world.outcome == Outcome.FINISHED
    return {"points": points, "winner": points.index(max(points)) + 1 if finished else None}
