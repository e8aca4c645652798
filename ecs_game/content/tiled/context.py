"""Builds up error messages that say where in a map the cause lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecs_game.core.errors import InputError


@contextmanager
def within(place: object) -> Iterator[None]:
    """Puts `place` before the message of an InputError raised in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(text: object) -> str:
    """Shows a name or value from a file, short and without control characters."""
    return repr(str(text)[:60])
