"""The engine's panel, slots, cursors and window icon."""

import numpy as np

from art.sprites.canvas import Canvas, Mask, rim
from art.sprites.parts import Part, part
from art.sprites.sheet import Sprite, still


def _plate(canvas: Canvas, half: int, cut: int) -> Mask:
    """A square with its corners cut off."""
    x, y = np.abs(canvas.x), np.abs(canvas.y)
    return (x < half) & (y < half) & (x + y < 2 * half - cut)


def _panel() -> Canvas:
    """The edges are plain lines, so they may be stretched or tiled."""
    canvas = Canvas(24)
    canvas.paint(canvas.box(-8, -8, 16, 16), "%")
    edge = Part(np.tile(part("interface/edge").codes, 8), (4, 12))
    corner = Part(part("interface/corner").codes, (12, 12))
    for turn in range(0, 360, 90):
        canvas.put(edge, turn=turn)
        canvas.put(corner, turn=turn)
    canvas.erase(~_plate(canvas, 11, 0) & ((np.abs(canvas.x) < 4) | (np.abs(canvas.y) < 4)))
    return canvas


def _slot(selected: bool) -> Canvas:
    canvas = Canvas(22)
    light, dark, fill = "zx&" if selected else "31%"
    canvas.paint(_plate(canvas, 11, 1), "#")
    frame = _plate(canvas, 10, 1)
    canvas.paint(frame, dark)
    canvas.paint(frame & (canvas.x + canvas.y < 0), light)
    canvas.paint(_plate(canvas, 9, 1), "w" if selected else "#")
    canvas.paint(_plate(canvas, 8, 1), fill)
    if selected:
        corners = (np.abs(canvas.x) > 6) & (np.abs(canvas.y) > 6)
        canvas.paint(corners & ~_plate(canvas, 9, 1), "6")
        canvas.paint(corners & _plate(canvas, 9, 0) & ~_plate(canvas, 8, 0), "y")
    return canvas


def _cursor(name: str, anchor: tuple[int, int]) -> Sprite:
    canvas = Canvas(14, anchor=anchor)
    canvas.put(f"interface/{name}")
    return still(name, canvas.outline())


def _app_icon() -> Canvas:
    """A Greek key as a maze, with Ariadne's thread running to its heart."""
    canvas = Canvas(32)
    plate = _plate(canvas, 15, 2)
    canvas.paint(plate, "K")
    canvas.paint(plate & rim(~plate) & (canvas.x + canvas.y < 0), "L")
    canvas.put(part("interface/maze").swap("xyz", "%%%"), 1, 1)
    canvas.put("interface/maze")
    thread = [(14, 11), (-8, 11), (-8, -8), (8, -8), (8, 6), (-4, 6), (-4, -4), (4, -4), (4, 1)]
    canvas.paint(canvas.line([*thread, (2, 1)]), "j")
    canvas.paint(canvas.box(0, 0, 2, 2), "k")
    return canvas.outline()


def sprites() -> list[Sprite]:
    return [
        still("panel", _panel()),
        still("slot", _slot(selected=False)),
        still("slot_selected", _slot(selected=True)),
        _cursor("crosshair", (7, 7)),
        _cursor("pointer", (1, 1)),
        still("app_icon", _app_icon()),
    ]
