"""Shifts the whole picture's colours for a colour-blind player (daltonization).

What the player would not see of a colour is worked out, and added to channels that they do see.
"""

import arcade
import numpy as np
from arcade.gl import Texture2D
from pyglet import gl

from ecs_game.frontend.graphics.blit import Blitter

SIMULATIONS = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.01182, 0.04294, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.3039),
    ),
}
"""How each sees linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity."""

_SHIFTS = {
    "protanopia": ((0, 0, 0), (0.25, 0, 0), (1.0, 0, 0)),
    "deuteranopia": ((0, 0, 0), (0, 0, 0), (1.2, 0, 0)),
    "tritanopia": ((0, 0, 0.9), (0, 0, 0), (0, 0, 0)),
}

_SHADER = """#version 330
uniform sampler2D source;
uniform mat3 change;
in vec2 uv;
out vec4 colour;
void main() {
    vec3 light = pow(texture(source, uv).rgb, vec3(2.2));
    colour = vec4(pow(clamp(change * light, 0.0, 1.0), vec3(1.0 / 2.2)), 1.0);
}"""


class PaletteFilter:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context, self._blitter = context, Blitter(context, _SHADER)
        self._copy: Texture2D | None = None

    def apply(self, palette: str, size: tuple[int, int], scale: float) -> None:
        """To the whole screen, of this many px. `scale` of them are one of the canvas's."""
        context, same = self._context, np.eye(3)
        if self._copy is None or self._copy.size != size:
            self._copy = context.texture(size)
        self._copy.use(0)
        gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, 0, 0, *size)
        change = same + np.array(_SHIFTS[palette]) @ (same - SIMULATIONS[palette])
        self._blitter.program["change"] = tuple(change.T.ravel())
        self._blitter.draw(self._copy, 0, 0, 1 / scale)
