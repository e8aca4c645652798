"""Draws Bumper Tubs."""

from ecs_game.api import Position
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.party.api import contestants
from ecs_game.games.party.mini_games.tubs import LIGHT_RADIUS, Spotlight, is_lit
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        ((_, _, light),) = self.world.query(Spotlight, Position)
        x, y = self.to_screen(light.x, light.y)
        for reach, opacity in ((1.5, 0.12), (1.2, 0.2), (1, 0.6)):
            canvas.circle(x, y, LIGHT_RADIUS * reach * self.zoom, faded(Theme.BRIGHT, opacity))
        for entity, each, at, _ in sorted(contestants(self.world), key=lambda row: row[2].y):
            x, y = self.position_of(entity)
            if is_lit(at, light):
                canvas.circle(*self.to_screen(x, y), 15 * self.zoom, Theme.TEXT, width=2)
            self.draw_sprite(
                canvas,
                "party:tub",
                x,
                y,
                tint=faded(self.colour_of(each), 0.7 if each.cooldown else 1),
            )
            self.draw_contestant(canvas, entity, lift=-2, seated=True)
