"""The player's folders."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_folder(name: str = "") -> Path:
    """Returns the path of one of the player's folders, such as "saves". It may not exist yet.

    It lies under $ECS_GAME_HOME if that is set, and otherwise where the platform keeps user data.
    """
    home = os.environ.get("ECS_GAME_HOME")
    return (Path(home).expanduser() if home else user_data_path("daedalus", appauthor=False)) / name
