"""The classic workloads on microecs, which keeps NumPy arrays by archetype.

Adding and removing is left out: it takes seconds a tick.
"""

from collections import deque

import numpy as np
from microecs import Component, World, f32
from plain import Peer

from ecs_game.api import TICK


class Position(Component):  # type: ignore[misc]
    position: np.ndarray = f32(shape=(2,), default=[0, 0])


class Velocity(Component):  # type: ignore[misc]
    velocity: np.ndarray = f32(shape=(2,), default=[1, 2])


class _MicroEcs(Peer):
    def fill(self) -> list[int]:
        self.world = World([Position, Velocity])
        entities = [self.spawn(index) for index in range(self.entities)]
        self.world.update()
        return entities

    def spawn(self, x: float) -> int:
        position = np.array((x, 0), np.float32)
        entity: int = self.world.add_entity([Position, Velocity], position=position)
        return entity

    def move(self) -> None:
        movers = self.world.query(Position, Velocity)
        movers.position += movers.velocity * TICK
        self.work["moved"] += len(movers)


class Insert(_MicroEcs):
    def tick(self) -> None:
        self.fill()
        self.work["inserted"] += len(self.world.query(Position, Velocity))


class Iterate(_MicroEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self.fill()

    def tick(self) -> None:
        self.spawn(0)
        self.world.update()
        self.move()


class Replace(_MicroEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._living = deque(self.fill())

    def tick(self) -> None:
        for _ in range(self.entities // 100):
            self.world.remove_entity(self._living.popleft())
            self._living.append(self.spawn(0))
        self.world.update()
        self.work["replaced"] += self.entities // 100


class Churn(Replace):
    def tick(self) -> None:
        super().tick()
        self.move()
