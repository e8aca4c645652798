"""Jump the Sweeper: one against three, in a contest of timing."""

import math
from dataclasses import dataclass

from ecs_game.api import (
    TICK,
    App,
    Kinematic,
    Position,
    Rotation,
    Velocity,
    World,
    component,
    maths,
    to_ticks,
)
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    spawn_contestants,
    steer,
)

JUMP, LANDING = to_ticks(0.5), to_ticks(0.3)  # in the air, and then unable to jump
_INNER, _OUTER = 30.0, 76.0  # px from the hub, between which the jumpers stay
_SPEED = 50.0  # px/s
_SPIN, _BURST = 2.0, 4.5  # radians a second
_BURST_COOLDOWN, _TUMBLE = to_ticks(2.5), to_ticks(0.9)


@component("party:Sweeper", requires=(Rotation,))
@dataclass
class Sweeper:
    spin: float = 0.0
    """Radians a second, clockwise."""


@component("party:Jumper")
@dataclass
class Jumper:
    side: float = 0.0
    """Its sign tells which side of the beam the jumper was on in the last tick."""


def start(world: World) -> None:
    spots = [(0.0, 0.0), (0.0, -58.0), (-50.0, 29.0), (50.0, 29.0)]
    spawn_contestants(
        world, spots, lambda each: (Kinematic(), Jumper() if each.team else Sweeper())
    )


def play(world: World) -> None:
    ((_, driver, sweeper, beam),) = world.query(Contestant, Sweeper, Rotation)
    sweeper.spin += (driver.move[0] * _SPIN - sweeper.spin) * 2.5 * TICK
    if driver.held and not driver.cooldown:
        sweeper.spin, driver.cooldown = math.copysign(_BURST, sweeper.spin), _BURST_COOLDOWN
        world.send(Cue("party:whoosh", 0, 0))
    beam.angle += sweeper.spin * TICK
    cos, sin = maths.cos(beam.angle), maths.sin(beam.angle)
    for _, each, at, velocity, jumper in world.query(Contestant, Position, Velocity, Jumper):
        steer(velocity, each.move, _SPEED)
        x, y = at.x, at.y
        if not _INNER <= (far := maths.hypot(x, y)) <= _OUTER:
            scale = min(max(far, _INNER), _OUTER) / far
            at.x, at.y = x * scale, y * scale
        if each.held and not each.cooldown:
            each.cooldown = JUMP + LANDING
            world.send(Cue("party:hop", x, y))
        side = cos * y - sin * x
        if side * jumper.side < 0 and each.cooldown <= LANDING and not each.stunned:
            each.stunned, driver.score = _TUMBLE, driver.score + 1
            world.send(Cue("party:bump", x, y, "Oof!"))
        jumper.side = side or jumper.side


class Bot(MiniGameBot):
    _spin = _error = 0.0

    def plan(self, world: World) -> tuple[float, float]:
        ((_, sweeper),) = world.query(Sweeper)
        self._spin = sweeper.spin
        if self.contestant.team:
            self._error = self.random.uniform(-0.4, 0.4) * self.reaction
            x, y = maths.normalise(self.position.x, self.position.y)
            return x * 56, y * 56
        # It slows down under whoever has jumped, to catch them as they land.
        jumpers = world.query(Contestant, Position, Jumper)
        early = any(
            each.cooldown > JUMP and self._due(world, at) < 0.3 for _, each, at, _ in jumpers
        )
        return math.copysign(100, sweeper.spin) * (-1 if early else 1), 0

    def wants_button(self, world: World) -> bool:
        if self.contestant.cooldown:
            return False
        if self.contestant.team:
            return self._due(world, self.position) < 0.27 + self._error
        return bool(self.random.random() < 0.03 / self.reaction)

    def _due(self, world: World, at: Position) -> float:
        """The seconds until the beam gets there, at the speed that the bot last saw."""
        ((_, _, beam),) = world.query(Sweeper, Rotation)
        gap = (maths.atan2(at.y, at.x) - beam.angle) * math.copysign(1, self._spin)
        return gap % math.pi / max(abs(self._spin), 0.01)


def plugin(app: App) -> None:
    app.add_component(Sweeper, Jumper)
    add_mini_game(
        app,
        "party:sweeper",
        title="Jump the Sweeper",
        description="One spins the beam, and three jump over it.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.sweeper:View",
    )
