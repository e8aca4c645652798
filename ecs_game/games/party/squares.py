"""Disappearing Squares. The engine's physics does the walking and the shoving."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from typing import Any

from ecs_game.api import (
    TICK,
    Body,
    Movement,
    Outcome,
    Player,
    Position,
    Score,
    Tile,
    Velocity,
    World,
    component,
    maths,
    resource,
    to_ticks,
)
from ecs_game.games.party.content import MAIN, SEATS, Floor, level_of, rules_of
from ecs_game.games.party.match import Match
from ecs_game.games.party.seats import check_setup, score_table, seats_of

_TOEHOLD = 2.0  # px beyond its edge at which a square still holds a player's centre
_HARD_KNOCK = 25.0  # px/s of closing speed, from which a touch is a bump


class Beat(StrEnum):
    COUNTDOWN = "countdown"
    REST = "rest"
    WARNING = "warning"
    GONE = "gone"
    SHRINKING = "shrinking"


@component("party:Platform", requires=(Tile,))
@dataclass
class Platform:
    colour: str = ""
    side: float = 0.0
    doomed: bool = False
    """Fading during a warning, and not there after it."""


@resource("party:Arena")
@dataclass
class Arena:
    beat: Beat = Beat.COUNTDOWN
    length: int = 0
    ticks_left: int = 0
    wave: int = 0
    survived: int = 0
    """Ticks since the countdown."""
    places: list[int] = field(default_factory=lambda: [0] * SEATS)
    """0 while it is open."""
    survival: list[int] = field(default_factory=lambda: [0] * SEATS)


@dataclass(frozen=True)
class Fell:
    seat: int
    x: float
    y: float


@dataclass(frozen=True)
class Bumped:
    x: float
    y: float


def floor_of(world: World) -> Floor:
    return world.catalog.get(Floor, MAIN)


def waves_of(world: World) -> int:
    return level_of(world, world.setup.difficulty).waves


def start_squares(world: World) -> None:
    check_setup(world)
    floor = floor_of(world)
    for colour, square in floor.squares.items():
        x, y = square.at
        world.spawn(Platform(colour, floor.side), Position(x * floor.side, y * floor.side))
    corners = world.random("party:order").permutation(SEATS).tolist()
    # By corner and not by seat, since the order of the bodies tells in a shoving match.
    for corner, seat in enumerate(map(corners.index, range(SEATS))):
        x, y = (floor.side * 0.28 * (1 if corner & bit else -1) for bit in (1, 2))
        body = Body(radius=floor.radius, grip=floor.grip)
        world.spawn(Player(seat, sprint=1.0), Position(x, y), body, Movement(speed=0.0))
    _begin(world.resource(Arena), Beat.COUNTDOWN, floor.countdown)


def start_hosted(world: World) -> None:
    """In the Carnival and the Cup, which count down themselves."""
    world.set_resource(Arena())
    start_squares(world)
    world.resource(Arena).ticks_left = 0


def play_hosted(world: World) -> None:
    bump_players(world)
    run_floor(world)
    drop_players(world)


def bump_players(world: World) -> None:
    """Bodies only push; this adds the bounce that makes running into someone worth it."""
    floor = floor_of(world)
    players = world.query(Player, Position, Velocity)
    for (_, _, here, mine), (_, _, there, theirs) in combinations(players, 2):
        dx, dy = there.x - here.x, there.y - here.y
        apart = maths.hypot(dx, dy)
        if 0 < apart < 2 * floor.radius + 1:
            dx, dy = dx / apart, dy / apart
            if (mine.x - theirs.x) * dx + (mine.y - theirs.y) * dy > _HARD_KNOCK:
                for velocity, shove in ((mine, -floor.bump), (theirs, floor.bump)):
                    velocity.x += dx * shove
                    velocity.y += dy * shove
                world.send(Bumped((here.x + there.x) / 2, (here.y + there.y) / 2))


def run_floor(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    arena, floor = world.resource(Arena), floor_of(world)
    arena.survived += arena.beat is not Beat.COUNTDOWN
    arena.ticks_left = max(0, arena.ticks_left - 1)
    if arena.beat is Beat.SHRINKING:
        share = arena.ticks_left / arena.length
        for _, platform in world.query(Platform):
            if not platform.doomed:
                platform.side = floor.smallest_side + (floor.side - floor.smallest_side) * share
    elif arena.ticks_left:
        return
    elif arena.beat is Beat.REST:
        _warn(world, arena, floor)
    elif arena.beat is not Beat.WARNING:
        for _, platform in world.query(Platform):
            platform.doomed = False
        for _, movement in world.query(Movement):
            movement.speed = floor.speed
        _begin(arena, Beat.REST, floor.rest)
    elif arena.wave < waves_of(world):
        _begin(arena, Beat.GONE, floor.gone)
    else:
        _begin(arena, Beat.SHRINKING, floor.shrinking)


def drop_players(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    arena = world.resource(Arena)
    firm = [
        (at.x, at.y, platform.side / 2 + _TOEHOLD)
        for _, platform, at in world.query(Platform, Position)
        if not platform.doomed or arena.beat is Beat.WARNING
    ]
    players = world.query(Player, Position)
    standing, fallen = [], []
    for entity, player, at in players:
        x, y = at.x, at.y
        if any(abs(x - fx) <= reach and abs(y - fy) <= reach for fx, fy, reach in firm):
            standing.append(player.seat)
        else:
            fallen.append(player.seat)
            world.send(Fell(player.seat, x, y))
            world.despawn(entity)
    for seat in fallen:
        arena.places[seat], arena.survival[seat] = len(standing) + 1, arena.survived
    if len(standing) <= 1:
        for seat in standing:
            arena.places[seat], arena.survival[seat] = 1, arena.survived
        if (match := world.resource(Match)).game:
            match.places = list(arena.places)
        else:
            world.outcome = Outcome.FINISHED


def points_of(world: World) -> list[int]:
    points = rules_of(world).points
    return [points[place - 1] if place else 0 for place in world.resource(Arena).places]


def squares_scores(world: World) -> list[Score]:
    survival, table = world.resource(Arena).survival, score_table(world.setup)
    return [
        Score(value=points, tiebreak=round(ticks * TICK, 2), who=seat.name, table=table)
        for seat, points, ticks in zip(seats_of(world), points_of(world), survival, strict=True)
        if seat.human
    ]


def squares_stats(world: World) -> dict[str, Any]:
    arena = world.resource(Arena)
    return {
        "waves": arena.wave,
        "places": list(arena.places),
        "points": points_of(world),
        "survival": [round(ticks * TICK, 2) for ticks in arena.survival],
    }


def _begin(arena: Arena, beat: Beat, seconds: float) -> None:
    arena.beat = beat
    arena.length = arena.ticks_left = max(1, to_ticks(seconds))


def _warn(world: World, arena: Arena, floor: Floor) -> None:
    progress = arena.wave / (waves_of(world) - 1)
    arena.wave += 1
    platforms = world.query(Platform, Position)
    order = world.random("party:floor").permutation(len(platforms)).tolist()
    if arena.wave == waves_of(world):  # the middle one stays: no other is in reach from everywhere
        order.sort(key=lambda index: (platforms[index][2].x, platforms[index][2].y) == (0, 0))
    for index in order[: 1 + int(progress * (len(platforms) - 2))]:
        platforms[index][1].doomed = True
    _begin(
        arena,
        Beat.WARNING,
        floor.first_warning + (floor.last_warning - floor.first_warning) * progress,
    )
