"""Opens a recording that is named on the command line, to replay or to time."""

from collections.abc import Sequence
from pathlib import Path

from ecs_game.assembly import players_app
from ecs_game.content.files import read_bytes
from ecs_game.core.app import App
from ecs_game.core.envelope import MAX_FILE_BYTES
from ecs_game.core.errors import InputError
from ecs_game.core.recording import Recording


def open_recording(file: Path, mods: Sequence[Path]) -> tuple[App, Recording]:
    data = read_bytes(file, MAX_FILE_BYTES)
    try:
        recording = Recording.from_bytes(data)
        # Any other mod that the player has turned on would change the run.
        return players_app(mods, only=dict(recording.mods)), recording
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
