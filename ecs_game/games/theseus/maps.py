"""Theseus's maps: read from Tiled or dressed from a plan, and always with somewhere to start."""

import dataclasses
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    LOW,
    OPEN,
    TILE,
    WALL,
    InputError,
    Level,
    Placement,
    Scenery,
    SceneryLayer,
    World,
    load_map,
    paint_scenery,
)
from ecs_game.games.theseus.dressing import COLUMNS, ROWS, Ground, dress
from ecs_game.games.theseus.rules import Ambient

START = "theseus:start"


def read_level(world: World, own_map: str, ambient: Ambient) -> tuple[Level, Scenery]:
    """The run's custom map if it has one, or else the mode's own."""
    source = Path(world.setup.map) if world.setup.map else own_map
    loaded = load_map(world, source, "theseus")
    level = loaded.level
    if not (level.ground == OPEN).any():
        raise InputError(f"{source}: the map has no floor to stand on")
    if not any(placement.kind == START for placement in level.placements):
        columns, lines = np.nonzero(level.ground.T == OPEN)
        leftmost = lines[columns == columns[0]]
        level.placements.append(placed(START, int(columns[0]), int(leftmost[len(leftmost) // 2])))
    is_lit = any(
        placement.kind in ("theseus:torch", "theseus:brazier") for placement in level.placements
    )
    return level, dataclasses.replace(
        loaded.scenery, ambient=ambient if is_lit else (1.0, 1.0, 1.0)
    )


def ground_of(plan: NDArray[np.uint8]) -> NDArray[np.uint8]:
    ground = np.full(plan.shape, OPEN, np.uint8)
    ground[plan == Ground.WALL] = WALL
    ground[(plan == Ground.POOL) | (plan == Ground.OBSTACLE)] = LOW
    return ground


def scenery_of(
    world: World, plan: NDArray[np.uint8], art: str, ambient: Ambient, seed: int | None = None
) -> Scenery:
    """Draws a plan with the tile set of the map `art`. The seed is by default the run's."""
    layers = list(dress(plan, (world.setup.seed if seed is None else seed) % 2**31).values())
    known = world.cache(_tile_sets)
    if art not in known:  # reading it takes longer than all the rest of a room
        known[art] = paint_scenery(
            world, art, [np.arange(1, COLUMNS * ROWS + 1, dtype=np.uint32)[None]]
        )
    whole, used = known[art], np.unique(layers).tolist()
    tiles = {id: whole.tiles[id] for id in used if id in whole.tiles}
    painted = [SceneryLayer(cells) for cells in layers]
    return dataclasses.replace(whole, layers=painted, tiles=tiles, ambient=ambient)


def _tile_sets(world: World) -> dict[str, Scenery]:
    return {}


def placed(kind: str, column: int, line: int, **changes: dict[str, str]) -> Placement:
    """In the middle of a cell. `changes` are by the name of a component of Theseus's."""
    by_id = {f"theseus:{name}": fields for name, fields in changes.items()}
    return Placement(kind, (column + 0.5) * TILE, (line + 0.5) * TILE, by_id)
