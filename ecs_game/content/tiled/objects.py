"""Reads Tiled's objects, and fills in what their templates and tiles give."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.documents import linked_path, load
from ecs_game.content.tiled.geometry import UNIT_SQUARE, fit_tiles, in_frame
from ecs_game.content.tiled.model import ID_MASK, MapObject, MapTile, Point, Shape
from ecs_game.content.tiled.properties import inherit, read_properties, tidy_name
from ecs_game.content.tiled.tile_table import TileTable
from ecs_game.content.tiled.tilesets import Sources, TileIndex, Tileset
from ecs_game.core import maths
from ecs_game.core.errors import InputError

Outline = list[Point]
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
_FLAGGED_SHAPES: tuple[Shape, ...] = ("point", "ellipse", "capsule")


@dataclass(frozen=True)
class _Template:
    shape: schema.Object
    type: str
    properties: dict[str, Any]
    index: TileIndex
    """A template numbers its tiles apart from the map."""


class ObjectReader:
    """Reads the objects of one map and of its tiles, loading each template once."""

    def __init__(self, folder: Path, table: TileTable, sources: Sources) -> None:
        self._folder = folder
        self._table = table
        self._sources = sources
        self._budget = sources.budget
        self._templates: dict[Path, _Template] = {}

    def read_layer(self, layer: schema.Layer, origin: Point) -> tuple[MapObject, ...]:
        """`origin` is the map's top left corner in Tiled's own coordinates, in px."""
        self._budget.spend(limits.OBJECTS, len(layer.objects))
        objects = []
        for source in layer.objects:
            with within(f"object {source.id}"):
                objects.append(self._read(source, layer, origin, self._folder))
        return tuple(objects)

    def read_shapes(self, tileset: Tileset, local_id: int) -> tuple[MapObject, ...]:
        """Returns the shapes that were drawn on a tile in Tiled's collision editor."""
        layer = schema.Layer("objectgroup", objects=tileset.shapes(local_id))
        self._budget.spend(limits.SHAPES, len(layer.objects))
        shapes = []
        for source in layer.objects:
            place = f"{tileset.label}: tile {local_id}: collision shape {source.id}"
            with within(place):
                if source.template and not linked_path(tileset.folder, source.template).is_file():
                    self._sources.warn(f"{place} is left out: its template is missing")
                else:
                    shapes.append(self._read(replace(source, gid=0), layer, (0, 0), tileset.folder))
        return tuple(shapes)

    def _read(
        self, source: schema.Object, layer: schema.Layer, origin: Point, folder: Path
    ) -> MapObject:
        properties = read_properties(source.properties, self._budget)
        kind, index = _type_of(source), self._table.index
        if source.template:
            template = self._template(linked_path(folder, source.template))
            if source.gid is None:
                index = template.index
            kind = kind or template.type
            properties = inherit(template.properties, self._budget) | properties
            given = {name: value for name, value in asdict(source).items() if value is not None}
            source = replace(template.shape, **given)

        shape, tile_id = _shape_of(source), 0
        if points := source.polygon or source.polyline:
            self._budget.spend(limits.POINTS, len(points))
            outline = box = [(point.x, point.y) for point in points]
        else:
            box = _corners(0.0, 0.0, source.width or 0.0, source.height or 0.0)
            outline = box[:1] if shape == "point" else box
        if source.gid and source.gid & ID_MASK:
            tileset, local_id = index.locate(source.gid)
            shape = "tile"
            if tile_id := self._table.add(tileset, local_id, source.gid & ID_MASK):
                tile = self._table.tiles[tile_id]
                kind = kind or tile.type
                properties = inherit(tile.properties, self._budget) | properties
                box, outline = _tile_outlines(source, tile, tileset.source.objectalignment)
            else:
                self._sources.warn(f"object {source.id} is not drawn: {tileset.lacks(local_id)}")

        rotation = source.rotation or 0.0
        x, y = source.x + layer.offsetx - origin[0], source.y + layer.offsety - origin[1]
        xs, ys = zip(*_rotated(box, rotation), strict=True)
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
            shape=shape,
            points=tuple((x + dx, y + dy) for dx, dy in _rotated(outline, rotation)),
            position=(x, y),
            rotation=rotation,
            tile=tile_id,
            opacity=1.0 if source.opacity is None else min(max(source.opacity, 0.0), 1.0),
        )

    def _template(self, path: Path) -> _Template:
        if path not in self._templates:
            source = load(path, schema.Template, self._budget)
            with within(path):
                properties = read_properties(source.object.properties, self._budget)
            index = TileIndex(
                [source.tileset] if source.tileset else [], path.parent, self._sources
            )
            self._templates[path] = _Template(
                source.object, _type_of(source.object), properties, index
            )
        return self._templates[path]


def picture_object(tile_id: int, tile: MapTile, left: float, top: float) -> MapObject:
    """Returns an image layer's picture as a tile object."""
    corners = tuple(_corners(left, top, tile.width, tile.height))
    return MapObject(
        0, "", "", left, top, tile.width, tile.height, shape="tile", points=corners, tile=tile_id
    )


def _type_of(source: schema.Object) -> str:
    return tidy_name(source.type or source.class_ or "")


def _shape_of(source: schema.Object) -> Shape:
    if source.polygon:
        return "polygon"
    if source.polyline:
        return "polyline"
    if source.text is not None:
        return "text"
    return next((shape for shape in _FLAGGED_SHAPES if getattr(source, shape)), "rectangle")


def _tile_outlines(source: schema.Object, tile: MapTile, alignment: str) -> tuple[Outline, Outline]:
    """Returns the corners of a tile object's box, and those of its picture."""
    if alignment not in _ANCHORS:
        raise InputError(f"unknown objectalignment {quoted(alignment)}")
    anchor_x, anchor_y = _ANCHORS[alignment]
    width, height = source.width or float(tile.width), source.height or float(tile.height)
    # The tile set's drawing offset stretches with the object.
    left = (tile.offset[0] / tile.width - anchor_x) * width
    top = (tile.offset[1] / tile.height - anchor_y) * height
    size = tile.width, tile.height
    frame = fit_tiles(source.gid or 0, size, (width, height), tile.offset, tile.keeps_aspect)
    frame[0] += -anchor_x * width, (1 - anchor_y) * height
    picture = [(x, y) for x, y in in_frame(UNIT_SQUARE, frame).tolist()]
    return _corners(left, top, width, height), picture


def _corners(left: float, top: float, width: float, height: float) -> Outline:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _rotated(outline: Outline, degrees: float) -> Outline:
    """Turns an outline clockwise about the object's position."""
    if not degrees:
        return outline
    # Rounding makes quarter turns exact, so that a box stays on the cells it was snapped to.
    angle = math.radians(degrees % 360)
    cos, sin = round(maths.cos(angle), 12), round(maths.sin(angle), 12)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in outline]
