"""Draws Firefly Jars."""

import math

import numpy as np

from ecs_game.api import Position
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.party.api import Contestant, seats_of
from ecs_game.games.party.mini_games.fireflies import BEAM, GLOW, Firefly, Lantern
from ecs_game.games.party.view.api import MiniGameView

_FULL_JAR = 9_000  # fireflies
_WILD = (226, 240, 130)


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        players = self.world.query(Contestant, Lantern)
        for entity, each, lantern in players:
            reach, colour = BEAM if each.held else GLOW, self.colour_of(each)
            for share in (1, 0.6):
                canvas.circle(
                    *self.to_screen(*self.position_of(entity)),
                    reach * share * self.zoom,
                    faded(colour, 0.12),
                )
            fill = min(1.0, each.score / _FULL_JAR)
            x, y = self.to_screen(lantern.jar[0] - 8, lantern.jar[1] + 10)
            canvas.rect(
                x, y - 19 * fill * self.zoom, 16 * self.zoom, 19 * fill * self.zoom, Theme.BRIGHT
            )
            self.draw_sprite(canvas, "party:jar", *lantern.jar, tint=colour)
        self._draw_fireflies(canvas)
        super().draw_field(canvas)
        for entity, each, _ in players:
            x, y = self.position_of(entity)
            self.draw_sprite(canvas, "party:lantern", x + math.copysign(9, each.facing[0]), y - 6)

    def _draw_fireflies(self, canvas: Canvas) -> None:
        """In the colour of whom they follow."""
        world, rows = self.world, self.world.rows(Firefly)
        at = world.columns(Position)[rows]
        spots = np.column_stack([at["x"], at["y"]]) * self.zoom + self.to_screen(0, 0)
        colours = np.array([*(seat.character.colour[:3] for seat in seats_of(world)), _WILD])
        glow = 150 + 105 * np.sin(canvas.time * 4 + rows * 1.7)
        tints = np.column_stack([colours[world.columns(Firefly)["follows"][rows]], glow])
        canvas.circles(
            np.column_stack([spots, np.full(len(rows), 0.7 * self.zoom)]), tints.astype(int)
        )
