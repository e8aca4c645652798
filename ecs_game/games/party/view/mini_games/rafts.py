"""Draws Tandem Rafts."""

import math

import numpy as np

from ecs_game.api import Position, Rotation, maths
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.party.api import contestants, seats_of
from ecs_game.games.party.mini_games.rafts import Duck, Raft
from ecs_game.games.party.view.api import MiniGameView

_OUTLINE = ((-21, -14), (21, -14), (26, -7), (26, 7), (21, 14), (-21, 14), (-26, 7), (-26, -7))


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        for duck, _, at in self.world.query(Duck, Position):
            ripple = (canvas.time + duck / 3) % 1
            canvas.circle(
                *self.to_screen(at.x, at.y),
                (8 + 9 * ripple) * self.zoom,
                faded(Theme.TEXT, 0.6 * (1 - ripple)),
                width=1,
            )
            self.draw_sprite(canvas, "party:duck", at.x, at.y + math.sin(canvas.time * 4 + duck))
        crews = contestants(self.world)
        for _, raft, at, turned in self.world.query(Raft, Position, Rotation):
            colour = self.colour_of(crews[2 * raft.team][1])
            ahead = np.array([math.cos(turned.angle), math.sin(turned.angle)]) * self.zoom
            corners = [1.12 * (ahead * x + ahead[::-1] * (-y, y)) for x, y in _OUTLINE]
            canvas.polygon(np.array(corners) + self.to_screen(at.x, at.y), colour)
            self.draw_sprite(canvas, "party:raft", at.x, at.y, angle=turned.angle)
        for entity, each, at, _ in sorted(crews, key=lambda row: row[2].y):
            x, y = maths.normalise(*each.facing)
            self.draw_contestant(canvas, entity, lift=-3 + (each.cooldown > 20), seated=True)
            pointing = math.atan2(y, x) - math.pi / 2
            colour = faded(
                seats_of(self.world)[each.seat].character.colour, 0.45 if each.cooldown else 1
            )
            self.draw_sprite(
                canvas, "party:arrow", at.x + x * 30, at.y + y * 30, angle=pointing, tint=colour
            )
