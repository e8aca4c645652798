"""Dice Party: a board game. It is a plugin like any mod, on the public API alone."""

from ecs_game.api import App, shipped_folder


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/party"))
