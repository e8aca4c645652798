"""A file that survives crashes, full disks, damage and a second copy of the game."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import IncompatibleError, InputError
from ecs_game.storage.writing import StorageError, cannot_write, write_and_keep

T = TypeVar("T")

_LOCK_TIMEOUT = 5.0  # seconds


class DurableFile:
    """Written atomically, with the previous contents kept beside it.

    A damaged file is set aside, never overwritten, and the previous one is read instead.
    """

    def __init__(self, path: Path, limit: int) -> None:
        self.path = path
        self.notices: list[str] = []
        """What the player should be told about the last read."""
        self._limit = limit
        self._previous = path.with_name(f"{path.name}.previous")
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_TIMEOUT)

    def exists(self) -> bool:
        """Whether there is anything to read."""
        return any(self._present())

    def read(self, parse: Callable[[bytes], T], *, repair: bool = True) -> T | None:
        """Returns None if there is no valid file. `parse` raises InputError for damaged contents.

        If it raises IncompatibleError, that is passed on and the file is left as it is.
        """
        self.notices = []
        if not self.exists():
            return None
        with ExitStack() as stack:
            # A writer would move the file from under us, or on Windows fail because it is open.
            with suppress(StorageError):  # a read-only folder has no lock, and no writer
                stack.enter_context(self.locked())
            return self._read_first_valid(parse, repair)

    def write(self, data: bytes) -> None:
        """Raises StorageError if it cannot, and then nothing has changed."""
        if len(data) > self._limit:
            raise StorageError(f"{self.path}: would pass the limit of {self._limit:,} bytes")
        with self.locked():
            write_and_keep(self.path, data, self._previous)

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
            with self._lock.acquire(poll_interval=0.005):
                yield
        except Timeout:
            raise StorageError(f"{self.path}: another copy of the game has locked it") from None
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def _present(self) -> Iterator[Path]:
        # Path.exists raises in a closed folder.
        return filter(os.path.exists, (self.path, self._previous))

    def _read_first_valid(self, parse: Callable[[bytes], T], repair: bool) -> T | None:
        for path in self._present():
            try:
                data = read_bytes(path, self._limit)
            except InputError as error:
                raise StorageError(str(error)) from None
            try:
                value = parse(data)
            except IncompatibleError as error:
                raise IncompatibleError(f"{path}: {error}") from None
            except InputError as error:
                if repair:
                    self.notices.append(f"{path.name} cannot be used: {error}. {_quarantine(path)}")
                continue
            if self.notices:
                self.notices.append("The one before it was loaded instead.")
            return value
        return None


def _quarantine(path: Path) -> str:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except OSError:
        return "It could not be moved."
    return f"It was set aside as {aside.name}."
