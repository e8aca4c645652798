"""The shifting labyrinth: a stage generated from a seed.

The plot is divided into a grid with a room in each square. A random tree of passages joins all
the rooms, and a few more make loops. Passages run between the rooms' centres and are cut last,
and nothing is ever put in them, so every stage is solvable by construction.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import OPEN, Pathfinder, Placement, maths
from ecs_game.games.theseus.dressing import Ground
from ecs_game.games.theseus.maps import START, ground_of, placed
from ecs_game.games.theseus.rules import LabyrinthRules

# All in cells.
_MARGIN = 3
_SQUARE = (22, 18)
_LAIR = (26, 18)
_LAIR_STRIP = 44  # the lair with its approach and its exit
_SAFE_AROUND_START = 15
_LOOP_CHANCE = 0.22

Cell = tuple[int, int]


@dataclass(frozen=True)
class _Room:
    x: int
    y: int
    half_width: int
    half_height: int


class Labyrinth:
    def __init__(self, rules: LabyrinthRules, random: np.random.Generator) -> None:
        self._random = random
        width, height = rules.size
        self.plan = np.full((height, width), Ground.WALL, np.uint8)
        self.placements: list[Placement] = []
        self._taken = np.zeros(self.plan.shape, np.bool_)
        """Passages, and the surroundings of all that is placed."""

        columns = (width - _LAIR_STRIP - _MARGIN) // _SQUARE[0]
        lines = (height - 2 * _MARGIN) // _SQUARE[1]
        self._rooms = {
            (column, line): self._dig_room(column, line, columns, lines)
            for column in range(columns)
            for line in range(lines)
        }
        links = self._choose_links()
        for one, other in links:
            self._dig_passage(self._rooms[one], self._rooms[other])
        first = (0, int(random.integers(lines)))
        self._start = self._rooms[first]
        self._dig_lair(self._rooms[columns - 1, int(random.integers(lines))], rules.boss)
        self._steps = self._wall_up_the_unreachable()

        self.placements.append(placed(START, self._start.x, self._start.y))
        exits = {square: sum(square in link for link in links) for square in self._rooms}
        others = [square for square in self._rooms if square != first]
        shuffled = [others[index] for index in random.permutation(len(others))]
        dead_ends_first = [
            self._rooms[square] for square in sorted(shuffled, key=exits.__getitem__)
        ]
        self._furnish(rules, dead_ends_first)

    def _between(self, low: int, high: int) -> int:
        return int(self._random.integers(low, high + 1))

    def _dig_room(self, column: int, line: int, columns: int, lines: int) -> _Room:
        height, width = self.plan.shape
        span_x = (width - _LAIR_STRIP - _MARGIN) // columns
        span_y = (height - 2 * _MARGIN) // lines
        half_width = self._between(5, span_x // 2 - 3)
        half_height = self._between(4, span_y // 2 - 3)
        x = _MARGIN + column * span_x + self._between(half_width + 1, span_x - half_width - 3)
        y = _MARGIN + line * span_y + self._between(half_height + 2, span_y - half_height - 3)
        dy, dx = np.abs(np.mgrid[-half_height : half_height + 1, -half_width : half_width + 1])
        floor = np.full(dx.shape, Ground.FLOOR, np.uint8)
        outward = np.square(dx / (half_width + 0.6)) + np.square(dy / (half_height + 0.6))
        match self._between(0, 4):
            case 0:  # a round room with a paved middle
                floor[outward < 0.35] = Ground.PAVED
                floor[outward > 1.1] = Ground.WALL
            case 1:  # a colonnade
                floor[(dx < half_width) & (dy < half_height)] = Ground.PAVED
                floor[(dx % 4 == 3) & (dx < half_width - 1) & (dy == half_height - 2)] = (
                    Ground.OBSTACLE
                )
            case 2:  # a pool in each corner
                floor[(dx > half_width - 3) & (dy > half_height - 2)] = Ground.POOL
            case 3:  # a cross
                floor[(dx > half_width - 3) & (dy > half_height - 2)] = Ground.WALL
            case _:  # a cave with a flooded side
                floor[outward > 1.35] = Ground.WALL
                floor[-2:][floor[-2:] == Ground.FLOOR] = Ground.POOL
        self.plan[y - half_height : y + half_height + 1, x - half_width : x + half_width + 1] = (
            floor
        )
        return _Room(x, y, half_width, half_height)

    def _choose_links(self) -> list[tuple[Cell, Cell]]:
        """Kruskal's method: a link is needed if it joins two groups, and otherwise makes a loop."""
        candidates = [
            ((column, line), beside)
            for column, line in self._rooms
            for beside in ((column + 1, line), (column, line + 1))
            if beside in self._rooms
        ]
        group = {square: number for number, square in enumerate(self._rooms)}
        links, spare = [], []
        for index in self._random.permutation(len(candidates)):
            one, other = candidates[index]
            if group[one] == group[other]:
                spare.append((one, other))
                continue
            merged = group[other]
            group = {
                square: group[one] if held == merged else held for square, held in group.items()
            }
            links.append((one, other))
        return links + spare[: max(1, round(len(spare) * _LOOP_CHANCE))]

    def _dig_passage(self, one: _Room, other: _Room) -> None:
        """Out of one room, across between the two, and into the other."""
        if abs(other.x - one.x) > abs(other.y - one.y):
            bend = (one.x + one.half_width + other.x - other.half_width) // 2
            corners = [(one.x, one.y), (bend, one.y), (bend, other.y), (other.x, other.y)]
        else:
            bend = (one.y + one.half_height + other.y - other.half_height) // 2
            corners = [(one.x, one.y), (one.x, bend), (other.x, bend), (other.x, other.y)]
        self._dig_along(corners, self._between(3, 4))

    def _dig_along(self, corners: list[Cell], width: int) -> None:
        for (x, y), (to_x, to_y) in pairwise(corners):
            lines = slice(min(y, to_y) - 1, max(y, to_y) + width - 1)
            columns = slice(min(x, to_x) - 1, max(x, to_x) + width - 1)
            stretch = self.plan[lines, columns]
            stretch[stretch != Ground.PAVED] = Ground.FLOOR
            self._taken[lines, columns] = True

    def _dig_lair(self, last: _Room, boss: str) -> None:
        height, width = self.plan.shape
        left, half_height = width - _LAIR_STRIP + 7, _LAIR[1] // 2
        right = left + _LAIR[0]
        y = self._between(_MARGIN + half_height, height - _MARGIN - half_height - 1)
        self.plan[y - half_height : y + half_height, left:right] = Ground.FLOOR
        self.plan[y - half_height + 3 : y + half_height - 3, left + 3 : right - 3] = Ground.PAVED
        bend = left - 6
        self._dig_along([(last.x, last.y), (bend, last.y), (bend, y), (right + 6, y)], 3)
        self._taken[:, left - 2 :] = True
        for line in (y - 1, y, y + 1):
            self.placements.append(placed("theseus:entry_gate", left - 1, line))
            self.placements.append(placed("theseus:exit_gate", right, line))
        self.placements.append(placed(boss, right - 8, y))
        self.placements.append(placed("theseus:exit", right + 5, y))
        for column in (left, right - 1):
            for line in (y - half_height, y + half_height - 1):
                self.placements.append(placed("theseus:brazier", column, line))

    def _wall_up_the_unreachable(self) -> NDArray[np.float64]:
        free = ground_of(self.plan) == OPEN
        steps = Pathfinder(free).distances((self._start.x, self._start.y))
        self.plan[free & np.isinf(steps)] = Ground.WALL
        return steps

    def _furnish(self, rules: LabyrinthRules, rooms: list[_Room]) -> None:
        free = np.isfinite(self._steps)
        around = [np.roll(free, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._roomy = np.logical_and.reduce(around)
        if rules.sign and (cell := self._claim([self._start])):
            self.placements.append(placed("theseus:sign", *cell, Sign={"text": rules.sign}))
        for index in range(rules.chests):
            if cell := self._claim(_rotated(rooms, index)):
                self.placements.append(placed("theseus:chest", *cell))
        for index, spirit in enumerate(rules.shrines):
            room = rooms[index % len(rooms)]
            self.placements.append(
                placed("theseus:shrine", room.x, room.y, Shrine={"spirit": spirit})
            )
        self._place_enemies(rules, rooms)
        self._hang_torches()

    def _claim(self, rooms: list[_Room]) -> Cell | None:
        """A cell off the passages with floor all round it, in the first room that has one."""
        for room in rooms:
            if cells := self._cells_in(room, self._roomy & ~self._taken):
                x, y = cells[self._random.integers(len(cells))]
                self._taken[y - 2 : y + 3, x - 2 : x + 3] = True
                self._roomy[y - 1 : y + 2, x - 1 : x + 2] = False
                return x, y
        return None

    def _place_enemies(self, rules: LabyrinthRules, rooms: list[_Room]) -> None:
        lines, columns = np.indices(self.plan.shape)
        far = maths.hypot(columns - self._start.x, lines - self._start.y) > _SAFE_AROUND_START
        spots = [cells for room in rooms if (cells := self._cells_in(room, self._roomy & far))]
        enemies = [crowd.entity for crowd in rules.crowds for _ in range(crowd.count)]
        for turn, index in enumerate(self._random.permutation(len(enemies))):
            if cells := spots[turn % len(spots)]:
                cell = cells.pop(self._random.integers(len(cells)))
                self.placements.append(placed(enemies[index], *cell))

    def _hang_torches(self) -> None:
        wall = self.plan == Ground.WALL
        faces = wall & np.roll(np.isfinite(self._steps), -1, 0) & np.roll(wall, 1, 0)
        faces &= np.roll(faces, 1, 1) & np.roll(faces, -1, 1)
        for line, column in np.argwhere(faces).tolist():
            if column % 10 == 2 + line % 2 * 5:  # the tile sets keep these bays free of columns
                self.placements.append(placed("theseus:torch", column, line))

    @staticmethod
    def _cells_in(room: _Room, allowed: NDArray[np.bool_]) -> list[Cell]:
        top, left = room.y - room.half_height, room.x - room.half_width
        inside = allowed[top : room.y + room.half_height + 1, left : room.x + room.half_width + 1]
        return [(left + x, top + y) for y, x in np.argwhere(inside).tolist()]


def _rotated(rooms: list[_Room], by: int) -> list[_Room]:
    return rooms[by % len(rooms) :] + rooms[: by % len(rooms)]
