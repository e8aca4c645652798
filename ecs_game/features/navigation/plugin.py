"""The feature "navigation"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.navigation.seeking import Seek, follow_flow_fields

NEEDS = ("bodies", "tiles")


def plugin(app: App) -> None:
    app.add_component(Seek)
    app.add_system(follow_flow_fields, Phase.THINK)
