"""Turns what is drawn in a Tiled map into colliders and joints. docs/physics.md gives the rules."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ecs_game.content.outlines import Edge, edges_of, outline_of
from ecs_game.content.shape_cells import UNIT_CIRCLE
from ecs_game.content.tiled import ID_MASK, MapLayer, MapObject, TiledMap, limits
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.geometry import (
    UNIT_SQUARE,
    Floats,
    cell_frame,
    in_frame,
    object_frame,
    placed_shape,
)
from ecs_game.content.wall_names import Mark, is_one_way, layer_mark, name_mark, property_mark
from ecs_game.content.walls import grouped_cells, tile_mark
from ecs_game.core import maths
from ecs_game.core.errors import InputError
from ecs_game.features.levels.level import Placement
from ecs_game.features.rigid_bodies.components import Collider
from ecs_game.features.rigid_bodies.joints import Joint
from ecs_game.features.rigid_bodies.polygons import Point
from ecs_game.features.tiles.terrain import TILE

Changes = dict[str, dict[str, Any]]
"""Fields, by component id."""

_COLLIDER, _JOINT, _ROTATION = "daedalus:Collider", "daedalus:Joint", "daedalus:Rotation"
_SOLID = Mark.LIKELY, Mark.BLOCKS, Mark.COLLISION
_GRID = 64  # corners are rounded to this share of a px, so that neighbours' meet
_PLAIN = {"radius": 0.0, "points": (), "offset": (0.0, 0.0)}


def drawn_fields(tiled: TiledMap, thing: MapObject, at: Point, parts: set[type]) -> Changes:
    """What an object's outline says of its entity, which stands `at` a point and has `parts`."""
    points = np.array(thing.points or [at]) * _scale(tiled) - at
    if Joint in parts and thing.shape == "polyline":
        first, last = map(tuple, points[[0, -1]].tolist())
        return {_JOINT: {"anchor_a": first, "anchor_b": last}}
    if Collider not in parts or not (thing.width or thing.height) or thing.shape == "text":
        return {}
    if thing.shape == "tile":
        return {_ROTATION: {"angle": math.radians(thing.rotation)}} if thing.rotation else {}
    return _collider_fields(thing.shape, points)


def _collider_fields(shape: str, points: Floats) -> Changes:
    """`points` are as in `MapObject`, from the middle of the shape."""
    if shape in ("polygon", "polyline"):
        kind = "polygon" if shape == "polygon" else "segment"
        return {_COLLIDER: _PLAIN | {"shape": kind, "points": points.tolist()}}
    across, down = (points[[1, 3]] - points[0]).tolist()
    width, height = maths.hypot(*across), maths.hypot(*down)
    fields = _PLAIN | {"shape": "box", "width": width, "height": height}
    if shape == "capsule":
        fields["radius"] = min(width, height) / 2
    elif shape == "ellipse" and math.isclose(width, height, rel_tol=0.02):
        fields |= {"shape": "circle", "radius": width / 2}
    elif shape == "ellipse":
        fields |= {"shape": "polygon", "points": ((UNIT_CIRCLE - 0.5) * (width, height)).tolist()}
    angle = maths.atan2(across[1], across[0])
    return {_COLLIDER: fields, _ROTATION: {"angle": angle}} if angle else {_COLLIDER: fields}


def _scale(tiled: TiledMap) -> Floats:
    return TILE / np.array((tiled.tile_width, tiled.tile_height), np.float64)


