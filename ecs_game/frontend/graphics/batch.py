"""Draws quads through Arcade's sprite batch, by writing whole arrays into its buffers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import arcade
from arcade.gl import Framebuffer
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet.math import Mat4

from ecs_game.frontend.graphics.quads import Quads


class Batch:
    def __init__(self, context: arcade.ArcadeContext, atlas: DefaultTextureAtlas) -> None:
        self.context = context
        self._atlas = atlas
        self._capacity = 1024
        self._list = arcade.SpriteList[arcade.Sprite](atlas=atlas, capacity=self._capacity)
        self._data = cast(Any, self._list.data)
        # Sprites are culled before they get here, and Arcade's culling drops mirrored ones.
        self._data.program = context.sprite_list_program_no_cull

    def draw(
        self,
        quads: Quads,
        count: int | None = None,
        *,
        gain: float = 1.0,
        additive: bool = False,
    ) -> None:
        """`gain` multiplies every colour, so that a tint can brighten."""
        count = len(quads.textures) if count is None else count
        if count == 0:  # Arcade would take that to mean all, and draw the last frame's
            return
        self.upload(quads, count)
        context = self.context
        over = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ONE,
            context.ONE_MINUS_SRC_ALPHA,
        )
        self._data.render(
            atlas=self._atlas,
            count=count,
            color=(gain, gain, gain, 1.0),
            default_texture_filter=(context.NEAREST, context.NEAREST),
            blend_function=(context.SRC_ALPHA, context.ONE) if additive else over,
        )

    def upload(self, quads: Quads, count: int) -> None:
        while count > self._capacity:  # a write past the end fails silently
            self._capacity *= 2
            self._data.grow_sprite_buffers()
            self._data.grow_index_buffer()
        self._data.write_sprite_buffers_to_gpu(*(array[:count] for array in quads))

    def look_at(self, left: float, top: float, width: float, height: float) -> None:
        """Makes this rectangle fill the target, with y growing downward."""
        self.context.view_matrix = Mat4()
        self.context.projection_matrix = Mat4.orthogonal_projection(
            left, left + width, top + height, top, -1, 1
        )

    @contextmanager
    def into(self, target: Framebuffer, left: float, top: float, zoom: float = 1) -> Iterator[None]:
        """Draws into a buffer, each of whose px covers `zoom` of ours."""
        projection = self.context.projection_matrix
        with target.activate():
            self.look_at(left, top, target.width * zoom, target.height * zoom)
            yield
        self.context.projection_matrix = projection

    def new_buffer(self, width: int, height: int, *, smooth: bool = False) -> Framebuffer:
        context = self.context
        sampling = context.LINEAR if smooth else context.NEAREST
        edge = context.CLAMP_TO_EDGE
        texture = context.texture(
            (width, height), filter=(sampling, sampling), wrap_x=edge, wrap_y=edge
        )
        return context.framebuffer(color_attachments=[texture])
