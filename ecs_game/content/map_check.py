"""What a map loses on loading, and what would keep it from being played."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.map_scenery import cut_tiles, scenery_of
from ecs_game.content.maps import LoadedMap, level_of
from ecs_game.content.tiled import TiledMap
from ecs_game.core.catalog import Prototype
from ecs_game.core.errors import InputError
from ecs_game.core.world import World
from ecs_game.features.levels.level import Placement, changed_components
from ecs_game.features.navigation.pathfinding import Pathfinder
from ecs_game.features.tiles.terrain import OPEN, TILE


@dataclass(frozen=True)
class MapReport:
    warnings: list[str]
    wall_sources: tuple[str, ...] = ()
    blocked_cells: int = 0


def check_map(world: World, tiled: TiledMap, namespace: str) -> MapReport:
    """Opens a map's pictures, builds its level, and names all that is left out or out of reach."""
    warnings: list[str] = []
    for _ in cut_tiles(world.catalog, scenery_of(world.catalog, tiled).tiles, warnings.append):
        pass
    try:
        loaded = level_of(world, tiled, "", namespace)
        if any("Collider" in _parts(world, each) for each in loaded.level.placements):
            # Floors and paths are of the grid, which rigid bodies do not go by.
            exact = level_of(world, tiled, "", namespace, colliders=True)
            return MapReport([*warnings, *exact.warnings])
    except InputError as error:
        return MapReport([*warnings, *tiled.warnings, f"it cannot be played: {error}"])
    if not any(layer.decals or layer.cells.any() for layer in loaded.scenery.layers):
        warnings.append("it shows nothing: every layer is empty, hidden or a collision layer")
    warnings += [*loaded.warnings, *_play_warnings(world, tiled, loaded)]
    return MapReport(warnings, loaded.wall_sources, int(np.count_nonzero(loaded.level.ground)))


def map_warnings(world: World, tiled: TiledMap, namespace: str) -> list[str]:
    return check_map(world, tiled, namespace).warnings


def _play_warnings(world: World, tiled: TiledMap, loaded: LoadedMap) -> list[str]:
    """A game's starts, bosses, exits and gates are known by components of those names."""
    warnings = []
    floor, things = loaded.level.ground == OPEN, loaded.level.placements
    parts = [_parts(world, thing) for thing in things]

    def having(name: str) -> list[Placement]:
        return [thing for thing, own in zip(things, parts, strict=True) if name in own]

    def cell(thing: Placement) -> tuple[int, int]:
        return min(int(thing.y // TILE), tiled.height - 1), min(
            int(thing.x // TILE), tiled.width - 1
        )

    def named(thing: Placement) -> str:
        return f"{thing.kind} at cell ({cell(thing)[1]}, {cell(thing)[0]})"

    starts = having("Start")
    if not floor.any():
        warnings.append("it has no floor: every cell is a wall or empty")
    if not starts:
        return [*warnings, 'there is no start: add an object of the type "start"']
    if stuck := [start for start in starts if not floor[cell(start)]]:
        return [*warnings, *(f"the start {named(start)} is inside a wall" for start in stuck)]

    before_the_fight, after_it = floor.copy(), floor.copy()
    for thing, own in zip(things, parts, strict=True):
        if "Tile" in own and own["Tile"].solid:
            before_the_fight[cell(thing)] = False
            after_it[cell(thing)] &= "Gate" in own
    for name, free in (("Boss", before_the_fight), ("Exit", after_it)):
        if goals := having(name):
            reached = _reachable(free, *cell(starts[0]))
            warnings += [
                f"the {name.lower()} {named(goal)} is unreachable from the start"
                for goal in goals
                if not reached[cell(goal)]
            ]
    return warnings


def _parts(world: World, thing: Placement) -> dict[str, Any]:
    inherited = world.catalog.get(Prototype, thing.kind).components
    return {type(part).__name__: part for part in (*inherited, *changed_components(world, thing))}


def _reachable(free: NDArray[np.bool_], line: int, column: int) -> NDArray[np.bool_]:
    free[line, column] = True
    reached: NDArray[np.bool_] = np.isfinite(Pathfinder(free).distances((column, line)))
    return reached
