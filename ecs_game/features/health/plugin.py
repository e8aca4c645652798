"""The feature "health"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.core.world import World
from ecs_game.features.health.damage import apply_damage, bury_the_dead
from ecs_game.features.health.hits import Damage, Health, Hit, queue_damage
from ecs_game.features.health.status import (
    Affliction,
    StatusType,
    pulse_statuses,
    update_conditions,
)
from ecs_game.features.tiles.terrain import TerrainCleared

NEEDS = ("appearance", "bodies", "tiles")


def plugin(app: App) -> None:
    app.add_component(Health)
    app.add_table(Hit, Affliction)
    app.add_content_type("status", StatusType)
    app.add_system(pulse_statuses, Phase.RESOLVE)
    app.add_system(apply_damage, Phase.RESOLVE)
    app.add_system(update_conditions, Phase.RESOLVE)
    app.add_system(bury_the_dead, Phase.RESOLVE)
    app.on(Damage, queue_damage)
    app.on(TerrainCleared, _clear_tables)


def _clear_tables(world: World, event: TerrainCleared) -> None:
    world.table(Hit).clear()
    world.table(Affliction).clear()
