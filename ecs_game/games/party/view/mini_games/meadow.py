"""Draws Letter Meadow."""

from ecs_game.api import Position
from ecs_game.api.view import Canvas, Theme
from ecs_game.games.party.api import Contestant, seats_of
from ecs_game.games.party.mini_games.meadow import Flower, Speller
from ecs_game.games.party.view.api import MiniGameView

_PETALS = ((255, 255, 255), (255, 233, 138), (255, 170, 160), (214, 170, 240), (170, 215, 255))


class View(MiniGameView):
    def draw_field(self, canvas: Canvas) -> None:
        flowers = self.world.query(Flower, Position)
        for number, (_, _, at) in enumerate(flowers):
            self.draw_sprite(
                canvas, "party:flower", at.x, at.y, tint=_PETALS[number * 7 % len(_PETALS)]
            )
        super().draw_field(canvas)
        scale = 2 if self.zoom > 1 else 1
        for _, flower, at in flowers:  # over the players, who would hide them
            x, y = self.to_screen(at.x, at.y)
            canvas.text(flower.letter.upper(), x, y - 6 * scale - 1, align="centre", scale=scale)
        spellers = sorted(
            self.world.query(Contestant, Speller), key=lambda row: (row[1].team, row[1].seat)
        )
        for lane, (_, each, speller) in enumerate(spellers):
            self._draw_word(canvas, each, speller, lane * 96 - 144)

    def _draw_word(self, canvas: Canvas, each: Contestant, speller: Speller, across: float) -> None:
        seat, word, done = seats_of(self.world)[each.seat], speller.word.upper(), speller.done
        if done and not each.stunned and seat.level in ("hard", "insane"):
            word = word[:done].ljust(len(word), ".")
        (x, y), half = self.to_screen(across, 76), 47 * self.zoom
        scale = 2 if canvas.measure(speller.word.upper(), 2) < 2 * half - 8 else 1
        canvas.rect(x - half, y - 13, 2 * half, 27, seat.character.colour)
        canvas.rect(x - half + 2, y - 11, 2 * half - 4, 23, Theme.PANEL)
        x, y = x - canvas.measure(word, scale) // 2, y - 6 * scale
        canvas.text(word, x, y, seat.character.colour, scale=scale)
        picked = canvas.highlight(word, done, x, y, Theme.FAINT, scale=scale)
        canvas.rect(picked.x, y + 6 * scale, picked.width, 1, Theme.TEXT)
