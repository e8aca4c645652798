"""What the generators share: drawing numbers, and writing them properly."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")

Draft = tuple[str, int, str]
"""A question's text, its answer and its working."""

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def between(random: np.random.Generator, low: int, high: int) -> int:
    """Both ends included."""
    return int(random.integers(low, high + 1))


def one_of(random: np.random.Generator, choices: Sequence[T]) -> T:
    return choices[int(random.integers(len(choices)))]


def signed(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def operand(number: int) -> str:
    """In brackets if it is negative."""
    return f"({signed(number)})" if number < 0 else str(number)


def raised(number: int) -> str:
    return "".join(RAISED_DIGITS[int(digit)] for digit in str(number))


def product(factors: Iterable[int]) -> str:
    return " × ".join(map(str, factors))
