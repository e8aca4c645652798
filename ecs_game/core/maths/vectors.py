"""Vectors in the plane."""

from ecs_game.core.maths.elementwise import jitable
from ecs_game.core.maths.trigonometry import hypot


@jitable
def normalise(x: float, y: float, /) -> tuple[float, float]:
    """Returns the vector (x, y) scaled to a length of 1, or (0, 0) as it is. Takes no arrays."""
    length = hypot(x, y) or 1.0
    return x / length, y / length
