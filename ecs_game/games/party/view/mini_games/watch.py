"""Draws Night Watch."""

from ecs_game.api import Position, maths
from ecs_game.api.view import Canvas, Theme, faded
from ecs_game.games.party.api import Contestant, seats_of
from ecs_game.games.party.mini_games.watch import LIGHT_RADIUS, WIND_UP, Searchlight, Thief
from ecs_game.games.party.view.api import MiniGameView


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        ((entity, guard, searchlight),) = self.world.query(Contestant, Searchlight)
        (x, y), radius = self.to_screen(*self.position_of(entity)), LIGHT_RADIUS * self.zoom
        lamp_x, lamp_y = self.to_screen(0, -76)
        colour = Theme.BAD if searchlight.whistle_in else Theme.BRIGHT
        across, down = (radius * part for part in maths.normalise(lamp_y - y, x - lamp_x))
        beam = [(lamp_x, lamp_y), (x + across, y + down), (x - across, y - down)]
        canvas.polygon(beam, faded(colour, 0.1))
        canvas.circle(
            x,
            y,
            radius,
            faded(colour, 0.22 if guard.cooldown and not searchlight.whistle_in else 0.5),
        )
        canvas.circle(x, y, radius * (searchlight.whistle_in / WIND_UP or 1), colour, width=2)
        watchman = seats_of(self.world)[guard.seat].character.sprite
        self.draw_sprite(canvas, watchman, -10, -68)
        self.draw_sprite(canvas, "party:lantern", 0, -76)
        for entity, thief, _ in sorted(self.world.query(Thief, Position), key=lambda row: row[2].y):
            self.draw_contestant(canvas, entity)
            x, y = self.position_of(entity)
            for carrot in range(thief.carrots):
                self.draw_sprite(canvas, "party:carrot", x - 8, y - 4 - 4 * carrot, angle=1.1)
