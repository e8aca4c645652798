"""What the bots of all mini games share: they notice late, and aim badly."""

import numpy as np

from ecs_game.api import Command, Position, Velocity, World, maths, to_ticks
from ecs_game.games.party.content import Point, level_of
from ecs_game.games.party.field import contestants
from ecs_game.games.party.match import BUTTON, Contestant, Match
from ecs_game.games.party.seats import seats_of

_IDLE = Command()
_HOLD = 5  # ticks for which a command stands, as nobody's fingers are quicker
_EASING = 12.0  # px from its goal at which it slows down
_AIM_ERROR = 22.0  # px for each second of reaction time


class MiniGameBot:
    """A mini game's bot. Override `plan` and `wants_button`, which must only read the world.

    It heads for the point that it last planned. The seat's difficulty sets how often it plans,
    and how far off it is.
    """

    entity: int
    """Its own, with the three components below."""
    contestant: Contestant
    position: Position
    velocity: Velocity
    goal: Point
    """Where it is heading."""
    random: np.random.Generator
    reaction: float
    """Its usual seconds between plans, from 0.6 for a beginner to 0.18."""
    accuracy: float
    """The share of easy questions that it gets right."""
    momentum: float = 0.08
    """The seconds of its own sliding that it allows for."""

    def __init__(self, seat: int) -> None:
        self._seat, self._command = seat, _IDLE
        self._world: World | None = None
        self._acts_at = self._plans_at = 0

    def plan(self, world: World) -> Point:
        """Returns the point to head for."""
        raise NotImplementedError

    def wants_button(self, world: World) -> bool:
        """Returns whether to hold the button now."""
        return False

    def __call__(self, world: World) -> Command:
        if world is not self._world:
            self._sit_down(world)
        if world.tick >= self._acts_at:
            self._acts_at, self._command = world.tick + _HOLD, self._act(world)
        return self._command

    def _sit_down(self, world: World) -> None:
        level = level_of(world, seats_of(world)[self._seat].level)
        self._world, self._acts_at, self._plans_at = world, 0, 0
        self.reaction, self.accuracy = level.reaction, level.easy_accuracy
        self.random = np.random.default_rng([world.setup.seed, world.tick, self._seat])

    def _act(self, world: World) -> Command:
        match = world.resource(Match)
        if match.clock < 0 or match.places:
            return _IDLE
        found = next(each for each in contestants(world) if each[1].seat == self._seat)
        self.entity, self.contestant, self.position, self.velocity = found
        if world.tick >= self._plans_at:
            delay, across, down = self.random.uniform(-1, 1, 3).tolist()
            self._plans_at = world.tick + to_ticks(self.reaction * (1 + delay / 2))
            (x, y), error = self.plan(world), _AIM_ERROR * self.reaction
            self.goal = x + across * error, y + down * error
        x = self.goal[0] - self.position.x - self.velocity.x * self.momentum
        y = self.goal[1] - self.position.y - self.velocity.y * self.momentum
        far = max(_EASING, maths.hypot(x, y))
        return Command.of((x / far, y / far), actions=(BUTTON,) if self.wants_button(world) else ())
