"""Questions that are an expression to work out."""

from numpy.random import Generator

from ecs_game.api.teaching import Operation, arithmetic_question
from ecs_game.games.calcula.topics.writing import (
    Draft,
    between,
    one_of,
    operand,
    product,
    raised,
    signed,
)


def sums(random: Generator, tier: int) -> Draft:
    return _arithmetic(random, "add" if random.random() < 0.6 else "subtract", tier)


def times_tables(random: Generator, tier: int) -> Draft:
    return _arithmetic(random, "multiply", tier)


def division(random: Generator, tier: int) -> Draft:
    return _arithmetic(random, "divide", tier)


def _arithmetic(random: Generator, operation: Operation, tier: int) -> Draft:
    question = arithmetic_question(random, operation, tier)
    return question.text, question.answer, question.worked


def negatives(random: Generator, tier: int) -> Draft:
    low, high = ((1, 7), (3, 14), (6, 25), (10, 50), (20, 90))[tier - 1]
    a, b = between(random, low, high), between(random, low, high)
    form = between(random, 0, tier)
    if form == 0:
        shown, answer, how = f"{a} − {a + b}", -b, f"Down {a} reaches 0, and {b} more is below it"
    elif form == 1:
        shown, answer, how = f"−{a} + {b}", b - a, f"Start at −{a} and go up {b}"
    elif form == 2:
        shown, answer, how = f"−{a} − {b}", -a - b, f"Start at −{a} and go down {b}"
    elif form == 3:
        shown, answer, how = f"{a} − (−{b})", a + b, f"Taking away −{b} is adding {b}"
    else:
        b = between(random, 2, 9) * (1 if form == 4 else -1)
        shown, answer = f"−{a} × {operand(b)}", -a * b
        how = "Two minus signs make a plus" if b < 0 else "One minus sign makes it negative"
    return f"{shown} = ?", answer, f"{how}: {shown} = {signed(answer)}"


def order_of_operations(random: Generator, tier: int) -> Draft:
    a, b, c, d = (between(random, 1 + tier, 4 + 2 * tier) for _ in range(4))
    times, brackets = "Multiply first", "Brackets first"
    forms = (
        (f"{a} + {b} × {c}", times, f"{a} + {b * c}", a + b * c),
        (f"({a} + {b}) × {c}", brackets, f"{a + b} × {c}", (a + b) * c),
        (f"{a} + {b * c} ÷ {c}", "Divide first", f"{a} + {b}", a + b),
        (f"{a} × {b} + {c} × {d}", times, f"{a * b} + {c * d}", a * b + c * d),
        (f"{a} × ({b + c} − {c}) + {d}", brackets, f"{a} × {b} + {d}", a * b + d),
        (f"{a}² − {b} × {c} + {d}", "Powers, then times", f"{a * a} − {b * c} + {d}",
         a * a - b * c + d),
    )  # fmt: skip
    shown, rule, step, answer = one_of(random, forms[max(0, tier - 2) : tier + 1])
    return f"{shown} = ?", answer, f"{rule}: {step} = {signed(answer)}"


def powers(random: Generator, tier: int) -> Draft:
    # An exponent, and the least and greatest base for it.
    exponent, low, high = one_of(
        random,
        (
            ((2, 2, 10), (2, 2, 10), (3, 2, 3)),
            ((2, 6, 12), (3, 2, 5), (4, 2, 3)),
            ((2, 11, 16), (3, 4, 6), (5, 2, 3)),
            ((2, 14, 22), (3, 6, 9), (4, 4, 5), (7, 2, 2)),
            ((2, 21, 35), (3, 8, 13), (4, 5, 8), (6, 3, 4)),
        )[tier - 1],
    )
    base = between(random, low, high)
    shown, answer = f"{base}{raised(exponent)}", base**exponent  # portable: integers
    return f"{shown} = ?", answer, f"{shown} = {product([base] * exponent)} = {answer}"


def roots(random: Generator, tier: int) -> Draft:
    if tier >= 3 and random.random() < 0.3:
        root = between(random, 2 * tier - 3, 2 * tier + 2)
        cube = root * root * root
        return f"∛{cube} = ?", root, f"{product([root] * 3)} = {cube}, so it is {root}"
    root = between(random, *((2, 10), (5, 13), (9, 17), (13, 25), (21, 40))[tier - 1])
    square = root * root
    return f"√{square} = ?", root, f"{root} × {root} = {square}, so √{square} = {root}"
