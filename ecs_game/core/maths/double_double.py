"""Numbers held as the sum of two floats, `high` and `low`, for twice the precision."""

from decimal import Context, Decimal

from ecs_game.core.maths.elementwise import jitable

Pair = tuple[float, float]

EXACT = Context(prec=45)
"""Constants are worked out in decimal arithmetic, which is the same everywhere."""

_SPLITTER = 134_217_729.0  # 2²⁷ + 1


def to_pair(value: Decimal) -> Pair:
    return float(value), float(EXACT.subtract(value, Decimal(float(value))))


def to_short_parts(value: Decimal, count: int) -> tuple[float, ...]:
    """Floats that add up to the value: `count` of 26 bits, and then the rest.

    The product of a short part and a whole number below 2²⁷ is exact.
    """
    parts = []
    for _ in range(count):
        parts.append(_halves(float(value))[0])
        value = EXACT.subtract(value, Decimal(parts[-1]))
    return (*parts, float(value))


@jitable
def two_sum(a: float, b: float) -> Pair:
    """The rounded sum, and what the rounding lost (Knuth)."""
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


@jitable
def two_product(a: float, b: float) -> Pair:
    """The rounded product, and what the rounding lost (Dekker). Both must be below 1e300."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


@jitable
def _halves(value: float) -> Pair:
    """Two floats of 26 bits that add up to the value (Veltkamp)."""
    scaled = value * _SPLITTER
    high = scaled - (scaled - value)
    return high, value - high
