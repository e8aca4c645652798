"""The feature "loot"."""

from ecs_game.core.app import App
from ecs_game.features.health.hits import Died, ManyDied
from ecs_game.features.loot.splitting import Splits, split_the_dead
from ecs_game.features.loot.tables import Loot, LootTable, loot_many, loot_the_dead

NEEDS = ("health", "spawning")


def plugin(app: App) -> None:
    app.add_component(Loot, Splits)
    app.add_content_type("loot", LootTable)
    app.on(ManyDied, loot_many)
    app.on(Died, split_the_dead)
    app.on(Died, loot_the_dead)
