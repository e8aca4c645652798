"""Draws Beach Football."""

from ecs_game.api import Rotation
from ecs_game.api.view import Canvas
from ecs_game.games.party.api import contestants
from ecs_game.games.party.mini_games.football import GOAL_POST, Football
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        for _, each, _, _ in contestants(self.world)[::2]:  # the colour of whose goal it is
            x, y = self.to_screen(188 if each.team else -188, -GOAL_POST)
            canvas.rect(
                x - 2 * self.zoom, y, 4 * self.zoom, 2 * GOAL_POST * self.zoom, self.colour_of(each)
            )
        ((ball, _, turned),) = self.world.query(Football, Rotation)
        x, y = self.position_of(ball)
        self.draw_sprite(canvas, "party:shadow", x, y + 6)
        self.draw_sprite(canvas, "party:beach_ball", x, y, angle=turned.angle + x / 12)
        super().draw_field(canvas)
