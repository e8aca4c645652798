"""The workloads that entity-component-system libraries are usually compared on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, make_dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np

from ecs_game.api import (
    TICK,
    App,
    Mode,
    Position,
    Setup,
    Simulation,
    Velocity,
    component,
    create_app,
)

_SPARE_ROWS = 1_100_000  # for one spawn a tick; rows that are never used cost no memory


@component("bench:Data", columns=True)
@dataclass
class Data:
    value: float = 1.0


_FRAGMENTS: list[type[Any]] = [
    component(f"bench:Fragment{letter}")(make_dataclass(f"Fragment{letter}", []))
    for letter in ascii_uppercase
]


class _Classic:
    def __init__(self, entities: int, spare: int = 0) -> None:
        def plugin(app: App) -> None:
            app.add_component(Data, *_FRAGMENTS)
            app.add_mode(
                Mode(
                    id="bench:empty", title="", start=lambda world: None, capacity=entities + spare
                )
            )

        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        self._entities = entities
        self._app = create_app({"bench": plugin}, games=())
        self._simulation = Simulation(self._app, Setup("bench:empty"))
        self.world = self._simulation.world

    def _fill(self) -> list[int]:
        return [
            self.world.spawn(Position(index, 0), Velocity(1, 2)) for index in range(self._entities)
        ]


class Insert(_Classic):
    """Each tick fills a new world."""

    def tick(self) -> None:
        self.world = Simulation(self._app, Setup("bench:empty")).world
        self._fill()
        self.work["inserted"] += len(self.world.rows(Position, Velocity))


class Iterate(_Classic):
    """Adds every velocity to its position, after one spawn: the case that empties query caches."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities, _SPARE_ROWS)
        self._fill()

    def tick(self) -> None:
        world = self.world
        before = world.columns(Position)["y"].item(0)
        world.spawn(Position(0, 0), Velocity(1, 2))
        positions = world.columns(Position).view(np.float64)
        positions += world.columns(Velocity).view(np.float64) * TICK
        self.work["moved"] += len(positions) // 2 * (positions.item(1) > before)


class Fragmented(_Classic):
    """Changes a component that entities of 26 different make-ups have."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        for index in range(entities):
            self.world.spawn(Data(), _FRAGMENTS[index % len(_FRAGMENTS)]())

    def tick(self) -> None:
        values = self.world.columns(Data)["value"]
        before = values.item(-1)
        values *= -1
        self.work["changed"] += len(values) * (values.item(-1) != before)


class AddRemove(_Classic):
    """Gives every entity a component, and takes it away again."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._all = self._fill()

    def tick(self) -> None:
        for entity in self._all:
            self.world.add(entity, Data())
        self.work["added"] += len(self.world.rows(Data))
        for entity in self._all:
            self.world.remove(entity, Data)
        self.work["removed"] += self._entities - len(self.world.rows(Data))


class Serialise(_Classic):
    """Saves the world and loads it again."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._fill()

    def tick(self) -> None:
        data = self._simulation.save()
        self.work["bytes"] += len(data)
        self.work["loaded"] += len(Simulation.load(self._app, data).world.rows(Position, Velocity))
