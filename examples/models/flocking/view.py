"""Each bird as an arrowhead, coloured by its heading."""

import numpy as np

from ecs_game.api import Command, Position, Velocity
from ecs_game.api.view import Canvas, ModeView, Theme, draw_backdrop

from .plugin import SIDE, Bird, stats


class FlockView(ModeView):
    def commands(self) -> list[Command]:
        return [Command()]

    def draw(self, canvas: Canvas) -> None:
        world, side = self.world, min(canvas.width, canvas.height) - 36
        left, rows = (canvas.width - side) / 2, world.rows(Bird)
        at, heading = world.columns(Position)[rows], world.columns(Velocity)[rows]
        places = np.column_stack((at["x"], at["y"])) * side / SIDE + (left, 24)
        ahead = np.column_stack((heading["x"], heading["y"]))
        aside = ahead[:, ::-1] * (-1.6, 1.6)
        arrows = np.stack((3 * ahead, aside - 2 * ahead, -aside - 2 * ahead), axis=1)
        colours = 175 + ahead @ [(80, -40, -40), (0, 69, -69)]
        draw_backdrop(canvas)
        canvas.rect(left - 3, 21, side + 6, side + 6, Theme.INK)
        canvas.polygons(places[:, None] + arrows, colours.astype(np.uint8))
        canvas.text(f"Step {world.tick:,}", left, 6, Theme.BRIGHT)
        alignment = stats(world)["alignment"]
        canvas.text(f"Alignment {alignment:.2f}", left + side, 6, Theme.BRIGHT, align="right")
