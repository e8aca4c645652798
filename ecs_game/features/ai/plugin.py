"""The feature "ai"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.ai.attacks import run_behaviours
from ecs_game.features.ai.behaviours import Behaviour
from ecs_game.features.ai.scaling import Scaling, scale_creatures
from ecs_game.features.ai.thinking import AI, Prey
from ecs_game.features.spawning.prototypes import Spawned

NEEDS = ("combat", "navigation")


def plugin(app: App) -> None:
    app.add_component(AI, Prey)
    app.add_resource(Scaling)
    app.add_content_type("behaviour", Behaviour)
    app.add_system(run_behaviours, Phase.THINK)
    app.on(Spawned, scale_creatures)
