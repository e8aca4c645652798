"""One playing of a mini game: its teams, its clock and its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ecs_game.api import (
    InputError,
    PhysicsSettings,
    Position,
    Velocity,
    World,
    component,
    resource,
    to_ticks,
)
from ecs_game.games.party.content import SEATS, MiniGame, Point

BUTTON = "button"
COUNTDOWN = to_ticks(3)
OVERTIME = to_ticks(10)
"""A tie for the lead is played on for at most so long."""
_SHORTEST = to_ticks(30)  # that a game is played for, though its goal is reached sooner
WON, DRAWN, LOST = 1, 2, SEATS
"""The places that teams get."""


@component("party:Contestant", requires=(Position, Velocity))
@dataclass
class Contestant:
    """A player in a mini game. The input and the two timers are kept up to date for it."""

    seat: int = 0
    team: int = 0
    """0 or 1, where 0 is the one against three. In a free-for-all it is the seat."""
    score: int = 0
    move: Point = (0.0, 0.0)
    """The direction that is held, at most 1 long."""
    facing: Point = (1.0, 0.0)
    """The last `move` that was not zero."""
    held: bool = False
    """Whether the button is down."""
    pressed: bool = False
    """Whether it went down in this tick."""
    cooldown: int = 0
    """Ticks, which count down to 0. The game decides what waits for them."""
    stunned: int = 0
    """Ticks for which the input is ignored."""


@resource("party:Match")
@dataclass
class Match:
    game: str = ""
    """The id of the mini game's mode, or "" between mini games."""
    teams: list[int] = field(default_factory=list)
    clock: int = 0
    """Ticks since the start; below 0 during the countdown."""
    length: int = 0
    goal: int = 0
    places: list[int] = field(default_factory=list)
    """Empty until it is over."""
    first_entity: int = 0
    """This and all later entities are the mini game's."""
    played: list[str] = field(default_factory=list)
    """The run's mini games so far, with this one."""


@dataclass(frozen=True)
class MatchBegan:
    game: str


def entry_of(world: World, mode: str) -> MiniGame:
    for entry in world.catalog.all(MiniGame).values():
        if entry.mode == mode and entry.teams:
            return entry
    raise InputError(f'{mode} needs a [mini_game.NAME] table with mode = "{mode}" and its teams')


def draw_mini_game(world: World) -> str:
    """One of those that have been played least, and not the last one again."""
    played = world.resource(Match).played
    games = [entry.mode for entry in world.catalog.all(MiniGame).values() if entry.teams]
    if not games:
        raise InputError("there is no mini game to play: no [mini_game.NAME] table has teams")
    fewest = min(map(played.count, games))
    due = [game for game in games if played.count(game) == fewest]
    due = [game for game in due if [game] != played[-1:]] or due
    return due[world.random("party:mini_games").integers(len(due))]


def begin_match(world: World, game: str, ranking: Sequence[int]) -> None:
    """`ranking` is the seats, best first: the leader stands alone, or is paired with the last."""
    entry, played = entry_of(world, game), world.resource(Match).played
    sides = {"one_against_three": (0, 1, 1, 1), "two_against_two": (0, 1, 1, 0)}.get(entry.teams)
    teams = [sides[ranking.index(seat)] if sides else seat for seat in range(SEATS)]
    goal = entry.goal[world.setup.difficulty] if entry.teams == "one_against_three" else 0
    world.set_resource(Match(game, teams, -COUNTDOWN, 0, goal, [], world.spawn(), [*played, game]))
    world.send(MatchBegan(game))


def result_of(world: World) -> list[int]:
    """The places, once the mini game is over."""
    match = world.resource(Match)
    if match.game and not match.length:
        raise InputError(f"the mini game {match.game} has teams, so it needs add_mini_game")
    return match.places


def clear_match(world: World) -> None:
    match = world.resource(Match)
    world.despawn_batch(world.entities[world.entities >= match.first_entity])
    world.set_resource(PhysicsSettings())
    world.set_resource(Match(played=match.played))


def run_match(world: World, play: Callable[[World], None]) -> None:
    match = world.resource(Match)
    match.clock += 1
    if match.clock <= 0:
        return
    for _, each in world.query(Contestant):
        command, awake = world.commands[each.seat], not each.stunned
        held = BUTTON in command.actions
        each.held, each.pressed = held and awake, held and awake and not each.held
        if awake and command.stick != (0, 0):
            each.move = each.facing = command.move
        else:
            each.move = 0.0, 0.0
        each.cooldown -= each.cooldown > 0
        each.stunned -= not awake
    play(world)
    if match.goal or match.clock >= match.length:
        match.places = match.places or _judge(world, match)


def scores_of(world: World) -> list[int]:
    scores = {each.seat: each.score for _, each in world.query(Contestant)}
    return [scores.get(seat, 0) for seat in range(SEATS)]


def team_scores(world: World) -> list[int]:
    """By team, of which there may be fewer than four."""
    totals = [0] * SEATS
    for _, each in world.query(Contestant):
        totals[each.team] += each.score
    return totals


def match_stats(world: World) -> dict[str, Any]:
    match = world.resource(Match)
    return {"teams": list(match.teams), "scores": scores_of(world), "places": list(match.places)}


def _judge(world: World, match: Match) -> list[int]:
    totals = team_scores(world)
    if match.goal:
        reached = max(totals) >= match.goal
        if match.clock < (min(_SHORTEST, match.length) if reached else match.length):
            return []
        scorers = int(entry_of(world, match.game).scorers == "three")
        return [WON if (team == scorers) == reached else LOST for team in match.teams]
    scores = [totals[team] for team in sorted(set(match.teams))]
    tied = scores.count(max(scores)) > 1
    if tied and match.clock < match.length + OVERTIME:
        return []
    if len(scores) == SEATS:
        return [1 + sum(other > score for other in scores) for score in scores]
    return [DRAWN if tied else WON if scores[team] == max(scores) else LOST for team in match.teams]
