"""Finding open ground to spawn on."""

import math

from ecs_game.core import maths
from ecs_game.core.world import World
from ecs_game.features.tiles.terrain import Terrain


def spots_around(
    world: World, x: float, y: float, count: int, distance: float, turn: float = 0.0
) -> list[tuple[float, float]]:
    """Returns points on a ring, each moved to the nearest place that can be reached.

    The first is at the angle `turn`, in radians.
    """
    terrain = world.resource(Terrain)
    spots = []
    for index in range(count):
        angle = turn + index * math.tau / count
        candidates = (
            (x + maths.cos(angle + swerve) * reach, y + maths.sin(angle + swerve) * reach)
            for reach in (distance, distance / 2)
            for swerve in (0.0, 0.6, -0.6, 1.2, -1.2, 2.0, -2.0, 2.7)
        )
        reachable = (
            spot for spot in candidates if terrain.is_open(*spot) and terrain.can_walk(x, y, *spot)
        )
        spots.append(next(reachable, None) or terrain.nearest_open(x, y))
    return spots
