"""Sprites as the arrays that the GPU takes. Needs no window, so it can be timed headless."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FIELDS = 10
"""Numbers in a flat list for each quad: x, y, angle, width, height, texture, and r, g, b, a."""

SMOOTH = 0.5
"""Added to a texture's number, it says that the picture is no pixel art."""


class Quads(NamedTuple):
    """Arcade's y grows upward and ours downward, so heights and angles are stored negated."""

    places: NDArray[np.float32]
    """x and y of the centre, 0, and the angle in degrees."""
    sizes: NDArray[np.float32]
    colours: NDArray[np.uint8]
    textures: NDArray[np.float32]
    order: NDArray[np.uint32]
    """The indexes to draw, first to last."""

    @classmethod
    def empty(cls, capacity: int) -> "Quads":
        return cls(
            np.zeros((capacity, 4), np.float32),
            np.zeros((capacity, 2), np.float32),
            np.zeros((capacity, 4), np.uint8),
            np.zeros(capacity, np.float32),
            np.arange(capacity, dtype=np.uint32),
        )

    @classmethod
    def of(cls, rows: NDArray[np.float32]) -> "Quads":
        """From rows of `FIELDS` numbers."""
        quads = cls.empty(len(rows))
        quads.places[:, :2], quads.places[:, 3] = rows[:, :2], -rows[:, 2]
        quads.sizes[:] = rows[:, 3:5] * (1, -1)
        quads.textures[:] = rows[:, 5]
        quads.colours[:] = rows[:, 6:]
        return quads
