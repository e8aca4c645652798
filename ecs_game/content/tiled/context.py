"""Builds up error messages that say where in a map the cause lies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ecs_game.core.errors import InputError

_MAX_LISTED = 5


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


def listed(noun: str, ids: Sequence[int]) -> str:
    """Returns "object 3", "objects 3, 4" or "objects 3, 4, 5, 6, 7 and 12 more"."""
    shown = ", ".join(map(str, ids[:_MAX_LISTED]))
    more = f" and {len(ids) - _MAX_LISTED:,} more" if len(ids) > _MAX_LISTED else ""
    return f"{noun}{'s' if len(ids) > 1 else ''} {shown}{more}"
