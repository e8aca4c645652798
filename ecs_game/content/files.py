"""Reads the files that users hand to the engine, with a bound on their size."""

import codecs
import stat
from pathlib import Path

from ecs_game.core.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    """Reads a regular file of at most `limit` bytes, or raises InputError."""
    try:
        # Checked before opening, because opening a FIFO waits for a writer.
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            with path.open("rb") as file:
                data = file.read(limit + 1)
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
    """Reads text as common editors save it. Every line of the result ends in a plain newline."""
    return decode_text(read_bytes(path, limit), path)


def decode_text(data: bytes, path: Path) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        if is_utf16 or data.startswith(codecs.BOM_UTF8):
            raise InputError(f"{path}: is damaged {error.encoding} text: {error.reason}") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{path}: is not a text file; if it should be, save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
