"""Reads the files that users hand to the engine, with a bound on their size."""

import os
import stat
import sys
from pathlib import Path

from ecs_game.content.encodings import decode_text
from ecs_game.content.shipped import is_shipped
from ecs_game.core.errors import InputError


def check_file_name(path: Path | str) -> None:
    """Raises InputError if the system cannot spell a name that was read from a file."""
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise InputError(
            f"{path}: has letters that file names cannot have in this system's encoding, "
            f"{sys.getfilesystemencoding()}; use a UTF-8 locale"
        ) from None


def read_bytes(path: Path, limit: int) -> bytes:
    """Reads a regular file of at most `limit` bytes, or raises InputError."""
    check_file_name(path)
    try:
        # Checked before opening, because opening a FIFO waits for a writer.
        status = path.stat()
        if stat.S_ISREG(mode := status.st_mode):
            with path.open("rb") as file:
                # `read` allocates all that it is asked for, which can be slow.
                data = file.read(min(status.st_size, limit) + 1)
                if len(data) > status.st_size:  # it has grown, or does not know its size
                    data += file.read(limit + 1 - len(data))
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}") from None
    except ValueError:
        raise InputError(f"{str(path)!r}: not a valid file name") from None
    if stat.S_ISDIR(mode):
        raise InputError(f"{path}: is a folder, not a file")
    if not stat.S_ISREG(mode):
        raise InputError(f"{path}: is not a regular file")
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    """Returns the text of a file of at most `limit` bytes, with "\\n" for every kind of line end.

    It may be in Unicode or in one of Windows's code pages. Raises InputError if it is not text.
    """
    data = read_bytes(path, limit)
    try:
        # The engine's own files are UTF-8, so a start without mods never imports the detector.
        return decode_text(data, "utf-8" if is_shipped(path) else None).text
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
