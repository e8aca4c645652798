"""The pasture, and the two populations over time."""

from collections import deque

import numpy as np

from ecs_game.api import Command
from ecs_game.api.view import Canvas, ModeView, Play, Theme, draw_backdrop

from .plugin import REGROWTH, SIDE, Grass, Sheep, Wolf

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_CELLS = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T[:, None] + _SQUARE
_GREENS = np.linspace((44, 104, 56, 255), (58, 44, 36, 255), REGROWTH + 1).astype(np.uint8)
_KINDS = ((Sheep, "Sheep", (245, 242, 230)), (Wolf, "Wolves", (255, 110, 60)))
_STEPS = 200  # in the chart


class PastureView(ModeView):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        play.speed = 0.25  # 15 steps a second
        self._counts: deque[list[int]] = deque(maxlen=_STEPS)

    def commands(self) -> list[Command]:
        return [Command()]

    def update(self, seconds: float) -> None:
        if not self._counts or self._counts[-1][0] != self.world.tick:
            self._counts.append([self.world.tick, *(len(self.world.rows(k)) for k, *_ in _KINDS)])

    def draw(self, canvas: Canvas) -> None:
        world, scale = self.world, min(canvas.height - 24, canvas.width * 0.55) / SIDE
        corner = np.array((12, (canvas.height - scale * SIDE) / 2))
        draw_backdrop(canvas)
        canvas.polygons(corner + _CELLS * scale, _GREENS[world.resource(Grass).countdown.ravel()])
        left, top, bottom = 24 + scale * SIDE, corner[1] + 48, canvas.height - corner[1]
        wide, counts = canvas.width - 12 - left, np.array(self._counts or [[0, 0, 0]])
        canvas.text(f"Step {world.tick:,}", left, corner[1], Theme.BRIGHT)
        canvas.rect(left, top, wide, bottom - top, Theme.INK)
        for line, (kind, name, colour) in enumerate(_KINDS, 1):
            herd = world.columns(kind)[world.rows(kind)]
            spots = corner + (np.column_stack((herd["x"], herd["y"])) + 0.5) * scale
            canvas.circles(np.column_stack((spots, np.full(len(spots), 0.42 * scale))), colour)
            canvas.text(f"{name} {len(herd):,}", left, corner[1] + 14 * line, colour)
            heights = counts[:, line] / max(1, counts[:, 1:].max()) * (bottom - top - 4)
            xs = left + np.arange(len(counts)) * wide / _STEPS
            canvas.polyline(np.column_stack((xs, bottom - 2 - heights)), colour)
