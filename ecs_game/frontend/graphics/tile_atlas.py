"""Holds the tiles of one scenery in textures, and draws quads of them.

Sprites share Arcade's atlas, which keeps every picture and has one size for all. A map's pictures
may be huge, go when its level does, and have premultiplied alpha so that they filter cleanly.
"""

import math
from collections.abc import Callable
from itertools import pairwise

import arcade
import numpy as np
from arcade.gl import BufferDescription, Texture2D
from PIL import Image
from pyglet.image.atlas import Allocator, AllocatorException

from ecs_game.content.map_scenery import cut_tiles
from ecs_game.core.catalog import Catalog
from ecs_game.features.levels.scenery import Scenery
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.graphics.scenery_layout import SceneryLayout, TileQuads, bounds_of
from ecs_game.frontend.theme import Theme

_VERTEX = """#version 330
uniform vec2 area;
in vec2 in_unit;
in vec2 in_corner;
in vec4 in_edges;
in vec4 in_source;
in vec4 in_colour;
in vec3 in_sampling;
out vec2 uv;
flat out vec4 source;
flat out vec4 tint;
flat out vec3 sampling;
void main() {
    vec2 at = in_corner + in_unit.x * in_edges.xy + in_unit.y * in_edges.zw;
    gl_Position = vec4((at / area * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = in_unit * in_sampling.xy;
    source = in_source;
    tint = in_colour;
    sampling = in_sampling;
}"""

_FRAGMENT = """#version 330
uniform sampler2D page;
in vec2 uv;
flat in vec4 source;
flat in vec4 tint;
flat in vec3 sampling;  // repeats across and down, and whether to filter
out vec4 colour;
void main() {
    vec2 at = (uv - clamp(floor(uv), vec2(0.0), sampling.xy - 1.0)) * source.zw;
    at = mix(floor(at) + 0.5, at, sampling.z);
    at = clamp(at, vec2(0.5), source.zw - 0.5);  // never a neighbouring tile's px
    colour = textureLod(page, (source.xy + at) / vec2(textureSize(page, 0)), 0.0) * tint;
}"""

_INSTANCE_BYTES = 17 * 4
_PAGE_SIDES = 256, 4096  # px, the least and the most
_MAX_OVERDRAW = 512  # times that an area is painted over, which bounds a frame's work


class TileAtlas:
    """`report` is told of each picture that cannot be used; its tiles show as plain squares."""

    def __init__(
        self,
        context: arcade.ArcadeContext,
        catalog: Catalog,
        scenery: Scenery,
        layout: SceneryLayout,
        report: Callable[[str], None],
    ) -> None:
        self._context, self._report = context, report
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._instances = context.buffer(reserve=_INSTANCE_BYTES, usage="stream")
        corners = context.buffer(data=np.array((0, 0, 1, 0, 0, 1, 1, 1), np.float32).tobytes())
        names = ["in_corner", "in_edges", "in_source", "in_colour", "in_sampling"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["in_unit"]),
                BufferDescription(self._instances, "2f 4f 4f 4f 3f", names, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

        shrink = layout.scale.clip(max=1)
        pixels = sum(abs(tile.box[2] * tile.box[3]) for tile in scenery.tiles.values())
        self._side = int(np.clip(1.3 * math.sqrt(pixels * shrink.prod()), *_PAGE_SIDES))
        self._pages: list[Texture2D] = []
        self._open_page: tuple[int, Allocator] | None = None
        plain = self._add(Image.new("RGBA", (1, 1), Theme.RAISED))
        self._sources = np.tile(plain, (len(layout.ids), 1))
        """By a tile's place in the layout: its page, and its left, top, width and height there."""
        for id, image in cut_tiles(catalog, scenery.tiles, report):
            size = np.round(image.size * shrink).clip(1, context.info.MAX_TEXTURE_SIZE)
            image = image.convert("RGBa").resize((int(size[0]), int(size[1])), Image.Resampling.BOX)
            self._sources[layout.ids.searchsorted(id)] = self._add(image)

    def draw(self, quads: TileQuads, area: Box, *, smooth: bool = False) -> None:
        """Draws quads, so that `area` fills the target.

        A picture that is enlarged a whole number of times keeps sharp px, unless `smooth`.
        """
        frames = quads["frame"] - ((area.x, area.y), (0, 0), (0, 0))
        low, high = (each.clip(0, (area.width, area.height)) for each in bounds_of(frames))
        painted_above = np.cumsum((high - low).prod(axis=1)[::-1])[::-1]
        kept = painted_above <= _MAX_OVERDRAW * area.width * area.height
        if not kept.all():
            self._report(f"the map's tiles lie over {_MAX_OVERDRAW} deep; the lowest are not drawn")
            quads, frames = quads[kept], frames[kept]
        if not len(quads):
            return

        sources = self._sources[quads["tile"]]
        zoom = np.abs(frames[:, 1:]).sum(axis=2) / (sources[:, 3:] * quads["repeats"])
        is_upright = (frames[:, 1:].prod(axis=2) == 0).all(axis=1)
        is_sharp = is_upright & np.isclose(zoom, 1 if smooth else zoom.round()).all(axis=1)
        frames[is_sharp, 0] = np.floor(frames[is_sharp, 0] + 0.5)
        rows = np.column_stack(
            (frames.reshape(-1, 6), sources[:, 1:], quads["colour"], quads["repeats"], ~is_sharp)
        ).astype(np.float32)

        context = self._context
        self._program["area"] = area.width, area.height
        runs = 0, *(np.flatnonzero(np.diff(sources[:, 0])) + 1).tolist(), len(rows)
        with context.enabled(context.BLEND):
            context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
            for start, end in pairwise(runs):
                data = rows[start:end].tobytes()
                self._instances.orphan(max(len(data), self._instances.size))
                self._instances.write(data)
                self._pages[sources[start, 0]].use(0)
                self._geometry.render(self._program, vertices=4, instances=end - start)
            context.blend_func = context.BLEND_DEFAULT

    def _add(self, image: Image.Image) -> tuple[int, int, int, int, int]:
        page, left, top = self._allocate(*image.size)
        self._pages[page].write(image.tobytes(), viewport=(left, top, *image.size))
        return page, left, top, *image.size

    def _allocate(self, width: int, height: int) -> tuple[int, int, int]:
        if max(width, height) > self._side // 2:
            return self._new_page(width, height), 0, 0
        if self._open_page is None:
            side = self._side
            self._open_page = self._new_page(side, side), Allocator(side, side)
        page, allocator = self._open_page
        try:
            left, top = allocator.alloc(width, height)
        except AllocatorException:
            self._open_page = None
            return self._allocate(width, height)
        return page, left, top

    def _new_page(self, width: int, height: int) -> int:
        edge = self._context.CLAMP_TO_EDGE
        self._pages.append(self._context.texture((width, height), wrap_x=edge, wrap_y=edge))
        return len(self._pages) - 1
