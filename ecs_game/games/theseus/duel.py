"""Duel: fireballs only, a point for each kill."""

import math
from dataclasses import dataclass
from typing import Any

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
    play_clip,
    spawn,
    to_ticks,
)
from ecs_game.games.theseus.hero import Start, ahead_of, cast
from ecs_game.games.theseus.maps import read_level
from ecs_game.games.theseus.rules import MAIN, DuelRules

DUEL_ACTIONS = ("sprint", "shoot")
_ASSIST_RANGE = 320.0  # px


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
    rules = world.catalog.get(DuelRules, MAIN)
    enter_level(world, *read_level(world, rules.map, rules.ambient))
    starts = [(at.x, at.y) for _, _, at in world.query(Start, Position)]
    add_duellist(world, 0, starts[0])
    add_duellist(world, 1, starts[1] if len(starts) > 1 else safest_start(world, 0))


def add_duellist(world: World, seat: int, spot: tuple[float, float]) -> int:
    entity = spawn(world, "theseus:rival" if seat % 2 else "theseus:duellist", *spot, Duellist())
    world.require(entity, Player).seat = seat
    world.require(entity, Health).team = seat + 1
    _face_the_middle(world, entity)
    return entity


def _face_the_middle(world: World, entity: int) -> None:
    movement, position = world.require(entity, Movement), world.require(entity, Position)
    middle = world.resource(Terrain).ground.shape[1] * TILE / 2
    movement.facing_x, movement.facing_y = (1.0 if position.x < middle else -1.0), 0.0


def safest_start(world: World, entity: int) -> tuple[float, float]:
    """The start furthest from everyone else. A map with only one offers all of its floor."""
    spots = [(at.x, at.y) for _, _, at in world.query(Start, Position)]
    if len(spots) == 1:
        spots = [
            (x, y) for x, y in flow_field(world, *spots[0]).reachable_points().tolist()
        ] or spots
    others = [(at.x, at.y) for other, _, at in world.query(Duellist, Position) if other != entity]
    return max(spots, key=lambda spot: min((math.dist(spot, at) for at in others), default=0.0))


def shoot_where_facing(world: World) -> None:
    """One keyboard has one mouse, so neither seat gets to aim with it."""
    for entity, _, player in world.query(Duellist, Player):
        if "shoot" in world.commands[player.seat].actions:
            movement = world.require(entity, Movement)
            facing = movement.facing_x, movement.facing_y
            cast(world, entity, _assisted_aim(world, entity))
            movement.facing_x, movement.facing_y = facing  # or the assist would track for ever


def _assisted_aim(world: World, entity: int) -> tuple[float, float]:
    here, movement = world.require(entity, Position), world.require(entity, Movement)
    least = math.cos(math.radians(world.catalog.get(DuelRules, MAIN).aim_assist))
    team = world.require(entity, Health).team
    for enemy in enemies_near(world, here.x, here.y, _ASSIST_RANGE, team):
        there = world.require(enemy, Position)
        dx, dy = there.x - here.x, there.y - here.y
        if dx * movement.facing_x + dy * movement.facing_y >= least * math.hypot(dx, dy):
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
    second, first = [0, 0, *sorted(duellist.points for _, duellist in world.query(Duellist))][-2:]
    if first >= rules.points and first > second:
        world.outcome = Outcome.FINISHED
        return
    for entity, duellist, health in world.query(Duellist, Health):
        if health.dead and world.tick >= duellist.respawn_at:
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
