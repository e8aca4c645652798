"""Night Watch: one against three, in the dark."""

import math
from dataclasses import dataclass

from ecs_game.api import App, Kinematic, Position, Velocity, World, component, maths, to_ticks
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    keep_inside,
    spawn_contestants,
    steer,
)

LIGHT_RADIUS = 27.0  # px
HEDGE, PATCH = -150.0, 140.0  # the x past which thieves are home, and among the carrots
WIND_UP = to_ticks(0.3)
_LIGHT_SPEED, _SPEED, _CARROT_DRAG, _DASH = 112.0, 122.0, 12.0, 330.0  # px/s
_ARMFUL, _PULL = 3, to_ticks(0.6)  # the most carrots at once, and the time for each after the first
_WHISTLE_COOLDOWN, _DASH_COOLDOWN, _FRIGHT = to_ticks(1.8), to_ticks(2.0), to_ticks(1.0)


@component("party:Searchlight")
@dataclass
class Searchlight:
    whistle_in: int = 0
    """Ticks of warning that are left, in which a thief can still dash out of the light."""


@component("party:Thief")
@dataclass
class Thief:
    carrots: int = 0
    pulling: int = 0
    """Ticks spent in the patch."""


def start(world: World) -> None:
    spots = [(40.0, 5.0), *((HEDGE - 14, y) for y in (-45.0, 10.0, 65.0))]
    spawn_contestants(
        world, spots, lambda each: (Kinematic(), Thief() if each.team else Searchlight())
    )


def play(world: World) -> None:
    ((_, guard, light, sweep, searchlight),) = world.query(
        Contestant, Position, Velocity, Searchlight
    )
    steer(sweep, guard.move, _LIGHT_SPEED, 7)
    keep_inside(light, HEDGE + LIGHT_RADIUS + 4, -60, PATCH - LIGHT_RADIUS, 76)
    blown = searchlight.whistle_in == 1
    searchlight.whistle_in -= searchlight.whistle_in > 0
    if blown:
        world.send(Cue("party:whistle", light.x, light.y))
    elif guard.held and not guard.cooldown:
        guard.cooldown, searchlight.whistle_in = _WHISTLE_COOLDOWN, WIND_UP
    for _, each, at, velocity, thief in world.query(Contestant, Position, Velocity, Thief):
        steer(velocity, each.move, _SPEED - _CARROT_DRAG * thief.carrots)
        keep_inside(at, -176, -66, 176, 82)
        if blown and maths.hypot(at.x - light.x, at.y - light.y) < LIGHT_RADIUS:
            world.send(Cue("party:wrong", at.x, at.y, "Caught!"))
            at.x, velocity.x, thief.carrots, each.stunned = HEDGE - 14, 0, 0, _FRIGHT
        elif each.held and not each.cooldown:
            x, y = maths.normalise(*each.facing)
            velocity.x, velocity.y, each.cooldown = x * _DASH, y * _DASH, _DASH_COOLDOWN
            world.send(Cue("party:whoosh", at.x, at.y))
        _gather(world, each, at, thief)


def _gather(world: World, each: Contestant, at: Position, thief: Thief) -> None:
    thief.pulling = thief.pulling + 1 if at.x > PATCH else 0
    if thief.pulling and thief.carrots < _ARMFUL and (not thief.carrots or thief.pulling > _PULL):
        thief.carrots, thief.pulling = thief.carrots + 1, 1
        world.send(Cue("party:pop", at.x, at.y))
    elif at.x < HEDGE and thief.carrots:
        world.send(Cue("party:coin", at.x, at.y, f"+{thief.carrots}"))
        each.score, thief.carrots = each.score + thief.carrots, 0


class Bot(MiniGameBot):
    _greed = 1

    def plan(self, world: World) -> tuple[float, float]:
        if self.contestant.team == 0:
            thieves = world.query(Thief, Position, Velocity)
            _, _, at, pace = min(
                thieves, key=lambda each: self._far(each[2]) - 35 * each[1].carrots
            )
            return at.x + pace.x * 0.45, at.y + pace.y * 0.45
        ((_, _, light),) = world.query(Searchlight, Position)
        carrots = world.require(self.entity, Thief).carrots
        if not carrots:  # a novice is often content with less
            self._greed = _ARMFUL - int((self.random.random(2) < self.reaction).sum())
        way, y = 1 if carrots < self._greed else -1, self.position.y
        y += (self._lane(world) - y) / 3
        if -10 < (light.x - self.position.x) * way < 90 and abs(light.y - y) < 45:
            y += math.copysign(50, y - light.y if abs(light.y - 8) < 35 else 8 - light.y)
        return self.position.x + way * 80, y

    def wants_button(self, world: World) -> bool:
        if self.contestant.cooldown or self.random.random() > 0.12 / self.reaction:
            return False
        if self.contestant.team == 0:
            return any(self._far(at) < LIGHT_RADIUS for _, _, at in world.query(Thief, Position))
        ((_, searchlight, light),) = world.query(Searchlight, Position)
        return 0 < searchlight.whistle_in < WIND_UP - 6 and self._far(light) < LIGHT_RADIUS + 8

    def _lane(self, world: World) -> float:
        """The thieves spread out, so that one whistle cannot catch them all."""
        return 55 * [entity for entity, _ in world.query(Thief)].index(self.entity) - 45

    def _far(self, at: Position) -> float:
        return maths.hypot(at.x - self.position.x, at.y - self.position.y)


def plugin(app: App) -> None:
    app.add_component(Searchlight, Thief)
    add_mini_game(
        app,
        "party:watch",
        title="Night Watch",
        description="Three sneak carrots home, past the one with the searchlight.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.watch:View",
    )
