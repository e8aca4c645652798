"""Turns a Tiled map into `Scenery`, and cuts a scenery's tiles out of their pictures."""

import math
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from PIL import Image

from ecs_game.content.images import clear_colour, read_image
from ecs_game.content.tiled import MapLayer, MapObject, TiledMap
from ecs_game.content.tiled.geometry import in_frame, object_frame
from ecs_game.content.wall_names import Mark, layer_mark, name_mark
from ecs_game.core import maths
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError
from ecs_game.features.levels.scenery import Decal, Scenery, SceneryLayer, TileArt

MAX_TILE_PIXELS = 2**27
"""In all of a scenery's tiles together, which is 512 MiB of textures."""
MAX_SHEET_PIXELS = 2**29
"""In all the pictures that they are cut from."""

_TILED_CHUNK = 16  # cells a side


def scenery_of(
    catalog: Catalog,
    tiled: TiledMap,
    is_entity: Callable[[MapObject], bool] = lambda thing: False,
    hidden: Collection[str] = (),
) -> Scenery:
    """Returns what a map shows, but for collision layers and the objects that become entities.

    `hidden` names layers or groups to leave out as well, in any letter case.
    """
    images = {
        path: catalog.data.asset_id(path) or str(path.resolve())
        for path in {tile.image for tile in tiled.tiles.values()}
    }
    unwanted = {name.casefold() for name in hidden}
    layers = [
        _scenery_layer(layer, is_entity)
        for layer in tiled.all_layers
        if layer.visible
        and layer_mark(layer) is not Mark.COLLISION
        and unwanted.isdisjoint(name.casefold() for name in (layer.name, *layer.groups))
    ]
    tiles = {
        id: TileArt(
            images[tile.image],
            (tile.x, tile.y, tile.width, tile.height),
            tile.transparent,
            tile.animation,
            tile.offset,
            tile.fills_cell,
            tile.keeps_aspect,
        )
        for id, tile in tiled.tiles.items()
    }
    return Scenery(
        [layer for layer in layers if layer.cells.size or layer.decals],
        tiles,
        (tiled.tile_width, tiled.tile_height),
        render_order=tiled.render_order,
        parallax_origin=tiled.parallax_origin,
        background=tiled.background[:3] if tiled.background and tiled.background[3] else None,
    )


def export_area(tiled: TiledMap) -> tuple[int, int, int, int]:
    """Returns the left, top, width and height in px of the picture that Tiled exports of a map.

    It grows by the layers' offsets, and that of an infinite map is made of whole chunks.
    """
    offsets = [(0.0, 0.0), *(layer.offset for layer in tiled.all_layers)]
    spans = []
    for axis, (cells, size) in enumerate(
        ((tiled.width, tiled.tile_width), (tiled.height, tiled.tile_height))
    ):
        before = after = 0
        if tiled.cropped_at:
            first = tiled.cropped_at[axis]
            before, after = first % _TILED_CHUNK, -(first + cells) % _TILED_CHUNK
        start = -before * size + math.floor(min(offset[axis] for offset in offsets))
        end = (cells + after) * size + math.ceil(max(offset[axis] for offset in offsets))
        spans.append((start, end - start))
    (left, width), (top, height) = spans
    return left, top, width, height


def cut_tiles(
    catalog: Catalog, tiles: dict[int, TileArt], report: Callable[[str], None]
) -> Iterator[tuple[int, Image.Image]]:
    """Yields the id and RGBA picture of each tile that has one, and reports why others have none.

    One image file is held at a time.
    """
    by_image: dict[str, list[int]] = {}
    for id, tile in tiles.items():
        by_image.setdefault(tile.image, []).append(id)
    tile_pixels = sheet_pixels = 0
    for name, ids in sorted(by_image.items()):
        try:
            path = Path(name) if Path(name).is_absolute() else catalog.asset(name)
            if not path.is_file():
                raise InputError(f"the picture {path} is missing")
            sheet = read_image(path)
        except InputError as error:
            report(str(error))
            continue
        inside = [id for id in ids if _overlaps(tiles[id].box, sheet)]
        if len(inside) < len(ids):
            report(f"{path}: {len(ids) - len(inside):,} of its tiles lie outside the picture")
        tile_pixels += sum(tiles[id].box[2] * tiles[id].box[3] for id in inside)
        sheet_pixels += sheet.width * sheet.height
        if tile_pixels > MAX_TILE_PIXELS or sheet_pixels > MAX_SHEET_PIXELS:
            report(
                f"{path} and the pictures after it are not drawn: the limit is "
                f"{MAX_TILE_PIXELS:,} pixels in tiles, and {MAX_SHEET_PIXELS:,} in their pictures"
            )
            return
        for id in inside:
            left, top, width, height = tiles[id].box
            image, colour = (
                sheet.crop((left, top, left + width, top + height)),
                tiles[id].transparent,
            )
            yield id, clear_colour(image, colour) if colour else image


def _overlaps(box: tuple[int, int, int, int], sheet: Image.Image) -> bool:
    left, top, width, height = box
    fits = 0 < width <= sheet.width and 0 < height <= sheet.height
    return fits and 0 <= left < sheet.width and 0 <= top < sheet.height


def _scenery_layer(layer: MapLayer, is_entity: Callable[[MapObject], bool]) -> SceneryLayer:
    things = [layer.image] if layer.image else []
    things += [
        thing
        for thing in layer.objects
        if thing.tile
        and thing.visible
        and not is_entity(thing)
        and name_mark(thing.type) is not Mark.COLLISION
    ]
    if layer.y_sorted:
        things.sort(key=lambda thing: thing.position[1])
    return SceneryLayer(
        layer.cells,
        layer.opacity,
        tuple(map(_decal, things)),
        layer.offset if layer.kind == "tiles" else (0.0, 0.0),  # objects have theirs already
        layer.tint,
        layer.parallax,
        layer.repeat if layer.image else (False, False),
    )


def _decal(thing: MapObject) -> Decal:
    frame = object_frame(thing)
    x, y = in_frame((0.5, 0.5), frame).tolist()
    (across_x, across_y), (down_x, down_y) = frame[1:].tolist()
    width, height = maths.hypot(across_x, across_y), maths.hypot(down_x, down_y)
    if across_x * down_y < across_y * down_x:  # mirrored
        height = -height
    rotation = math.degrees(maths.atan2(across_y, across_x))
    return Decal(thing.tile, x, y, width, height, rotation, thing.opacity)
