"""Draws a level's scenery. Still tiles are baked into chunks; only animated cells are redrawn."""

import math
from pathlib import Path

import numpy as np
from arcade.gl import Framebuffer
from numpy.typing import NDArray
from PIL import Image

from ecs_game.content.tiled import FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, ID_MASK
from ecs_game.core.errors import InputError
from ecs_game.features.levels import Scenery, TileArt
from ecs_game.features.terrain import TILE
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.graphics.quads import FIELDS, Quads
from ecs_game.frontend.graphics.sheets import read_image
from ecs_game.frontend.theme import Theme

_CHUNK = 16  # cells a side
_CHUNKS_KEPT = 64


class TileLayers:
    def __init__(self, gpu: Gpu, scenery: Scenery) -> None:
        self.scenery = scenery
        self.problems: list[str] = []
        self._gpu = gpu
        self._chunks: dict[tuple[int, int], Framebuffer] = {}
        self._moving: tuple[list[object], Quads] | None = None
        self._ids = np.array([0, *sorted(scenery.tiles)], np.uint32)
        tiles = [scenery.tiles[id] for id in self._ids[1:].tolist()]
        images = {name: self._open(name) for name in {tile.image for tile in tiles}}
        # By a tile's place in `_ids`: its texture, width and height.
        self._art = np.array(
            [(0, 0, 0)] + [self._load(tile, images[tile.image]) for tile in tiles], np.float32
        )
        self._overhang = math.ceil(self._art[:, 1:].max() / TILE) - 1  # cells
        self._animations = {
            place: tile.animation for place, tile in enumerate(tiles, 1) if tile.animation
        }
        self._shape = scenery.layers[0].cells.shape if scenery.layers else (0, 0)
        self._animated = np.zeros(self._shape, np.bool_)
        for layer in scenery.layers:
            self._animated |= np.isin(layer.cells & ID_MASK, self._ids[list(self._animations)])

    def draw(self, view: Box, seconds: float | None) -> None:
        """With no time, nothing is animated."""
        span = _CHUNK * TILE
        lines = range(
            max(0, int(view.y // span)),
            min(int((view.y + view.height) // span) + 1, -(-self._shape[0] // _CHUNK)),
        )
        columns = range(
            max(0, int(view.x // span)),
            min(int((view.x + view.width) // span) + 1, -(-self._shape[1] // _CHUNK)),
        )
        for line in lines:
            for column in columns:
                texture = self._chunk(column, line).color_attachments[0]
                self._gpu.blitter.draw(texture, column * span, line * span)
        if seconds is not None and self._animations:
            art = self._art_at(seconds)
            edges = (view.x, view.y, view.x + view.width, view.y + view.height)
            key = [art.tobytes(), *(edge // TILE for edge in edges)]
            if self._moving is None or self._moving[0] != key:  # a few times a second
                self._moving = key, self._quads(view, art, only=self._animated)
            self._gpu.draw(self._moving[1])

    def _chunk(self, column: int, line: int) -> Framebuffer:
        chunk = self._chunks.pop((column, line), None)
        if chunk is None:
            span = _CHUNK * TILE
            full = len(self._chunks) >= _CHUNKS_KEPT
            chunk = (
                self._chunks.pop(next(iter(self._chunks)))
                if full
                else self._gpu.batch.new_buffer(span, span)
            )
            with self._gpu.batch.into(chunk, column * span, line * span):
                chunk.clear(color=(*Theme.INK, 255))
                self._gpu.draw(
                    self._quads(Box(column * span, line * span, span - 1, span - 1), self._art)
                )
        self._chunks[column, line] = chunk  # last in the dict is the most recently used
        return chunk

    def _art_at(self, seconds: float) -> NDArray[np.float32]:
        art = self._art.copy()
        for place, frames in self._animations.items():
            left = seconds * 1000 % max(1, sum(duration for _, duration in frames))
            for id, duration in frames:
                left -= duration
                if left < 0:
                    art[place] = self._art[min(int(self._ids.searchsorted(id)), len(art) - 1)]
                    break
        return art

    def _quads(
        self, area: Box, art: NDArray[np.float32], only: NDArray[np.bool_] | None = None
    ) -> Quads:
        # As in Tiled, a tile larger than its cell reaches up and to the right.
        left, top = max(0, int(area.x // TILE) - self._overhang), max(0, int(area.y // TILE))
        right = max(0, int((area.x + area.width) // TILE) + 1)
        bottom = max(0, int((area.y + area.height) // TILE) + 1 + self._overhang)
        parts = []
        for layer in self.scenery.layers:
            cells = layer.cells[top:bottom, left:right]
            lines, columns = np.nonzero(
                cells if only is None else cells * only[top:bottom, left:right]
            )
            cells = cells[lines, columns]
            texture, width, height = art[
                self._ids.searchsorted(cells & ID_MASK).clip(max=len(art) - 1)
            ].T
            across = np.where(cells & FLIP_HORIZONTAL, -1, 1)
            down = np.where(cells & FLIP_VERTICAL, -1, 1)
            turned = (cells & FLIP_DIAGONAL) != 0  # a quarter turn of the mirror image
            rows = np.full((len(cells), FIELDS), 255, np.float32)
            rows[:, 0] = (columns + left) * TILE + np.where(turned, height, width) / 2
            rows[:, 1] = (lines + top + 1) * TILE - np.where(turned, width, height) / 2
            rows[:, 2] = turned * 90
            rows[:, 3] = width * np.where(turned, down, across)
            rows[:, 4] = height * np.where(turned, -across, down)
            rows[:, 5], rows[:, 9] = texture, 255 * min(1.0, max(0.0, layer.opacity))
            parts.append(rows)
        return Quads.of(np.concatenate(parts))

    def _open(self, name: str) -> Image.Image | None:
        try:
            path = Path(name)
            return read_image(path if path.is_absolute() else self._gpu.sheets.catalog.asset(name))
        except InputError as error:
            self.problems.append(str(error))
            return None

    def _load(self, tile: TileArt, sheet: Image.Image | None) -> tuple[int, int, int]:
        left, top, width, height = tile.box
        cell_width, cell_height = self.scenery.tile_size
        size = max(1, round(width * TILE / cell_width)), max(1, round(height * TILE / cell_height))
        if (
            sheet is None
            or left + width > sheet.width
            or top + height > sheet.height
            or max(size) > 512
        ):
            return self._gpu.add_texture(Image.new("RGBA", (TILE, TILE), Theme.RAISED)), TILE, TILE
        image = sheet.crop((left, top, left + width, top + height))
        if tile.transparent:
            pixels = np.array(image)
            pixels[(pixels[..., :3] == tile.transparent).all(axis=2)] = 0
            image = Image.fromarray(pixels)
        if image.size != size:
            image = image.resize(
                size, Image.Resampling.BOX if size[0] < width else Image.Resampling.NEAREST
            )
        return self._gpu.add_texture(image), *size
