"""Turns a Tiled map into a level: which cells block, and which objects become entities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.checking import Checker, qualified
from ecs_game.content.loading import find_component
from ecs_game.content.tiled import ID_MASK, MapObject, TiledMap, read_tiled_map
from ecs_game.content.tiled.documents import confined_to
from ecs_game.core.catalog import Prototype
from ecs_game.core.errors import InputError, suggest
from ecs_game.core.world import World
from ecs_game.features.levels import (
    Level,
    Placement,
    Scenery,
    SceneryLayer,
    TileArt,
    changed_components,
)
from ecs_game.features.terrain import LOW, OPEN, TILE, WALL, Cells

MOST_PLAYABLE_CELLS = 1024 * 1024

_BLOCKING_TYPES = {"wall": WALL, "low": LOW}
_WALL_LAYERS = ("collision", "collisions", "solid")


@dataclass(frozen=True)
class LoadedMap:
    """A map, ready for `enter_level`."""

    level: Level
    scenery: Scenery
    warnings: tuple[str, ...]


def load_map(world: World, source: str | Path, namespace: str) -> LoadedMap:
    """Reads a map from an asset id or a Path. Bare object types are looked up in `namespace`."""
    path = source if isinstance(source, Path) else world.catalog.asset(source)
    tiled = read_tiled_map(source) if isinstance(source, Path) else read_asset_map(world, source)
    try:
        return level_of(world, tiled, path.stem, namespace)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_asset_map(world: World, id: str, more_tiles: Iterable[int] = ()) -> TiledMap:
    """A mod's map may link only to files of that mod."""
    path, owner = world.catalog.asset(id), id.partition(":")[0]
    with confined_to(world.catalog._folders[owner] if owner in dict(world._app.mods) else ()):
        return read_tiled_map(path, more_tiles)


def level_of(world: World, tiled: TiledMap, name: str, namespace: str) -> LoadedMap:
    if tiled.width * tiled.height > MOST_PLAYABLE_CELLS:
        raise InputError(f"has more than the {MOST_PLAYABLE_CELLS:,} cells that can be played")
    placements, warnings = [], []
    prototypes = world.catalog.all(Prototype)
    for thing in tiled.objects:
        kind = qualified(thing.type or thing.name, namespace)
        label = f"object {thing.id}"
        if kind in prototypes:
            try:
                placements.append(_placement(world, tiled, thing, kind, namespace))
            except InputError as error:
                raise InputError(f"{label}: {error}") from None
        elif thing.type:
            warnings.append(
                f"{label} is of the unknown type {thing.type!r}{suggest(kind, prototypes)}"
            )
    title = str(tiled.properties.get("title", name))[:60]
    level = Level(title, ground_of(tiled), placements)
    return LoadedMap(level, scenery_of(world, tiled), tuple(warnings))


def paint_scenery(world: World, art: str, layers: Sequence[NDArray[np.uint32]]) -> Scenery:
    """The picture of a generated level: layers of tile ids, in the tile sets of the map `art`."""
    ids = np.unique([layer & ID_MASK for layer in layers])
    tiled = read_asset_map(world, art, ids[ids != 0].tolist())
    return replace(scenery_of(world, tiled), layers=[SceneryLayer(cells) for cells in layers])


def ground_of(tiled: TiledMap) -> Cells:
    """A tile of the type "wall" or "low" blocks; so do a collision layer and an empty cell."""
    ground = np.full((tiled.height, tiled.width), OPEN, np.uint8)
    painted = np.zeros(ground.shape, np.bool_)
    for layer in tiled.layers:
        ids = layer.cells & ID_MASK
        painted |= ids != 0
        if layer.name.strip().lower() in _WALL_LAYERS:
            ground[ids != 0] = WALL
        for name, blocks in _BLOCKING_TYPES.items():
            blocking = [id for id, tile in tiled.tiles.items() if tile.type.lower() == name]
            ground = np.maximum(ground, np.isin(ids, blocking) * np.uint8(blocks))
    ground[~painted] = WALL
    return ground


def scenery_of(world: World, tiled: TiledMap) -> Scenery:
    images = {
        path: world.catalog._asset_id(path) or str(path.resolve())
        for path in {tile.image for tile in tiled.tiles.values()}
    }
    return Scenery(
        [SceneryLayer(layer.cells, layer.opacity) for layer in tiled.layers if layer.visible],
        {
            id: TileArt(
                images[tile.image],
                (tile.x, tile.y, tile.width, tile.height),
                tile.transparent,
                tile.animation,
            )
            for id, tile in tiled.tiles.items()
        },
        (tiled.tile_width, tiled.tile_height),
    )


def _placement(
    world: World, tiled: TiledMap, thing: MapObject, kind: str, namespace: str
) -> Placement:
    """A property named "Component.field" changes that field. Others are the mapper's own."""
    changes: dict[str, dict[str, Any]] = {}
    checker = Checker(namespace)
    for name, value in thing.properties.items():
        component, dot, field = name.partition(".")
        if dot:
            declared = find_component(world._app, component, namespace, name)
            changes.setdefault(declared.id, {}).update(
                checker.tidy({field: value}, declared.cls, component)
            )
    for reference in checker.references:
        if reference.section == "asset":
            world.catalog.asset(reference.id)
        else:
            world.catalog.get(world.catalog._sections[reference.section], reference.id)
    x = (thing.left + thing.width / 2) * TILE / tiled.tile_width
    y = (thing.top + thing.height / 2) * TILE / tiled.tile_height
    if not (0 <= x <= tiled.width * TILE and 0 <= y <= tiled.height * TILE):
        raise InputError("lies outside the map")
    placement = Placement(kind, x, y, changes)
    changed_components(world, placement)
    return placement
