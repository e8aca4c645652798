"""How much the score server gives to anyone."""

import ipaddress
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from ecs_game.net.leaderboard.protocol import LARGEST_REQUEST

_MOST_SENDERS = 50_000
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


def sender_of(host: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def count(self, sender: str) -> None:
        """Raises BusyError if the sender has had its share."""
        now = self._clock()
        tokens, then = self._buckets.pop(sender, (self._per_minute, now))
        tokens = min(self._per_minute, tokens + (now - then) * self._per_minute / 60)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_SENDERS:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise BusyError(f"an address may make {self._per_minute} requests a minute")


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
            self._reserved[sender] + size > 2 * LARGEST_REQUEST
            or self._reserved.total() + size > 12 * LARGEST_REQUEST
        ):
            raise BusyError("too many recordings are being uploaded")
        self._reserved[sender] += size
        try:
            yield
        finally:
            self._reserved -= Counter({sender: size})
