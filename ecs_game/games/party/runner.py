"""A bot for Disappearing Squares."""

import math
from functools import lru_cache

import numpy as np

from ecs_game.api import TICK, Command, Player, Position, Skill, Velocity, World, maths
from ecs_game.games.party.content import Point, level_of
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.squares import Arena, Beat, Platform, floor_of

_LOOK_AHEAD = 0.1  # seconds of its own sliding that it allows for
_FIDGET = 15  # ticks
_EASING = 8.0  # px from its goal at which it slows down


class Runner:
    """Wanders, notices a warning late, and then runs for the nearest square that will stay."""

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def __call__(self, world: World) -> Command:
        players = world.query(Player, Position, Velocity)
        found = [(at, speed) for _, player, at, speed in players if player.seat == self._seat]
        arena = world.resource(Arena)
        if not found or arena.beat is Beat.COUNTDOWN:
            return Command()
        at, speed = found[0]
        x, y = at.x + speed.x * _LOOK_AHEAD, at.y + speed.y * _LOOK_AHEAD
        goal_x, goal_y = self._goal(world, arena, x, y)
        far = max(_EASING, maths.hypot(goal_x - x, goal_y - y))
        return Command.of(((goal_x - x) / far, (goal_y - y) / far))

    def _goal(self, world: World, arena: Arena, x: float, y: float) -> Point:
        coming = arena.wave + (arena.beat is Beat.REST)
        standing = [seat for seat, place in enumerate(arena.places) if not place]
        turn = standing.index(self._seat) / len(standing)
        lateness, straying = _daydream(world.setup.seed, coming, turn)
        across, down = _whim(world.setup.seed, self._seat, coming)
        reaction, roaming, precision = self._habits(world)
        waited = (arena.length - arena.ticks_left) * TICK
        if arena.beat is Beat.REST or (arena.beat is Beat.WARNING and waited < reaction * lateness):
            roaming *= floor_of(world).side
            roaming *= straying / max(abs(across), abs(down), 1e-9)
            return across * roaming * 0.9, down * roaming
        side, safe_x, safe_y = min(
            ((p.side, at.x, at.y) for _, p, at in world.query(Platform, Position) if not p.doomed),
            key=lambda each: maths.hypot(each[1] - x, each[2] - y),
        )
        if arena.beat is Beat.SHRINKING:  # it fidgets, so that no shoving match is a stalemate
            across, down = _whim(world.setup.seed, self._seat, arena.survived // _FIDGET)
        return safe_x + across * side / precision, safe_y + down * side / precision

    def _habits(self, world: World) -> tuple[float, float, float]:
        """Its reaction time, how many squares from the middle it roams, and its precision.

        With a precision of 5, it stops within a fifth of a square of the square's middle.
        """
        reaction = level_of(world, seats_of(world)[self._seat].level).reaction
        # The quicker a bot is, the better it knows that the middle is next to everything.
        return reaction, min(1.0, 0.3 + 1.3 * reaction), 5


class SkilledRunner(Runner):
    """Plays as a person would, whatever the level of its seat."""

    def __init__(self, seat: int, skill: Skill, random: np.random.Generator) -> None:
        super().__init__(seat)
        self._skill = skill

    def _habits(self, world: World) -> tuple[float, float, float]:
        skill = self._skill
        return skill.reaction, 1 - skill.map_knowledge / 2, 8 / (1 + skill.aim_error / 10)


@lru_cache(64)
def _whim(seed: int, seat: int, wave: int) -> Point:
    """Where a bot likes to stand in one wave."""
    random = np.random.default_rng([seed, seat, wave])
    return random.uniform(-1, 1), random.uniform(-1, 1)


@lru_cache(64)
def _daydream(seed: int, wave: int, turn: float) -> tuple[float, float]:
    """How late a bot is in one wave, and how far from the middle it strays, as factors.

    Each is as often dreamy as alert. But they take turns, or the last few would often all be
    caught by one wave and share the win.
    """
    dreaminess = min(max((np.random.default_rng([seed, wave]).random() + turn) % 1, 0.001), 0.999)
    # Tukey's approximation of the normal distribution's quantile.
    deviations = 4.91 * (maths.pow(dreaminess, 0.14) - maths.pow(1 - dreaminess, 0.14))
    return maths.exp(0.8 * deviations), math.sqrt(dreaminess)
