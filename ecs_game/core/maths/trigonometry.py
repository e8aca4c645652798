"""Sines, arctangents and lengths. Each reduces its argument, and then sums a Taylor series."""

import math
from decimal import Decimal, localcontext

from ecs_game.core.maths.double_double import EXACT, Pair, to_pair, to_short_parts, two_sum
from ecs_game.core.maths.elementwise import binary, jitable, unary

_MAX_ANGLE = 1e8  # radians; past this, a count of quarter turns times a short part is not exact
_STEPS = 16  # in the table of arctangents, between 0 and 1
_UP, _DOWN = float(1 << 600), 1 / (1 << 600)  # scales that keep a square in range


def _exact_atan(x: Decimal) -> Decimal:
    """Euler's series, which gains at least a bit with each term for x up to 1."""
    ratio, term, total = x * x / (1 + x * x), x / (1 + x * x), Decimal(0)
    for n in range(1, 140):
        total += term
        term *= ratio * (2 * n) / (2 * n + 1)
    return total


with localcontext(EXACT):
    _ATANS = tuple(to_pair(_exact_atan(Decimal(step) / _STEPS)) for step in range(_STEPS + 1))
    _QUARTER_PARTS = to_short_parts(2 * _exact_atan(Decimal(1)), 3)
    _QUARTER, _QUARTER_LOW = to_pair(2 * _exact_atan(Decimal(1)))  # of a turn: π/2

_S3, _S5, _S7, _S9, _S11, _S13, _S15, _S17 = (1 / math.factorial(n) for n in range(3, 18, 2))
_C4, _C6, _C8, _C10, _C12, _C14, _C16 = (1 / math.factorial(n) for n in range(4, 17, 2))


@unary
def sin(x: float, /) -> float:
    """Returns the sine of an angle in radians."""
    if not 0 < abs(x) < math.inf:
        return x if x == 0 else math.nan
    quarters, high, low = _reduce(x)
    value = _cosine(high, low) if quarters & 1 else _sine(high, low)
    return -value if quarters & 2 else value


@unary
def cos(x: float, /) -> float:
    """Returns the cosine of an angle in radians."""
    if not abs(x) < math.inf:
        return math.nan
    quarters, high, low = _reduce(x)
    value = _sine(high, low) if quarters & 1 else _cosine(high, low)
    return -value if (quarters + 1) & 2 else value


@unary
def tan(x: float, /) -> float:
    """Returns the tangent of an angle in radians."""
    if not 0 < abs(x) < math.inf:
        return x if x == 0 else math.nan
    quarters, high, low = _reduce(x)
    sine, cosine = _sine(high, low), _cosine(high, low)
    return -cosine / sine if quarters & 1 else sine / cosine


@binary
def atan2(y: float, x: float, /) -> float:
    """Returns the angle of the point (x, y), in radians from -π to π."""
    return _angle(y, x)


@unary
def atan(x: float, /) -> float:
    """Returns the arctangent, in radians from -π/2 to π/2."""
    return _angle(x, 1.0)


@unary
def asin(x: float, /) -> float:
    """Returns the arcsine, in radians from -π/2 to π/2, or NaN if x is not within -1 to 1."""
    return _angle(x, _other_side(x))


@unary
def acos(x: float, /) -> float:
    """Returns the arccosine, in radians from 0 to π, or NaN if x is not within -1 to 1."""
    return _angle(_other_side(x), x)


@binary
def hypot(x: float, y: float, /) -> float:
    """Returns the length of the vector (x, y)."""
    squared = x * x + y * y
    if 1e-280 < squared < 1e280:
        return math.sqrt(squared)
    if abs(x) == math.inf or abs(y) == math.inf:
        return math.inf
    scale = _DOWN if squared > 1 else _UP
    x, y = x * scale, y * scale
    return math.sqrt(x * x + y * y) / scale


@jitable
def _reduce(x: float) -> tuple[int, float, float]:
    """The nearest whole number of quarter turns, and the angle left over (Cody and Waite)."""
    if abs(x) > _MAX_ANGLE:
        # The remainder is exact. That tau is rounded moves x by less than half of its last bit.
        x = math.copysign(abs(x) % math.tau, x)
    quarters = math.floor(x / _QUARTER + 0.5)
    if quarters == 0:
        return 0, x, 0.0
    count = float(quarters)
    first, second, third, rest = _QUARTER_PARTS
    exact = x - count * first - count * second
    rounded = exact - count * third
    lost = (exact - rounded) - count * third - count * rest
    high = rounded + lost
    return quarters, high, (rounded - high) + lost


@jitable
def _sine(x: float, low: float) -> float:
    """Of x + low, within an eighth of a turn."""
    z = x * x
    tail = _S11 - z * (_S13 - z * (_S15 - z * _S17))
    series = _S3 - z * (_S5 - z * (_S7 - z * (_S9 - z * tail)))
    return x - (x * z * series - low * (1 - 0.5 * z))


@jitable
def _cosine(x: float, low: float) -> float:
    """Of x + low, within an eighth of a turn."""
    z = x * x
    series = _C4 - z * (_C6 - z * (_C8 - z * (_C10 - z * (_C12 - z * (_C14 - z * _C16)))))
    head = 1 - 0.5 * z
    return head + ((1 - head) - 0.5 * z + (z * z * series - x * low))


@jitable
def _other_side(x: float) -> float:
    """√(1 − x²), in the form that loses least."""
    if abs(x) < 0.7:
        return math.sqrt(1 - x * x)
    return math.sqrt((1 - x) * (1 + x)) if abs(x) <= 1 else math.nan


@jitable
def _angle(y: float, x: float) -> float:
    if x != x or y != y:
        return math.nan
    rise, run = abs(y), abs(x)
    is_steep, is_left = rise > run, math.copysign(1.0, x) < 0
    if rise == run:  # which may be 0/0 or inf/inf
        high, low = _ATANS[_STEPS if rise else 0]
    else:
        high, low = _arctangent(run / rise if is_steep else rise / run)
    if is_steep or is_left:  # measured from the y axis, or back from the negative x axis
        quarters = 1.0 if is_steep else 2.0
        sign = 1.0 if is_steep and is_left else -1.0
        high, lost = two_sum(quarters * _QUARTER, sign * high)
        low = lost + (quarters * _QUARTER_LOW + sign * low)
    return math.copysign(high + low, y)


@jitable
def _arctangent(slope: float) -> Pair:
    """Of 0 to 1: that of the step below, from the table, plus the small angle between the two."""
    step = math.floor(slope * _STEPS)
    below = step / _STEPS
    u = (slope - below) / (1 + slope * below)
    z = u * u
    series = 1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * (1 / 11 - z * (1 / 13)))))
    high, low = _ATANS[step]
    total = high + u
    return total, (high - total) + u + (low - u * z * series)
