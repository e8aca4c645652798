"""Runs frames at the display's rate."""

from collections.abc import Callable

from pyglet.clock import Clock

_MIN_DELAY = 1e-6  # seconds; with none, pyglet would run frames without looking for input


class FramePacer:
    """Calls `frame(seconds)` at fixed deadlines.

    pyglet's `schedule_interval` counts each interval from the moment that it woke, so every late
    waking is lost for good, and 60 Hz becomes 56 to 59.
    """

    def __init__(self, clock: Clock, frame: Callable[[float], object], rate: float) -> None:
        self.rate = rate
        """Frames a second."""
        self._clock, self._frame = clock, frame
        self._last = self._deadline = clock.time()
        clock.schedule_once(self._run, _MIN_DELAY)

    def stop(self) -> None:
        self._clock.unschedule(self._run)

    def _run(self, _: float) -> None:
        now = self._clock.last_ts  # what `schedule_once` counts from
        # After a stall, frames are not caught up: the simulation's ticks are.
        self._deadline = max(self._deadline + 1 / self.rate, now + _MIN_DELAY)
        self._clock.schedule_once(self._run, self._deadline - now)
        seconds, self._last = max(0.0, now - self._last), now
        self._frame(seconds)
