"""Draws one frame: the visible scenes, and over them the fade, notices, overlay and cursor."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING

from PIL import Image

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.scenes.internals import MIN_CANVAS_SIZE
from ecs_game.frontend.theme import Theme, faded

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.program import Program

_DEFAULT_CANVAS_HEIGHT = 330


def draw_frame(program: Program) -> None:
    started = perf_counter()
    window, shell = program.window, program.shell
    gpu = shell.internals.gpu
    gpu.trim_fonts()
    gpu.font.set_plain(shell.settings.plain_font)
    width, height = window.pixels
    shell.internals.scale = scale = _scale_for(width, height, large=shell.settings.large_text)
    window.ctx.viewport = (0, 0, width, height)
    window.clear(color=Theme.INK)
    gpu.batch.look_at(0, 0, width / scale, height / scale)
    gpu.batch.filters = scale != round(scale)

    # A tiling window manager may ignore the window's least size, and layouts count on it.
    across, down = int(width / scale + 1e-9), int(height / scale + 1e-9)
    size = max(MIN_CANVAS_SIZE[0], across), max(MIN_CANVAS_SIZE[1], down)
    shell.internals.canvas = canvas = Canvas(gpu, *size, shell.internals.time, scale)
    if solid := next(
        (scene for scene in shell.internals.stack.scenes[::-1] if not scene.overlay), None
    ):
        solid.draw(canvas)
    if shell.scene.overlay:
        canvas.dim()
        shell.scene.draw(canvas)
    shell.internals.router.hotspots = canvas.hotspots
    canvas.flush()

    top = Canvas(gpu, *size, shell.internals.time, scale)
    if shell.internals.stack.fade:
        top.rect(0, 0, top.width + 1, top.height + 1, faded(Theme.INK, shell.internals.stack.fade))
    shell.internals.notices.draw(top)
    program.overlay.draw(top, shell)
    if shell.scene.cursor and shell.controls.using_mouse:
        top.sprite(shell.scene.cursor, *shell.pointer)
    top.flush()
    if shell.settings.palette != "normal":
        gpu.palette_filter.apply(shell.settings.palette, (width, height), scale)
    shell.internals.frame_times.drawing += perf_counter() - started


def picture_of_frame(program: Program) -> Image.Image:
    draw_frame(program)
    size = program.window.pixels
    pixels = program.window.ctx.screen.read(viewport=(0, 0, *size), components=4)
    image = Image.frombytes("RGBA", size, pixels)
    return image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _scale_for(width: int, height: int, *, large: bool) -> float:
    """How many px of the screen cover one of the interface. A whole number is sharpest."""
    largest = max(1.0, min(width / MIN_CANVAS_SIZE[0], height / MIN_CANVAS_SIZE[1]))
    usual = min(int(largest), max(2, round(height / _DEFAULT_CANVAS_HEIGHT)))
    if not large:
        return usual
    return int(largest) if int(largest) > usual else largest
