"""Draws a level's scenery, in the game and as one whole picture."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
from arcade.gl import Framebuffer
from numpy.typing import NDArray
from PIL import Image

from ecs_game.features.levels.scenery import Scenery
from ecs_game.features.tiles.terrain import TILE
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.graphics.scenery_layout import (
    SceneryLayout,
    TileQuads,
    bounds_of,
    overlapping,
)
from ecs_game.frontend.graphics.tile_atlas import TileAtlas
from ecs_game.frontend.theme import Rgba

_CHUNK = 16 * TILE  # px of the world a side
_CHUNKS_KEPT = 64
_PIECE = 2048  # px a side, of what a whole picture is drawn in


class _Painter:
    """Draws any area of a scenery, with cells of a given size in px."""

    def __init__(self, gpu: Gpu, scenery: Scenery, cell_size: tuple[int, int]) -> None:
        self.problems: dict[str, None] = {}
        self.layout = SceneryLayout(scenery, cell_size)
        self._atlas = TileAtlas(
            gpu.context, gpu.sheets.catalog, scenery, self.layout, self.problems.setdefault
        )
        self._animations = []
        for place, id in enumerate(self.layout.ids.tolist()):
            if frames := scenery.tiles[id].animation:
                ids, durations = zip(*frames, strict=True)
                places, known = self.layout.places_of(np.array(ids, np.uint32))
                ends = np.cumsum(durations).tolist()
                self._animations.append((place, np.where(known, places, place).tolist(), ends))
        self.is_animated = np.zeros(len(self.layout.ids), np.bool_)
        self.is_animated[[place for place, _, _ in self._animations]] = True

    def frames_at(self, seconds: float) -> NDArray[np.intp]:
        """Returns, by a tile's place in the layout, the place of the one that it shows."""
        shown = np.arange(len(self.layout.ids))
        for place, frames, ends in self._animations:
            frame = bisect_right(ends, seconds * 1000 % max(1, ends[-1]))
            shown[place] = frames[frame % len(frames)]
        return shown

    def draw(
        self, quads: TileQuads, area: Box, shown: NDArray[np.intp], *, smooth: bool = False
    ) -> None:
        quads = quads.copy()
        quads["tile"] = shown[quads["tile"]]
        self._atlas.draw(quads, area, smooth=smooth)


@dataclass
class _Chunk:
    buffer: Framebuffer
    area: Box
    moving_area: Box
    """Around its animated tiles."""
    moving_quads: TileQuads
    """All that reach into `moving_area`."""
    animated: NDArray[np.intp]
    """The places of its animated tiles."""
    shown: NDArray[np.intp]
    """Their frames, as last drawn."""


