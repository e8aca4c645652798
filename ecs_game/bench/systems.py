"""Workloads that each lean on one system."""

import math
from collections import Counter
from collections.abc import Mapping
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import AI, App, Hit, Pathfinder, Phase, Position, World
from ecs_game.bench.arena import Arena
from ecs_game.bench.horde import Horde
from ecs_game.features.health.status import Affliction

FIELD_SIDE = 512  # cells
_STRUCK = 0.05  # of the crowd, each tick
_REPLACED = 0.02
_SHOVE = 200.0  # px/s


def cluttered_map(seed: int) -> NDArray[np.bool_]:
    """One cell in ten is blocked, at random."""
    return np.random.default_rng(seed).random((FIELD_SIDE, FIELD_SIDE)) >= 0.1


class FullFlowFields:
    """A whole field to a new goal each tick."""

    def __init__(self, seed: int) -> None:
        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        free = cluttered_map(seed)
        self._pathfinder = Pathfinder(free)
        self._goals = np.argwhere(free)[:, ::-1]
        self._random = np.random.default_rng(seed)

    def tick(self) -> None:
        x, y = self._goals[self._random.integers(len(self._goals))].tolist()
        started = perf_counter()
        distances = self._pathfinder.distances((x, y))
        self.timings = {"flow field": perf_counter() - started}
        self.work["cells_reached"] += int(np.count_nonzero(distances < math.inf))


class Shoves(Horde):
    """A chasing crowd, some of which is knocked back each tick."""

    _status = ""

    def _plugin(self, app: App) -> None:
        super()._plugin(app)
        app.add_system(self.strike, Phase.ACT)

    def strike(self, world: World) -> None:
        random, count = world.random("bench:strikes"), math.ceil(self._arena.enemies * _STRUCK)
        rows = random.integers(1, self._arena.enemies + 1, count)  # row 0 is the player's
        push_x, push_y = random.uniform(-_SHOVE, _SHOVE, (2, count))
        world.table(Hit).add(
            count,
            target=world.entities[rows],
            row=rows,
            push_x=push_x,
            push_y=push_y,
            status=self._status,
        )


class Poisonings(Shoves):
    """A crowd with no bodies, some of which is poisoned each tick."""

    _status = "bench:poison"

    def __init__(self, arena: Arena, seed: int) -> None:
        super().__init__(arena, seed, "bench:patient")

    def tick(self) -> None:
        super().tick()
        self.work["afflicted"] += len(self.simulation.world.table(Affliction))


class Turnover(Horde):
    """A chasing crowd, some of which is despawned and replaced each tick."""

    def _plugin(self, app: App) -> None:
        super()._plugin(app)
        app.add_system(self.despawn_some, Phase.RESOLVE)

    def despawn_some(self, world: World) -> None:
        count = math.ceil(self._arena.enemies * _REPLACED)
        for row in world.random("bench:turnover").choice(
            world.rows(AI, Position), count, replace=False
        ):
            world.despawn(int(world.entities[row]))
