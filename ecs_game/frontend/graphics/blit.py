"""Draws a whole texture as one rectangle."""

import arcade
from arcade.gl import Texture2D
from arcade.gl.geometry import quad_2d_fs

_VERTEX = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec4 area;
in vec2 in_vert;
out vec2 uv;
void main() {
    uv = in_vert * 0.5 + 0.5;
    gl_Position = window.projection * vec4(area.xy + vec2(uv.x, 1.0 - uv.y) * area.zw, 0.0, 1.0);
}"""

_COPY = """#version 330
uniform sampler2D source;
in vec2 uv;
out vec4 colour;
void main() { colour = vec4(texture(source, uv).rgb, 1.0); }"""


class Blitter:
    def __init__(self, context: arcade.ArcadeContext, fragment_shader: str = _COPY) -> None:
        self.program = context.program(vertex_shader=_VERTEX, fragment_shader=fragment_shader)
        self._quad = quad_2d_fs()

    def draw(self, texture: Texture2D, left: float, top: float, zoom: float = 1) -> None:
        self.program["area"] = (left, top, texture.width * zoom, texture.height * zoom)
        texture.use(0)
        self._quad.render(self.program)
