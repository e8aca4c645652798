"""Draws a scenery at any zoom, and between px."""

import math

from arcade.gl import Framebuffer

from ecs_game.frontend.graphics.blit import Blitter
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.graphics.filtering import BLIT_SHADER
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.graphics.scenery import SceneryRenderer
from ecs_game.frontend.theme import Rgba

_STEP = 32  # px; a buffer grows by this much at a time, so that zooming seldom makes a new one
_CLEAR = (0, 0, 0, 0)


class ScaledScenery:
    """The tiles go into a buffer on whole px, so they leave no seams, and that is filtered."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._blitter = Blitter(gpu.context, BLIT_SHADER)
        self._buffer: Framebuffer | None = None

    def draw(self, renderer: SceneryRenderer, view: Box, seconds: float, background: Rgba) -> None:
        width, height = (_STEP * math.ceil((side + 4) / _STEP) for side in view[2:])
        # About the same middle, which is what parallax goes by.
        left = round(view.x + view.width / 2) - width // 2
        top = round(view.y + view.height / 2) - height // 2
        batch, context, density = self._gpu.batch, self._gpu.context, renderer.density
        if self._buffer is None or self._buffer.size != (width * density, height * density):
            self._buffer = batch.new_buffer(width * density, height * density)
        with batch.into(self._buffer, left, top, 1 / density):
            self._buffer.clear(color=background if renderer.bakes else _CLEAR)
            renderer.draw(Box(left, top, width, height), seconds, background)
        self._blitter.program["smooth_art"] = density > 1
        with context.enabled(context.BLEND):
            context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
            self._blitter.draw(self._buffer.color_attachments[0], left, top, 1 / density)
            context.blend_func = context.BLEND_DEFAULT
