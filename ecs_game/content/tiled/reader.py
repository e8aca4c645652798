"""Puts a map together from its layers, objects and tile sets."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.documents import load
from ecs_game.content.tiled.layers import (
    Bounds,
    check_size,
    flatten,
    lay_out,
    painted_bounds,
    read_patches,
)
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import ID_MASK, MapLayer, MapObject, MapTile, TiledMap
from ecs_game.content.tiled.objects import ObjectReader
from ecs_game.content.tiled.properties import read_properties
from ecs_game.content.tiled.tilesets import TileIndex, Tileset
from ecs_game.core.errors import InputError


def read_tiled_map(path: Path, more_tiles: Iterable[int] = ()) -> TiledMap:
    """Reads an orthogonal TMX or JSON map, or raises InputError with the file and the cause.

    The tiles with the ids `more_tiles` are looked up too, though no layer uses them.
    """
    budget = Budget()
    source = load(path, schema.Map, budget)
    with within(path):
        if source.orientation != "orthogonal":
            raise InputError(
                f"its orientation is {quoted(source.orientation)}; only orthogonal maps are read"
            )
        return _build(source, path.parent, budget, more_tiles)


def _build(source: schema.Map, folder: Path, budget: Budget, more_tiles: Iterable[int]) -> TiledMap:
    flat = list(flatten(source.layers, budget))
    tileset_files: dict[Path, Tileset] = {}
    index = TileIndex(source.tilesets, folder, budget, tileset_files)
    bounds, layers = _tile_layers(source, flat, budget)

    tiles: dict[int, MapTile] = {}
    for map_layer in layers:
        _add_tiles(tiles, map_layer, bounds, index, budget)
    for tile_id in more_tiles:
        _add_with_frames(tiles, tile_id, index, budget)

    objects: list[MapObject] = []
    object_reader = ObjectReader(folder, index, budget, tileset_files)
    origin = (bounds.x * source.tilewidth, bounds.y * source.tileheight)
    for layer in flat:
        with within(f"layer {quoted(layer.name)}"):
            objects += object_reader.read_layer(layer, origin)

    return TiledMap(
        width=bounds.width,
        height=bounds.height,
        tile_width=source.tilewidth,
        tile_height=source.tileheight,
        layers=layers,
        objects=objects,
        tiles=tiles,
        properties=read_properties(source.properties, budget),
    )


def _tile_layers(
    source: schema.Map, flat: list[schema.Layer], budget: Budget
) -> tuple[Bounds, list[MapLayer]]:
    decoded = []
    for layer in flat:
        if layer.type == "tilelayer":
            with within(f"layer {quoted(layer.name)}"):
                properties = read_properties(layer.properties, budget)
                decoded.append((layer, read_patches(layer, source, budget), properties))

    bounds = Bounds(0, 0, source.width, source.height)
    if source.infinite:
        bounds = painted_bounds([patch for _, patches, _ in decoded for patch in patches]) or bounds
    check_size(bounds.width, bounds.height)
    limits.CELLS.check(bounds.width * bounds.height * len(decoded))
    return bounds, [
        MapLayer(layer.name, lay_out(patches, bounds), layer.visible, layer.opacity, properties)
        for layer, patches, properties in decoded
    ]


def _add_tiles(
    tiles: dict[int, MapTile], layer: MapLayer, bounds: Bounds, index: TileIndex, budget: Budget
) -> None:
    """Adds the tiles that a layer shows, naming the first cell of one that cannot be found."""
    ids = layer.cells & np.uint32(ID_MASK)
    for tile_id in _distinct(ids):
        try:
            _add_with_frames(tiles, tile_id, index, budget)
        except InputError as error:
            y, x = divmod(int(np.argmax(ids == tile_id)), bounds.width)
            place = f"layer {quoted(layer.name)}, cell ({x + bounds.x}, {y + bounds.y})"
            raise InputError(f"{place}: {error}") from None


def _add_with_frames(
    tiles: dict[int, MapTile], tile_id: int, index: TileIndex, budget: Budget
) -> None:
    if tile_id in tiles:
        return
    tileset, local_id = index.locate(tile_id)
    first_id = tile_id - local_id
    waiting = [local_id]
    while waiting:
        local_id = waiting.pop()
        tile = tileset.tile(local_id)
        if index.locate(first_id + local_id) != (tileset, local_id):
            raise InputError("its tile set has grown into the next one; save the map in Tiled")
        if first_id + local_id not in tiles:
            if tile.animation:
                budget.spend(limits.FRAMES, len(tile.animation))
                waiting += (frame for frame, _ in tile.animation)
                frames = tuple((first_id + frame, ms) for frame, ms in tile.animation)
                tile = replace(tile, animation=frames)
            tiles[first_id + local_id] = tile
            limits.TILES.check(len(tiles))


def _distinct(ids: NDArray[np.uint32]) -> list[int]:
    # np.unique hashes, which takes seconds when most ids differ.
    ordered = np.sort(ids[ids != 0])
    distinct = ordered[np.diff(ordered, prepend=np.uint32(0)) != 0]
    return [int(tile_id) for tile_id in distinct[: limits.TILES.most + 1]]
