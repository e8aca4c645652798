"""Seamless patterns: noise, and the ways stones can be laid."""

import numpy as np

from art.tiles.paint import Field, Ints, Picture, paste, places
from ecs_game.games.theseus.dressing import chance


def roll(count: int, a: int, b: int, seed: int) -> int:
    return int(chance(a, b, seed) * count)


def clouds(width: int, height: int, cell: int, seed: int) -> Field:
    x, y = places(width, height)
    u, v = x % cell / cell, y % cell / cell
    total = np.zeros((height, width))
    for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1)):
        column, row = (x // cell + dx) % (width // cell), (y // cell + dy) % (height // cell)
        total += chance(column, row, seed) * (u if dx else 1 - u) * (v if dy else 1 - v)
    return total


def spots(size: int, cell: int, seed: int, jitter: int) -> list[tuple[int, int]]:
    """Evenly spread points, in rows that are offset like bricks."""
    return [
        (
            column * cell + row % 2 * cell // 2 + roll(jitter, column, row, seed),
            row * cell + roll(jitter, column, row, seed + 1),
        )
        for row in range(size // cell)
        for column in range(size // cell)
    ]


def strew(picture: Picture, marks: list[Picture], cell: int, share: float, seed: int) -> None:
    for x, y in spots(len(picture), cell, seed, cell - 3):
        if chance(x, y, seed + 2) < share:
            paste(picture, marks[roll(len(marks), x, y, seed + 3)], x, y)


def cobbles(size: int, cell: int, seed: int) -> Ints:
    """Each pixel's stone, for rounded stones."""
    x, y = places(size, size)
    half = size // 2
    distances = [
        ((x - px + half) % size - half) ** 2 + ((y - py + half) % size - half) ** 2
        for px, py in spots(size, cell, seed, cell // 2)
    ]
    return np.asarray(np.argmin(distances, axis=0), np.int64)


def courses(width: int, heights: list[int], lengths: tuple[int, ...], seed: int) -> Ints:
    """Each pixel's stone, for rows of cut blocks."""
    rows = []
    for number, height in enumerate(heights):
        row: list[int] = []
        while len(row) < width:
            length = lengths[roll(len(lengths), len(row), number, seed)]
            if width - len(row) - length < min(lengths):
                length = width - len(row)
            row += [number * width + len(row)] * length
        rows += [np.roll(row, number * (min(lengths) // 2) + number // 2)] * height
    return np.array(rows, np.int64)


def slabs(size: int, unit: int, sizes: list[tuple[int, int]], seed: int) -> Ints:
    """Each pixel's stone, for rectangles of mixed sizes packed together."""
    count = size // unit
    stones = np.zeros((count, count), np.int64)
    for y, x in np.ndindex(count, count):
        first = roll(len(sizes), x, y, seed)
        for width, height in [*sizes[first:], *sizes[:first], (1, 1)]:
            area = np.ix_(np.arange(y, y + height) % count, np.arange(x, x + width) % count)
            if not stones[area].any():
                stones[area] = y * count + x + 1
                break
    return stones.repeat(unit, 0).repeat(unit, 1)


def relief(stones: Ints, wear: float, seed: int, rounded: bool = False) -> Ints:
    """0 in the joints, 1 on shaded edges, 2 on faces and 3 on lit edges. Wear breaks up edges."""
    height, width = stones.shape
    joint = (stones != np.roll(stones, -1, 0)) | (stones != np.roll(stones, -1, 1))
    if rounded:
        beside = np.roll(joint, 1, 1) | np.roll(joint, -1, 1)
        joint |= beside & (np.roll(joint, 1, 0) | np.roll(joint, -1, 0))
    crisp = clouds(width, height, 4, seed) > wear
    level = np.full(stones.shape, 2, np.int64)
    level[(np.roll(joint, -1, 0) | np.roll(joint, -1, 1)) & np.roll(crisp, 8, 1)] = 1
    level[np.roll(joint, 1, 0) & crisp] = 3
    level[joint] = 0
    return level