class SceneryRenderer:
    """Draws a scenery into a target with `density` px to each of the world's.

    The layers below the first with parallax are baked into chunks. When a tile's animation moves
    on, the part of a chunk around it is baked again.
    """

    def __init__(self, gpu: Gpu, scenery: Scenery, density: int = 1, bakes: bool = True) -> None:
        """Chunks are opaque, so what is to show behind the tiles needs `bakes` off."""
        self.scenery, self.density, self.bakes = scenery, density, bakes
        self.style = density, bakes
        self._gpu = gpu
        self._painter = _Painter(gpu, scenery, (TILE * density, TILE * density))
        self._problems_taken = 0
        self._chunks: dict[tuple[int, int], _Chunk] = {}
        self._background: Rgba | None = None
        layers = scenery.layers
        still = next((n for n, each in enumerate(layers) if each.parallax != (1, 1)), len(layers))
        still = still if bakes else 0
        self._baked, self._unbaked = range(still), range(still, len(layers))

    def take_problems(self) -> list[str]:
        """Returns what could not be drawn, each thing once."""
        problems = list(self._painter.problems)[self._problems_taken :]
        self._problems_taken += len(problems)
        return problems

    def draw(self, view: Box, seconds: float, background: Rgba) -> None:
        """Draws over a target that shows `view` of the world, and is filled with `background`."""
        if background != self._background:
            self._background = background
            self._chunks.clear()
        shown = self._painter.frames_at(seconds)
        columns, rows = (
            range(int(start // _CHUNK), math.ceil((start + length) / _CHUNK))
            for start, length in ((view.x, view.width), (view.y, view.height))
        )
        for row in rows if self._baked else ():
            for column in columns:
                chunk = self._chunks.pop((column, row), None)
                if chunk is None:
                    is_full = len(self._chunks) >= max(_CHUNKS_KEPT, len(rows) * len(columns))
                    oldest = self._chunks.pop(next(iter(self._chunks))) if is_full else None
                    chunk = self._bake(column, row, shown, oldest)
                elif (chunk.shown != shown[chunk.animated]).any():
                    self._paint(chunk, chunk.moving_quads, chunk.moving_area, shown)
                self._chunks[column, row] = chunk  # last in the dict is the most recently used
                texture = chunk.buffer.color_attachments[0]
                self._gpu.blitter.draw(texture, column * _CHUNK, row * _CHUNK, 1 / self.density)
        if self._unbaked:
            area = Box(*(number * self.density for number in view))
            self._painter.draw(self._painter.layout.quads(self._unbaked, area), area, shown)

    def _bake(self, column: int, row: int, shown: NDArray[np.intp], spare: _Chunk | None) -> _Chunk:
        side = _CHUNK * self.density
        area = Box(column * side, row * side, side, side)
        quads = self._painter.layout.quads(self._baked, area)
        moving = quads[self._painter.is_animated[quads["tile"]]]
        low, high = bounds_of(moving["frame"])
        first, last = (area.x, area.y), (area.x + side, area.y + side)
        left, top = np.floor(low.min(axis=0, initial=np.inf)).clip(first, last).tolist()
        right, bottom = np.ceil(high.max(axis=0, initial=-np.inf)).clip(first, last).tolist()
        moving_area = Box(left, top, right - left, bottom - top)
        animated = np.unique(moving["tile"])
        buffer = spare.buffer if spare else self._gpu.batch.new_buffer(side, side)
        chunk = _Chunk(
            buffer, area, moving_area, overlapping(quads, moving_area), animated, animated
        )
        self._paint(chunk, quads, area, shown)
        return chunk

    def _paint(self, chunk: _Chunk, quads: TileQuads, part: Box, shown: NDArray[np.intp]) -> None:
        left = part.x - chunk.area.x
        bottom = chunk.area.y + chunk.area.height - part.y - part.height  # OpenGL's y grows upward
        scissor = int(left), int(bottom), int(part.width), int(part.height)
        with chunk.buffer.activate():
            chunk.buffer.clear(color=self._background, viewport=scissor)
            chunk.buffer.scissor = scissor
            self._painter.draw(quads, chunk.area, shown)
            chunk.buffer.scissor = None
        chunk.shown = shown[chunk.animated]


def render_scenery(gpu: Gpu, scenery: Scenery, area: Box) -> tuple[Image.Image, list[str]]:
    """Returns an area of a scenery at its art's own size, and what could not be drawn.

    It is as Tiled exports a map: transparent where there is nothing, with no parallax, with
    animations at their first frame, and with enlarged pictures smoothed.
    """
    painter = _Painter(gpu, scenery, scenery.tile_size)
    shown, layers = painter.frames_at(0), range(len(scenery.layers))
    picture = Image.new("RGBA", (int(area.width), int(area.height)))
    width, height = min(_PIECE, picture.width), min(_PIECE, picture.height)
    buffer = gpu.batch.new_buffer(width, height)
    for top in range(0, picture.height, height):
        for left in range(0, picture.width, width):
            piece = Box(area.x + left, area.y + top, width, height)
            with buffer.activate():
                buffer.clear(color=(0, 0, 0, 0))
                quads = painter.layout.quads(layers, piece, parallax=False)
                painter.draw(quads, piece, shown, smooth=True)
            drawn = Image.frombytes("RGBa", (width, height), buffer.read(components=4))
            upright = drawn.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            picture.paste(upright, (left, top))
    return picture, list(painter.problems)
