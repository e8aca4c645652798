"""Admission control: a newcomer gets a seat only while the running matches have time to spare.

A player's cost shows only once they play. So newcomers are seated one a tick, and wait in a queue
while the load is high, which may be only a passing stall.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from ecs_game.core.clock import TICK_RATE

T = TypeVar("T")

_BURST = 16  # newcomers that a quiet server seats at once
_WINDOWS = (TICK_RATE // 2, 5 * TICK_RATE)  # ticks: one to react by, one that a lull cannot fool
_MAX_GROWTH = 2.0  # fixed costs are most of the load of a few players, and do not scale
_OVERLOAD_SECONDS = 2.0  # of high load, after which newcomers are refused with no wait
_MAX_WAIT = 5.0  # seconds; the game gives up after 10


class _Sample(NamedTuple):
    busy: float
    available: float
    players: int


class Admission(Generic[T]):
    """Holds the requests of those who wait for a seat. `max_load` is a share, such as 0.8."""

    def __init__(self, max_load: float, clock: Callable[[], float]) -> None:
        self._max_load, self._clock = max_load, clock
        self._samples: deque[_Sample] = deque(maxlen=max(_WINDOWS))  # the latest first
        self._waiting: deque[tuple[float, T]] = deque()
        self._seats = _BURST
        self._overloaded_since = self._last_overloaded = -_MAX_WAIT

    @property
    def load(self) -> float:
        """The share of its time that the server has lately been busy."""
        return self._load_with(0)

    def note_tick(self, busy: float, available: float, players: int) -> None:
        """Of the seconds that were `available` since the last tick, so many were `busy`."""
        self._samples.appendleft(_Sample(busy, available, players))
        self._seats = min(self._seats + 1, _BURST)

    def add(self, request: T) -> None:
        self._waiting.append((self._clock(), request))

    def decisions(self, count_players: Callable[[], int]) -> Iterator[tuple[T, bool]]:
        """Yields each request that can be answered now, and whether it is granted."""
        now = self._clock()
        while self._waiting:
            overloaded = self._load_with(count_players() + 1) > self._max_load
            if overloaded:
                if now - self._last_overloaded > _MAX_WAIT:
                    self._overloaded_since = now
                self._last_overloaded = now
            granted = self._seats > 0 and not overloaded
            hopeless = overloaded and now - self._overloaded_since > _OVERLOAD_SECONDS
            if not (granted or hopeless or now - self._waiting[0][0] > _MAX_WAIT):
                return
            if granted:
                self._seats -= 1
                self._last_overloaded = -_MAX_WAIT
            yield self._waiting.popleft()[1], granted

    def _load_with(self, players: int) -> float:
        """The load that is expected with so many players, and never less than the measured one."""
        worst = 0.0
        for window in _WINDOWS:
            if len(samples := list(islice(self._samples, window))) < min(_WINDOWS):
                break  # in the first ticks, one slow one would be most of the measure
            busy, available, player_ticks = map(sum, zip(*samples, strict=True))
            growth = min(max(players * len(samples) / max(player_ticks, 1), 1), _MAX_GROWTH)
            worst = max(worst, growth * busy / available if available else 0.0)
        return worst
