"""The crowd against the terrain. Its bodies are small, so only the eight cells around one count."""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.features.tiles.terrain import OPEN, TILE, Cells

Surroundings = NDArray[np.uint8]
"""For each cell, a bit for each side and corner at which a body in it can touch a wall."""

_ACROSS = (1, -1, 0, 0, 1, -1, 1, -1)
_DOWN = (0, 0, 1, -1, 1, 1, -1, -1)
_LEFT, _MIDDLE_X, _RIGHT, _ABOVE, _MIDDLE_Y, _BELOW = (
    sum(1 << bit for bit in range(8) if steps[bit] == side)
    for steps in (_ACROSS, _DOWN)
    for side in (-1, 0, 1)
)


def surroundings_of(cells: Cells) -> Surroundings:
    height, width = cells.shape
    padded = np.pad(cells != OPEN, 1, constant_values=True)

    def blocked(dx: int, dy: int) -> NDArray[np.bool_]:
        return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    bits = np.zeros(cells.shape, np.uint8)
    for bit, (dx, dy) in enumerate(zip(_ACROSS, _DOWN, strict=True)):
        touchable = blocked(dx, dy)
        if dx and dy:  # a corner in the middle of a straight wall would snag a sliding body
            touchable = touchable & ~blocked(dx, 0) & ~blocked(0, dy)
        bits |= touchable.view(np.uint8) << bit
    return bits


@uncounted_kernel
def walls_around(surroundings: Surroundings, x: float, y: float, reach: float) -> int:
    """The bits of the walls that may be within reach of a point."""
    column, line = math.floor(x / TILE), math.floor(y / TILE)
    height, width = surroundings.shape
    if not (0 <= column < width and 0 <= line < height):
        return 0
    within_x, within_y = x - column * TILE, y - line * TILE
    across = _MIDDLE_X | _RIGHT * (within_x >= TILE - reach) | _LEFT * (within_x <= reach)
    down = _MIDDLE_Y | _BELOW * (within_y >= TILE - reach) | _ABOVE * (within_y <= reach)
    return int(surroundings[line, column] & across & down)


@kernel
def toward_wall(bit: int, x: float, y: float) -> tuple[float, float, float]:
    """A unit vector from a point to one side or corner of its cell, and the px to there."""
    within_x, within_y = x - math.floor(x / TILE) * TILE, y - math.floor(y / TILE) * TILE
    dx = _ACROSS[bit] * ((TILE - within_x if _ACROSS[bit] > 0 else within_x) + 1e-9)
    dy = _DOWN[bit] * ((TILE - within_y if _DOWN[bit] > 0 else within_y) + 1e-9)
    distance = math.sqrt(dx * dx + dy * dy)
    return dx / distance, dy / distance, distance


@kernel
def out_of_walls(walls: int, x: float, y: float, radius: float) -> tuple[float, float]:
    """A circle's centre, moved clear of the walls around its cell as far as the cell allows."""
    left, top = math.floor(x / TILE) * TILE, math.floor(y / TILE) * TILE
    push_x = push_y = 0.0
    for bit in range(8):
        if walls >> bit & 1:
            normal_x, normal_y, distance = toward_wall(bit, x, y)
            overlap = max(0.0, radius - distance)
            push_x, push_y = push_x - normal_x * overlap, push_y - normal_y * overlap
    inside = TILE - 1e-6
    return min(max(x + push_x, left), left + inside), min(max(y + push_y, top), top + inside)
