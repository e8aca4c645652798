"""Barrel Drop: one against three, seen from the side, with gravity."""

import math

from ecs_game.api import (
    App,
    Collider,
    Kinematic,
    PhysicsSettings,
    Position,
    RigidBody,
    Velocity,
    World,
    component,
    to_ticks,
)
from ecs_game.games.party.api import (
    Cue,
    MiniGameBot,
    add_mini_game,
    contestants,
    keep_inside,
    spawn_contestants,
    steer,
)

PEGS = tuple(
    (x + 24.0 * (row % 2), -28.0 + row * 30)
    for row in range(2)
    for x in range(-96, 97 - 48 * (row % 2), 48)
)
_WALL, _LEDGE, _GROUND = 124.0, -64.0, 84.0  # px from the middle
_RADIUS = 9.0
_GRAVITY = 330.0  # px/s²
_SPEED, _DIVE = 72.0, 300.0  # px/s
_DROP_COOLDOWN, _DIVE_COOLDOWN, _DAZE = to_ticks(0.42), to_ticks(1.5), to_ticks(0.8)


@component("party:Barrel", requires=(RigidBody,))
class Barrel:
    pass


def start(world: World) -> None:
    world.set_resource(PhysicsSettings(gravity=(0, _GRAVITY)))
    spots = [(0.0, _LEDGE), *((x, _GROUND) for x in (-70.0, 0.0, 70.0))]
    spawn_contestants(world, spots, lambda _: (Kinematic(),))
    for peg in PEGS:
        world.spawn(Position(*peg), Collider(shape="circle", radius=3, bounce=0.7))
    for side in (-_WALL, _WALL):
        world.spawn(
            Position(side + math.copysign(10, side), 0), Collider(width=20, height=400, bounce=0.9)
        )


def play(world: World) -> None:
    (_, dropper, above, pace), *runners = contestants(world)
    for _, each, at, velocity in contestants(world):
        steer(velocity, (each.move[0], 0), _SPEED * (1.5 if each is dropper else 1))
        keep_inside(at, 10 - _WALL, at.y, _WALL - 10, at.y)
        if each.held and not each.cooldown and each is not dropper:
            velocity.x, each.cooldown = math.copysign(_DIVE, each.facing[0]), _DIVE_COOLDOWN
            world.send(Cue("party:whoosh", at.x, at.y - 8))
    if dropper.held and not dropper.cooldown:
        dropper.cooldown = _DROP_COOLDOWN
        # Never quite straight, or it could come to rest on a peg.
        drift = pace.x / 3 + world.random("party:barrels").uniform(-6, 6)
        barrel = Collider(shape="circle", radius=_RADIUS, bounce=0.7)
        world.spawn(Barrel(), Position(above.x, above.y + 12), Velocity(drift, 30), barrel)
    for entity, _, at in world.query(Barrel, Position):
        if at.y < _GROUND - 26:
            continue
        hit = [
            each
            for _, each, runner, _ in runners
            if abs(runner.x - at.x) < _RADIUS + 8 and not each.stunned
        ]
        for each in hit:
            each.stunned, dropper.score = _DAZE, dropper.score + 1
        if hit or at.y > _GROUND - _RADIUS:
            world.send(Cue("party:bump" if hit else "party:crack", at.x, at.y, "Bonk!" * bool(hit)))
            world.despawn(entity)


class Bot(MiniGameBot):
    _threatened = False

    def plan(self, world: World) -> tuple[float, float]:
        if self.contestant.team == 0:  # over as many runners as it can
            runners = [at.x for _, each, at, _ in contestants(world) if each.team]
            return min(
                runners, key=lambda x: math.fsum(min(40, abs(x - other)) for other in runners)
            ), _LEDGE
        landings = [
            (at.x + flight.x * (_GROUND - at.y) / (max(0.0, flight.y) + 110), 80 + at.y)
            for _, _, at, flight in world.query(Barrel, Position, Velocity)
        ]

        def danger(x: float) -> float:
            overhead = math.fsum(
                urgency * max(0.0, 36 - abs(x - spot)) for spot, urgency in landings
            )
            return overhead + 6 * abs(x - here) + 2 * abs(x)

        here = self.position.x
        places = (x for step in (-44, -22, 0, 22, 44) if abs(x := here + step) < _WALL)
        self._threatened = danger(here) > 2400
        return min(places, key=danger), _GROUND

    def wants_button(self, world: World) -> bool:
        if self.contestant.team == 0:
            return bool(self.random.random() < 0.16 / self.reaction)
        return (
            self._threatened and (self.goal[0] - self.position.x) * self.contestant.facing[0] > 15
        )


def plugin(app: App) -> None:
    app.add_component(Barrel)
    add_mini_game(
        app,
        "party:barrels",
        title="Barrel Drop",
        description="One drops barrels through the pegs, and three dodge.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.barrels:View",
    )
