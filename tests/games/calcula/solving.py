"""Solves a question from what a terminal shows of it, with none of the game's formulas."""

import ast
import itertools
import math
import operator
import re
import statistics
import unicodedata
from fractions import Fraction

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
UNITS = {"km": 100_000, "m": 100, "cm": 1, "kg": 1000, "g": 1, "L": 1000, "mL": 1}
UNITS |= {"h": 3600, "min": 60, "s": 1, "ft": 12, "in": 1, "lb": 16, "oz": 1}


def only(candidates):
    (found,) = candidates
    return found


def evaluate(text, x=0):
    def root(match):
        power = 2 if match[1] == "√" else 3
        return str(only(n for n in range(99) if n**power == int(match[2])))

    def value(node):
        if isinstance(node, ast.BinOp):
            return OPERATORS[type(node.op)](value(node.left), value(node.right))
        if isinstance(node, ast.UnaryOp):
            return -value(node.operand)
        return Fraction(x if isinstance(node, ast.Name) else str(node.value))

    text = re.sub("[⁰¹²³⁴-⁹]+", lambda m: "**" + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(r"(\d+)!", lambda m: str(math.prod(range(1, int(m[1]) + 1))), text)
    text = re.sub(r"(?<=\d)(?=[x(])", "*", re.sub(r"([√∛])(\d+)", root, text))
    text = text.translate(str.maketrans("−×÷", "-*/")).replace("% of", "/100*")
    return value(ast.parse(text.strip(), mode="eval").body)


def root_of(equation, unknown):
    """Of a linear equation, or of one whose unknown is a denominator."""
    left, right = equation.replace(unknown, "x").split("=")
    sides = [(evaluate(left, x), evaluate(right, x)) for x in (1, 2)]
    if "/x" in left + right:
        sides = [(1 / one, 1 / other) for one, other in sides]
    at_1, at_2 = (one - other for one, other in sides)
    return 1 + at_1 / (at_1 - at_2)


def power(text):
    base = int(re.search("[0-9]+", text)[0])
    return only(n for n in range(-12, 40) if Fraction(base) ** n == evaluate(text))


def nearest(number, unit):
    return min((number // unit * unit + unit, number // unit * unit), key=lambda n: abs(n - number))


def measure(text):
    return sum(Fraction(n) * UNITS[unit] for n, unit in re.findall(r"([\d.]+) (\w+)", text))


def whole_root(square):
    return only(n for n in range(200) if n * n == square)


# Words that tell a kind of question, and its answer from the numbers in it.
KINDS = {
    "just after": lambda a: a + 1,
    "just before": lambda a: a - 1,
    "ones and": lambda ones, tens: ones + 10 * tens,
    "Which is greater": max,
    "Which is least": min,
    "10 more": lambda ten, a: a + ten,
    "10 less": lambda ten, a: a - ten,
    "and finds|tied to": operator.add,
    r"gives away \d+\. |colder": operator.sub,
    "comes next": lambda a, b, c, d: only({d + b - a, d + c - b, d + d - c}),
    "lays out|fills": operator.mul,
    "How many rows": lambda each, whole: whole / each,
    "longer is": lambda wand, staff: staff - wand,
    "shares|each hour": operator.truediv,
    "nearest whole": lambda a: nearest(a, 1),
    r"nearest \d": nearest,
    "A pie has": lambda slices, eaten, under: (1 - eaten / slices) * under,
    "A spell starts": lambda h, m, to_h, to_m: ((to_h - h) * 60 + to_m - m) % 720,
    "its perimeter": lambda a, b: a + b + a + b,
    "has a perimeter": lambda long, around: around / 2 - long,
    "rectangle is .* area": operator.mul,
    "has an area": lambda long, area: area / long,
    "and loses": lambda bags, each, lost: bags * each - lost,
    "the digit": lambda d, a: only(d * 10**n for n, c in enumerate(str(a)[::-1]) if c == str(d)),
    "remainder of": operator.mod,
    "boats": lambda each, crowd: math.ceil(crowd / each),
    "a factor of": lambda whole, *others: only(n for n in others if whole % n == 0),
    "first multiple": lambda a, n: next(m for m in itertools.count(int(n) + 1) if m % a == 0),
    "your change": lambda cost, paid: 100 * (paid - cost),
    "One bun": lambda cost, count: 100 * cost * count,
    "together make": lambda part, whole: whole - part,
    r"What is \d+/\d+ of": lambda n, d, whole: n / d * whole,
    "of them. How": lambda whole, n, d: whole * (1 - n / d),
    "its volume": lambda *sides: math.prod(sides),
    "surface area": lambda *sides: sum(a * b for a, b in itertools.permutations(sides, 2)),
    "A potion has|proportional|On a map": lambda a, b, other: other * b / a,
    "larger share": lambda whole, a, b: whole * max(a, b) / (a + b),
    "does it fly": lambda km, hours, other: km / hours * other,
    "of what number": lambda part, percent: part * 100 / percent,
    r"What is \d+% of": lambda percent, whole: percent * whole / 100,
    "greatest common": lambda a, b: max(n for n in range(1, 99) if a % n == b % n == 0),
    "least common": lambda a, b: next(n for n in itertools.count(1) if n % a == n % b == 0),
    "has base": lambda base, height: base * height / 2,
    "the mean": lambda *all: statistics.mean(all),
    "the median": lambda *all: statistics.median(all),
    "% off": lambda price, percent: price * (100 - percent) / 100,
    "rises by": lambda price, percent: price * (100 + percent) / 100,
    "straight line|has angles of .* x°": lambda *known: 180 - sum(known),
    "full turn": lambda *known: 360 - sum(known),
    "exterior": lambda *known: 180 - (180 - sum(known)),
    "chance of drawing": lambda red, blue, top: top / (red / (red + blue)),
    "spinner": lambda red, blue, spins: spins * red / (red + blue),
    "times 10 to": lambda a, front, ten: only(n for n in range(12) if front * ten**n == a),
    "its slope": lambda x, y, to_x, to_y: (to_y - y) / (to_x - x),
    "has legs": lambda a, b: whole_root(a * a + b * b),
    "has hypotenuse": lambda c, a: whole_root(c * c - a * a),
}


def from_picture(text, picture, numbers):
    if "blocks show" in text:
        return sum(map(int, re.findall(r"\d+", picture)))
    if "dots are there" in text:
        return picture.count("o")
    if "cents are there" in text:
        return sum(map(int, re.findall(r"(\d+)c", picture)))
    if "of the bar" in text:
        return root_of(f"{text.split()[0]} = {picture.count('#')}/{picture.count('[')}", "?")
    if "arrow" in text:
        low, ticks, high = picture.replace("−", "-").split()
        ticks = ticks.replace("-", "")
        value = int(low) + Fraction(ticks.index("V"), len(ticks) - 1) * (int(high) - int(low))
        return root_of(f"{text.split()[-1]} = {value}", "?") if "/" in text else value
    if "minutes past" in text or "the hour" in text:
        hands = re.search(r"short hand is \D+(\d+).* long hand is at (\d+)", picture)
        hour, minute = int(hands[1]), int(hands[2]) * 5 % 60
        assert numbers == [hour if "past" in text else minute]
        return minute if "past" in text else hour
    if days := re.findall("Mon|Tue|Wed", text):
        *rows, key = picture.split("\n")
        counts = {row[:3]: row.count("[]") * int(re.search(r"\d+", key)[0]) for row in rows}
        return counts[days[0]] - counts[days[1]] if "more" in text else sum(map(counts.get, days))
    return None


def solve(text, picture):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    numbers = [Fraction(n.replace("−", "-")) for n in re.findall(r"−?[0-9]+(?:\.[0-9]+)?", text)]
    if (answer := from_picture(text, picture, numbers)) is not None:
        assert len(text) < 42  # or the window might have no room for its picture
        return answer
    if kinds := [work for words, work in KINDS.items() if re.search(words, text)]:
        return only(kinds)(*numbers)
    if found := re.fullmatch(r"If x = (\d+), what is (.*)\?", text):
        return evaluate(found[2], int(found[1]))
    if "y =" in text:
        _, first, second = text.split("\n")
        y = f"(x − ({second.split('=')[1]}))"
        return root_of(first.replace("y", y), "x")
    if text.startswith("Find x"):
        return root_of(text.split("\n")[1], "x")
    if "power of what" in text:
        return power(text.split(" is ")[0])
    if found := re.fullmatch(r"(.*) = \? ([a-zA-Z]+)", text):
        return measure(found[1]) / UNITS[found[2]]
    return root_of(re.sub(r"([\d?]+/[\d?]+)", r"(\1)", text).replace(" and ", " + "), "?")
