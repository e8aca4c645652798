"""Spawning after a delay."""

from dataclasses import dataclass

from ecs_game.core.declarations import component
from ecs_game.core.names import name_of
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import EntityId
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn_mixed


@component("daedalus:Spawner", columns=True, requires=(Position,))
@dataclass
class Spawner:
    """After `ticks_left`, it is replaced by an entity of a prototype. Use it as a spawn warning."""

    entity: EntityId = ""
    """With none, it just vanishes."""
    ticks_left: int = 60


@only_with(Spawner)
def run_spawners(world: World) -> None:
    rows = world.rows(Spawner)
    ticks = world.columns(Spawner)["ticks_left"]
    ticks[rows] -= 1
    due = rows[ticks[rows] <= 0]
    if len(due):
        kinds = map(name_of, world.columns(Spawner)["entity"][due].tolist())
        points = world.columns(Position)[due].tolist()
        wanted = zip(kinds, points, strict=True)
        spawn_mixed(world, [(kind, x, y) for kind, (x, y) in wanted if kind])
        world.despawn_batch(world.entities[due])
