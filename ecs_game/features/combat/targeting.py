"""Finding living enemies near a point."""

import numpy as np

from ecs_game.core.kernels import fixed_types, kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.health.hits import Health
from ecs_game.features.spatial.index import SpatialIndex, rows_near
from ecs_game.features.spatial.position import Position
from ecs_game.features.tiles.terrain import WALL, Cells, Terrain, trace


def team_of(world: World, entity: int) -> int:
    health = world.get(entity, Health)
    return health.team if health else 0


def enemies_near(
    world: World, x: float, y: float, reach: float, team: int, index: SpatialIndex | None = None
) -> list[int]:
    """Returns the entities of other teams that can be hurt, and are in reach and in sight.

    Reach is measured to their edges. The nearest comes first. It looks at every entity, so for many
    calls in a crowd, pass the `index` that `shared_index` returns.
    """
    x, y, reach = float(x), float(y), float(reach)
    rows = _within(
        world.rows(Health, Position) if index is None else _rows_in_reach(index, x, y, reach),
        world.columns(Position),
        world.columns(Body),
        world.columns(Health),
        world.resource(Terrain).cells,
        x,
        y,
        reach,
        int(team),
    )
    if len(rows) > 1:
        positions = world.columns(Position)
        dx, dy = positions["x"][rows] - x, positions["y"][rows] - y
        rows = rows[np.lexsort((rows, dx * dx + dy * dy))]
    entities: list[int] = world.entities[rows].tolist()
    return entities


@kernel
def _rows_in_reach(index: SpatialIndex, x: float, y: float, reach: float) -> Rows:
    """Those whose edge may be in reach, in no order."""
    near, count = rows_near(index, x, y, reach + index.max_radius), 0
    rows = np.empty(len(near) + len(index.largest), np.intp)
    for row in near:
        rows[count] = row
        count += not index.by_row[row, 2] > index.max_radius
    for place in index.largest:
        rows[count] = index.rows[place]
        count += 1
    return rows[:count]


@fixed_types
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
        dx, dy, touching = position.x - x, position.y - y, reach + bodies[row].radius
        if not dx * dx + dy * dy <= touching * abs(touching):
            continue
        if health.team == team or health.current <= 0 or health.shielded:
            continue
        if trace(cells, x, y, position.x, position.y, WALL) >= 1:
            found[count] = row
            count += 1
    return found[:count]
