"""Firefly Jars: a crowd of thousands, steered a column at a time."""

from dataclasses import dataclass

import numpy as np

from ecs_game.api import App, Kinematic, Position, Velocity, World, component
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    contestants,
    keep_inside,
    match_ticks,
    spawn_contestants,
    steer,
)

COUNT = 2_400
GLOW, BEAM = 22.0, 40.0  # px that a lantern reaches, and with the button held
_JARS = [(x, y) for x in (-160.0, 160.0) for y in (-58.0, 68.0)]
_JAR_PULL, _JAR_MOUTH = 34.0, 9.0  # px
_SPEED, _SHINING_SPEED, _FLY_SPEED, _FLUTTER = 105.0, 60.0, 78.0, 34.0  # px/s
_STEER_EVERY = 6  # ticks
_SWARMS = 12


@component("party:Firefly", columns=True, requires=(Kinematic,))
@dataclass
class Firefly:
    follows: int = -1
    """The seat whose lantern or jar draws it, if any."""


@component("party:Lantern")
@dataclass
class Lantern:
    jar: tuple[float, float] = (0.0, 0.0)
    following: int = 0


def start(world: World) -> None:
    jars = iter(_JARS)
    spots = [(x * 0.85, y) for x, y in _JARS]
    spawn_contestants(world, spots, lambda _: (Kinematic(), Lantern(next(jars))))
    rows = world.rows_of(world.spawn_batch(COUNT, Firefly(), Position()))
    for swarm in np.array_split(rows, _SWARMS):
        _release(world, swarm)


def play(world: World) -> None:
    for _, each, at, velocity in contestants(world):
        steer(velocity, each.move, _SHINING_SPEED if each.held else _SPEED)
        keep_inside(at, -176, -70, 176, 84)
    if match_ticks(world) % _STEER_EVERY == 0:
        _steer_fireflies(world)


def _steer_fireflies(world: World) -> None:
    players, rows = world.query(Contestant, Position, Lantern), world.rows(Firefly)
    positions, velocities = world.columns(Position), world.columns(Velocity)
    x, y = positions["x"][rows], positions["y"][rows]
    flutter = world.random("party:fireflies").uniform(-_FLUTTER, _FLUTTER, (2, len(rows)))
    pull = np.stack([-x / 60, -y / 20])  # strays drift back to the middle
    follows, nearest = np.full(len(rows), -1), np.full(len(rows), np.inf)
    # The nearest lantern has a firefly, unless it is within reach of a jar.
    lights = [
        (each.seat, at.x, at.y, BEAM if each.held else GLOW, False) for _, each, at, _ in players
    ]
    lights += [(each.seat, *lantern.jar, _JAR_PULL, True) for _, each, _, lantern in players]
    for seat, light_x, light_y, reach, is_jar in lights:
        dx, dy = light_x - x, light_y - y
        squared = dx * dx + dy * dy
        drawn = np.flatnonzero(
            squared < (reach * reach if is_jar else np.minimum(nearest, reach * reach))
        )
        nearest[drawn], follows[drawn] = 0 if is_jar else squared[drawn], seat
        speed = _FLY_SPEED / np.maximum(np.sqrt(squared[drawn]), 14)
        pull[:, drawn] = dx[drawn] * speed, dy[drawn] * speed
    velocities["x"][rows], velocities["y"][rows] = pull + flutter
    world.columns(Firefly)["follows"][rows] = follows
    for _, each, _, lantern in players:
        own, (jar_x, jar_y) = np.flatnonzero(follows == each.seat), lantern.jar
        caught = own[np.maximum(abs(x[own] - jar_x), abs(y[own] - jar_y)) < _JAR_MOUTH]
        lantern.following, each.score = len(own) - len(caught), each.score + len(caught)
        if len(caught):
            _release(world, rows[caught])
            world.send(Cue("party:twinkle", jar_x, jar_y))


def _release(world: World, rows: np.ndarray) -> None:
    """As one swarm, somewhere in the middle."""
    random, positions = world.random("party:fireflies"), world.columns(Position)
    x, y = random.uniform((-95, -35), (95, 45))
    across, down = random.uniform(-26, 26, (2, 2, len(rows))).sum(axis=0)
    positions["x"][rows], positions["y"][rows] = x + across, y + down


class Bot(MiniGameBot):
    _homing = False

    def plan(self, world: World) -> tuple[float, float]:
        lantern = world.require(self.entity, Lantern)
        self._homing = lantern.following > (25 if self._homing else 90 / self.reaction)
        if self._homing:
            return lantern.jar
        rows = self.random.choice(world.rows(Firefly), 24)
        spots = world.columns(Position)[rows[world.columns(Firefly)["follows"][rows] < 0]]
        if not len(spots):
            return lantern.jar
        x, y = spots["x"], spots["y"]
        crowd = (abs(x - x[:, None]) + abs(y - y[:, None]) < 40).sum(axis=1)
        best = np.argmax(crowd / (60 + abs(x - self.position.x) + abs(y - self.position.y)))
        return float(x[best]), float(y[best])

    def wants_button(self, world: World) -> bool:
        careful = self.random.random() < 0.42 / self.reaction
        return careful and world.require(self.entity, Lantern).following > 20


def plugin(app: App) -> None:
    app.add_component(Firefly, Lantern)
    add_mini_game(
        app,
        "party:fireflies",
        title="Firefly Jars",
        description="Lead a crowd of fireflies home to your jar.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.fireflies:View",
    )
