"""Flattens groups of layers, and lays tile layers out on one grid."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.cells import decode_cells
from ecs_game.content.tiled.context import quoted
from ecs_game.content.tiled.limits import Budget
from ecs_game.core.errors import InputError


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


def flatten(layers: list[schema.Layer], budget: Budget, depth: int = 0) -> Iterator[schema.Layer]:
    """Yields layers from the bottom up, with their groups' visibility, opacity and offset."""
    limits.NESTING.check(depth)
    for layer in layers:
        budget.spend(limits.LAYERS)
        if layer.type not in ("tilelayer", "objectgroup", "imagelayer", "group"):
            raise InputError(f"layer {quoted(layer.name)}: unknown type {quoted(layer.type)}")
        opacity = min(max(layer.opacity, 0.0), 1.0)
        if layer.type != "group":
            yield replace(layer, opacity=opacity)
            continue
        for child in flatten(layer.layers, budget, depth + 1):
            yield replace(
                child,
                visible=child.visible and layer.visible,
                opacity=child.opacity * opacity,
                offsetx=child.offsetx + layer.offsetx,
                offsety=child.offsety + layer.offsety,
            )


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
