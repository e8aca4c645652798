"""Draws the triangles of polygons, lines and circles."""

import arcade
from arcade.gl import BufferDescription

from ecs_game.frontend.graphics.meshes import Mesh, Pen

_VERTEX = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec2 in_place;
in vec4 in_shape;
in vec4 in_colour;
out vec2 offset;
flat out vec2 radii;
flat out vec4 tint;
void main() {
    gl_Position = window.projection * vec4(in_place, 0.0, 1.0);
    offset = in_shape.xy;
    radii = in_shape.zw;
    tint = in_colour;
}"""

_FRAGMENT = """#version 330
uniform float softness;
in vec2 offset;
flat in vec2 radii;
flat in vec4 tint;
out vec4 colour;
void main() {
    float away = length(offset);
    float cover = clamp(min(radii.x - away, away - radii.y) / softness + 0.5, 0.0, 1.0);
    colour = vec4(tint.rgb, 1.0) * tint.a * cover;
}"""

_HARD = 1e-4  # of a px


class MeshBatch:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=40, usage="stream")
        names = ["in_place", "in_shape", "in_colour"]
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "2f 4f 4f", names)], mode=context.TRIANGLES
        )

    def draw(self, mesh: Mesh, pen: Pen) -> None:
        if not len(mesh):
            return
        context = self._context
        self._buffer.orphan(max(mesh.nbytes, self._buffer.size))
        self._buffer.write(mesh.tobytes())
        self._program["softness"] = pen.pixel * (1 if pen.antialiases else _HARD)
        with context.enabled(context.BLEND):
            context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
            self._geometry.render(self._program, vertices=len(mesh))
            context.blend_func = context.BLEND_DEFAULT
