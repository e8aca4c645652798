"""Lights are added up in a small buffer, which a shader then multiplies into the picture."""

import math

import numpy as np
from arcade.gl import Framebuffer
from numpy.typing import NDArray
from PIL import Image

from ecs_game.frontend.graphics.blit import Blitter
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.graphics.gpu import Gpu
from ecs_game.frontend.graphics.quads import FIELDS, Quads

Lights = NDArray[np.float64]
"""Rows of x, y, radius, red, green and blue."""

# The buffer holds half of the light, and blending doubles it, so that light can brighten too.
_SHADER = """#version 330
uniform sampler2D source;
uniform float bands;
in vec2 uv;
out vec4 colour;
void main() {
    vec3 light = texture(source, uv).rgb;
    light /= max(1.0, max(light.r, max(light.g, light.b)) / 0.64);
    vec2 edge = uv - 0.5;
    light *= 1.0 - 0.55 * dot(edge, edge);
    if (bands > 0.0) {  // steps with a checkered seam, as a pixel artist would shade
        float checker = mod(gl_FragCoord.x + gl_FragCoord.y - 1.0, 2.0);
        float level = max(light.g, 0.01);
        light *= floor(level * bands + 0.35 + 0.3 * checker) / (bands * level);
    }
    colour = vec4(light, 1.0);
}"""

_BANDS = 30.0


class Lighting:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._blitter = Blitter(gpu.context, _SHADER)
        self._buffer: Framebuffer | None = None

    def apply(
        self, view: Box, ambient: tuple[float, float, float], lights: Lights, *, fine: bool
    ) -> None:
        zoom = 2 if fine else 4
        # On a grid of its own px, or the light would shimmer as the camera moves.
        left, top = view.x // zoom * zoom, view.y // zoom * zoom
        size = math.ceil(view.width / zoom) + 1, math.ceil(view.height / zoom) + 1
        batch, context = self._gpu.batch, self._gpu.context
        if self._buffer is None or self._buffer.size != size:
            self._buffer = batch.new_buffer(*size, smooth=True)
        rows = np.full((len(lights), FIELDS), 255, np.float32)
        rows[:, :2], rows[:, 2], rows[:, 3:5] = lights[:, :2], 0, 2 * lights[:, 2:3]
        rows[:, 5] = self._gpu.sheets.shape("glow", _glow).texture
        rows[:, 6:9] = (lights[:, 3:] * 110).clip(0, 255)
        with batch.into(self._buffer, left, top, zoom):
            self._buffer.clear(
                color_normalized=(ambient[0] / 2, ambient[1] / 2, ambient[2] / 2, 1.0)
            )
            batch.draw(Quads.of(rows), additive=True)
        self._blitter.program["bands"] = _BANDS if fine else 0.0
        with context.enabled(context.BLEND):
            context.blend_func = context.DST_COLOR, context.SRC_COLOR
            self._blitter.draw(self._buffer.color_attachments[0], left, top, zoom)
            context.blend_func = context.BLEND_DEFAULT


def _glow() -> Image.Image:
    across = np.linspace(-1, 1, 128)
    inward = (1 - np.hypot(*np.meshgrid(across, across))).clip(0, 1)
    pixels = np.full((128, 128, 4), 255, np.uint8)
    pixels[..., 3] = 255 * inward**2 * (3 - 2 * inward)
    return Image.fromarray(pixels)
