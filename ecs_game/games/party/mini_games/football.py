"""Beach Football: two against two, with a rigid ball."""

import math
from dataclasses import dataclass

from ecs_game.api import (
    App,
    Collider,
    Position,
    RigidBody,
    Velocity,
    World,
    component,
    maths,
    to_ticks,
)
from ecs_game.games.party.api import (
    Cue,
    MiniGameBot,
    add_mini_game,
    contestants,
    spawn_contestants,
    steer,
)

GOAL_POST, _GOAL_LINE, _SIDE = 48.0, 164.0, 80.0  # px from the middle
_HALF = (
    (-130, -_SIDE),
    (130, -_SIDE),
    (_GOAL_LINE, -GOAL_POST),
    (186, -GOAL_POST),
    (186, GOAL_POST),
    (_GOAL_LINE, GOAL_POST),
)
_SPOTS = ((-60.0, -25.0), (-110.0, 25.0), (60.0, 25.0), (110.0, -25.0))
_SPEED, _KICK = 96.0, 340.0  # px/s
_REACH = 25.0  # px
_KICK_COOLDOWN, _KICK_OFF = to_ticks(0.45), to_ticks(0.8)


@component("party:Football", requires=(RigidBody,))
@dataclass
class Football:
    kicker: int = -1
    """The seat that kicked it last."""


def start(world: World) -> None:
    spawn_contestants(
        world,
        _SPOTS,
        lambda _: (
            RigidBody(mass=4, fixed_rotation=True),
            Collider(shape="circle", radius=9, bounce=0.4),
        ),
    )
    fence = (*_HALF, *((-x, -y) for x, y in _HALF), _HALF[0])
    world.spawn(Collider(shape="segment", points=fence, radius=2, bounce=0.9, friction=0.2))
    body = RigidBody(mass=0.6, damping=0.9, angular_damping=1)
    world.spawn(Football(), body, Collider(shape="circle", radius=8, bounce=0.9))


def play(world: World) -> None:
    ((_, football, ball, flight),) = world.query(Football, Position, Velocity)
    for _, each, at, velocity in contestants(world):
        steer(velocity, each.move, _SPEED, 9)
        if each.held and not each.cooldown and maths.hypot(ball.x - at.x, ball.y - at.y) < _REACH:
            x, y = maths.normalise(ball.x - at.x, ball.y - at.y)
            x, y = maths.normalise(x + each.move[0] / 2, y + each.move[1] / 2)
            flight.x, flight.y = x * _KICK, y * _KICK
            each.cooldown, football.kicker = _KICK_COOLDOWN, each.seat
            world.send(Cue("party:kick", ball.x, ball.y))
    if abs(ball.x) > _GOAL_LINE + 8:
        team = [each for _, each, _, _ in contestants(world) if each.team == (ball.x < 0)]
        max(team, key=lambda each: each.seat == football.kicker).score += 1
        world.send(Cue("party:whistle", ball.x * 0.9, ball.y, "Goal!"))
        ball.x = ball.y = flight.x = flight.y = 0
        for (_, each, at, velocity), spot in zip(contestants(world), _SPOTS, strict=True):
            (at.x, at.y), velocity.x, velocity.y, each.stunned = spot, 0, 0, _KICK_OFF


class Bot(MiniGameBot):
    """The nearer of the two goes for the ball, and the other keeps goal."""

    def plan(self, world: World) -> tuple[float, float]:
        ((_, _, ball, flight),) = world.query(Football, Position, Velocity)
        x, y, end = ball.x + flight.x * 0.2, ball.y + flight.y * 0.2, self._far_end()
        team = [at for _, each, at, _ in contestants(world) if each.team == self.contestant.team]
        nearest = min(team, key=lambda at: maths.hypot(at.x - x, at.y - y))
        if (nearest.x, nearest.y) != (self.position.x, self.position.y):
            return (x - end) / 2, y / 2
        ahead_x, ahead_y = maths.normalise(end - x, -y)
        if (x - self.position.x) * ahead_x + (
            y - self.position.y
        ) * ahead_y < 4:  # round it, to get behind
            return x - ahead_x * 26, y - ahead_y * 26 + math.copysign(16, self.position.y - y)
        return x - ahead_x * 6, y - ahead_y * 6

    def wants_button(self, world: World) -> bool:
        ((_, _, ball),) = world.query(Football, Position)
        onward = (ball.x - self.position.x) * self._far_end() > 0
        return onward and self.random.random() < 0.17 / self.reaction

    def _far_end(self) -> float:
        return -_GOAL_LINE - 10 if self.contestant.team else _GOAL_LINE + 10


def plugin(app: App) -> None:
    app.add_component(Football)
    add_mini_game(
        app,
        "party:football",
        title="Beach Football",
        description="Two against two: kick the ball into the other goal.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.football:View",
    )
