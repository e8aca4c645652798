"""Turns frames of any length into ticks of one length."""

from ecs_game.core.clock import TICK

MAX_TICKS_PER_FRAME = 5
"""After a stall the game slows down, rather than racing to catch up while the player watches."""


class FixedTimestep:
    def __init__(self) -> None:
        self._owed = 0.0
        self._held = 0.0

    @property
    def between(self) -> float:
        """How far the clock is into the next tick, from 0 to 1."""
        return max(0.0, min(1.0, self._owed / TICK))

    def hold(self, seconds: float) -> None:
        self._held = max(self._held, seconds)

    def ticks_due(self, seconds: float) -> int:
        spent_holding = min(self._held, seconds)
        self._held -= spent_holding
        self._owed += seconds - spent_holding
        due = int(self._owed / TICK + 1e-6)
        self._owed -= due * TICK
        return min(due, MAX_TICKS_PER_FRAME)
