"""Interpolation: the others are shown a little in the past, between two snapshots."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.layout import Columns
from ecs_game.net.protocol import Changes, Snapshot
from ecs_game.net.replication import ACTOR, SHOT

_JITTER_WINDOW = 2 * TICK_RATE  # ticks over which the link's jitter is judged
_MARGIN = 1  # tick
_MAX_DELAY = TICK_RATE // 4  # behind the newest snapshot
_DRIFT = 0.1  # how much faster or slower than life the picture may run to change its delay
_MAX_FRAMES = TICK_RATE


@dataclass(frozen=True)
class Frame:
    tick: int
    done: int
    cast: list[int]
    actors: Columns
    shots: Columns
    events: list[list[Any]]


class Timeline:
    """Stays just far enough behind that the next snapshot has nearly always arrived."""

    def __init__(self) -> None:
        self.now = 0.0
        """The room's tick that is shown."""
        self._frames: deque[Frame] = deque(maxlen=_MAX_FRAMES)
        self.changes: deque[tuple[int, Changes]] = deque()
        """Each with its tick, for the mirror to take. Unlike a frame, none may be skipped."""
        self._cast: list[int] = []
        self._ticks = 0
        self._offset: float | None = None  # from this side's ticks to the room's
        self._offsets: deque[int] = deque(maxlen=_JITTER_WINDOW)
        self._events_sent_until = -1

    def __bool__(self) -> bool:
        return bool(self._frames)

    @property
    def newest(self) -> Frame:
        return self._frames[-1]

    def add(self, snapshot: Snapshot) -> None:
        if snapshot.cast is not None:
            self._cast = snapshot.cast
        actors, shots = np.frombuffer(snapshot.actors, ACTOR), np.frombuffer(snapshot.shots, SHOT)
        if len(actors) != len(self._cast) or (self and snapshot.tick <= self.newest.tick):
            raise ValueError("the snapshot does not follow from those before it")
        if snapshot.changes:
            self.changes.append((snapshot.tick, snapshot.changes))
        self._frames.append(
            Frame(snapshot.tick, snapshot.done, self._cast, actors, shots, snapshot.events)
        )

    def advance(self) -> tuple[Frame, Frame, list[list[Any]]]:
        """By one tick. Returns the frames on either side of `now`, and the events just passed."""
        self._ticks += 1
        self._offsets.append(self.newest.tick - self._ticks)
        wanted = max(min(self._offsets), self._offsets[-1] - _MAX_DELAY) - _MARGIN
        if self._offset is None or abs(wanted - self._offset) > _MAX_DELAY:
            self._offset = wanted
        self._offset += max(-_DRIFT, min(_DRIFT, wanted - self._offset))
        frames = self._frames
        self.now = min(self.newest.tick, max(self.now, frames[0].tick, self._ticks + self._offset))

        passed = [frame for frame in frames if self._events_sent_until < frame.tick <= self.now]
        while len(frames) > 1 and frames[1].tick <= self.now:
            frames.popleft()
        self._events_sent_until = frames[0].tick
        events = [event for frame in passed[-_MAX_DELAY:] for event in frame.events]
        return frames[0], frames[min(1, len(frames) - 1)], events
