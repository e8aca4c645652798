"""Python's garbage collector."""

import gc


def calm_the_collector() -> None:
    """With Python's own thresholds, a crowded world pauses for over 100 ms at a time."""
    gc.set_threshold(50_000, 20, 100)
