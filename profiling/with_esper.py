"""The classic workloads on plain esper."""

from collections import deque

import esper
from plain import FRAGMENTS, Data, Peer, Position, Velocity

from ecs_game.api import TICK


class _Esper(Peer):
    def enter(self) -> None:
        esper.switch_world(type(self).__name__)

    def fill(self) -> list[int]:
        self.enter()
        esper.clear_database()
        return [
            esper.create_entity(Position(index, 0), Velocity(1, 2))
            for index in range(self.entities)
        ]

    def move(self) -> None:
        movers = esper.get_components(Position, Velocity)
        for _, (position, velocity) in movers:
            position.x += velocity.x * TICK
            position.y += velocity.y * TICK
        self.work["moved"] += len(movers)


class Insert(_Esper):
    def tick(self) -> None:
        self.work["inserted"] += len(self.fill())


class Iterate(_Esper):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self.fill()

    def tick(self) -> None:
        self.enter()
        esper.create_entity(Position(0, 0), Velocity(1, 2))
        self.move()


class Fragmented(_Esper):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self.enter()
        for index in range(entities):
            esper.create_entity(Data(), FRAGMENTS[index % len(FRAGMENTS)]())

    def tick(self) -> None:
        self.enter()
        found = esper.get_component(Data)
        for _, data in found:
            data.value *= -1
        self.work["changed"] += len(found)


class AddRemove(_Esper):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._all = self.fill()

    def tick(self) -> None:
        self.enter()
        for entity in self._all:
            esper.add_component(entity, Data())
        self.work["added"] += len(self._all)
        for entity in self._all:
            esper.remove_component(entity, Data)
        self.work["removed"] += len(self._all) - len(esper.get_component(Data))


class Replace(_Esper):
    def __init__(self, entities: int) -> None:
        super().__init__(entities)
        self._living = deque(self.fill())

    def tick(self) -> None:
        self.enter()
        for _ in range(self.entities // 100):
            esper.delete_entity(self._living.popleft())
            self._living.append(esper.create_entity(Position(0, 0), Velocity(1, 2)))
        esper.clear_dead_entities()
        self.work["replaced"] += self.entities // 100


class Churn(Replace):
    def tick(self) -> None:
        super().tick()
        self.move()
