"""A question's picture: as shapes for the window and for paper, as characters, and in words."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from ecs_game.api import InputError, maths
from ecs_game.games.calcula.topics.writing import signed

WIDTH, HEIGHT = 180, 52  # px

Point = tuple[float, float]
Colour = tuple[int, int, int]

PEN, WHITE = (32, 42, 92), (255, 255, 255)
_BLUE, _GOLD, _COPPER, _SILVER = (124, 196, 242), (249, 184, 64), (242, 184, 138), (200, 207, 217)
_RED, _FAINT = (201, 57, 63), (154, 161, 181)
_MIDDLE = WIDTH // 2
_DAYS = ("Mon", "Tue", "Wed", "Thu")
_RADII = {25: 11, 10: 8, 5: 10, 1: 9}  # px


@dataclass
class Picture:
    """Its shapes are drawn in the order of these fields."""

    words: str = ""
    """For a voice or a screen reader. Empty if it shows only what the question says."""
    characters: str = ""
    boxes: list[tuple[float, float, float, float, Colour]] = field(default_factory=list)
    circles: list[tuple[float, float, float, Colour]] = field(default_factory=list)
    lines: list[tuple[Point, Point, Colour, int]] = field(default_factory=list)
    labels: list[tuple[float, float, str]] = field(default_factory=list)
    """Each by the middle of its top."""

    def path(self, *points: Point, colour: Colour = PEN, width: int = 1) -> None:
        self.lines += ((start, end, colour, width) for start, end in pairwise(points))


def _toward(x: float, y: float, degrees: float, length: float) -> Point:
    turn = math.radians(degrees)
    return x + length * maths.cos(turn), y - length * maths.sin(turn)


def _counters(first: int, second: int) -> Picture:
    """In frames of ten. A negative second number is crossed out of the first."""
    picture, count = Picture(), first + max(0, second)
    frames = -(-count // 10)
    for place in range(10 * frames):
        x = _MIDDLE - 40 * frames + 5 + place // 10 * 80 + place % 5 * 14
        y = 12 + place % 10 // 5 * 14
        picture.boxes.append((x, y, 15, 15, WHITE))
        if place < count:
            picture.circles.append((x + 7.5, y + 7.5, 5, _BLUE if place < first else _GOLD))
        if first + second <= place < count:
            picture.path((x + 2, y + 13), (x + 13, y + 2), colour=_RED, width=2)
    picture.characters = " ".join("o" * (first + min(0, second)) + "*x"[second < 0] * abs(second))
    return picture


def _blocks(hundreds: int, tens: int, ones: int) -> Picture:
    names = ["a hundred"] * hundreds + ["a ten"] * tens + ["a one"] * ones
    drawn = ["[100]"] * hundreds + ["[10]"] * tens + ["[1]"] * ones
    picture = Picture(f"Blocks: {', '.join(names)}.", " ".join(drawn))
    x = _MIDDLE - (-(-hundreds // 2) * 25 + tens * 8 + -(-ones // 5) * 8 + 6) // 2
    for place in range(hundreds):
        left, top = x + place // 2 * 25, 2 + place % 2 * 25
        picture.boxes.append((left, top, 23, 23, _GOLD))
        picture.labels.append((left + 12, top + 5, "100"))
    x += -(-hundreds // 2) * 25 + 2
    picture.boxes += (
        (x + rod * 8, 5 + 4 * cube, 5, 5, _BLUE) for rod in range(tens) for cube in range(10)
    )
    x += tens * 8 + 4
    picture.boxes += ((x + n // 5 * 8, 41 - n % 5 * 8, 5, 5, _COPPER) for n in range(ones))
    return picture


def _array(rows: int, columns: int) -> Picture:
    picture = Picture(f"{rows} rows of {columns} dots.", "\n".join(["o " * columns] * rows))
    gap = min(10, HEIGHT // rows)
    left, top = _MIDDLE - gap * (columns - 1) / 2, (HEIGHT - gap * (rows - 1)) / 2
    picture.circles = [
        (left + gap * column, top + gap * row, gap * 0.42, _BLUE)
        for row in range(rows)
        for column in range(columns)
    ]
    return picture


def _bars(*numbers: int) -> Picture:
    """For each bar, how many parts are shaded and how many it has."""
    picture, bars = Picture(), list(zip(numbers[::2], numbers[1::2], strict=True))
    tall = min(20, 48 // len(bars) - 2)
    top = (HEIGHT - len(bars) * (tall + 3)) // 2 + 2
    for row, (shaded, parts) in enumerate(bars):
        edges = [_MIDDLE - 72 + round(144 * part / parts) for part in range(parts + 1)]
        for part in range(parts):
            wide, colour = edges[part + 1] - edges[part] + 1, _BLUE if part < shaded else WHITE
            picture.boxes.append((edges[part], top + row * (tall + 3), wide, tall, colour))
    picture.words = " ".join(f"A bar with {n} shaded and {d - n} plain parts." for n, d in bars)
    picture.characters = "\n".join("[#]" * n + "[ ]" * (d - n) for n, d in bars)
    return picture


def _number_line(low: int, high: int, steps: int, mark: int) -> Picture:
    words = f"A line from {signed(low)} to {signed(high)} in {steps} equal steps."
    ticks = "--".join("V" if step == mark else "|" for step in range(steps + 1))
    picture = Picture(
        f"{words} The arrow is at step {mark}.", f"{signed(low)} {ticks} {signed(high)}"
    )
    places = [15 + round(150 * step / steps) for step in range(steps + 1)]
    picture.path((places[0], 28), (places[-1], 28))
    for step, x in enumerate(places):
        reach = 3 if step % steps else 6
        picture.path((x, 28 - reach), (x, 28 + reach))
    x = places[mark]
    picture.path((x, 6), (x, 21), (x - 4, 16), (x, 21), (x + 4, 16), colour=_RED, width=2)
    picture.labels = [(places[0], 36, signed(low)), (places[-1], 36, signed(high))]
    return picture


def _clock(hour: int, minute: int) -> Picture:
    short = f"between {hour} and {hour % 12 + 1}" if minute else f"at {hour}"
    beyond = f"{minute % 5} small marks past" if minute % 5 else "at"
    words = f"A clock's short hand is {short}, and its long hand is {beyond} {minute // 5 or 12}."
    picture = Picture(words, circles=[(_MIDDLE, 26, 26, WHITE)])
    for number in range(1, 13):
        angle = 90 - 30 * number
        if number % 3:
            picture.path(_toward(_MIDDLE, 26, angle, 20), _toward(_MIDDLE, 26, angle, 25))
        else:
            x, y = _toward(_MIDDLE, 26, angle, 20)
            picture.labels.append((round(x), round(y) - 7, str(number)))
    picture.path((_MIDDLE, 26), _toward(_MIDDLE, 26, 90 - 30 * hour - minute / 2, 11), width=3)
    picture.path((_MIDDLE, 26), _toward(_MIDDLE, 26, 90 - 6 * minute, 19), colour=_RED, width=2)
    return picture


def _coins(*counts: int) -> Picture:
    """Of 25, 10, 5 and 1 cents."""
    coins = [value for value, count in zip(_RADII, counts, strict=True) for _ in range(count)]
    words = f"Coins of {', '.join(map(str, coins))} cents."
    picture = Picture(words, " ".join(f"({value}c)" for value in coins))
    across = len(coins) if len(coins) <= 7 else -(-len(coins) // 2)
    for place, value in enumerate(coins):
        x = _MIDDLE + 24 * (place % across) - 12 * (across - 1)
        y = 26 if across == len(coins) else 14 + 24 * (place // across)
        picture.circles.append((x, y, _RADII[value], _COPPER if value == 1 else _SILVER))
        picture.labels.append((x, y - 7, str(value)))
    return picture


def _chart(step: int, *heights: int) -> Picture:
    """A picture graph, in which a square stands for `step`."""
    rows = list(zip(_DAYS, heights, strict=False))
    key = f"Each square stands for {step}."
    picture = Picture(
        f"A chart: {', '.join(f'{day} has {count} squares' for day, count in rows)}. {key}",
        "\n".join([*(f"{day} {'[]' * count}" for day, count in rows), key]),
    )
    for row, (day, count) in enumerate(rows):
        picture.labels.append((14, 2 + 12 * row, day))
        picture.boxes += ((30 + 10 * n, 4 + 12 * row, 9, 9, _BLUE) for n in range(count))
    picture.path((27, 2), (27, 50))
    picture.boxes.append((140, 22, 9, 9, _BLUE))
    picture.labels.append((165, 20, f"= {step}"))
    return picture


def _angles(*sizes: int) -> Picture:
    """Side by side about one point. The last is the unknown one."""
    picture, start, y = Picture(), 0, 46 if sum(sizes) <= 180 else 26
    reach = 44 if sum(sizes) <= 180 else 25
    picture.path((_MIDDLE, y), _toward(_MIDDLE, y, 0, reach))
    for place, size in enumerate(sizes, 1):
        arc = (_toward(_MIDDLE, y, start + size * n / 8, 7 + 2 * place) for n in range(9))
        picture.path(*arc, colour=_RED if place == len(sizes) else _FAINT)
        x, top = _toward(_MIDDLE, y, start + size / 2, reach - 2)
        picture.labels.append(
            (round(x), round(top) - 7, "x" if place == len(sizes) else f"{size}°")
        )
        start += size
        picture.path((_MIDDLE, y), _toward(_MIDDLE, y, start, reach))
    return picture


def _rectangle(long: int, wide: int) -> Picture:
    labels = [(_MIDDLE, 39.0, str(long)), (_MIDDLE + 50, 14.0, str(wide or "?"))]
    return Picture(boxes=[(_MIDDLE - 38, 3, 76, 35, _BLUE)], labels=[*labels])


def _triangle(base: int, height: int, slope: int) -> Picture:
    """Right-angled. A side of 0 is asked for, and one below 0 has no label."""
    picture, left, right = Picture(), _MIDDLE - 36, _MIDDLE + 30
    picture.path((left, 38), (right, 38), (right, 2), (left, 38))
    picture.path((right - 6, 38), (right - 6, 32), (right, 32))
    sides = ((_MIDDLE, 39, base), (right + 13, 14, height), (_MIDDLE - 18, 6, slope))
    picture.labels = [(x, y, str(length or "?")) for x, y, length in sides if length >= 0]
    return picture


def _box(long: int, deep: int, tall: int) -> Picture:
    picture, x = Picture(boxes=[(_MIDDLE - 30, 12, 45, 27, _BLUE)]), _MIDDLE
    picture.path((x - 30, 12), (x - 18, 3), (x + 26, 3), (x + 26, 29), (x + 14, 38))
    picture.path((x + 14, 12), (x + 26, 3))
    picture.labels = [
        (x - 8, 39, str(long)),
        (x + 32, 31, str(deep)),
        (x - 40, 19, str(tall or "?")),
    ]
    return picture


# Each kind, with the largest size of a number that it can show.
_KINDS: dict[str, tuple[Callable[..., Picture], int]] = {
    "counters": (_counters, 20),
    "blocks": (_blocks, 20),
    "array": (_array, 20),
    "bars": (_bars, 48),
    "line": (_number_line, 9999),
    "clock": (_clock, 59),
    "coins": (_coins, 14),
    "chart": (_chart, 100),
    "angles": (_angles, 360),
    "rectangle": (_rectangle, 9999),
    "triangle": (_triangle, 9999),
    "box": (_box, 9999),
}


@lru_cache(64)
def picture_of(description: str) -> Picture | None:
    """None for "". Raises InputError if it is not a kind of picture with its numbers."""
    if not description:
        return None
    try:
        kind, *words = description.replace("−", "-").split()
        (draw, most), numbers = _KINDS[kind], [int(each) for each in words]
        if len(numbers) <= 12 and max(map(abs, numbers)) <= most:
            return draw(*numbers)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        pass
    raise InputError(
        f"the picture {description!r} cannot be drawn; its kinds are {', '.join(_KINDS)}"
    )
