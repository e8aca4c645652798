"""Suspended runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from time import monotonic

from filelock import FileLock, Timeout

from ecs_game.core.app import App
from ecs_game.core.envelope import MAX_FILE_BYTES, SNAPSHOT
from ecs_game.core.errors import IncompatibleError
from ecs_game.core.needed_plugins import namespaces_in
from ecs_game.core.recording import Recording
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import SavedRun, Simulation
from ecs_game.storage.durable_file import DurableFile
from ecs_game.storage.folders import user_folder
from ecs_game.storage.writing import StorageError

_MAX_RERUN_SECONDS = 10.0


class SaveSlot:
    """The save file of a mode, or of one profile in that mode."""

    def __init__(self, mode: str, profile: str = "") -> None:
        name = re.sub(r"\W", "-", mode)
        if profile:  # a profile's name is any text, which a file's name is not
            name += "-" + sha256(profile.encode(errors="replace")).hexdigest()[:12]
        self._file = DurableFile(user_folder("saves") / f"{name}.ecssnap", MAX_FILE_BYTES)
        # One lock for all of this process's slots on the file, which counts their claims.
        self._session_lock = FileLock(
            user_folder("saves") / f".{name}.in-play", thread_local=False, is_singleton=True
        )
        self._claimed = False

    @property
    def notices(self) -> list[str]:
        """Messages for the player about the last load, such as that a backup was used."""
        return self._file.notices

    @property
    def saved_at(self) -> float | None:
        """When it was written, in seconds since 1970; None if there is no save."""
        with suppress(OSError):
            return self._file.path.stat().st_mtime
        return 0.0 if self._file.exists() else None

    def claim(self) -> None:
        """Until `release`, no other copy of the game can claim, save over or delete this save.

        Call it before loading a run to play. Raises InputError if another copy has it.
        """
        if self._claimed:
            return
        try:
            self._file.path.parent.mkdir(parents=True, exist_ok=True)
            self._session_lock.acquire(timeout=0)
        except Timeout:
            raise StorageError("this run is open in another copy of the game") from None
        except OSError:  # nothing can be saved here, which saving will report
            return
        self._claimed = True

    def release(self) -> None:
        """Ends a `claim`. So does the end of the process."""
        if self._claimed:
            self._claimed = False
            self._session_lock.release()

    def load(self, app: App) -> Simulation | None:
        """Returns the saved run, or None if there is no undamaged save.

        Raises InputError if the save needs a mod that is off, or a later version of the game.
        """
        return self._file.read(lambda data: _load(app, data))

    def save(self, simulation: Simulation) -> None:
        """Saves a run. Raises InputError if it cannot, and then the old save is still there."""
        self.write(simulation.save())

    def delete(self) -> None:
        """Deletes the save, as when its run is over."""
        if self._file.exists():
            with self._changing():
                self._file.delete()

    def write(self, data: bytes) -> None:
        """Engine only. As `save`, from the bytes of `Simulation.save`."""
        with self._changing():
            self._file.write(data)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A damaged save is set aside, and one from a newer game is never replaced."""
        was_claimed = self._claimed
        self.claim()
        try:
            with self._file.locked():
                self._file.read(SNAPSHOT.payload)
                yield
        except IncompatibleError as error:
            raise StorageError(f"not saved, to keep {error}") from None
        finally:
            if not was_claimed:
                self.release()


def _load(app: App, data: bytes) -> Simulation:
    saved: SavedRun = SNAPSHOT.unpack(data, SavedRun)
    missing = {*saved.plugins} - {*app.registry.plugins}
    if missing and _is_the_same_without(app, saved, missing):
        saved.plugins = [id for id in saved.plugins if id not in missing]
    return Simulation.from_saved(app, saved)


def _is_the_same_without(app: App, saved: SavedRun, missing: set[str]) -> bool:
    """A plugin that could have shaped the run did not, if the recording reproduces without it."""
    deadline = monotonic() + _MAX_RERUN_SECONDS
    try:
        if not saved.recording or missing & namespaces_in(saved.snapshot):
            return False
        recording = Recording.from_bytes(saved.recording)
        recording.tape.plugins = []
        rerun = Replay(app, recording)
        while not rerun.finished and rerun.diverged_at is None and monotonic() < deadline:
            rerun.step()
    except Exception:  # a run may fail in any way without a plugin that it relied on
        return False
    return rerun.diverged_at is None and rerun.simulation.world.tick == saved.snapshot.tick
