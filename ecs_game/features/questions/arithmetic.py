"""Sums, differences, products and exact quotients, in five tiers."""

from typing import Literal

import numpy as np

from ecs_game.core.errors import UsageError
from ecs_game.features.questions.question import Question

Operation = Literal["add", "subtract", "multiply", "divide"]
"""What an arithmetic question asks for."""

_MINUS, _TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"
# The least and greatest value of each operand, by tier.
_TERMS = (
    ((2, 12), (1, 9)),
    ((11, 49), (3, 19)),
    ((25, 99), (15, 69)),
    ((100, 499), (25, 99)),
    ((200, 999), (101, 599)),
)
_FACTORS = (
    ((2, 10), (2, 5)),
    ((3, 10), (4, 9)),
    ((6, 15), (6, 12)),
    ((13, 49), (4, 9)),
    ((15, 49), (11, 19)),
)


def arithmetic_question(random: np.random.Generator, operation: Operation, tier: int) -> Question:
    """Returns a question such as "17 + 5 = ?". Its answer is positive; its topic, the operation."""
    if operation not in ("add", "subtract", "multiply", "divide") or not 1 <= tier <= len(_TERMS):
        raise UsageError(
            f"no {operation!r} questions of tier {tier}: "
            "ask for add, subtract, multiply or divide, in a tier from 1 to 5"
        )
    ranges = (_TERMS if operation in ("add", "subtract") else _FACTORS)[tier - 1]
    a, b = (int(random.integers(low, high + 1)) for low, high in ranges)
    if operation == "add":
        shown, answer, worked = f"{a} + {b}", a + b, _in_two_steps(a, b, 1)
    elif operation == "subtract":
        shown, answer, worked = f"{a + b} {_MINUS} {b}", a, _in_two_steps(a + b, b, -1)
    elif operation == "multiply":
        shown, answer, worked = f"{a} {_TIMES} {b}", a * b, _split_product(a, b)
    else:
        shown, answer = f"{a * b} ÷ {b}", a
        worked = f"{b} {_TIMES} {a} = {a * b}, so {shown} = {a}"
    return Question(f"{shown} = ?", answer, worked, operation, tier)


def _in_two_steps(start: int, amount: int, direction: int) -> str:
    """Takes the round part of the amount first, or else goes by way of the next ten."""
    sign, end = "+" if direction > 0 else _MINUS, start + direction * amount
    place = 10 ** (len(str(amount)) - 1)  # portable: integers
    first = amount // place * place if amount >= 10 else -direction * start % 10
    if not 0 < first < amount:
        way = "on" if direction > 0 else "back"
        return f"Count {way} {amount} from {start}: {start} {sign} {amount} = {end}"
    middle = start + direction * first
    return f"{start} {sign} {first} = {middle}, then {middle} {sign} {amount - first} = {end}"


def _split_product(a: int, b: int) -> str:
    if a <= 4:
        return f"{a} lots of {b}: {' + '.join([str(b)] * a)} = {a * b}"
    first = (a - 1) // 10 * 10 or (5 if a > 5 else 4)
    rest = a - first
    return f"{first} {_TIMES} {b} + {rest} {_TIMES} {b} = {first * b} + {rest * b} = {a * b}"
