"""The fixed time step."""

TICK_RATE = 60
"""Ticks a second."""

TICK = 1 / TICK_RATE
"""Seconds a tick."""


def to_ticks(seconds: float) -> int:
    """Data gives times in seconds; state counts whole ticks, which add up exactly."""
    return round(seconds * TICK_RATE)
