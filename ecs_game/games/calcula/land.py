"""Generates a region's map, and finds ways across one."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ecs_game.api import InputError
from ecs_game.games.calcula.state import Cell

GRASS, ROAD, TREE, WATER = ".", ",", "T", "~"
STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
DIRECTIONS = {"w": "up", "a": "left", "s": "down", "d": "right"}

_CELLS_PER_PATCH = 32


@dataclass(frozen=True)
class Land:
    ground: list[str]
    start: Cell
    lair: Cell
    spots: list[Cell]
    """Free cells, in no order."""


def generate(random: np.random.Generator, width: int, height: int, spots: int) -> Land:
    """A road from west to east, through woods and ponds, with room for so many things.

    The eight cells round the lair and round each spot are open and free, so whoever stands
    there can be walked round, and never cuts anything off.
    """
    for patches in range(width * height // _CELLS_PER_PATCH, -1, -1):
        grid = [[GRASS] * width for _ in range(height)]
        for index in range(patches):
            _add_patch(random, grid, WATER if index % 4 == 0 else TREE)
        start, lair = _add_road(random, grid)
        reached = routes(["".join(row) for row in grid], start)
        ground = [
            "".join(
                TREE if mark == GRASS and (x, y) not in reached else mark
                for x, mark in enumerate(row)
            )
            for y, row in enumerate(grid)
        ]
        free = set(reached) - {start, lair}
        found: list[Cell] = []
        for index in random.permutation(width * height).tolist():
            cell = index % width, index // width
            if free.issuperset(_block(cell)):
                found.append(cell)
                free.remove(cell)
                if len(found) == spots:
                    return Land(ground, start, lair, found)
    raise InputError(f"a map of {width}x{height} has no room for {spots} monsters, shops and hints")


def is_open(ground: Sequence[str], cell: Cell) -> bool:
    return is_inside(ground, cell) and ground[cell[1]][cell[0]] in (GRASS, ROAD)


def is_inside(ground: Sequence[str], cell: Cell) -> bool:
    return 0 <= cell[1] < len(ground) and 0 <= cell[0] < len(ground[0])


def beside(cell: Cell, key: str) -> Cell:
    return cell[0] + STEPS[key][0], cell[1] + STEPS[key][1]


def routes(ground: Sequence[str], start: Cell, taken: Collection[Cell] = ()) -> dict[Cell, str]:
    """The keys of a shortest walk to each cell, nearest first. A walk may end on a taken cell."""
    found, frontier = {start: ""}, deque([start])
    while frontier:
        here = frontier.popleft()
        for key in STEPS:
            there = beside(here, key)
            if there not in found and is_open(ground, there):
                found[there] = found[here] + key
                if there not in taken:
                    frontier.append(there)
    return found


def _block(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def _add_patch(random: np.random.Generator, grid: list[list[str]], mark: str) -> None:
    """A wandering brush: broad for a pond, and one cell for a copse."""
    width, height = len(grid[0]), len(grid)
    x, y = int(random.integers(width)), int(random.integers(height))
    brush = 2 if mark == WATER else 1
    for dx, dy in random.integers(-1, 2, (7, 2)).tolist():
        for row in grid[y : y + brush]:
            row[x : x + brush] = mark * len(row[x : x + brush])
        x, y = min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1)


def _add_road(random: np.random.Generator, grid: list[list[str]]) -> tuple[Cell, Cell]:
    width, height = len(grid[0]), len(grid)
    y = int(random.integers(3, height - 3))
    start = (1, y)
    for x in range(width - 2):
        turned = y
        if x % 4 == 3 and x < width - 4:
            turned = min(max(y + int(random.integers(-3, 4)), 2), height - 3)
        for row in range(min(y, turned), max(y, turned) + 1):
            grid[row][x] = ROAD
        y = turned
    lair = (width - 3, y)
    for x, row in _block(lair):
        grid[row][x] = ROAD
    for x, row in _block(start):
        grid[row][x] = ROAD if grid[row][x] == ROAD else GRASS
    return start, lair
