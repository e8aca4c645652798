"""A whole flow field with tcod's Dijkstra. Its diagonals may cut corners, which is less work."""

import numpy as np
import tcod.path
from plain import Peer

from ecs_game.bench.systems import cluttered_map

_STRAIGHT, _DIAGONAL = 70, 99  # whole numbers, in nearly the ratio of 1 to the root of 2


class Dijkstra(Peer):
    def __init__(self, seed: int) -> None:
        super().__init__(0)
        free = cluttered_map(seed)
        self._cost = free.astype(np.int8)
        self._goals = np.argwhere(free)
        self._random = np.random.default_rng(seed)

    def tick(self) -> None:
        distances = tcod.path.maxarray(self._cost.shape, dtype=np.int32)
        distances[tuple(self._goals[self._random.integers(len(self._goals))])] = 0
        tcod.path.dijkstra2d(distances, self._cost, _STRAIGHT, _DIAGONAL, out=distances)
        self.work["cells_reached"] += int(np.count_nonzero(distances < np.iinfo(np.int32).max))
