"""Theseus online."""

from ecs_game.api import App


def add_online(app: App) -> None:
    pass
