"""The fixed time step."""

TICK_RATE = 60
"""The number of ticks in a second."""

TICK = 1 / TICK_RATE
"""The length of a tick, in seconds."""


def to_ticks(seconds: float) -> int:
    """Returns a time in seconds as the nearest whole number of ticks."""
    return round(seconds * TICK_RATE)
