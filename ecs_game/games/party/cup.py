"""The Cup: the best of so many mini games."""

from dataclasses import dataclass, field
from typing import Any

from ecs_game.api import Checkpoint, Outcome, Score, World, resource
from ecs_game.games.party.content import SEATS, rules_of
from ecs_game.games.party.match import Match, begin_match, clear_match, draw_mini_game, result_of
from ecs_game.games.party.seats import check_setup, score_table, seats_of

_DECIDERS = 3  # the most games that are added to break a tie for the Cup


@resource("party:Cup")
@dataclass
class Cup:
    wins: list[int] = field(default_factory=lambda: [0] * SEATS)
    points: list[int] = field(default_factory=lambda: [0] * SEATS)
    """For each game's places, as in the Adventure. They break a tie in wins."""

    def places(self) -> list[int]:
        marks = list(zip(self.wins, self.points, strict=True))
        return [1 + sum(other > mark for other in marks) for mark in marks]


def start_cup(world: World) -> None:
    check_setup(world)
    _next_game(world, world.resource(Cup))


def run_cup(world: World) -> None:
    """It runs before the mini games, so that a result stands for a tick, and can be shown."""
    if not (places := result_of(world)):
        return
    cup = world.resource(Cup)
    for seat, place in enumerate(places):
        cup.wins[seat] += place == 1
        cup.points[seat] += rules_of(world).points[place - 1]
    clear_match(world)
    left = int(world.option("games")) - len(world.resource(Match).played)
    best, second = sorted(cup.wins, reverse=True)[:2]
    settled = best - second > left if left > 0 else cup.places().count(1) == 1
    if settled or left <= -_DECIDERS:
        world.outcome = Outcome.FINISHED
    else:
        world.flush()
        _next_game(world, cup)
        world.send(Checkpoint())


def cup_scores(world: World) -> list[Score]:
    cup, table = world.resource(Cup), score_table(world.setup) or f"best of {world.option('games')}"
    return [
        Score(value=wins, tiebreak=points, who=seat.name, table=table)
        for seat, wins, points in zip(seats_of(world), cup.wins, cup.points, strict=True)
        if seat.human
    ]


def cup_stats(world: World) -> dict[str, Any]:
    cup, played = world.resource(Cup), list(world.resource(Match).played)
    return {
        "wins": list(cup.wins),
        "points": list(cup.points),
        "places": cup.places(),
        "mini_games": played,
    }


def _next_game(world: World, cup: Cup) -> None:
    drawn = world.random("party:order").permutation(SEATS).tolist()
    begin_match(world, draw_mini_game(world), sorted(drawn, key=cup.places().__getitem__))
