"""The feature "spawning"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.spawning.prototypes import Kind
from ecs_game.features.spawning.spawners import Spawner, run_spawners

NEEDS = ("tiles",)


def plugin(app: App) -> None:
    app.add_component(Kind, Spawner)
    app.add_system(run_spawners, Phase.FINISH)
