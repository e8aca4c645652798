"""What a bot notices and knows, and how well it aims: perfectly, or as a person would."""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import OPEN, TILE, Pathfinder, Position, Skill, Terrain, World, maths, to_ticks
from ecs_game.games.theseus.bots.footwork import Vector
from ecs_game.games.theseus.exploring import look_around

_DISTRICT = 16  # cells a side: a map is known, or not, in parts of this size


class Senses:
    """Of the perfect bot, which knows the whole map and never misses."""

    notices_after: float | None = None
    """The seconds for which an attack goes unnoticed; None for the quickest."""

    def is_due(self, world: World) -> bool:
        """Whether it makes a decision in this tick."""
        return world.tick % 6 == 0

    def look(self, world: World, here: Position, enemies: list[int]) -> list[int]:
        """Takes in the surroundings. Returns those of the enemies that it has noticed."""
        return enemies

    def knows(self, place: Position) -> bool:
        return True

    def unexplored(self, world: World, here: Position) -> Position | None:
        """The place to look next."""
        return None

    def aim(self, here: Position, target: Vector) -> Vector:
        return target


class HumanSenses(Senses):
    def __init__(self, skill: Skill, random: np.random.Generator) -> None:
        self._skill, self._random = skill, random
        self._next_decision = 0
        self._sightings: deque[tuple[int, frozenset[int]]] = deque()
        self._ground: NDArray[np.uint8] | None = None
        self._known = self._seen = np.zeros((0, 0), np.bool_)
        self._frontier: tuple[int, int] | None = None  # a line and a column

    def is_due(self, world: World) -> bool:
        if world.tick < self._next_decision:
            return False
        # On average, a quarter of the reaction time goes in waiting for the next decision.
        reaction = self._skill.reaction * self._random.uniform(0.7, 1.3)
        self._next_decision = world.tick + to_ticks(reaction / 2)
        self.notices_after = 0.75 * reaction
        return True

    def look(self, world: World, here: Position, enemies: list[int]) -> list[int]:
        self._learn_the_map(world, here)
        sightings, long_enough = self._sightings, world.tick - to_ticks(self.notices_after or 0)
        sightings.append((world.tick, frozenset(enemies)))
        while len(sightings) > 1 and sightings[1][0] <= long_enough:
            sightings.popleft()
        return [enemy for enemy in enemies if enemy in sightings[0][1]]

    def knows(self, place: Position) -> bool:
        lines, columns = self._known.shape
        line, column = int(place.y // TILE), int(place.x // TILE)
        is_inside = 0 <= line < lines and 0 <= column < columns
        return is_inside and bool(self._known[line, column] or self._seen[line, column])

    def unexplored(self, world: World, here: Position) -> Position | None:
        floor = world.resource(Terrain).cells == OPEN
        if self._frontier is None or self._seen[self._frontier] or not floor[self._frontier]:
            x, y = world.resource(Terrain).nearest_open(here.x, here.y)
            walks = Pathfinder(floor).distances((int(x // TILE), int(y // TILE)))
            walks = np.where(self._seen | self._known, math.inf, walks)
            line, column = divmod(int(walks.argmin()), walks.shape[1])
            self._frontier = (line, column) if walks[line, column] < math.inf else None
        if self._frontier is None:
            return None
        return Position((self._frontier[1] + 0.5) * TILE, (self._frontier[0] + 0.5) * TILE)

    def aim(self, here: Position, target: Vector) -> Vector:
        error = self._skill.aim_offset(self._random)
        cos, sin, dx, dy = (
            maths.cos(error),
            maths.sin(error),
            target[0] - here.x,
            target[1] - here.y,
        )
        return here.x + dx * cos - dy * sin, here.y + dx * sin + dy * cos

    def _learn_the_map(self, world: World, here: Position) -> None:
        ground = world.resource(Terrain).ground
        if self._ground is None or not np.array_equal(ground, self._ground):
            lines, columns = np.indices(ground.shape) // _DISTRICT
            chances = self._random.random((lines.max() + 1, columns.max() + 1))
            self._known = (chances < self._skill.map_knowledge)[lines, columns]
            self._ground, self._seen, self._frontier = ground, np.zeros_like(self._known), None
        look_around(world, here, self._seen)
