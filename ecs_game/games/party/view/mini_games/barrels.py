"""Draws Barrel Drop."""

from ecs_game.api import Rotation
from ecs_game.api.view import Canvas
from ecs_game.games.party.api import contestants
from ecs_game.games.party.mini_games.barrels import Barrel
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        super().draw_field(canvas)
        entity, dropper, _, _ = contestants(self.world)[0]
        if not dropper.cooldown:
            x, y = self.position_of(entity)
            self.draw_sprite(canvas, "party:barrel", x, y + 12)
        for barrel, _, turned in self.world.query(Barrel, Rotation):
            self.draw_sprite(canvas, "party:barrel", *self.position_of(barrel), angle=turned.angle)
