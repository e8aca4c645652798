"""The player's folders."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_folder(name: str = "") -> Path:
    """A folder such as "saves", under $ECS_GAME_HOME or the platform's own place. May not exist."""
    home = os.environ.get("ECS_GAME_HOME")
    return (Path(home).expanduser() if home else user_data_path("daedalus", appauthor=False)) / name
