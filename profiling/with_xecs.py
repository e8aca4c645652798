"""The classic workloads on xecs, which keeps arrays in Rust. It cannot despawn, add or remove."""

from typing import Any

import numpy as np
import xecs as xx
from plain import Peer

from ecs_game.api import TICK

_SPARE = 1000


class Position(xx.Component):  # type: ignore[misc]
    value: xx.Vec2


class Velocity(xx.Component):  # type: ignore[misc]
    value: xx.Vec2


def _spawn(commands: Any, world: Any, count: int) -> None:
    positions, velocities = commands.spawn((Position, Velocity), count)
    world.get_view(Position, positions).value.x.fill(np.arange(count, dtype=np.float32))
    velocity = world.get_view(Velocity, velocities).value
    velocity.x.fill(1)
    velocity.y.fill(2)


def _app(entities: int, *systems: Any) -> Any:
    def fill(commands: xx.Commands, world: xx.World) -> None:
        _spawn(commands, world, entities)

    app = xx.SimulationApp()
    app.add_startup_system(fill)
    for system in systems:
        app.add_system(system)
    for component in (Position, Velocity):
        app.add_pool(component.create_pool(entities + _SPARE))
    return app


def _update(app: Any) -> None:
    app.update(xx.Duration.from_millis(16))


class Insert(Peer):
    def tick(self) -> None:
        def count(query: xx.Query[tuple[Position, Velocity]]) -> None:
            self.work["inserted"] += len(query.result()[0])

        _update(_app(self.entities, count))


class Iterate(Peer):
    def __init__(self, entities: int) -> None:
        def spawn_one(commands: xx.Commands, world: xx.World) -> None:
            _spawn(commands, world, 1)

        def move(query: xx.Query[tuple[Position, Velocity]]) -> None:
            position, velocity = query.result()
            position.value += velocity.value * TICK
            self.work["moved"] += len(position)

        super().__init__(entities)
        self._app = _app(entities, spawn_one, move)

    def tick(self) -> None:
        _update(self._app)
