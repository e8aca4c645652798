"""Places the tiles and decals of a scenery that reach into an area. Needs no window."""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.tiled import ID_MASK
from ecs_game.content.tiled.geometry import Floats, fit_tiles
from ecs_game.features.levels.scenery import Scenery, SceneryLayer
from ecs_game.frontend.graphics.canvas import Box

TILE_QUAD = np.dtype(
    [
        ("frame", np.float64, (3, 2)),  # as in `content.tiled.geometry`
        ("tile", np.intp),  # its place in `SceneryLayout.ids`
        ("colour", np.float32, 4),  # premultiplied
        ("repeats", np.float32, 2),  # how many times the picture fits in, across and down
    ]
)
TileQuads = NDArray[np.void]


def bounds_of(frames: Floats) -> tuple[Floats, Floats]:
    """Returns the least and the greatest x and y of each frame."""
    corner, across, down = frames[:, 0], frames[:, 1], frames[:, 2]
    return (
        corner + np.minimum(across, 0) + np.minimum(down, 0),
        corner + np.maximum(across, 0) + np.maximum(down, 0),
    )


def overlapping(quads: TileQuads, area: Box) -> TileQuads:
    """Returns the quads whose bounds reach into an area."""
    low, high = bounds_of(quads["frame"])
    inside = (high > (area.x, area.y)) & (low < (area.x + area.width, area.y + area.height))
    return quads[inside.all(axis=1)]


