"""The last screen of every game."""

import math
from collections.abc import Sequence

from ecs_game.api.view import Box, Canvas, Confetti, Play, Summary, Theme
from ecs_game.games.party.seats import Seat
from ecs_game.games.party.view import widgets
from ecs_game.games.party.view.presses import PressGuard
from ecs_game.games.party.view.wording import ordinal, press

Ranking = Sequence[tuple[Seat, int, str]]
"""Each player, their place and a remark, best first."""

_INPUT_DELAY, _IN_REPLAY = 1.4, 4.0  # seconds


def summary_of(ranking: Ranking, finished: bool, title: str = "") -> Summary:
    """A replay may stop before anyone has won."""
    rows = [(f"{ordinal(place)}  {seat.name}", remark) for seat, place, remark in ranking]
    return Summary((title or _title(ranking)) if finished else "The end", rows)


class Podium:
    """It stays until it is dismissed."""

    def __init__(self, play: Play, ranking: Ranking, title: str = "") -> None:
        self.dismissed, self._title = False, title or _title(ranking)
        self._shell, self._ranked, self._timed = play.shell, ranking, play.watching
        self._seconds, self._guard = 0.0, PressGuard(play.shell)
        self._confetti = Confetti(play.shell)
        self._confetti.rain()
        play.shell.fade_in()
        play.shell.audio.play("party:podium")
        play.shell.audio.play_music("party:podium")

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._guard.update(seconds)
        self._confetti.update(seconds)
        self.dismissed |= self._timed and self._seconds > _IN_REPLAY

    def dismiss(self) -> None:
        self.dismissed |= self._guard.press() and self._seconds > _INPUT_DELAY

    def draw(self, canvas: Canvas) -> None:
        widgets.draw_sky(canvas, self._shell)
        middle, ground = canvas.width // 2, min(canvas.height // 2 + 76, canvas.height - 52)
        for down, colour in ((0, (170, 219, 92)), (3, (98, 173, 72)), (26, (53, 122, 66))):
            canvas.rect(0, ground - 4 + down, canvas.width + 1, canvas.height, colour)
        for x in range(middle % 128 - 128, canvas.width + 128, 128):
            canvas.sprite("party:grove", x, ground - 2)
        risen = 1 - (1 - min(1.0, self._seconds / 0.8)) ** 3
        for column, (seat, place, remark) in zip((1, 0, 2, 3), self._ranked, strict=True):
            x, top = middle - 138 + 92 * column, ground - (76, 56, 40, 26)[place - 1] * risen
            _draw_plinth(canvas, x, top, ground)
            jump = 8 * abs(math.sin(self._seconds * 5)) if place == 1 else 0
            mood = ("cheer", "cheer", "idle", "sad")[place - 1]
            canvas.sprite(seat.character.sprite, x, top - jump, mood, scale=2)
            if place == 1:
                canvas.sprite("party:crown", x, top - jump - 42, scale=2)
            if risen == 1:
                widgets.draw_medal(canvas, place, x, top + 16)
            canvas.text(seat.name, x, ground + 2, seat.character.colour, align="centre")
            lines = remark.split(", ") if canvas.measure(remark) > 76 else [remark]
            canvas.paragraph("\n".join(lines), x - 45, ground + 14, 90, align="centre")
        self._confetti.draw(canvas)
        y = max(2, ground - 204)
        canvas.text(self._title, middle, y, Theme.BRIGHT, align="centre", scale=3)
        if not (self.dismissed or self._timed) and self._seconds > _INPUT_DELAY:
            prompt = press(self._shell.controls)
            y = min(canvas.height - 13, ground + 50)
            canvas.text(prompt, middle, y, widgets.pulsing(canvas), align="centre")
            canvas.hotspot(Box(0, 0, canvas.width, canvas.height), self.dismiss)


def _draw_plinth(canvas: Canvas, x: int, top: float, ground: int) -> None:
    canvas.rect(x - 43, top - 3, 86, ground - top + 4, Theme.INK)
    canvas.rect(x - 42, top - 2, 84, ground - top + 2, (200, 207, 217))
    for flute in range(-34, 40, 11):
        canvas.rect(x + flute, top + 6, 2, ground - top - 9, (154, 161, 181))
    canvas.rect(x - 42, top - 2, 84, 5, (240, 112, 95))
    canvas.rect(x - 42, top + 3, 84, 2, (140, 33, 57))
    canvas.rect(x - 42, ground - 3, 84, 3, (114, 119, 147))


def _title(ranking: Ranking) -> str:
    winners = [seat.name for seat, place, _ in ranking if place == 1]
    return f"{winners[0]} wins!" if len(winners) == 1 else "A shared win!"
