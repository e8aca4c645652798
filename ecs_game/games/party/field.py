"""What mini games are made of: contestants on a field, whose middle is (0, 0)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ecs_game.api import TICK, Position, Velocity, World
from ecs_game.games.party.content import SEATS, Point
from ecs_game.games.party.match import Contestant, Match


@dataclass(frozen=True)
class Cue:
    """An event that has the view play a sound and draw a spark, with any text rising from it."""

    sound: str
    x: float
    y: float
    text: str = ""


def spawn_contestants(
    world: World, spots: Sequence[Point], components: Callable[[Contestant], Sequence[Any]]
) -> list[int]:
    """Puts a `Contestant` on each of four spots, and returns their entities.

    Team 0 comes first, and otherwise the order is drawn, so that no seat is favoured.
    `components` returns what else each one has.
    """
    teams = world.resource(Match).teams
    seats = world.random("party:line_up").permutation(SEATS).tolist()
    if len(set(teams)) < SEATS:
        seats.sort(key=teams.__getitem__)
    players = [Contestant(seat, teams[seat]) for seat in seats]
    return [
        world.spawn(each, Position(*spot), *components(each))
        for each, spot in zip(players, spots, strict=True)
    ]


def contestants(world: World) -> Sequence[tuple[int, Contestant, Position, Velocity]]:
    """Returns the players, in the order of their spots."""
    return world.query(Contestant, Position, Velocity)


def match_ticks(world: World) -> int:
    """Returns the ticks since the countdown ended. The first that is played is 1."""
    return world.resource(Match).clock


def steer(velocity: Velocity, move: Point, speed: float, grip: float = 12.0) -> None:
    """Eases a velocity towards `speed` px/s in a direction, at `grip` a second."""
    share = grip * TICK
    velocity.x += (move[0] * speed - velocity.x) * share
    velocity.y += (move[1] * speed - velocity.y) * share


def keep_inside(at: Position, left: float, top: float, right: float, bottom: float) -> None:
    """Moves a position to the nearest point of a rectangle."""
    x, y = at.x, at.y
    if not (left <= x <= right and top <= y <= bottom):
        at.x, at.y = min(max(x, left), right), min(max(y, top), bottom)
