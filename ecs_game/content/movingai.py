"""Reads the grids and scenarios of the Moving AI pathfinding benchmarks."""

import csv
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.files import read_text
from ecs_game.core.errors import InputError

MAX_FILE_BYTES = 20 * 2**20
MAX_LINES = 200_000
MAX_SIDE = 4096
MAX_ROUTE_LENGTH = 4096  # characters in a scenario row

FREE = ".GS"  # ground, ground, swamp
BLOCKED = "@OTW"  # out of bounds, out of bounds, trees, water

_UNKNOWN_TERRAIN = re.compile(f"[^{FREE}{FREE.lower()}{BLOCKED}{BLOCKED.lower()}]")
_SIZE_LINE = re.compile(r"(width|height)\b[\s:=,;]*(.*)", re.IGNORECASE)
_COLUMNS = ("width", "height", "start x", "start y", "goal x", "goal y", "optimal length")


@dataclass(frozen=True)
class Route:
    """A path to find between two (x, y) cells, and the length of the shortest one, in cells."""

    start: tuple[int, int]
    goal: tuple[int, int]
    optimal: float


def read_grid(path: Path) -> NDArray[np.bool_]:
    """Reads a `.map` file as an array indexed [y, x] that is true where a cell is blocked."""
    lines = _filled_lines(path)
    header_end = next((at for at, (_, line) in enumerate(lines) if line.lower() == "map"), None)
    if header_end is None:
        raise InputError(f"{path}: is not a Moving AI grid: no line says 'map'")
    width, height = _grid_size(path, lines[:header_end])
    rows = lines[header_end + 1 :]
    for number, row in rows:
        if unknown := _UNKNOWN_TERRAIN.search(row):
            raise InputError(
                f"{path}: line {number}: unknown terrain {unknown[0]!r} at x = {unknown.start()}; "
                f"free cells are {' '.join(FREE)} and blocked ones {' '.join(BLOCKED)}"
            )
        if len(row) != width:
            raise InputError(f"{path}: line {number}: has {len(row)} cells, but width is {width}")
    if len(rows) != height:
        number = rows[height][0] if len(rows) > height else lines[-1][0]
        raise InputError(f"{path}: line {number}: {len(rows)} rows in all, but height is {height}")
    terrain = np.frombuffer("".join(row for _, row in rows).upper().encode(), np.uint8)
    return np.isin(terrain, list(BLOCKED.encode())).reshape(height, width)


def read_scenario(path: Path, width: int, height: int) -> list[Route]:
    """Reads a `.scen` file, whose routes must lie on a grid of `width` by `height` cells."""
    routes: list[Route] = []
    for number, line in _filled_lines(path):
        try:
            fields = _split_row(line)
            if routes or not _is_heading(fields):
                routes.append(_route(fields, width, height))
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from None
    if not routes:
        raise InputError(f"{path}: has no routes; a row holds bucket, map, {', '.join(_COLUMNS)}")
    return routes


def _filled_lines(path: Path) -> list[tuple[int, str]]:
    """Numbers the lines, and drops empty ones, comments, code fences and padding."""
    lines = read_text(path, MAX_FILE_BYTES).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise InputError(f"{path}: has more than the limit of {MAX_LINES:,} lines")
    trimmed = (line.strip().strip(",;|\t \x1a") for line in lines)
    return [
        (at, line)
        for at, line in enumerate(trimmed, 1)
        if line and not line.startswith(("#", "```"))
    ]


def _grid_size(path: Path, header: list[tuple[int, str]]) -> tuple[int, int]:
    size: dict[str, int] = {}
    for number, line in header:
        if match := _SIZE_LINE.fullmatch(line):
            name, text = match[1].lower(), match[2]
            if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= MAX_SIDE:
                raise InputError(
                    f"{path}: line {number}: {name} must be 1 to {MAX_SIDE}, not {text[:40]!r}"
                )
            size[name] = int(text)
    for name in ("width", "height"):
        if name not in size:
            raise InputError(f"{path}: no line before 'map' gives the {name}")
    return size["width"], size["height"]


def _split_row(line: str) -> list[str]:
    if len(line) > MAX_ROUTE_LENGTH:
        raise InputError(f"is longer than the limit of {MAX_ROUTE_LENGTH:,} characters")
    # Commas come last: beside another separator, a comma is a decimal point.
    for separator in "\t;|,":
        if line.count(separator) >= len(_COLUMNS):
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            return [field.strip() for field in fields if field.strip()]
    return line.split()


def _is_heading(fields: list[str]) -> bool:
    """Tells a version line, a title or column names from a route, even a damaged one."""
    numbers = sum(math.isfinite(_number(field)) for field in fields)
    starts_with_bucket = len(fields) > 2 and math.isfinite(_number(fields[0]))
    return numbers < (3 if starts_with_bucket else 5)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _route(fields: list[str], width: int, height: int) -> Route:
    # Numbers are counted from the right, because a map's name may hold spaces.
    name, texts = fields[1 : -len(_COLUMNS)], fields[-len(_COLUMNS) :]
    if not name:
        raise InputError(f"has {len(fields)} fields, not 9: bucket, map, {', '.join(_COLUMNS)}")
    numbers = [_number(text) for text in texts]
    for column, text, value in zip(_COLUMNS, texts, numbers, strict=True):
        whole = column != "optimal length"
        if not 0 <= value < 1e9 or (whole and not value.is_integer()):
            wanted = "a whole number" if whole else "a number"
            raise InputError(f"{column} must be {wanted} from 0 up, not {text[:40]!r}")
    row_width, row_height, start_x, start_y, goal_x, goal_y = map(int, numbers[:-1])
    if (row_width, row_height) != (width, height):
        raise InputError(
            f"is for a grid of {row_width}x{row_height} cells, but this one has {width}x{height}"
        )
    for end, x, y in (("start", start_x, start_y), ("goal", goal_x, goal_y)):
        if x >= width or y >= height:
            raise InputError(f"the {end} ({x}, {y}) is outside the {width}x{height} grid")
    return Route((start_x, start_y), (goal_x, goal_y), numbers[-1])
