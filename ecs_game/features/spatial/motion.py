"""Plain movement, with no physics."""

from ecs_game.core.clock import TICK
from ecs_game.core.declarations import component
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.schedule import only_with
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position, Velocity


@component("daedalus:Kinematic", requires=(Velocity,))
class Kinematic:
    """A marker: each tick, the entity moves by its `Velocity`, and collides with nothing.

    An entity cannot have both this and a `Body`.
    """


@only_with(Kinematic)
def apply_velocities(world: World) -> None:
    _move(world.rows(Kinematic), world.columns(Position), world.columns(Velocity))


@kernel
def _move(rows: Rows, positions: Columns, velocities: Columns) -> None:
    for row in rows:
        positions[row].x += velocities[row].x * TICK
        positions[row].y += velocities[row].y * TICK
