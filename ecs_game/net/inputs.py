"""A player's commands, waiting for their tick.

The room takes exactly one a tick, however many arrive, so sending faster cannot be faster.
"""

from collections import deque

from msgspec.structs import replace

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.net.protocol import Input

IDLE = Command()

_MAX_QUEUE_TICKS = TICK_RATE // 2
_MAX_REPEAT_TICKS = TICK_RATE // 4  # ticks for which the last command stands in for a late one
_JITTER_WINDOW_SECONDS = 8
_SPARE = 1  # commands kept in hand beyond what the link's jitter has called for
_MAX_SPARE = 6


class CommandQueue:
    """A jitter buffer. It grows when a command is late, and shrinks when none has been for long."""

    def __init__(self) -> None:
        self.done = 0
        """The number of the latest command that was taken."""
        self.seen = 0
        """The tick that the player saw when they gave it."""
        self._waiting: deque[tuple[int, int, Command]] = deque(maxlen=_MAX_QUEUE_TICKS)
        self._expected = 1
        self._last = IDLE
        self._repeats = self._ticks = 0
        self._min_depths = deque([_MAX_QUEUE_TICKS], _JITTER_WINDOW_SECONDS)  # in each second

    def add(self, message: Input) -> bool:
        """False if these commands were sent before."""
        if message.first < self._expected:
            return False
        seen = message.seen - len(message.commands) + 1
        for index, command in enumerate(message.commands):
            self._waiting.append((message.first + index, seen + index, command))
        self._expected = message.first + len(message.commands)
        return True

    def take(self) -> Command:
        self._ticks += 1
        if self._ticks % TICK_RATE == 0:
            self._shrink()
        if self._waiting:
            self.done, self.seen, self._last = self._waiting.popleft()
            self._repeats = 0
        else:
            self._repeats += 1
            self.seen += 1
            if self._repeats > _MAX_REPEAT_TICKS:
                self._last = IDLE
            elif self._last.answer:  # it must not count twice
                self._last = replace(self._last, answer=None)
        if len(self._waiting) < self._min_depths[-1]:
            self._min_depths[-1] = len(self._waiting)
        return self._last

    def _shrink(self) -> None:
        """By one command a second, which moves the player too little to see; faster after a jam."""
        surplus = max(int(min(self._min_depths) > _SPARE), self._min_depths[-1] - _MAX_SPARE)
        for _ in range(min(surplus, len(self._waiting) - 1)):
            if self._waiting[0][2].answer:
                break
            _, _, skipped = self._waiting.popleft()
            number, seen, following = self._waiting[0]
            actions = tuple(sorted({*skipped.actions, *following.actions}))  # no tap is lost
            merged = replace(following, actions=actions, aim=following.aim or skipped.aim)
            self._waiting[0] = number, seen, merged
        for second, depth in enumerate(list(self._min_depths)):
            self._min_depths[second] = max(0, depth - surplus)
        self._min_depths.append(_MAX_QUEUE_TICKS)
