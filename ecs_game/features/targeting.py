"""Finding living enemies near a point."""

import math

import numpy as np

from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.health import Health
from ecs_game.features.movement import Body, Position
from ecs_game.features.terrain import WALL, Cells, Terrain, trace


def team_of(world: World, entity: int) -> int:
    health = world.get(entity, Health)
    return health.team if health else 0


def enemies_near(world: World, x: float, y: float, reach: float, team: int) -> list[int]:
    """Those of other teams that can be hurt, and whose edge is in reach and in sight.

    The nearest comes first.
    """
    rows = _within(
        world.rows(Health, Position),
        world.columns(Position),
        world.columns(Body),
        world.columns(Health),
        world.resource(Terrain).cells,
        float(x),
        float(y),
        float(reach),
        team,
    )
    positions = world.columns(Position)
    if len(rows) > 1:
        squared = (positions["x"][rows] - x) ** 2 + (positions["y"][rows] - y) ** 2
        rows = rows[squared.argsort(kind="stable")]
    entities: list[int] = world.entities[rows].tolist()
    return entities


@kernel
def _within(
    rows: Rows,
    positions: Columns,
    bodies: Columns,
    healths: Columns,
    cells: Cells,
    x: float,
    y: float,
    reach: float,
    team: int,
) -> Rows:
    found = np.empty(len(rows), np.intp)
    count = 0
    for row in rows:
        position, health = positions[row], healths[row]
        if health.team == team or health.current <= 0 or health.shielded:
            continue
        distance = math.sqrt((position.x - x) ** 2 + (position.y - y) ** 2)
        if distance - bodies[row].radius > reach:
            continue
        if trace(cells, x, y, position.x, position.y, WALL) >= 1:
            found[count] = row
            count += 1
    return found[:count]
