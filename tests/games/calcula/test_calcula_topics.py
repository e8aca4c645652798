"""Each question is solved again from its text alone, mostly by brute force."""

import itertools
import math
import operator
import re
from fractions import Fraction
from statistics import mean

import numpy as np
import pytest

from ecs_game.api.teaching import all_topics

from .solving import evaluate, only

TOPICS = """sums times_tables division negatives order_of_operations powers roots perimeter area
angles percentages equations sequences primes gcd lcm factorials combinations volumes"""
TOTALS = {"right": 90, "straight": 180, "triangle": 180, "turn": 360, "quadri": 360, "penta": 540}
SIDES = {"square": 4, "pentagon": 5, "hexagon": 6, "octagon": 8}


def is_prime(n):
    return n > 1 and all(n % d for d in range(2, n))


def next_terms(terms):
    """By every rule that fits, so that an ambiguous sequence shows."""
    gaps = [b - a for a, b in itertools.pairwise(terms)]
    if len(set(np.diff(gaps))) == 1:
        yield terms[-1] + 2 * gaps[-1] - gaps[-2]
    if len({Fraction(b, a) for a, b in itertools.pairwise(terms)}) == 1:
        yield Fraction(terms[-1] ** 2, terms[-2])
    if gaps[1:] == terms[:-2]:
        yield terms[-1] + terms[-2]


def solve_shape(text, n):
    if "How wide" in text:
        return Fraction(n[1], 2) - n[0] if "perimeter" in text else Fraction(n[1], n[0])
    if "How tall" in text:
        return Fraction(n[2], n[0] * n[1])
    if "perimeter" in text:
        return (
            2 * sum(n)
            if "rectangle" in text
            else n[0] * only(v for k, v in SIDES.items() if k in text)
        )
    if "square" in text or "cube" in text:
        return n[0] ** (3 if "cube" in text else 2)
    return Fraction(math.prod(n), 2 if "triangle" in text else 3 if "pyramid" in text else 1)


def solve(text):
    last = text.split("\n")[-1]
    n = [int(each) for each in re.findall("[0-9]+", last)]
    if last.endswith("= ?"):
        return evaluate(last.removesuffix("= ?"))
    if text.startswith("Find x"):
        at_0, at_1 = (
            operator.sub(*(evaluate(side, x) for side in last.split("="))) for x in (0, 1)
        )
        return at_0 / (at_0 - at_1)
    if "comes next" in text:
        return only(set(next_terms(n)))
    if "angles" in text:
        missing = only(total for word, total in TOTALS.items() if word in text) - sum(n)
        assert missing > 0
        return missing
    if "% off" in text:
        return n[0] * Fraction(100 - n[1], 100)
    if "first prime" in text:
        return next(filter(is_prime, itertools.count(n[0] + 1)))
    if "prime factor" in text:
        return max(d for d in range(2, n[0] + 1) if n[0] % d == 0 and is_prime(d))
    if "divides both" in text:
        return max(d for d in range(1, n[0] + 1) if n[0] % d == n[1] % d == 0)
    if "common multiple" in text:
        return next(m for m in itertools.count(n[0], n[0]) if m % n[1] == 0)
    if "outfits" in text:
        return len(list(itertools.product(range(n[0]), range(n[1]))))
    if "to choose" in text:
        return len(list(itertools.combinations(range(n[1]), n[0])))
    return solve_shape(text, n)


def size(question):
    """The measure of hardness: the binary digits of every number shown, and of the answer."""
    numbers = [*map(int, re.findall("[0-9]+", question.text.split("\n")[-1])), question.answer]
    return sum(math.log2(1 + abs(number)) for number in numbers)


@pytest.mark.parametrize("count", [750, pytest.param(10_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("topic", TOPICS.split())
def test_answers_are_right_and_tiers_rise(games, topic, count):
    generate, random = (
        all_topics(games.catalog)[f"calcula:{topic}"].generate,
        np.random.default_rng(7),
    )
    sizes, texts = [], set()
    for tier in range(1, 6):
        questions = [generate(random, tier) for _ in range(count // 5)]
        for question in set(questions):
            assert type(question.answer) is int
            assert solve(question.text) == question.answer, question
            assert str(question.answer).replace("-", "−") in question.worked, question
            assert len(question.worked.splitlines()) == 1
            texts.add(question.text)
        sizes.append(mean(map(size, questions)))
    assert sizes == sorted(set(sizes))
    assert len(texts) >= 45


def test_every_topic_is_checked(games):
    assert list(all_topics(games.catalog)) == [f"calcula:{name}" for name in TOPICS.split()]
