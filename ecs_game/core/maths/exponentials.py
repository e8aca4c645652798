"""Exponentials, logarithms and powers."""

import math
from decimal import Decimal, localcontext

from ecs_game.core.maths.double_double import (
    EXACT,
    Pair,
    to_pair,
    to_short_parts,
    two_product,
    two_sum,
)
from ecs_game.core.maths.elementwise import binary, jitable, unary

_STEPS = 32  # in the table of logarithms, for each 1
_FIRST_STEP, _LAST_STEP = 24, 48  # it covers 0.75 to 1.5
_MAX_EXPONENT = 750.0  # past this, e to its power is infinite or zero

with localcontext(EXACT):
    _LN2, _LN2_LOW = to_short_parts(Decimal(2).ln(), 1)
    _PER_LN2, _PER_LN10 = to_pair(1 / Decimal(2).ln()), to_pair(1 / Decimal(10).ln())
    _LOGS = tuple(
        to_pair((Decimal(step) / _STEPS).ln()) for step in range(_FIRST_STEP, _LAST_STEP + 1)
    )

_EXP_SERIES = tuple(1 / math.factorial(n) for n in range(14, 1, -1))


@unary
def exp(x: float, /) -> float:
    """Returns e to the power of x, or inf if that is too large for a float."""
    return _exp(x, 0.0)


@unary
def log(x: float, /) -> float:
    """Returns the natural logarithm: -inf for 0, and NaN for a negative number."""
    return _log_times(x, (1.0, 0.0))


@unary
def log2(x: float, /) -> float:
    """Returns the logarithm to base 2, which is exact for a power of 2."""
    return _log_times(x, _PER_LN2)


@unary
def log10(x: float, /) -> float:
    """Returns the logarithm to base 10, which is exact for a power of 10."""
    return _log_times(x, _PER_LN10)


@binary
def pow(base: float, exponent: float, /) -> float:
    """Returns `base` to the power of `exponent`, exactly if a float can hold that.

    It is NaN for a negative base with a fractional exponent, and inf if it is too large.
    """
    if exponent == 0 or base == 1:
        return 1.0
    if base != base or exponent != exponent:
        return math.nan
    size = abs(base)
    parity = abs(exponent) % 2 if abs(exponent) < math.inf else 0.0
    if -math.inf < base < 0 and parity != 0 and parity != 1:
        return math.nan
    if size == 1:
        result = 1.0
    elif size == 0 or size == math.inf or abs(exponent) > 1e20:
        result = math.inf if (size > 1) == (exponent > 0) else 0.0
    else:
        # An error in this product is magnified by up to 700, hence the doubled precision.
        high, low = _log(size)
        product, lost = two_product(exponent, high)
        result = _exp(product, lost + exponent * low)
    return math.copysign(result, base) if parity == 1 else result


@jitable
def _exp(x: float, low: float) -> float:
    """Of x + low, as 2ⁿ times the exponential of what is left, which is at most ln 2 / 2."""
    if not abs(x) < _MAX_EXPONENT:
        return 0.0 if x < 0 else x * math.inf
    doublings = math.floor(x * _PER_LN2[0] + 0.5)
    left, low = two_sum(x - doublings * _LN2, low - doublings * _LN2_LOW)
    series = 0.0
    for coefficient in _EXP_SERIES:
        series = series * left + coefficient
    head = 1 + left
    result = head + ((1 - head) + left + (left * left * series + low * head))
    # In two factors, since 2ⁿ alone may be out of range, and ldexp rounds differently on Windows.
    half = doublings // 2
    return result * math.ldexp(1.0, half) * math.ldexp(1.0, doublings - half)


@jitable
def _log_times(x: float, factor: Pair) -> float:
    if not 0 < x < math.inf:
        return -math.inf if x == 0 else math.inf if x > 0 else math.nan
    high, low = _log(x)
    product, lost = two_product(high, factor[0])
    return product + (lost + high * factor[1] + low * factor[0])


@jitable
def _log(x: float) -> Pair:
    """With x = 2ⁿ·m and c the table's step nearest to m: n ln 2 + ln c + 2 artanh((m-c)/(m+c))."""
    mantissa, doublings = math.frexp(x)
    if mantissa < _FIRST_STEP / _STEPS:
        mantissa, doublings = mantissa * 2, doublings - 1
    step = math.floor(mantissa * _STEPS + 0.5)
    gap, (span, span_low) = mantissa - step / _STEPS, two_sum(mantissa, step / _STEPS)
    s = gap / span
    product, lost = two_product(s, span)
    s_low = (gap - product - lost - s * span_low) / span
    z = s * s
    series = s * z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * (1 / 11)))))
    known, known_low = _LOGS[step - _FIRST_STEP]
    high, first_low = two_sum(doublings * _LN2, known)
    high, second_low = two_sum(high, doublings * _LN2_LOW)
    high, third_low = two_sum(high, 2 * s)
    return two_sum(high, first_low + second_low + third_low + known_low + 2 * (s_low + series))
