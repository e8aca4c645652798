"""Puts an app together: the engine, the games that ship with it, and further plugins."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from ecs_game.content.loading import load_content
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.app import App, Plugin
from ecs_game.features.plugin import plugin as features

GAMES = ("theseus", "calcula", "party")
"""Imported by name, like any mod: the engine does not depend on them."""


def create_app(plugins: Mapping[str, Plugin] | None = None, *, games: Iterable[str] = GAMES) -> App:
    """An app with the engine, the `games`, and then `plugins`, each under its namespace."""
    app = App()
    app._add_plugin("daedalus", _engine)
    for game in games:
        app._add_plugin(game, import_module(f"ecs_game.games.{game}").plugin)
    for namespace, plugin in (plugins or {}).items():
        app._add_plugin(namespace, plugin)
    load_content(app)
    return app


def _engine(app: App) -> None:
    features(app)
    app.add_assets(shipped_folder("resources/engine"))
