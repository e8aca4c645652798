"""Pictures behind the world that scroll slower than it."""

import math
from dataclasses import dataclass

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.graphics.sheets import Sheets

_MAX_COPIES = 128  # each way


@dataclass(frozen=True)
class Backdrop:
    """A sprite behind the world, for `WorldView.backdrops`. A Tiled map brings its own layers."""

    sprite: str
    parallax: tuple[float, float] = (0.5, 0.5)
    """Across and down: 0 stays with the camera, and 1 moves with the world."""
    x: float = 0.0
    y: float = 0.0
    """Where its anchor is while the middle of the view is at (0, 0), as in Tiled."""
    repeat: tuple[bool, bool] = (True, False)
    """Whether copies of it fill the view across, and down."""
    drift: tuple[float, float] = (0.0, 0.0)
    """px/s, as for clouds."""


def draw_backdrop_layer(canvas: Canvas, sheets: Sheets, layer: Backdrop, view: Box) -> None:
    places = []
    for axis, (start, side) in enumerate(
        zip((layer.x, layer.y), sheets.get(layer.sprite).size, strict=True)
    ):
        edge, span = view[axis], view[2 + axis]
        start += (edge + span / 2) * (1 - layer.parallax[axis]) + layer.drift[axis] * canvas.time
        if layer.repeat[axis]:
            first = start + (math.floor((edge - start) / side) - 1) * side
            copies = min(math.ceil(span / side) + 3, _MAX_COPIES)
            places.append([first + copy * side for copy in range(copies)])
        else:
            places.append([start])
    for y in places[1]:
        for x in places[0]:
            canvas.sprite(layer.sprite, x, y)
