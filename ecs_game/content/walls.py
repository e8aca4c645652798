"""Decides which cells of a Tiled map block. docs/map-formats.md gives the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.shape_cells import Footprint, footprint
from ecs_game.content.tiled import ID_MASK, MapLayer, MapObject, MapTile, TiledMap, limits
from ecs_game.content.tiled.context import listed, quoted, within
from ecs_game.content.tiled.geometry import (
    UNIT_SQUARE,
    Floats,
    cell_frame,
    in_frame,
    object_frame,
    placed_shape,
)
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.wall_names import Mark, is_one_way, layer_mark, name_mark, property_mark
from ecs_game.features.tiles.terrain import LOW, OPEN, WALL, Cells

_NATIVE_CLASSES = {"wall": WALL, "low": LOW}
_NATIVE_LAYERS = ("collision", "collisions", "solid")
_BLOCKING = (Mark.BLOCKS, Mark.COLLISION)
_MOVES_WITH_THE_WORLD = (1.0, 1.0)


@dataclass(frozen=True)
class Walls:
    """The terrain of a map, and an account of it."""

    ground: Cells
    sources: list[str]
    """What the walls came from."""
    warnings: list[str]
    objects: set[int]
    """The `id()` of each object that was understood as a collision shape."""


def find_walls(
    tiled: TiledMap, is_entity: Callable[[MapObject], bool] = lambda thing: False
) -> Walls:
    """Returns a map's terrain. Raises InputError if its collision shapes exceed a limit."""
    return _WallFinder(tiled, is_entity).find()


