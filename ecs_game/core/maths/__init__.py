"""Portable maths: functions that give the same bits on every machine.

IEEE 754 fixes the result of + - * / and sqrt, but not of sin, exp or pow, so each system's maths
library rounds those in its own way. These are built from the fixed operations alone.
"""

from ecs_game.core.maths.exponentials import exp, log, log2, log10, pow
from ecs_game.core.maths.sampling import normal
from ecs_game.core.maths.trigonometry import acos, asin, atan, atan2, cos, hypot, sin, tan
from ecs_game.core.maths.vectors import normalise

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
