"""Writing a whole file or none of it."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ecs_game.core.errors import InputError

_RETRY_DELAYS = (0.01, 0.05, 0.2)  # seconds


class StorageError(InputError):
    """A file could not be read or written. What was stored before is still there."""


def write_atomically(path: Path, data: bytes) -> None:
    """Writes a whole file or none of it. Raises InputError, with the cause, if it cannot."""
    write_and_keep(path, data, None)


def write_and_keep(path: Path, data: bytes, previous: Path | None) -> None:
    """Like `write_atomically`, and the old file becomes `previous`.

    The caller holds a lock, and falls back on that file: for a moment there is no other.
    """
    temporary = path.parent / f".{path.name}.{'new' if previous else os.getpid()}"
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if previous and path.exists():
            _replace(path, previous)
        _replace(temporary, path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise cannot_write(path, error) from None
    _flush_folder(path.parent)


def cannot_write(path: Path, error: OSError) -> StorageError:
    return StorageError(f"{path}: cannot be written: {error.strerror or error}")


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while anyone has either file open, as virus scanners briefly do."""
    for pause in _RETRY_DELAYS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _flush_folder(folder: Path) -> None:
    """Makes the new name last through a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
