"""Reduces Tiled's objects to boxes, after filling in what their templates and tiles give."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.documents import linked_path, load
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import ID_MASK, MapObject, MapTile
from ecs_game.content.tiled.properties import inherit, read_properties, tidy_name
from ecs_game.content.tiled.tilesets import TileIndex, Tileset
from ecs_game.core.errors import InputError

Outline = list[tuple[float, float]]
"""Points in px from an object's position, before its rotation."""

# Where a tile object's position lies on its image, in parts of the width and height.
_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
    "unspecified": (0.0, 1.0),
}


@dataclass(frozen=True)
class _Template:
    shape: schema.Object
    type: str
    properties: dict[str, Any]
    tiles: TileIndex
    """A template numbers its tiles apart from the map."""


class ObjectReader:
    """Reads the objects of one map, loading each template once."""

    def __init__(
        self, folder: Path, tiles: TileIndex, budget: Budget, tileset_files: dict[Path, Tileset]
    ) -> None:
        self._folder = folder
        self._tiles = tiles
        self._budget = budget
        self._tileset_files = tileset_files
        self._templates: dict[str, _Template] = {}

    def read_layer(self, layer: schema.Layer, origin: tuple[int, int]) -> list[MapObject]:
        """`origin` is the map's top left corner in Tiled's own coordinates, in px."""
        self._budget.spend(limits.OBJECTS, len(layer.objects))
        objects = []
        for source in layer.objects:
            with within(f"object {source.id}"):
                objects.append(self._read(source, layer, origin))
        return objects

    def _read(
        self, source: schema.Object, layer: schema.Layer, origin: tuple[int, int]
    ) -> MapObject:
        properties = read_properties(source.properties, self._budget)
        kind, tiles = _type_of(source), self._tiles
        if source.template:
            template = self._template(source.template)
            if source.gid is None:
                tiles = template.tiles
            kind = kind or template.type
            properties = inherit(template.properties, self._budget) | properties
            given = {name: value for name, value in asdict(source).items() if value is not None}
            source = replace(template.shape, **given)

        if source.gid and source.gid & ID_MASK:
            tileset, local_id = tiles.locate(source.gid)
            tile = tileset.tile(local_id)
            kind = kind or tile.type
            properties = inherit(tile.properties, self._budget) | properties
            outline = _tile_outline(source, tile, tileset.source)
        elif points := source.polygon or source.polyline:
            self._budget.spend(limits.POINTS, len(points))
            outline = [(point.x, point.y) for point in points]
        else:
            outline = _corners(0.0, 0.0, source.width or 0.0, source.height or 0.0)

        xs, ys = zip(*_rotated(outline, source.rotation or 0.0), strict=True)
        return MapObject(
            id=source.id,
            name=source.name or "",
            type=kind,
            left=source.x + min(xs) + layer.offsetx - origin[0],
            top=source.y + min(ys) + layer.offsety - origin[1],
            width=max(xs) - min(xs),
            height=max(ys) - min(ys),
            properties=properties,
            layer=layer.name,
            visible=layer.visible and source.visible is not False,
        )

    def _template(self, link: str) -> _Template:
        if link not in self._templates:
            path = linked_path(self._folder, link)
            source = load(path, schema.Template, self._budget)
            with within(path):
                properties = read_properties(source.object.properties, self._budget)
            entries = [source.tileset] if source.tileset else []
            tiles = TileIndex(entries, path.parent, self._budget, self._tileset_files)
            self._templates[link] = _Template(
                source.object, _type_of(source.object), properties, tiles
            )
        return self._templates[link]


def _type_of(source: schema.Object) -> str:
    return tidy_name(source.type or source.class_ or "")


def _tile_outline(source: schema.Object, tile: MapTile, tileset: schema.Tileset) -> Outline:
    if tileset.objectalignment not in _ANCHORS:
        raise InputError(f"unknown objectalignment {quoted(tileset.objectalignment)}")
    anchor_x, anchor_y = _ANCHORS[tileset.objectalignment]
    width, height = source.width or float(tile.width), source.height or float(tile.height)
    # The tile set's drawing offset stretches with the object.
    left = (tileset.tileoffset.x / tile.width - anchor_x) * width
    top = (tileset.tileoffset.y / tile.height - anchor_y) * height
    return _corners(left, top, width, height)


def _corners(left: float, top: float, width: float, height: float) -> Outline:
    return [(x, y) for x in (left, left + width) for y in (top, top + height)]


def _rotated(outline: Outline, degrees: float) -> Outline:
    """Turns an outline clockwise about the object's position."""
    if not degrees:
        return outline
    # Rounding makes quarter turns exact, so that a box stays on the cells it was snapped to.
    angle = math.radians(degrees % 360)
    cos, sin = round(math.cos(angle), 12), round(math.sin(angle), 12)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in outline]