class _WallFinder:
    """Native marks are the tile classes "wall" and "low", and three names of tile layers.

    A map that has any of those gets no walls from guesses, or from whatever else its tile sets say.
    """

    def __init__(self, tiled: TiledMap, is_entity: Callable[[MapObject], bool]) -> None:
        self._tiled = tiled
        self._is_entity = is_entity
        self._cell = np.array((tiled.tile_width, tiled.tile_height), np.float64)
        self._budget = Budget()
        self._ground = np.full((tiled.height, tiled.width), OPEN, np.uint8)
        self._sources: dict[str, None] = {}
        self._warnings: dict[str, None] = {}
        self._objects: set[int] = set()
        self._lines: list[tuple[Floats, Footprint, int]] = []
        self._tile_marks = {id: tile_mark(tile) for id, tile in tiled.tiles.items()}
        self._tile_shapes = {id: _solid_shapes(tile) for id, tile in tiled.tiles.items()}
        self._is_native = False

    def find(self) -> Walls:
        tiled = self._tiled
        for layer in tiled.layers:
            self._add_native(layer)
        self._is_native = bool(self._sources)
        native_sources = len(self._sources)
        layers = []
        for layer in tiled.all_layers:
            mark = layer_mark(layer)
            if layer.parallax == _MOVES_WITH_THE_WORLD:
                layers.append((layer, mark))
            elif mark in _BLOCKING and not _is_native_layer(layer):
                self._warn(f"layer {quoted(layer.name)} gives no walls, because it has parallax")
        for layer, mark in layers:
            with within(f"layer {quoted(layer.name)}"):
                self._add_objects(layer, mark)
        is_explicit = (
            bool(self._sources)
            or any(mark in _BLOCKING and layer.cells.any() for layer, mark in layers)
            or Mark.BLOCKS in self._tile_marks.values()
        )
        for layer, mark in layers:
            if mark is Mark.LIKELY:
                mark = Mark.NONE if is_explicit else Mark.BLOCKS
            with within(f"layer {quoted(layer.name)}"):
                self._add_tiles(layer, mark)
                self._add_tile_objects(layer, mark)
        for points, cells, blocks in self._lines:
            self._add_line(points, cells, blocks)
        self._close_the_void(has_common_marks=len(self._sources) > native_sources)
        return Walls(self._ground, list(self._sources), list(self._warnings), self._objects)

    def _add_native(self, layer: MapLayer) -> None:
        ids = layer.cells & ID_MASK
        blocked = np.zeros_like(self._ground)
        for name, blocks in _NATIVE_CLASSES.items():
            classed = [id for id, tile in self._tiled.tiles.items() if tile.type.lower() == name]
            if (found := np.isin(ids, classed)).any():
                blocked[found] = blocks
                self._sources[f"tiles of the class {name}"] = None
        if _is_native_layer(layer) and ids.any():
            blocked[ids != 0] = WALL
            self._sources[_label(layer)] = None
        if blocked.any() and (np.abs(layer.offset) >= self._cell / 2).any():
            self._warn(
                f"layer {quoted(layer.name)}: its offset moves its picture, but not its walls"
            )
        np.maximum(self._ground, blocked, out=self._ground)

    def _add_objects(self, layer: MapLayer, of_layer: Mark) -> None:
        one_way = []
        for thing in layer.objects:
            if thing.shape in ("tile", "text", "point") or self._is_entity(thing):
                continue
            blocks = self._blocking(thing, of_layer)
            if blocks and is_one_way(thing.properties):
                one_way.append(thing)
                self._objects.add(id(thing))
            elif blocks:
                points = np.array(thing.points) / self._cell
                if not (cells := footprint(thing.shape, points, self._budget)):
                    continue
                if thing.shape == "polyline":
                    self._lines.append((points, cells, blocks))
                else:
                    self._stamp(cells, blocks)
                self._objects.add(id(thing))
                self._sources[f"objects in layer {quoted(layer.name)}"] = None
        if one_way:
            self._warn(
                f"layer {quoted(layer.name)}: {listed('object', [each.id for each in one_way])}: "
                "a wall that is open from some sides is left open from all"
            )

    def _blocking(self, thing: MapObject, of_layer: Mark) -> int:
        """Returns what an object makes of the cells that it covers."""
        name = thing.type or thing.name
        stated, named = property_mark(thing.properties), name_mark(name)
        if stated is Mark.PASSABLE or (stated is Mark.NONE and named is Mark.PASSABLE):
            return OPEN
        if name.lower() in _NATIVE_CLASSES:
            return _NATIVE_CLASSES[name.lower()]
        marks = {stated, named, of_layer}
        is_likely = Mark.LIKELY in marks and not self._is_native and of_layer is not Mark.PASSABLE
        return WALL if is_likely or marks.intersection(_BLOCKING) else OPEN

    def _add_tiles(self, layer: MapLayer, mark: Mark) -> None:
        if layer.kind != "tiles" or mark is Mark.PASSABLE or _is_native_layer(layer):
            return
        ids = layer.cells & ID_MASK
        if mark in _BLOCKING:
            chosen = ids != 0
        else:
            marked = [id for id in self._tiled.tiles if self._blocks_alone(id, layer.visible)]
            chosen = np.isin(ids, marked)
            if chosen.any() and self._is_native:
                self._warn_of_unused_marks(layer, chosen)
                return
        for flipped_id, ys, xs in grouped_cells(layer.cells, chosen):
            tile = self._tiled.tiles.get(flipped_id & ID_MASK)
            if tile and tile.type.lower() in _NATIVE_CLASSES:
                continue
            if tile:
                frame = cell_frame(
                    flipped_id, tile, (self._tiled.tile_width, self._tiled.tile_height)
                )
            else:
                frame = np.array([(0, 0), (1, 0), (0, 1)]) * self._cell
            frame[0] += layer.offset
            for cells in self._tile_footprints(flipped_id & ID_MASK, frame):
                self._stamp_at(cells, xs, ys)
                source = _label(layer) if mark in _BLOCKING else self._source(flipped_id & ID_MASK)
                self._sources[source] = None

    def _add_tile_objects(self, layer: MapLayer, of_layer: Mark) -> None:
        for thing in layer.objects:
            if not thing.tile or self._is_entity(thing) or is_one_way(thing.properties):
                continue
            blocks = self._blocking(thing, of_layer)
            is_exempt = Mark.PASSABLE in (of_layer, property_mark(thing.properties))
            if not (blocks or is_exempt or self._is_native):
                blocks = WALL if self._blocks_alone(thing.tile, thing.visible) else OPEN
            for cells in self._tile_footprints(thing.tile, object_frame(thing)) if blocks else ():
                self._stamp(cells, blocks)
                self._objects.add(id(thing))
                self._sources[f"objects in layer {quoted(layer.name)}"] = None

    def _blocks_alone(self, id: int, is_visible: bool) -> bool:
        """Returns whether a tile blocks by its own class, properties or shapes."""
        mark = self._tile_marks[id]
        return mark is Mark.BLOCKS or (
            mark is Mark.NONE and is_visible and bool(self._tile_shapes[id])
        )

    def _source(self, id: int) -> str:
        return (
            "tiles' collision shapes" if self._tile_shapes[id] else "tiles' classes or properties"
        )

    def _tile_footprints(self, id: int, frame: Floats) -> Iterator[Footprint]:
        """Yields the cells of a tile's shapes, or of its whole picture if it has none."""
        if self._tile_marks.get(id) is Mark.PASSABLE:
            return
        frame = frame / self._cell
        outlines = [
            (shape.shape, placed_shape(shape, self._tiled.tiles[id], frame))
            for shape in self._tile_shapes.get(id, ())
        ] or [("tile", in_frame(UNIT_SQUARE, frame))]
        middle = in_frame((0.5, 0.5), frame)
        for shape, points in outlines:
            self._budget.spend(limits.OUTLINE, len(points))
            # A hair inward, so that a line along the tile's edge blocks the tile's own cell.
            if cells := footprint(shape, points + (middle - points) * 1e-9, self._budget):
                yield cells

    def _add_line(self, points: Floats, line: Footprint, blocks: int) -> None:
        """A line between two cells blocks the right or lower one, unless the other is blocked."""
        ys, xs = np.nonzero(line.cells)
        xs, ys = xs + line.x, ys + line.y
        if (points == np.round(points)).all() and not np.diff(points, axis=0).prod(axis=1).any():
            xs, ys = self._unguarded(points.astype(np.intp))
        self._block(xs, ys, blocks)

    def _unguarded(self, points: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns the cells right of or below a line along the grid that face an open cell."""
        cells = []
        for start, end in zip(points[:-1].tolist(), points[1:].tolist(), strict=True):
            (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
            cells += [(x, top, x, top - 1) for x in range(left, right)]
            cells += [(left, y, left - 1, y) for y in range(top, bottom)]
        xs, ys, other_xs, other_ys = np.array(cells, np.intp).reshape(-1, 4).T
        faces = self._is_inside(other_xs, other_ys)
        faces[faces] = self._ground[other_ys[faces], other_xs[faces]] == OPEN
        return xs[faces], ys[faces]

    def _stamp(self, cells: Footprint, blocks: int) -> None:
        x, y = cells.x, cells.y
        inside = cells.cells[max(-y, 0) :, max(-x, 0) :]
        target = self._ground[max(y, 0) :, max(x, 0) :][: inside.shape[0], : inside.shape[1]]
        inside = inside[: target.shape[0], : target.shape[1]]
        np.maximum(target, inside * np.uint8(blocks), out=target)

    def _stamp_at(self, cells: Footprint, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> None:
        """Stamps a footprint once for each of many cells."""
        down, across = np.nonzero(cells.cells)
        self._budget.spend(limits.COVERED, len(down) * len(xs))
        if max(abs(cells.x), abs(cells.y)) > limits.COVERED.most:  # far off the map
            return
        batch = max(1, 2**20 // max(1, len(down)))  # bounds the memory
        for start in range(0, len(xs), batch):
            part = slice(start, start + batch)
            self._block(xs[part, None] + across + cells.x, ys[part, None] + down + cells.y, WALL)

    def _block(self, xs: NDArray[np.intp], ys: NDArray[np.intp], blocks: int) -> None:
        inside = self._is_inside(xs, ys)
        cells = ys[inside], xs[inside]
        self._ground[cells] = np.maximum(self._ground[cells], blocks)

    def _is_inside(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.bool_]:
        return (xs >= 0) & (xs < self._tiled.width) & (ys >= 0) & (ys < self._tiled.height)

    def _close_the_void(self, has_common_marks: bool) -> None:
        """Makes wall of every cell that shows nothing, unless the map is seen from the side."""
        painted = np.zeros(self._ground.shape, np.bool_)
        for layer in self._tiled.layers:
            painted |= layer.cells & ID_MASK != 0
        floor = painted & (self._ground == OPEN)
        is_foreign = has_common_marks and not self._is_native
        if (is_foreign or not floor.any()) and (pictured := self._under_pictures()).any():
            painted |= pictured
        elif is_foreign and _is_scattered(floor, painted):
            return
        if not painted.all():
            self._ground[~painted] = WALL
            self._sources["empty cells"] = None

    def _under_pictures(self) -> NDArray[np.bool_]:
        """Returns the cells that an image layer could be the floor of."""
        pictured = np.zeros(self._ground.shape, np.bool_)
        for layer in self._tiled.all_layers:
            if layer.image and layer.visible and layer.parallax == _MOVES_WITH_THE_WORLD:
                first, last = np.ceil(np.array(layer.image.points[::2]) / self._cell - 0.5)
                across, down = (
                    slice(None) if repeats else slice(max(0, int(start)), max(0, int(end)))
                    for start, end, repeats in zip(first, last, layer.repeat, strict=True)
                )
                pictured[down, across] = True
        return pictured

    def _warn_of_unused_marks(self, layer: MapLayer, marked: NDArray[np.bool_]) -> None:
        if (self._ground[marked] == OPEN).any():
            self._warn(
                f"layer {quoted(layer.name)}: its tiles' collision shapes and properties are "
                f"ignored, because the map marks its walls with {next(iter(self._sources))}"
            )

    def _warn(self, message: str) -> None:
        self._warnings[message] = None


def _is_scattered(floor: NDArray[np.bool_], painted: NDArray[np.bool_]) -> bool:
    """Returns whether half of the open tiles touch an empty cell, as coins and ladders do."""
    around = np.pad(painted, 1, constant_values=True)
    enclosed = around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    return bool(2 * (floor & enclosed).sum() <= floor.sum())


def _is_native_layer(layer: MapLayer) -> bool:
    return layer.kind == "tiles" and layer.name.strip().lower() in _NATIVE_LAYERS


def _label(layer: MapLayer) -> str:
    hidden = " (not drawn)" if layer_mark(layer) is Mark.COLLISION else ""
    return f"layer {quoted(layer.name)}{hidden}"


def tile_mark(tile: MapTile) -> Mark:
    if (stated := property_mark(tile.properties)) is not Mark.NONE:
        return stated
    named = name_mark(tile.type)
    return named if named in (Mark.NONE, Mark.PASSABLE) else Mark.BLOCKS


def _solid_shapes(tile: MapTile) -> list[MapObject]:
    return [
        shape
        for shape in tile.shapes
        if shape.shape not in ("point", "text")
        and (shape.width or shape.height)
        and Mark.PASSABLE not in (property_mark(shape.properties), name_mark(shape.type))
        and not is_one_way(shape.properties)
    ]


def grouped_cells(
    cells: NDArray[np.uint32], chosen: NDArray[np.bool_]
) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.intp]]]:
    """Yields each value among the chosen cells, with the rows and columns that hold it."""
    ys, xs = np.nonzero(chosen)
    order = np.argsort(cells[ys, xs], kind="stable")
    values = cells[ys, xs][order]
    for part in np.split(order, np.flatnonzero(np.diff(values)) + 1) if len(order) else ():
        yield int(cells[ys[part[0]], xs[part[0]]]), ys[part], xs[part]
