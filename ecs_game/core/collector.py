"""Python's garbage collector."""

import gc
import sys

_TOLERATED = 60_000  # blocks of memory, some 8 MB; a whole horde leaves more behind
_blocks_in_use = 0


def set_gc_thresholds() -> None:
    """With Python's own thresholds, a crowded world pauses for over 100 ms at a time."""
    gc.set_threshold(50_000, 20, 100)


def collect_earlier_runs() -> None:
    """For when a run starts. Each pymunk body is a cycle, which those thresholds leave for long."""
    global _blocks_in_use
    blocks = sys.getallocatedblocks()
    if _blocks_in_use and blocks > _blocks_in_use + _TOLERATED:
        gc.collect()
        _blocks_in_use = sys.getallocatedblocks()
    _blocks_in_use = min(_blocks_in_use or blocks, blocks)
