"""Draws quads through Arcade's sprite batch, by writing whole arrays into its buffers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import arcade
import numpy as np
from arcade.gl import Framebuffer, Program
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet.math import Mat4

from ecs_game.frontend.graphics.filtering import sprite_program
from ecs_game.frontend.graphics.quads import Quads


class Batch:
    def __init__(self, context: arcade.ArcadeContext, atlas: DefaultTextureAtlas) -> None:
        self.context = context
        self._atlas = atlas
        self._capacity = 1024
        self._list = arcade.SpriteList[arcade.Sprite](atlas=atlas, capacity=self._capacity)
        self._data = cast(Any, self._list.data)
        self._filtering: Program | None = None
        self.filters = False
        """Whether quads may lie between the target's px. Smooth art is filtered in any case."""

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
        context, textures = self.context, quads.textures[:count]
        # Sprites are culled before they get here, and Arcade's culling drops mirrored ones.
        self._data.program = context.sprite_list_program_no_cull
        if self.filters or (textures != np.floor(textures)).any():
            self._data.program = self._filtering = self._filtering or sprite_program(context)
            self._filtering["pixel"] = 2 / (context.projection_matrix[0] * context.viewport[2])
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
    def into(
        self, target: Framebuffer, left: float, top: float, zoom: float = 1, filters: bool = False
    ) -> Iterator[None]:
        """Draws into a buffer, each of whose px covers `zoom` of ours."""
        before = self.context.projection_matrix, self.filters
        try:
            with target.activate():
                self.look_at(left, top, target.width * zoom, target.height * zoom)
                self.filters = filters
                yield
        finally:
            self.context.projection_matrix, self.filters = before

    @contextmanager
    def lent_to_arcade(self, bottom: float | None) -> Iterator[None]:
        """Meanwhile y grows upward from `bottom`, if that is given. All state is then put back."""
        context = self.context
        projection, viewport = context.projection_matrix, context.viewport
        target = context.active_framebuffer
        if bottom is not None:
            context.projection_matrix = projection @ Mat4(
                *(1, 0, 0, 0), *(0, -1, 0, 0), *(0, 0, 1, 0), *(0, bottom, 0, 1)
            )
        try:
            yield
        finally:
            target.use(force=True)
            context.viewport, context.scissor = viewport, None
            context.view_matrix, context.projection_matrix = Mat4(), projection
            context.blend_func = context.BLEND_DEFAULT
            context.enable_only()

    def new_buffer(self, width: int, height: int, *, smooth: bool = False) -> Framebuffer:
        context = self.context
        sampling = context.LINEAR if smooth else context.NEAREST
        edge = context.CLAMP_TO_EDGE
        texture = context.texture(
            (width, height), filter=(sampling, sampling), wrap_x=edge, wrap_y=edge
        )
        return context.framebuffer(color_attachments=[texture])
