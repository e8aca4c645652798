"""Lines in and out of a terminal or a pipe, whatever its encoding."""

import errno
import os
import re
import signal
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from ecs_game.api import InputError
from ecs_game.api.teaching import decode_text
from ecs_game.games.calcula.topics.writing import RAISED_DIGITS

_MAX_LINE_LENGTH = 200  # characters, which is what a command holds
_CHUNK = 4096  # bytes
_IN_ASCII = str.maketrans(
    {"−": "-", "×": "*", "÷": "/", "√": "square root of ", "∛": "cube root of ", "°": " degrees"}
    | {"→": "->"}
)


class NoReaderError(Exception):
    """The other end of the output has been closed."""


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Keeps Ctrl-C waiting until a turn is taken and saved."""
    caught: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if caught:
        raise KeyboardInterrupt


def read_line() -> str | None:
    """None at the end of input. A line of any length takes only a little memory."""
    data = rest = sys.stdin.buffer.readline(_CHUNK) if sys.stdin else b""
    if not data:
        return None
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(_CHUNK)
    if not sys.stdin.isatty():
        write("\n")
    encoding = sys.stdin.encoding if sys.stdin.isatty() else None  # a pipe does not say
    try:
        line = " ".join(decode_text(data, encoding).text.split()) if len(data) < _CHUNK else None
    except InputError:
        raise InputError("That line is not text, so nothing was done.") from None
    if line is None or len(line) > _MAX_LINE_LENGTH:
        raise InputError(f"That line is too long: the limit is {_MAX_LINE_LENGTH} characters.")
    return line


def write(text: str) -> None:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        text = re.sub(f"[{RAISED_DIGITS}]+", r"^\g<0>", text).translate(_IN_ASCII)
        plain = unicodedata.normalize("NFKC", text).encode(sys.stdout.encoding, "replace")
        text = plain.decode(sys.stdout.encoding)
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports the second
            raise
        # Or Python would complain as it exits, of what it still has to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise NoReaderError from None
