"""Shaders that average a picture over each px of the target, for any zoom and any angle.

Art that is enlarged keeps sharp texels with one soft px between them or, if it is smooth, is
interpolated. Colours are weighted by alpha, so that transparent texels leave no dark fringe.
"""

import arcade
from arcade.gl import Program

_AVERAGE = """
// `box` is left, top, right and bottom in texels. Beyond it lies its edge or, if `fades`, nothing.
vec4 average(sampler2D source, vec2 at, vec4 box, bool smooth_art, bool fades, bool weighs) {
    vec2 across = dFdx(at), down = dFdy(at);
    vec2 width = clamp(sqrt(across * across + down * down), smooth_art ? 1.0 : 0.001, 7.0);
    vec2 low = at - width / 2.0, high = at + width / 2.0;
    vec4 sum = vec4(0.0);
    for (float y = floor(low.y); y < high.y; y++) {
        for (float x = floor(low.x); x < high.x; x++) {
            vec2 texel = vec2(x, y), inside = clamp(texel, box.xy, box.zw - 1.0);
            vec2 shares = (min(texel + 1.0, high) - max(texel, low)) / width;
            vec4 found = texelFetch(source, ivec2(inside), 0);
            found.rgb *= weighs ? found.a : 1.0;
            sum += fades && inside != texel ? vec4(0.0) : found * shares.x * shares.y;
        }
    }
    return sum;
}"""

BLIT_SHADER = f"""#version 330
uniform sampler2D source;
uniform bool smooth_art;
in vec2 uv;
out vec4 colour;
{_AVERAGE}
void main() {{
    vec2 size = vec2(textureSize(source, 0));
    colour = average(source, uv * size, vec4(0.0, 0.0, size), smooth_art, false, false);
}}"""

_VERTEX = """#version 330
in vec4 in_pos;
in vec2 in_size;
in float in_texture;
in vec4 in_color;
out vec3 shape;
out vec4 tint;
out float number;
void main() {
    gl_Position = vec4(in_pos.xyz, 1.0);
    shape = vec3(in_size, radians(in_pos.w));
    tint = in_color;
    number = in_texture;
}"""

# Arcade's atlas lists the corners of each texture in two texels of `uv_texture`.
_GEOMETRY = """#version 330
layout (points) in;
layout (triangle_strip, max_vertices = 4) out;
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform sampler2D sprite_texture;
uniform sampler2D uv_texture;
uniform float pixel;
in vec3 shape[];
in vec4 tint[];
in float number[];
out vec2 at;
flat out vec4 box;
flat out vec4 colouring;
flat out vec2 style;
void main() {
    int index = 2 * int(number[0]), row = textureSize(uv_texture, 0).x;
    ivec2 place = ivec2(index % row, index / row);
    vec2 size = vec2(textureSize(sprite_texture, 0));
    vec2 first = round(texelFetch(uv_texture, place, 0).xy * size);
    vec2 last = round(texelFetch(uv_texture, place + ivec2(1, 0), 0).zw * size);
    float angle = shape[0].z;
    bool is_turned = abs(sin(2.0 * angle)) > 1e-4;
    vec2 half_size = shape[0].xy / 2.0;
    vec2 reach = 1.0 + (is_turned ? pixel : 0.0) / max(abs(half_size), 1e-6);
    mat2 turn = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
    for (int corner = 0; corner < 4; corner++) {
        vec2 way = vec2(corner < 2 ? -1.0 : 1.0, corner % 2 == 0 ? 1.0 : -1.0) * reach;
        vec2 point = gl_in[0].gl_Position.xy + turn * (way * half_size);
        gl_Position = window.projection * vec4(point, 0.0, 1.0);
        at = mix(first, last, way * vec2(0.5, -0.5) + 0.5);
        box = vec4(min(first, last), max(first, last));
        colouring = tint[0];
        style = vec2(fract(number[0]) > 0.0, is_turned);
        EmitVertex();
    }
    EndPrimitive();
}"""

_FRAGMENT = f"""#version 330
uniform sampler2D sprite_texture;
uniform vec4 spritelist_color;
in vec2 at;
flat in vec4 box;
flat in vec4 colouring;
flat in vec2 style;
out vec4 colour;
{_AVERAGE}
void main() {{
    vec4 sum = average(sprite_texture, at, box, style.x > 0.0, style.y > 0.0, true);
    colour = vec4(sum.rgb / max(sum.a, 1e-6), sum.a) * colouring * spritelist_color;
}}"""


def sprite_program(context: arcade.ArcadeContext) -> Program:
    """Returns one that takes the place of Arcade's. Set its `pixel` to the side of a target px."""
    program = context.program(
        vertex_shader=_VERTEX, geometry_shader=_GEOMETRY, fragment_shader=_FRAGMENT
    )
    program["sprite_texture"], program["uv_texture"] = 0, 1
    return program
