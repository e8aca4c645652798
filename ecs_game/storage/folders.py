"""The player's folders."""

import os
from pathlib import Path

from platformdirs import user_data_path

from ecs_game.core.own_game import bundle, own_game


def user_folder(name: str = "") -> Path:
    """Returns the path of one of the player's folders, such as "saves". It may not exist yet.

    It lies under $ECS_GAME_HOME if that is set, and otherwise where the platform keeps user data.
    A game has its own from the moment that `run` is called.
    """
    if home := os.environ.get("ECS_GAME_HOME"):
        return Path(home).expanduser() / name
    return user_data_path(user_folder_name(), appauthor=False) / name


def user_folder_name() -> str:
    """What this program's folders are called, among the platform's for data and caches."""
    game = own_game() or bundle()
    return (game and game.folder) or "daedalus"