class SceneryLayout:
    """Areas and quads are in px of the picture that is drawn, in which a cell has `cell_size`."""

    def __init__(self, scenery: Scenery, cell_size: tuple[int, int]) -> None:
        self.ids = np.array(sorted(scenery.tiles), np.uint32)
        self._scenery = scenery
        self._cell = np.array(cell_size, np.float64)
        art_cell = np.maximum(scenery.tile_size, 1)
        self.scale: Floats = self._cell / art_cell
        """The px that one px of the art becomes, across and down."""
        tiles = [scenery.tiles[id] for id in self.ids.tolist()]
        self._sizes = np.array([tile.box[2:] for tile in tiles], np.float64).reshape(-1, 2).clip(1)
        self._offsets = np.array([tile.offset for tile in tiles], np.float64).reshape(-1, 2)
        self._keep_aspect = np.array([tile.keeps_aspect for tile in tiles], np.bool_)
        fill_cell = np.array([tile.fills_cell for tile in tiles], np.bool_)
        self._boxes = np.where(fill_cell[:, None], art_cell, self._sizes)
        self._reaches = [self._reach(layer) for layer in scenery.layers]
        self._decals = [self._decal_quads(layer) for layer in scenery.layers]

    def quads(self, layers: range, area: Box, *, parallax: bool = True) -> TileQuads:
        """Returns what some layers show in an area, from the bottom up.

        With `parallax`, the area is the camera's whole view.
        """
        centre = np.array((area.x + area.width / 2, area.y + area.height / 2))
        travel = centre - self._scenery.parallax_origin * self.scale
        parts = [np.zeros(0, TILE_QUAD)]
        for number in layers:
            layer = self._scenery.layers[number]
            shift = layer.offset * self.scale
            if parallax:
                shift += np.round(travel * (1 - np.array(layer.parallax)))
            seen = Box(area.x - shift[0], area.y - shift[1], area.width, area.height)
            decals = _repeated(self._decals[number], layer.repeat, seen)
            for quads in (self._cell_quads(number, seen), decals):
                quads = overlapping(quads, seen)
                quads["frame"][:, 0] += shift
                parts.append(quads)
        return np.concatenate(parts)

    def places_of(self, ids: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Returns where in `ids` each of some tiles is, and whether it is there at all."""
        if not len(self.ids):
            return np.zeros(len(ids), np.intp), np.zeros(len(ids), np.bool_)
        places = self.ids.searchsorted(ids).clip(max=len(self.ids) - 1)
        return places, self.ids[places] == ids

    def _reach(self, layer: SceneryLayer) -> tuple[Floats, Floats]:
        """Returns how far the layer's tiles stretch from their cells' bottom left corners."""
        frames = self._frames(np.unique(layer.cells).astype(np.uint32))[0]
        low, high = bounds_of(frames)
        return low.min(axis=0, initial=0), high.max(axis=0, initial=0)

    def _frames(
        self, cells: NDArray[np.uint32]
    ) -> tuple[Floats, NDArray[np.intp], NDArray[np.bool_]]:
        """Returns the frames and places of the cells whose tiles exist, and which those are."""
        places, known = self.places_of(cells & np.uint32(ID_MASK))
        at = places[known]
        frames = fit_tiles(
            cells[known], self._sizes[at], self._boxes[at], self._offsets[at], self._keep_aspect[at]
        )
        return frames * self.scale, at, known

    def _cell_quads(self, number: int, area: Box) -> TileQuads:
        layer, (low, high) = self._scenery.layers[number], self._reaches[number]
        # The bottom left corner of a cell is on the row below it.
        first = np.floor(((area.x, area.y) - high) / self._cell) - (0, 1)
        last = np.ceil(((area.x + area.width, area.y + area.height) - low) / self._cell)
        left, top = map(int, first.clip(0, layer.cells.shape[::-1]))
        right, bottom = map(int, last.clip(0, layer.cells.shape[::-1]))
        cells = layer.cells[top:bottom, left:right]
        across, _, down = self._scenery.render_order.partition("-")
        rows, columns = np.nonzero(cells)
        if (across, down) != ("right", "down"):
            order = np.lexsort(
                (-columns if across == "left" else columns, -rows if down == "up" else rows)
            )
            rows, columns = rows[order], columns[order]
        frames, places, known = self._frames(cells[rows, columns].astype(np.uint32))
        frames[:, 0] += np.column_stack((columns + left, rows + top + 1))[known] * self._cell
        return _quads(frames, places, layer)

    def _decal_quads(self, layer: SceneryLayer) -> TileQuads:
        places, known = self.places_of(np.array([each.tile for each in layer.decals], np.uint32))
        fields = [(d.x, d.y, d.width, d.height, d.rotation, d.opacity) for d in layer.decals]
        x, y, width, height, degrees, opacity = np.array(fields).reshape(-1, 6)[known].T
        cos, sin = np.round((np.cos(np.radians(degrees)), np.sin(np.radians(degrees))), 12)
        across = np.column_stack((cos, sin)) * width[:, None]
        down = np.column_stack((-sin, cos)) * height[:, None]
        corner = np.column_stack((x, y)) - (across + down) / 2
        quads = _quads(np.stack((corner, across, down), 1) * self.scale, places[known], layer)
        quads["colour"] *= opacity.clip(0, 1)[:, None]
        return quads


def _quads(frames: Floats, places: NDArray[np.intp], layer: SceneryLayer) -> TileQuads:
    quads = np.zeros(len(frames), TILE_QUAD)
    alpha = min(1.0, max(0.0, layer.opacity)) * layer.tint[3] / 255
    quads["frame"], quads["tile"], quads["repeats"] = frames, places, 1
    quads["colour"] = np.array((*layer.tint[:3], 255)) * alpha / 255
    return quads


def _repeated(quads: TileQuads, repeat: tuple[bool, bool], area: Box) -> TileQuads:
    """Stretches quads over an area, with whole copies of their pictures."""
    if not any(repeat):
        return quads
    quads = quads.copy()
    for frame, repeats in zip(quads["frame"], quads["repeats"], strict=True):
        for axis, (start, length) in enumerate(((area.x, area.width), (area.y, area.height))):
            if repeat[axis] and (step := frame[1 + axis, axis]) > 0:
                frame[0, axis] = start - (start - frame[0, axis]) % step
                repeats[axis] = math.ceil(length / step) + 1
                frame[1 + axis] *= repeats[axis]
    return quads
