"""Draws Jump the Sweeper."""

from ecs_game.api import TICK, Rotation
from ecs_game.api.view import Canvas
from ecs_game.games.party.api import contestants
from ecs_game.games.party.mini_games.sweeper import JUMP, LANDING, Sweeper
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        ((driver, sweeper, beam),) = self.world.query(Sweeper, Rotation)
        angle = beam.angle + sweeper.spin * (self.play.between - 1) * TICK
        self.draw_sprite(canvas, "party:beam", 0, 0, angle=angle)
        for entity, each, _, _ in sorted(contestants(self.world), key=lambda row: row[2].y):
            flown = max(0, each.cooldown - LANDING) / JUMP
            lift = -4 if entity == driver else 80 * flown * (1 - flown)
            self.draw_contestant(canvas, entity, lift=lift, seated=entity == driver)
