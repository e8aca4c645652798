"""Maths that gives the same bits on every machine, for a mod's simulation and its bots.

`math.sin`, `np.exp`, `x ** 0.5` and their like differ in the last bit between systems, which is
enough to make a recording fail its check. Use these instead: `maths.sin(angle)`, after
`from ecs_game.api import maths`. Each takes numbers or arrays, in Python or inside a kernel,
computes in 64-bit floats, and is within 2 ulp of `math`. None raises: as in NumPy, a result may be
inf or NaN. `math.sqrt`, `math.floor` and the four operators are the same everywhere already.
"""

from ecs_game.core.maths import (
    acos,
    asin,
    atan,
    atan2,
    cos,
    exp,
    hypot,
    log,
    log2,
    log10,
    normal,
    normalise,
    pow,
    sin,
    tan,
)

__all__ = [
    "acos",
    "asin",
    "atan",
    "atan2",
    "cos",
    "exp",
    "hypot",
    "log",
    "log2",
    "log10",
    "normal",
    "normalise",
    "pow",
    "sin",
    "tan",
]
