"""Questions about how many ways there are."""

from math import comb, factorial, perm

from numpy.random import Generator

from ecs_game.games.calcula.topics.writing import Draft, between, one_of, product

_THINGS = ("gems", "spells", "runes", "potions", "feathers", "scrolls")


def factorials(random: Generator, tier: int) -> Draft:
    if tier <= 2:
        n, extra = between(random, tier + 1, tier + 3), between(random, 1, 9 * tier)
        down, whole = product(range(n, 0, -1)), factorial(n)
        # Few ten-year-olds have met the sign, so the first tier says what it means.
        other = 5 if n == 3 else 3
        reminder = f"{other}! means {product(range(other, 0, -1))}.\n" if tier == 1 else ""
        how = f"{n}! = {down} = {whole}, and {whole} + {extra} = {whole + extra}"
        return f"{reminder}{n}! + {extra} = ?", whole + extra, how
    n, kept = between(random, 2 * tier - 1, 2 * tier + 5), between(random, 2, 2 if tier == 3 else 3)
    how = f"All but {product(range(n, n - kept, -1))} cancels, which leaves {perm(n, kept)}"
    return f"{n}! ÷ {n - kept}! = ?", perm(n, kept), how


def combinations(random: Generator, tier: int) -> Draft:
    if tier == 1 or (tier == 2 and random.random() < 0.5):
        hats, cloaks = between(random, 2, 2 + 3 * tier), between(random, 2, 3 + 2 * tier)
        text = f"You have {hats} hats and {cloaks} cloaks. How many outfits of one of each?"
        how = f"Each hat goes with every cloak: {hats} × {cloaks} = {hats * cloaks}"
        return text, hats * cloaks, how
    n, k = between(random, 2 * tier, 2 * tier + 4), between(random, 2, max(2, tier - 1))
    things = one_of(random, _THINGS)
    text = f"How many ways are there to choose {k} of {n} {things}, if order does not matter?"
    steps = f"{product(range(n, n - k, -1))} ÷ {factorial(k)} = {comb(n, k)}"
    return text, comb(n, k), f"Count in order, then divide by the {factorial(k)} orders: {steps}"
