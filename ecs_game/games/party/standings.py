"""An adventure's totals, winner and scores."""

from dataclasses import asdict, dataclass
from typing import Any

from ecs_game.api import Score, World
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.seats import score_table, seats_of
from ecs_game.games.party.state import Adventure, StageResult


@dataclass(frozen=True)
class Standing:
    seat: int
    points: int
    turns: int


def standings(results: list[StageResult]) -> list[Standing]:
    """Best first: by points, then fewer turns, then the better place in the last stage."""
    totals = [
        Standing(
            seat,
            sum(result.points[seat] for result in results),
            sum(result.turns[seat] for result in results),
        )
        for seat in range(SEATS)
    ]
    last_places = results[-1].places if results else range(SEATS)
    return sorted(totals, key=lambda each: (-each.points, each.turns, last_places[each.seat]))


def adventure_scores(world: World) -> list[Score]:
    seats, table = seats_of(world), score_table(world.setup)
    return [
        Score(value=each.points, tiebreak=each.turns, who=seats[each.seat].name, table=table)
        for each in standings(world.resource(Adventure).results)
        if seats[each.seat].human
    ]


def adventure_stats(world: World) -> dict[str, Any]:
    game = world.resource(Adventure)
    table = standings(game.results)
    return {
        "stages": [asdict(result) for result in game.results],
        "points": [each.points for each in sorted(table, key=lambda each: each.seat)],
        "winner": table[0].seat if len(game.results) == len(game.boards) else None,
    }