class StaticColliders:
    """A map's solid tiles and collision objects. Those of one kind are joined into outlines."""

    def __init__(
        self,
        tiled: TiledMap,
        is_entity: Callable[[MapObject], bool],
        changes_of: Callable[[dict[str, Any]], Changes],
    ) -> None:
        """Raises InputError past a limit, or for a property that is at fault."""
        self.objects: set[int] = set()
        """The `id()` of each object that was used."""
        self._tiled, self._changes_of = tiled, changes_of
        self._budget = limits.Budget()
        self._kinds: dict[str, tuple[dict[str, Any], list[Edge], list[list[Point]]]] = {}
        for layer in tiled.all_layers:
            if layer.parallax == (1, 1) and layer_mark(layer) is not Mark.PASSABLE:
                with within(f"layer {quoted(layer.name)}"):
                    self._add_tiles(layer)
                    for thing in layer.objects:
                        if not is_entity(thing):
                            self._add_object(layer, thing)

    def placements(self) -> Iterator[Placement]:
        for fields, edges, lines in self._kinds.values():
            chains = [*outline_of(edges), *lines]
            if fields.get("one_way"):
                chains = [*outline_of(_upper(chains[: len(chains) - len(lines)])), *lines]
            for chain in chains:
                x, y = (np.min(chain, axis=0) / 2 + np.max(chain, axis=0) / 2).tolist()
                shape = {"shape": "segment", "points": np.subtract(chain, (x, y)).tolist()}
                yield Placement("", x, y, {_COLLIDER: fields | shape})

    def _add_tiles(self, layer: MapLayer) -> None:
        cell = self._tiled.tile_width, self._tiled.tile_height
        for flipped_id, ys, xs in grouped_cells(layer.cells, layer.cells & ID_MASK != 0):
            if tile := self._tiled.tiles.get(flipped_id & ID_MASK):
                frame = cell_frame(flipped_id, tile, cell)
                frame[0] += layer.offset
                corners = np.column_stack((xs, ys)) * cell
                is_solid = layer_mark(layer) in _SOLID
                self._add_tile(flipped_id & ID_MASK, frame, corners, layer.properties, is_solid)

    def _add_object(self, layer: MapLayer, thing: MapObject) -> None:
        stated, named = property_mark(thing.properties), name_mark(thing.type or thing.name)
        if Mark.PASSABLE in (stated, named) or thing.shape in ("point", "text"):
            return
        properties = layer.properties | thing.properties
        is_solid = is_one_way(properties) or any(
            mark in _SOLID for mark in (stated, named, layer_mark(layer))
        )
        if thing.tile:
            self._add_tile(thing.tile, object_frame(thing), np.zeros((1, 2)), properties, is_solid)
        elif is_solid and thing.shape != "tile" and (thing.width or thing.height):
            self._add(thing.shape, np.array(thing.points), np.zeros((1, 2)), properties)
            self.objects.add(id(thing))

    def _add_tile(
        self, id: int, frame: Floats, places: Any, properties: dict[str, Any], is_solid: bool
    ) -> None:
        tile = self._tiled.tiles[id]
        mark, properties = tile_mark(tile), properties | tile.properties
        shapes = [each for each in tile.shapes if each.shape not in ("point", "text")]
        for shape in shapes if mark is not Mark.PASSABLE else ():
            if (shape.width or shape.height) and property_mark(shape.properties) != Mark.PASSABLE:
                points = placed_shape(shape, tile, frame)
                self._add(shape.shape, points, places, properties | shape.properties)
        is_solid = is_solid or mark is Mark.BLOCKS or is_one_way(properties)
        if is_solid and not shapes and mark is not Mark.PASSABLE:
            self._add("rectangle", in_frame(UNIT_SQUARE, frame), places, properties)

    def _add(self, shape: str, points: Floats, places: Any, properties: dict[str, Any]) -> None:
        """Adds one shape at each of many places."""
        if shape in ("ellipse", "capsule"):
            points = in_frame(UNIT_CIRCLE, np.stack((points[0], *(points[[1, 3]] - points[0]))))
        self._budget.spend(limits.COLLIDER_EDGES, len(points) * len(places))
        changes = self._changes_of(properties)
        fields = changes.pop(_COLLIDER, {}) | ({"one_way": True} if is_one_way(properties) else {})
        if changes:
            raise InputError(f"only an object with a type can have a {next(iter(changes))}")
        _, edges, lines = self._kinds.setdefault(repr(sorted(fields.items())), (fields, [], []))
        placed = np.round((points + places[:, None]) * _scale(self._tiled) * _GRID) / _GRID
        for corners in placed.tolist():
            outline: list[Point] = [(x, y) for x, y in corners]
            if shape != "polyline":
                edges += edges_of(outline)
            elif len(set(outline)) > 1:
                lines.append(outline)


def _upper(chains: list[list[Point]]) -> Iterator[Edge]:
    """A clockwise outline runs to the right along its top."""
    for chain in chains:
        yield from ((a, b) for a, b in pairwise(chain) if b[0] > a[0])
