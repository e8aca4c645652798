"""Suspended runs."""

import re
from contextlib import suppress
from hashlib import sha256

from ecs_game.core.app import App
from ecs_game.core.errors import IncompatibleError
from ecs_game.core.simulation import Simulation
from ecs_game.core.snapshot import SNAPSHOT
from ecs_game.storage.folders import user_folder
from ecs_game.storage.kept_file import KeptFile, StorageError


class SaveSlot:
    """The one save of a mode, or of one profile in it."""

    def __init__(self, mode: str, profile: str = "") -> None:
        self.mode = mode
        name = re.sub(r"\W", "-", mode)
        if profile:  # a profile's name is any text, which a file's name is not
            name += "-" + sha256(profile.encode(errors="replace")).hexdigest()[:12]
        self._file = KeptFile(user_folder("saves") / f"{name}.ecssnap")
        self._checked = False

    @property
    def notices(self) -> list[str]:
        """What the player should be told about the last load, such as a fall back."""
        return self._file.notices

    @property
    def saved_at(self) -> float | None:
        """When it was written, in seconds since 1970; None if there is no save."""
        with suppress(OSError):
            return self._file.path.stat().st_mtime
        return 0.0 if self._file.exists() else None

    def load(self, app: App) -> Simulation | None:
        """None if there is no sound save. Raises InputError if it needs a mod or a newer game."""
        return self._file.read(lambda data: Simulation.load(app, data))

    def save(self, simulation: Simulation) -> None:
        """Raises InputError if it cannot, and then the old save is still there."""
        self._write(simulation.save())

    def delete(self) -> None:
        """For a run that is over."""
        self._protect_what_is_there()
        self._file.delete()

    def _write(self, data: bytes) -> None:
        self._protect_what_is_there()
        self._file.write(data)

    def _protect_what_is_there(self) -> None:
        """A damaged save is set aside, and one from a newer game is never replaced."""
        if not self._checked:
            try:
                self._file.read(SNAPSHOT.payload)
            except IncompatibleError as error:
                raise StorageError(f"not saved, to keep {error}") from None
            self._checked = True
