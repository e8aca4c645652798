"""The feature "powerups"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.loot.tables import Dropped
from ecs_game.features.powerups.collecting import (
    Collector,
    PowerUp,
    collect_power_ups,
    delay_pickup,
)

NEEDS = ("combat", "loot")


def plugin(app: App) -> None:
    app.add_component(PowerUp, Collector)
    app.add_system(collect_power_ups, Phase.ACT)
    app.on(Dropped, delay_pickup)
