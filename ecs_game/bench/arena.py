"""The horde workload, as far as its two versions share it. All of it is fixed."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.tiles.terrain import OPEN, TILE, WALL

_TILES_AN_ENEMY = 2.2
_MIN_SIDE = 16  # cells
_PILLAR_SPACING = 8  # cells; each pillar is two by two
_LAP = 360  # ticks for the player's circle


@dataclass(frozen=True)
class Arena:
    enemies: int
    projectiles: int
    cells: NDArray[np.uint8]
    floor: NDArray[np.float64]
    """The centre of each open cell."""
    physics: PhysicsSettings

    @classmethod
    def for_crowd(cls, enemies: int, projectiles: int) -> "Arena":
        side = max(_MIN_SIDE, round(math.sqrt(enemies * _TILES_AN_ENEMY))) + 2
        in_pillar = np.arange(side) % _PILLAR_SPACING // 2 == 2
        cells = np.full((side, side), WALL, np.uint8)
        cells[1:-1, 1:-1] = OPEN
        cells[np.outer(in_pillar, in_pillar)] = WALL
        return cls.on(cells, enemies, projectiles)

    @classmethod
    def on(cls, cells: NDArray[np.uint8], enemies: int, projectiles: int) -> "Arena":
        floor = (np.argwhere(cells == OPEN)[:, ::-1] + 0.5) * TILE
        physics = PhysicsSettings(iterations=10, cell_size=16.0, buckets=max(1000, 10 * enemies))
        return cls(enemies, projectiles, cells, floor, physics)

    @property
    def middle(self) -> tuple[float, float]:
        x, y = self.floor[np.abs(self.floor - self.floor.mean(axis=0)).sum(axis=1).argmin()]
        return float(x), float(y)

    def random_points(self, random: np.random.Generator, count: int) -> NDArray[np.float64]:
        centres = self.floor[random.integers(len(self.floor), size=count)]
        return centres + random.uniform(-3, 3, (count, 2))


def player_heading(tick: int) -> tuple[float, float]:
    angle = math.tau * tick / _LAP
    return math.cos(angle), math.sin(angle)
