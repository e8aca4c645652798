"""The feature "interface"."""

from ecs_game.core.app import App
from ecs_game.features.interface.content import Game, InputAction

NEEDS = ("appearance",)


def plugin(app: App) -> None:
    app.add_content_type("action", InputAction)
    app.add_content_type("game", Game)
    app.catalog.data.view_sections |= {"action", "game"}
