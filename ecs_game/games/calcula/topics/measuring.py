"""Questions about shapes and shares."""

from math import gcd

from numpy.random import Generator

from ecs_game.games.calcula.topics.writing import Draft, between, one_of

_SIDES = ((2, 7), (4, 10), (6, 14), (9, 20), (14, 32))
_POLYGONS = (("pentagon", 5), ("hexagon", 6), ("octagon", 8))


def _lengths(random: Generator, tier: int) -> tuple[int, int]:
    """A longer and a shorter one."""
    short = between(random, *_SIDES[tier - 1])
    return short + between(random, 1, 2 + tier), short


def perimeter(random: Generator, tier: int) -> Draft:
    a, b = _lengths(random, tier)
    form = between(random, 0, min(tier, 3))
    if form == 0:
        text = f"A square has sides of {a} m. What is its perimeter?"
        return text, 4 * a, f"Once round is 4 sides: 4 × {a} = {4 * a}"
    around = 2 * (a + b)
    if form == 1:
        text = f"A rectangle is {a} m by {b} m. What is its perimeter?"
        return text, around, f"Add all the sides: {a} + {b} + {a} + {b} = {around}"
    if form == 2:
        name, sides = one_of(random, _POLYGONS)
        text = f"A regular {name} has sides of {a} m. What is its perimeter?"
        return text, sides * a, f"It has {sides} equal sides: {sides} × {a} = {sides * a}"
    text = f"A rectangle {a} m long has a perimeter of {around} m. How wide is it?"
    return text, b, f"Half way round is {a + b}, and {a + b} − {a} = {b}"


def area(random: Generator, tier: int) -> Draft:
    a, b = _lengths(random, tier)
    form = between(random, 0, min(tier, 3))
    if form == 0:
        text = f"A square has sides of {b} m. What is its area in m²?"
        return text, b * b, f"Side × side: {b} × {b} = {b * b}"
    if form == 1:
        text = f"A rectangle is {a} m by {b} m. What is its area in m²?"
        return text, a * b, f"Length × width: {a} × {b} = {a * b}"
    if form == 2:
        a += a % 2
        text = f"A triangle has a base of {a} m and a height of {b} m. What is its area in m²?"
        return text, a * b // 2, f"Half of base × height: {a} × {b} ÷ 2 = {a * b // 2}"
    text = f"A rectangle {a} m long has an area of {a * b} m². How wide is it?"
    return text, b, f"Area ÷ length: {a * b} ÷ {a} = {b}"


def volumes(random: Generator, tier: int) -> Draft:
    a, b, c = (between(random, 1 + tier, 2 + 2 * tier + extra) for extra in (2, 0, 0))
    form = one_of(random, (0, 1, 1, 2, 3)[: tier + 2])
    if form == 0:
        text = f"A cube has edges of {a} m. What is its volume in m³?"
        return text, a * a * a, f"Edge × edge × edge: {a} × {a} × {a} = {a * a * a}"
    whole = a * b * c
    if form == 1:
        text = f"A box is {a} m by {b} m by {c} m. What is its volume in m³?"
        return text, whole, f"Length × width × height: {a} × {b} × {c} = {whole}"
    if form == 2:
        text = f"A tank with a floor of {a} m by {b} m holds {whole} m³. How tall is it?"
        return text, c, f"The floor is {a * b} m², and {whole} ÷ {a * b} = {c}"
    text = f"A pyramid on a {a} m by {b} m base is {3 * c} m tall. What is its volume in m³?"
    return text, whole, f"A third of base × height: {a * b} × {3 * c} ÷ 3 = {whole}"


def angles(random: Generator, tier: int) -> Draft:
    name, total, count = (
        ("make a right angle", 90, 1),
        ("make a straight line", 180, 1),
        ("are the corners of a triangle", 180, 2),
        ("make a full turn", 360, 2),
        ("are the corners of a quadrilateral", 360, 3),
        ("are the corners of a pentagon", 540, 4),
    )[between(random, tier - 1, tier)]
    step = (10, 5, 5, 1, 1)[tier - 1]
    even = total // (count + 1) // step
    spread = even - 1 if count == 1 else even // (count + 1)
    known = [step * between(random, even - spread, even + spread) for _ in range(count)]
    answer = total - sum(known)
    text = f"The angles {', '.join(f'{angle}°' for angle in known)} and x° {name}. What is x?"
    steps = " − ".join(map(str, (total, *known)))
    return text, answer, f"They add up to {total}°: {steps} = {answer}"


def percentages(random: Generator, tier: int) -> Draft:
    percent = one_of(
        random,
        ((10, 50), (10, 20, 25, 50), (5, 20, 30, 40, 75), (15, 35, 45, 60, 80), (12, 24, 65, 85))[
            tier - 1
        ],
    )
    common = gcd(percent, 100)
    parts, taken = 100 // common, percent // common
    each = between(random, 2 * tier, 10 + 3 * tier)
    whole, share = parts * each, taken * each
    steps = f"{whole} ÷ {parts}" + (f" × {taken}" if taken > 1 else "")
    how = f"{percent}% is {taken} in every {parts}: {steps} = {share}"
    if tier >= 4 and random.random() < 0.5:
        text = f"A wand costs {whole} gold. What does it cost with {percent}% off?"
        return text, whole - share, f"{how}, and {whole} − {share} = {whole - share}"
    return f"{percent}% of {whole} = ?", share, how
