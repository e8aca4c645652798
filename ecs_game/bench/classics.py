"""The workloads that entity-component-system libraries are usually compared on."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, make_dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        self._app = create_app({"bench": plugin}, features=())
        self._simulation = Simulation(self._app, Setup("bench:empty"))
        self.world = self._simulation.world

    def _fill(self) -> list[int]:
        return [
            self.world.spawn(Position(index, 0), Velocity(1, 2)) for index in range(self._entities)
        ]

    def _fill_at_once(self) -> NDArray[np.int64]:
        world = self.world
        entities = world.spawn_batch(self._entities, Position(), Velocity(1, 2))
        world.columns(Position)["x"][world.rows(Position)] = np.arange(self._entities)
        return entities

    def _move(self) -> None:
        positions = self.world.columns(Position).view(np.float64)
        before = positions.item(1)
        positions += self.world.columns(Velocity).view(np.float64) * TICK
        self.work["moved"] += len(positions) // 2 * (positions.item(1) > before)


class Insert(_Classic):
    """Each tick fills a new world, one `spawn` at a time."""

    def tick(self) -> None:
        self.world = Simulation(self._app, Setup("bench:empty")).world
        self._fill()
        self.work["inserted"] += len(self.world.rows(Position, Velocity))


class InsertBatch(_Classic):
    """Each tick fills a new world with one `spawn_batch`."""

    def tick(self) -> None:
        self.world = Simulation(self._app, Setup("bench:empty")).world
        self._fill_at_once()
        self.work["inserted"] += len(self.world.rows(Position, Velocity))


class Iterate(_Classic):
    """Adds every velocity to its position, after one spawn: the case that empties query caches."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities, _SPARE_ROWS)
        self._fill()

    def tick(self) -> None:
        self.world.spawn(Position(0, 0), Velocity(1, 2))
        self._move()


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


class AddRemoveBatch(_Classic):
    """The same, with one `add_batch` and one `remove_batch`."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._all = self._fill_at_once()

    def tick(self) -> None:
        self.world.add_batch(self._all, Data())
        self.work["added"] += len(self.world.rows(Data))
        self.world.remove_batch(self._all, Data)
        self.work["removed"] += self._entities - len(self.world.rows(Data))


class Replace(_Classic):
    """Despawns the oldest hundredth of the entities, and spawns as many."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._batches = deque(np.array_split(self._fill_at_once(), min(100, entities)))

    def tick(self) -> None:
        world, oldest = self.world, self._batches.popleft()
        world.despawn_batch(oldest)
        world.flush()
        self._batches.append(world.spawn_batch(len(oldest), Position(0, 0), Velocity(1, 2)))
        self.work["replaced"] += len(self._batches[-1])


class Churn(Replace):
    """The same, and then moves every entity."""

    def tick(self) -> None:
        super().tick()
        self._move()


class Serialise(_Classic):
    """Saves the world and loads it again."""

    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._fill()

    def tick(self) -> None:
        data = self._simulation.save()
        self.work["bytes"] += len(data)
        self.work["loaded"] += len(Simulation.load(self._app, data).world.rows(Position, Velocity))
