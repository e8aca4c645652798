"""Random numbers for which NumPy's generator would call the system's maths library."""

import math

import numpy as np

from ecs_game.core.maths.exponentials import log


def normal(random: np.random.Generator, mean: float = 0.0, deviation: float = 1.0) -> float:
    """Returns one draw from a normal distribution, in place of `random.normal`.

    It is for Python only, not for kernels.
    """
    while True:  # Marsaglia's polar method
        x, y = 2 * random.random() - 1, 2 * random.random() - 1
        if 0 < (squared := x * x + y * y) < 1:
            return mean + deviation * x * math.sqrt(-2 * log(squared) / squared)
