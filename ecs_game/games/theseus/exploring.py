"""Which cells the hero has seen, for the minimap."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import TILE, WALL, Pathfinder, Position, Terrain, World, resource
from ecs_game.games.theseus.hero import hero_of

_SIGHT = 13  # cells
_LOOK_EVERY = 12  # ticks


@resource("theseus:Explored")
@dataclass
class Explored:
    seen: NDArray[np.bool_] = field(default_factory=lambda: np.zeros((0, 0), np.bool_))


def explore(world: World) -> None:
    if world.tick % _LOOK_EVERY == 0:
        look_around(world, world.require(hero_of(world), Position), world.resource(Explored).seen)


def look_around(world: World, hero: Position, seen: NDArray[np.bool_]) -> None:
    """What is a short walk away counts as seen, so nothing shows through a wall."""
    column, line = int(hero.x // TILE), int(hero.y // TILE)
    left, top = max(0, column - _SIGHT), max(0, line - _SIGHT)
    window = np.s_[top : line + _SIGHT + 1, left : column + _SIGHT + 1]
    floor = world.resource(Terrain).cells[window] != WALL
    seen[window] |= Pathfinder(floor).distances((column - left, line - top)) <= _SIGHT
