"""Flattens groups of layers, and lays tile layers out on one grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.cells import decode_cells
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import WHITE, MapLayer
from ecs_game.content.tiled.properties import inherit, read_colour, read_properties, tidy_name
from ecs_game.core.errors import InputError

_MAX_PARALLAX = 1e6
_KINDS: dict[str, Literal["tiles", "objects", "image"]] = {
    "tilelayer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "objects",
}


@dataclass(frozen=True)
class Patch:
    """Cells, and the position of the top left one in Tiled's own grid."""

    x: int
    y: int
    cells: NDArray[np.uint32]


@dataclass(frozen=True)
class Bounds:
    """The part of Tiled's grid that becomes the map, in cells."""

    x: int
    y: int
    width: int
    height: int


class FlatLayer(NamedTuple):
    """A layer that is not a group, with what its groups hand down."""

    fields: schema.Layer
    """As in the file, but for its visibility, offset and blend mode."""
    layer: MapLayer
    """Without its cells, objects or image."""


def flatten(
    layers: list[schema.Layer], budget: Budget, group: FlatLayer | None = None
) -> Iterator[FlatLayer]:
    """Yields layers from the bottom up."""
    outer = group.layer if group else MapLayer("", "objects")
    groups = (outer.name, *outer.groups) if group else ()
    limits.NESTING.check(len(groups))
    for fields in layers:
        budget.spend(limits.LAYERS)
        with within(f"layer {quoted(fields.name)}"):
            if fields.type not in _KINDS:
                raise InputError(f"unknown type {quoted(fields.type)}")
            own = read_properties(fields.properties, budget)
            tint = read_colour(fields.tintcolor) or WHITE
        x, y = fields.offsetx, fields.offsety
        if fields.type == "imagelayer" and not (x or y):  # before Tiled 0.15
            x, y = fields.x, fields.y
        red, green, blue, alpha = (
            round(a * b / 255) for a, b in zip(tint, outer.tint, strict=True)
        )
        layer = MapLayer(
            fields.name,
            _KINDS[fields.type],
            type=tidy_name(fields.class_) or outer.type,
            groups=groups,
            properties=inherit(outer.properties, budget) | own,
            visible=fields.visible and outer.visible,
            opacity=min(max(fields.opacity, 0.0), 1.0) * outer.opacity,
            offset=(x + outer.offset[0], y + outer.offset[1]),
            tint=(red, green, blue, alpha),
            parallax=(
                _bounded(fields.parallaxx * outer.parallax[0]),
                _bounded(fields.parallaxy * outer.parallax[1]),
            ),
            repeat=(fields.repeatx, fields.repeaty),
            y_sorted=fields.draworder != "index",
        )
        x, y = layer.offset
        mode = group.fields.mode if group and fields.mode == "normal" else fields.mode
        flat = FlatLayer(
            replace(fields, visible=layer.visible, offsetx=x, offsety=y, mode=mode), layer
        )
        if fields.type == "group":
            yield from flatten(fields.layers, budget, flat)
        else:
            yield flat


def _bounded(factor: float) -> float:
    """Nested groups multiply their factors, which could otherwise overflow."""
    return min(max(factor, -_MAX_PARALLAX), _MAX_PARALLAX)


def read_patches(layer: schema.Layer, source: schema.Map, budget: Budget) -> list[Patch]:
    """Decodes a tile layer: a patch for each chunk, or one for the whole of a finite layer."""
    chunks = layer.chunks
    has_data = bool(layer.data.strip() if isinstance(layer.data, str) else layer.data)
    if not chunks and (has_data or not source.infinite):
        width, height = layer.width or source.width, layer.height or source.height
        chunks = [schema.Chunk(int(layer.x), int(layer.y), width, height, layer.data)]
    budget.spend(limits.CHUNKS, len(chunks))
    for chunk in chunks:
        check_size(chunk.width, chunk.height)
        budget.spend(limits.CELLS, chunk.width * chunk.height)
    return [
        Patch(chunk.x, chunk.y, decode_cells(chunk, layer.encoding, layer.compression))
        for chunk in chunks
    ]


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise InputError(f"a size of {width}x{height} has no cells")
    for limit, amount in ((limits.SIDE, max(width, height)), (limits.AREA, width * height)):
        if amount > limit.most:
            raise InputError(f"a size of {width}x{height} {limit.error()}")


def painted_bounds(patches: list[Patch]) -> Bounds | None:
    """The smallest rectangle around every cell that holds a tile, if any does."""
    xs: list[int] = []
    ys: list[int] = []
    for patch in patches:
        columns = np.flatnonzero(patch.cells.any(axis=0))
        if columns.size:
            rows = np.flatnonzero(patch.cells.any(axis=1))
            xs += patch.x + int(columns[0]), patch.x + int(columns[-1])
            ys += patch.y + int(rows[0]), patch.y + int(rows[-1])
    if not xs:
        return None
    return Bounds(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def lay_out(patches: list[Patch], bounds: Bounds) -> NDArray[np.uint32]:
    """Copies patches onto an empty grid, dropping what lies outside it."""
    grid = np.zeros((bounds.height, bounds.width), np.uint32)
    for patch in patches:
        x, y = patch.x - bounds.x, patch.y - bounds.y
        inside = patch.cells[max(-y, 0) :, max(-x, 0) :]
        target = grid[max(y, 0) :, max(x, 0) :][: inside.shape[0], : inside.shape[1]]
        target[:] = inside[: target.shape[0], : target.shape[1]]
    return grid
