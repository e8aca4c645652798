"""The classic workloads on tcod-ecs."""

from collections import deque
from typing import Any

import tcod.ecs
from plain import FRAGMENTS, Data, Peer, Position, Velocity

from ecs_game.api import TICK


class _TcodEcs(Peer):
    def fill(self) -> list[Any]:
        self.registry = tcod.ecs.Registry()
        return [self.spawn(index) for index in range(self.entities)]

    def spawn(self, x: float) -> Any:
        entity = self.registry[object()]
        entity.components[Position] = Position(x, 0)
        entity.components[Velocity] = Velocity(1, 2)
        return entity

    def move(self) -> None:
        moved = 0
        for position, velocity in self.registry.Q[Position, Velocity]:
            position.x += velocity.x * TICK
            position.y += velocity.y * TICK
            moved += 1
        self.work["moved"] += moved


class Insert(_TcodEcs):
    def tick(self) -> None:
        self.work["inserted"] += len(self.fill())


class Iterate(_TcodEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self.fill()

    def tick(self) -> None:
        self.spawn(0)
        self.move()


class Fragmented(_TcodEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self.registry = tcod.ecs.Registry()
        for index in range(entities):
            fragment = FRAGMENTS[index % len(FRAGMENTS)]
            self.registry[object()].components.update({Data: Data(), fragment: fragment()})

    def tick(self) -> None:
        changed = 0
        for (data,) in self.registry.Q[Data,]:
            data.value *= -1
            changed += 1
        self.work["changed"] += changed


class AddRemove(_TcodEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._all = self.fill()

    def tick(self) -> None:
        for entity in self._all:
            entity.components[Data] = Data()
        self.work["added"] += len(self._all)
        for entity in self._all:
            del entity.components[Data]
        self.work["removed"] += len(self._all) - len(
            self.registry.Q.all_of(components=[Data]).get_entities()
        )


class Replace(_TcodEcs):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._living = deque(self.fill())

    def tick(self) -> None:
        for _ in range(self.entities // 100):
            self._living.popleft().clear()
            self._living.append(self.spawn(0))
        self.work["replaced"] += self.entities // 100


class Churn(Replace):
    def tick(self) -> None:
        super().tick()
        self.move()
