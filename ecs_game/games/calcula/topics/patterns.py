"""Questions about unknowns, sequences and factors."""

import math

from numpy.random import Generator

from ecs_game.games.calcula.topics.writing import Draft, between, one_of, product, signed

_PRIMES = [n for n in range(2, 200) if all(n % divisor for divisor in range(2, n))]


def equations(random: Generator, tier: int) -> Draft:
    x, b = between(random, 1 + tier, 7 + 3 * tier), between(random, tier, 5 + 4 * tier)
    a, c = between(random, 2, 4 + tier), between(random, 2, 6)
    forms = (
        (f"x + {b} = {x + b}", f"Take {b} from both sides: x = {x + b} − {b}"),
        (f"{a} × x = {a * x}", f"Divide both sides by {a}: x = {a * x} ÷ {a}"),
        (f"{a}x + {b} = {a * x + b}", f"Take away {b}: {a}x = {a * x}, so x = {a * x} ÷ {a}"),
        (f"{a}x − {b} = {signed(a * x - b)}", f"Add {b}: {a}x = {a * x}, so x = {a * x} ÷ {a}"),
        (f"{a}(x + {b}) = {a * (x + b)}", f"Divide by {a}: x + {b} = {x + b}, so x"),
        (f"{a + c}x + {b} = {c}x + {a * x + b}", f"Take away {c}x and {b}: {a}x = {a * x}, so x"),
    )
    shown, how = one_of(random, forms[tier - 1 : tier + 1])
    return f"Find x.\n{shown}", x, f"{how} = {x}"


def sequences(random: Generator, tier: int) -> Draft:
    start, step = between(random, tier, 9 * tier), between(random, 1 + tier, 3 + 2 * tier)
    form = between(random, max(0, tier - 3), tier - 1)
    if form == 0:
        terms, rule = [start + step * n for n in range(5)], f"Add {step} each time"
    elif form == 1:
        terms, rule = [start + step * n for n in range(4, -1, -1)], f"Take away {step} each time"
    elif form == 2:
        ratio = between(random, 2, 2 if tier == 3 else 3)
        terms = [step * ratio**n for n in range(5)]  # portable: integers
        rule = f"Multiply by {ratio} each time"
    elif form == 3:
        grow = between(random, 1, tier)
        terms = [start + step * n + grow * n * (n - 1) // 2 for n in range(6)]
        rule = f"The gap grows by {grow} each time"
    else:
        terms, rule = [start, start + step], "Add the last two"
        for _ in range(5):
            terms.append(terms[-1] + terms[-2])
    *shown, answer = terms
    text = f"What comes next?\n{', '.join(map(str, shown))}, …"
    return text, answer, f"{rule}: after {shown[-1]} comes {answer}"


def primes(random: Generator, tier: int) -> Draft:
    if tier == 1 or random.random() < 0.5:
        after = between(random, *((2, 16), (10, 36), (30, 60), (55, 100), (100, 180))[tier - 1])
        answer = next(prime for prime in _PRIMES if prime > after)
        passed = f"Each number between {after} and {answer} has a smaller factor, but o"
        how = f"{passed if answer > after + 1 else 'O'}nly 1 and {answer} divide {answer}"
        return f"What is the first prime number after {after}?", answer, how
    factors = sorted(one_of(random, _PRIMES[: tier + 2]) for _ in range(2 if tier == 2 else 3))
    whole = math.prod(factors)
    how = f"{whole} = {product(factors)}, and the largest is {factors[-1]}"
    return f"What is the largest prime factor of {whole}?", factors[-1], how


def _with_common_factor(random: Generator, tier: int) -> tuple[int, int, int]:
    """A factor, and two multipliers that have none in common."""
    while True:
        a, b = sorted(between(random, 1 + tier // 2, 4 + tier) for _ in range(2))
        if a != b and math.gcd(a, b) == 1:
            return between(random, 1 + tier, 3 + 2 * tier), a, b


def gcd(random: Generator, tier: int) -> Draft:
    common, a, b = _with_common_factor(random, tier)
    text = f"What is the greatest number that divides both {common * a} and {common * b}?"
    how = f"{common * a} = {common} × {a} and {common * b} = {common} × {b}, so it is {common}"
    return text, common, how


def lcm(random: Generator, tier: int) -> Draft:
    common, a, b = _with_common_factor(random, tier)
    common -= 1
    first, second, least = common * a, common * b, common * a * b
    text = f"What is the lowest common multiple of {first} and {second}?"
    return text, least, f"Their times tables first meet at {first} × {b} = {second} × {a} = {least}"
