"""How much the score server gives to anyone."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ecs_game.net.leaderboard.protocol import MAX_REQUEST_BYTES

_SMALL_REQUEST = 4096  # bytes; a score with no recording


@dataclass(frozen=True, kw_only=True)
class Limits:
    rate: int = 3000
    """Requests a minute from one address, all of which may come at once."""
    scores: int = 5_000_000
    """Past this many, only scores with a recording are taken."""
    rerun_seconds: int = 1800
    rerun_megabytes: int = 1024
    waiting_per_sender: int = 50
    waiting_bytes: int = 2**30
    upload_seconds: float = 120.0


class BusyError(Exception):
    """The request may succeed later."""


class UploadBudget:
    """Bounds the memory of all requests that are being read, and one sender's share of it."""

    def __init__(self) -> None:
        self._reserved: Counter[str] = Counter()

    @contextmanager
    def reserve(self, sender: str, size: int) -> Iterator[None]:
        """Raises BusyError if there is no room."""
        if size <= _SMALL_REQUEST:
            yield
            return
        if (
            self._reserved[sender] + size > 2 * MAX_REQUEST_BYTES
            or self._reserved.total() + size > 12 * MAX_REQUEST_BYTES
        ):
            raise BusyError("too many recordings are being uploaded")
        self._reserved[sender] += size
        try:
            yield
        finally:
            self._reserved -= Counter({sender: size})
