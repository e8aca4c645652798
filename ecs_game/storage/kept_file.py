"""A file that survives crashes, full disks and damage."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from ecs_game.content.files import read_bytes
from ecs_game.core.envelope import LARGEST_FILE
from ecs_game.core.errors import IncompatibleError, InputError

T = TypeVar("T")

_LOCK_WAIT = 5.0  # seconds


class StorageError(InputError):
    """A file could not be read or written. What was stored before is still there."""


class KeptFile:
    """Written atomically, with the previous contents kept beside it.

    A damaged file is set aside, never overwritten, and the previous one is read instead.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        """What the player should be told about the last read."""
        self._previous = path.with_name(f"{path.name}.previous")
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_WAIT)

    def exists(self) -> bool:
        """Whether there is anything to read."""
        return os.path.exists(self.path) or os.path.exists(self._previous)  # noqa: PTH110

    def read(self, parse: Callable[[bytes], T]) -> T | None:
        """None if nothing sound is there. `parse` raises InputError for damaged contents.

        If it raises IncompatibleError, that is passed on and the file is left as it is.
        """
        self.notices = []
        for path in (self.path, self._previous):
            if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a closed folder
                continue
            try:
                data = read_bytes(path, LARGEST_FILE)
            except InputError as error:
                raise StorageError(str(error)) from None
            try:
                value = parse(data)
            except IncompatibleError as error:
                raise IncompatibleError(f"{path}: {error}") from None
            except InputError as error:
                self.notices.append(f"{path.name} cannot be used: {error}. {_set_aside(path)}")
                continue
            if self.notices:
                self.notices.append("The one before it was loaded instead.")
            return value
        return None

    def write(self, data: bytes) -> None:
        """Raises StorageError if it cannot, and then nothing has changed."""
        with self.locked():
            write_atomically(self.path, data, previous=self._previous)

    def delete(self) -> None:
        """Removes it and the previous one."""
        if self.exists():
            with self.locked():
                self._previous.unlink(missing_ok=True)  # first, or a crash would bring it back
                self.path.unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other copies of the game out, for a read followed by a write."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock:
                yield
        except OSError as error:
            raise _cannot_write(self.path, error) from None


def write_atomically(path: Path, data: bytes, previous: Path | None = None) -> None:
    """Writes a whole file or, raising StorageError, none of it."""
    unfinished = path.parent / f".{path.name}.{'new' if previous else os.getpid()}"
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if previous and path.exists():
            path.replace(previous)
        unfinished.replace(path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> StorageError:
    return StorageError(f"{path}: cannot be written: {error.strerror or error}")


def _set_aside(path: Path) -> str:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except OSError:
        return "It could not be moved."
    return f"It was set aside as {aside.name}."
