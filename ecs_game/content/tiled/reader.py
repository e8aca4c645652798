"""Puts a map together from its layers, objects and tile sets."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.documents import linked_path, load
from ecs_game.content.tiled.layers import (
    Bounds,
    FlatLayer,
    check_size,
    flatten,
    lay_out,
    painted_bounds,
    read_patches,
)
from ecs_game.content.tiled.model import ID_MASK, MapLayer, MapObject, MapTile, Point, TiledMap
from ecs_game.content.tiled.objects import ObjectReader, picture_object
from ecs_game.content.tiled.properties import read_colour, read_properties
from ecs_game.content.tiled.tile_table import TileTable
from ecs_game.content.tiled.tilesets import Sources, TileIndex, Tileset
from ecs_game.core.errors import InputError

_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


def read_tiled_map(path: Path, more_tiles: Iterable[int] = ()) -> TiledMap:
    """Reads an orthogonal TMX or JSON map, or raises InputError with the file and the cause.

    The tiles with the ids `more_tiles` are looked up too, though no layer uses them.
    """
    sources = Sources()
    source = load(path, schema.Map, sources.budget)
    with within(path):
        if source.orientation != "orthogonal":
            raise InputError(
                f"its orientation is {quoted(source.orientation)}; only orthogonal maps are read"
            )
        if source.renderorder not in _RENDER_ORDERS:
            sources.warn(f"the unknown renderorder {quoted(source.renderorder)} is ignored")
            source.renderorder = _RENDER_ORDERS[0]
        return _build(source, path.parent, sources, list(more_tiles))


def _build(source: schema.Map, folder: Path, sources: Sources, more_tiles: list[int]) -> TiledMap:
    flat = list(flatten(source.layers, sources.budget))
    index = TileIndex(source.tilesets, folder, sources)
    bounds, grids = _lay_out_cells(source, flat, sources)
    used = {number: _distinct(cells & np.uint32(ID_MASK)) for number, cells in grids.items()}
    table = TileTable(index, set(more_tiles).union(*used.values()), sources)
    for number, cells in grids.items():
        _add_tiles(table, used[number], replace(flat[number].layer, cells=cells), bounds, sources)
    for tile_id in more_tiles:
        tileset, local_id = index.locate(tile_id)
        if not table.add(tileset, local_id, tile_id):
            raise InputError(tileset.lacks(local_id))

    objects = ObjectReader(folder, table, sources)
    origin = (bounds.x * source.tilewidth, bounds.y * source.tileheight)
    layers = []
    for number, (fields, layer) in enumerate(flat):
        with within(f"layer {quoted(layer.name)}"):
            if layer.kind == "tiles":
                layer = replace(layer, cells=grids[number])
            elif layer.kind == "objects":
                layer = replace(layer, objects=objects.read_layer(fields, origin))
            else:
                layer = replace(layer, image=_picture(fields, folder, origin, table, sources))
        if fields.mode != "normal":
            sources.warn(
                f"layer {quoted(layer.name)}: its blend mode {quoted(fields.mode)} is ignored"
            )
        layers.append(layer)
    for id, (tileset, local_id) in table.origins.items():
        if shapes := objects.read_shapes(tileset, local_id):
            table.tiles[id] = replace(table.tiles[id], shapes=shapes)

    return TiledMap(
        width=bounds.width,
        height=bounds.height,
        tile_width=source.tilewidth,
        tile_height=source.tileheight,
        all_layers=layers,
        tiles=table.tiles,
        properties=read_properties(source.properties, sources.budget),
        render_order=source.renderorder,
        background=read_colour(source.backgroundcolor),
        parallax_origin=(source.parallaxoriginx - origin[0], source.parallaxoriginy - origin[1]),
        cropped_at=(bounds.x, bounds.y) if source.infinite else None,
        warnings=tuple(sources.warnings),
    )


def _lay_out_cells(
    source: schema.Map, flat: list[FlatLayer], sources: Sources
) -> tuple[Bounds, dict[int, NDArray[np.uint32]]]:
    """Returns the map's bounds, and the cells of each tile layer by its place in `flat`."""
    decoded = {}
    for number, (fields, layer) in enumerate(flat):
        if layer.kind == "tiles":
            with within(f"layer {quoted(layer.name)}"):
                decoded[number] = read_patches(fields, source, sources.budget)

    bounds = Bounds(0, 0, source.width, source.height)
    if source.infinite:
        bounds = painted_bounds([patch for each in decoded.values() for patch in each]) or bounds
    check_size(bounds.width, bounds.height)
    limits.CELLS.check(bounds.width * bounds.height * len(decoded))
    grids = {number: lay_out(patches, bounds) for number, patches in decoded.items()}
    for number, patches in decoded.items():
        painted = sum(np.count_nonzero(patch.cells) for patch in patches)
        if lost := painted - np.count_nonzero(grids[number]):
            name = quoted(flat[number].layer.name)
            sources.warn(
                f"layer {name}: {lost:,} of its tiles lie outside the map, and are left out"
            )
    return bounds, grids


def _add_tiles(
    table: TileTable, used: list[int], layer: MapLayer, bounds: Bounds, sources: Sources
) -> None:
    """Adds the tiles that a layer shows. A message names the first cell of a tile at fault."""
    ids = layer.cells & np.uint32(ID_MASK)

    def place_of(tile_id: int) -> str:
        y, x = divmod(int(np.argmax(ids == tile_id)), bounds.width)
        return f"layer {quoted(layer.name)}, cell ({x + bounds.x}, {y + bounds.y})"

    absent: list[tuple[int, Tileset, int]] = []
    for tile_id in used:
        try:
            tileset, local_id = table.index.locate(tile_id)
            if not table.add(tileset, local_id, tile_id):
                absent.append((tile_id, tileset, local_id))
        except InputError as error:
            raise InputError(f"{place_of(tile_id)}: {error}") from None
    if absent:
        tile_id, tileset, local_id = absent[0]
        cells = int(np.isin(ids, [each[0] for each in absent]).sum())
        others = f" and {cells - 1:,} more" if cells > 1 else ""
        sources.warn(f"{place_of(tile_id)}{others}: nothing is drawn: {tileset.lacks(local_id)}")


def _picture(
    layer: schema.Layer, folder: Path, origin: Point, table: TileTable, sources: Sources
) -> MapObject | None:
    if not layer.image:
        sources.warn(f"layer {quoted(layer.name)} is not drawn: it names no image file")
        return None
    try:
        path = linked_path(folder, layer.image)
    except InputError as error:
        size: tuple[int, int] | str = str(error)
    else:
        size = sources.measure(path)
    if isinstance(size, str):
        sources.warn(f"layer {quoted(layer.name)} is not drawn: {size}")
        return None
    transparent = read_colour(layer.transparentcolor)
    tile = MapTile(path, 0, 0, *size, transparent=transparent[:3] if transparent else None)
    left, top = layer.offsetx - origin[0], layer.offsety - origin[1]
    return picture_object(table.add_picture(tile), tile, left, top)


def _distinct(ids: NDArray[np.uint32]) -> list[int]:
    # np.unique hashes, which takes seconds when most ids differ.
    ordered = np.sort(ids[ids != 0])
    distinct = ordered[np.diff(ordered, prepend=np.uint32(0)) != 0]
    limits.TILES.check(len(distinct))
    return [int(tile_id) for tile_id in distinct]
