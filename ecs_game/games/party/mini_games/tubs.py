"""Bumper Tubs: a free-for-all of bouncy rigid bodies."""

from ecs_game.api import (
    App,
    Collided,
    Collider,
    Position,
    RigidBody,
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
    match_ticks,
    spawn_contestants,
    steer,
)

LIGHT_RADIUS = 19.0  # px
_RINK = (
    (-150, -82),
    (150, -82),
    (180, -52),
    (180, 52),
    (150, 82),
    (-150, 82),
    (-180, 52),
    (-180, -52),
)
_SPEED, _RAM = 105.0, 190.0  # px/s
_GRIP = 2.6
_RAM_COOLDOWN, _LIGHT_STAYS, _POINT_EVERY = to_ticks(1.4), to_ticks(4.5), to_ticks(0.25)
_LOUD = 70.0  # the impulse of a bump that is heard


@component("party:Spotlight", requires=(Position,))
class Spotlight:
    pass


def start(world: World) -> None:
    spots = [(x, y) for x in (-110.0, 110.0) for y in (-50.0, 50.0)]
    spawn_contestants(
        world,
        spots,
        lambda _: (
            RigidBody(fixed_rotation=True),
            Collider(shape="circle", radius=12, bounce=0.95, friction=0),
        ),
    )
    world.spawn(Collider(shape="segment", points=(*_RINK, _RINK[0]), radius=2, bounce=0.8))
    world.spawn(Spotlight())


def play(world: World) -> None:
    ((_, _, light),) = world.query(Spotlight, Position)
    ticks = match_ticks(world)
    if ticks % _LIGHT_STAYS == 0:
        x, y = world.random("party:tubs").uniform((25, -52), (140, 52)).tolist()
        light.x, light.y = x if light.x <= 0 else -x, y
        world.send(Cue("party:turn", light.x, light.y))
    for _, each, at, velocity in contestants(world):
        steer(velocity, each.move, _SPEED, _GRIP)
        if each.held and not each.cooldown:
            x, y = maths.normalise(*each.facing)
            velocity.x, velocity.y, each.cooldown = x * _RAM, y * _RAM, _RAM_COOLDOWN
            world.send(Cue("party:whoosh", at.x, at.y))
        if ticks % _POINT_EVERY == 0 and is_lit(at, light):
            each.score += 1


def is_lit(at: Position, light: Position) -> bool:
    return maths.hypot(at.x - light.x, at.y - light.y) < LIGHT_RADIUS


def _on_bump(world: World, bump: Collided) -> None:
    if bump.impulse > _LOUD and world.query(Spotlight):
        world.send(Cue("party:bump", *bump.point))


class Bot(MiniGameBot):
    momentum = 0.2

    def plan(self, world: World) -> tuple[float, float]:
        ((_, _, light),) = world.query(Spotlight, Position)
        return light.x, light.y

    def wants_button(self, world: World) -> bool:
        """To cross the rink, or to clear a place in the light."""
        if self.contestant.cooldown or self.random.random() > 0.08 / self.reaction:
            return False
        x, y = self.goal
        far = maths.hypot(x - self.position.x, y - self.position.y)
        taken = any(maths.hypot(x - at.x, y - at.y) < 14 for _, _, at, _ in contestants(world))
        return far > 90 or (far > LIGHT_RADIUS and taken)


def plugin(app: App) -> None:
    app.add_component(Spotlight)
    modes = add_mini_game(
        app,
        "party:tubs",
        title="Bumper Tubs",
        description="Stay in the spotlight, and ram the others out of it.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.tubs:View",
    )
    app.on(Collided, _on_bump, modes=modes)
