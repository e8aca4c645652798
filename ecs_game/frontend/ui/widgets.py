"""Small pieces of interface that games have in common."""

import math

from ecs_game.frontend.graphics.canvas import Align, Box, Canvas
from ecs_game.frontend.graphics.font import LINE_HEIGHT
from ecs_game.frontend.graphics.shaping import is_right_to_left
from ecs_game.frontend.theme import Rgba, Theme

_FIELD_PADDING = 5  # px
_POINTER_INSET = 4  # px


def draw_gauge(
    canvas: Canvas, box: Box, value: float, most: float, colour: Rgba, label: str | None = None
) -> None:
    """Draws a bar with a label: by default "7/10", rounded up, so only an empty one reads 0."""
    canvas.bar(*box, value / most if most > 0 else 0.0, colour)
    label = f"{math.ceil(value)}/{math.ceil(most)}" if label is None else label
    canvas.text(label, box.x + box.width // 2, box.y, align="centre")


def draw_field(
    canvas: Canvas, box: Box, text: str, *, hint: str = "", align: Align = "left", scale: int = 1
) -> None:
    """Draws a text field with a caret. A long text shows its end, and an empty one the hint."""
    canvas.rect(*box, Theme.INK)
    canvas.outline(*box, Theme.ACCENT)
    room = box.width - 2 * _FIELD_PADDING - 2
    while text and canvas.measure(text, scale) > room:
        text = text[1:]
    size = scale if text else 1
    width = canvas.measure(text or hint, size)
    x = box.x + _FIELD_PADDING + (room - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
    y = box.y + (box.height - LINE_HEIGHT * size - 1) // 2
    canvas.text(text or hint, x, y, Theme.BRIGHT if text else Theme.MUTED, scale=size)
    if canvas.time % 1 < 0.6:
        caret = x + width + size if text and not is_right_to_left(text) else x - 3
        canvas.rect(caret, y + 2 * size, 1, 9 * size, Theme.TEXT)


def draw_edge_pointer(canvas: Canvas, area: Box, x: float, y: float, colour: Rgba) -> None:
    """Draws an arrowhead at an area's edge, toward a point, if that is outside the area."""
    across, down = area.width / 2 - _POINTER_INSET, area.height / 2 - _POINTER_INSET
    if area.holds(x, y) or min(across, down) <= 0:
        return
    middle = complex(area.x + area.width / 2, area.y + area.height / 2)
    way = complex(x, y) - middle
    tip = middle + way / max(abs(way.real) / across, abs(way.imag) / down)
    heading = math.degrees(math.atan2(-way.imag, -way.real))
    for radius, shade, ahead in ((13, Theme.INK, 3), (9, colour, 0)):
        at = tip + way / abs(way) * ahead
        canvas.disc(at.real, at.imag, radius, shade, arc=60, heading=heading)
