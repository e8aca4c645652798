"""Draws Balloon Sums."""

import math

from ecs_game.api import Position
from ecs_game.api.view import Canvas, Theme
from ecs_game.games.party.api import Contestant
from ecs_game.games.party.mini_games.balloons import Balloons
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        for _, each, at, own in self.world.query(Contestant, Position, Balloons):
            x, y = self.to_screen(own.lane, -64)
            scale = 2 if self.zoom > 1 else 1
            canvas.panel(x - 44 * self.zoom, y - 6 - 6 * scale, 88 * self.zoom, 12 + 12 * scale)
            canvas.text(own.text or "?", x, y - 6 * scale, align="centre", scale=scale)
            for index in range(3):
                if index != own.popped:
                    self._draw_balloon(canvas, each, own, index, own.above(at.x) == index)
        super().draw_field(canvas)

    def _draw_balloon(
        self, canvas: Canvas, each: Contestant, own: Balloons, index: int, aimed_at: bool
    ) -> None:
        x = own.x_of(index)
        y = -8 + 2 * math.sin(canvas.time * 2 + x) - 8 * aimed_at
        missed = own.popped is not None and index == own.right
        canvas.line(
            *self.to_screen(x, y + 16),
            *self.to_screen(x, 54),
            Theme.TEXT if aimed_at else Theme.EDGE,
        )
        self.draw_sprite(canvas, "party:balloon", x, y, tint=self.colour_of(each))
        if missed:
            self.draw_sprite(canvas, "party:right", x, y - 22)
        if own.answers:
            x, y = self.to_screen(x, y)
            text = str(own.answers[index])
            scale = 2 if canvas.measure(text, 2) < 24 * self.zoom else 1
            canvas.text(
                text, x, y - 6 * scale - 1, Theme.INK, align="centre", scale=scale, outline=False
            )
