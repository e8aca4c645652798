"""What lies behind the menus."""

import math

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.theme import Theme, faded

_TILE = 128  # px
_DRIFT = 4  # px a second
_EMBERS = 28


def draw_backdrop(canvas: Canvas) -> None:
    """Fills the screen with the labyrinth that the launcher has behind it."""
    shift = int(canvas.time * _DRIFT) % _TILE
    for y in range(0, canvas.height + 1, _TILE):
        for x in range(-shift, canvas.width + 1, _TILE):
            canvas.sprite("daedalus:backdrop", x, y)
    for ember in range(_EMBERS):
        risen = (canvas.time * (0.03 + ember % 5 * 0.008) + ember * 0.37) % 1
        across = (ember * 0.618 % 1) * canvas.width + 8 * math.sin(canvas.time * 0.7 + ember)
        canvas.rect(
            across, canvas.height * (1 - risen), 1, 1, faded(Theme.ACCENT, 0.9 * (1 - risen))
        )
