"""The cards before and after a stage, and the podium."""

import math
from collections.abc import Sequence

from ecs_game.api import World
from ecs_game.api.view import Canvas, Shell, Theme
from ecs_game.games.party.content import rules_of
from ecs_game.games.party.seats import Seat, seats_of
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure, board_of
from ecs_game.games.party.view import widgets

_WIDTH = 372
_ROW = 27
_INSTRUCTIONS = {
    "teleport": (
        ("die", "Roll the die and race to the flag."),
        ("square_black", "A black square warps you to the nearest other black one."),
        ("digger", "Stop where the mole is digging, and you lose 3 turns."),
        ("flag", "Finish exactly! Too much bounces you back, and then warps you back by colour."),
    ),
    "math": (
        ("square_minus", "The left path asks easy subtractions."),
        ("square_times", "The middle path is shorter but harder: times and divide."),
        ("square_plus", "The right path asks easy additions."),
        ("right", "A right answer moves you one step. After a wrong one, try again next round."),
    ),
    "words": (
        ("square_a", "A word shows for {seconds:g} seconds. Type it before the ring runs out."),
        ("die", "In time? You roll the die. Too late? No roll this round."),
        ("right", "Capitals do not matter, and Backspace mends a slip."),
        ("flag", "Reach the flag or pass it: no exact roll is needed."),
    ),
}
_LOWERED = {"digger": 7, "flag": 13}  # px, for icons that are anchored at their feet


def open_card(canvas: Canvas, above: str, title: str, height: int, prompt: str) -> tuple[int, int]:
    """A card around content of this height. Returns the content's top left."""
    canvas.dim(0.45)
    left, top = (canvas.width - _WIDTH) // 2, (canvas.height - height - 76) // 2
    canvas.panel(left - 10, top, _WIDTH + 20, height + 76)
    middle = canvas.width // 2
    canvas.text(above, middle, top + 8, Theme.MUTED, align="centre")
    canvas.text(title, middle, top + 20, Theme.ACCENT, align="centre", scale=2, max_width=_WIDTH)
    canvas.rect(left, top + 46, _WIDTH, 1, Theme.RAISED)
    canvas.text(prompt, middle, top + height + 55, widgets.pulsing(canvas), align="centre")
    return left, top + 50


def draw_row(canvas: Canvas, text: str, left: int, top: int) -> None:
    """One or two lines, to the right of an icon."""
    lines = len(canvas.wrap(text, _WIDTH - 48))
    canvas.paragraph(text, left + 42, top + 13 - 6 * lines, _WIDTH - 48)


def draw_instructions(canvas: Canvas, world: World, prompt: str) -> None:
    game, board = world.resource(Adventure), board_of(world)
    stage = "Practice" if board.practice else f"Stage {game.stage + 1} of {len(game.boards)}"
    above = f"{stage}: {board.rules.capitalize()}"
    left, top = open_card(canvas, above, board.title, 4 * _ROW + 44, prompt)
    for row, (icon, text) in enumerate(_INSTRUCTIONS[board.rules]):
        y = top + row * _ROW
        canvas.sprite(f"party:{icon}", left + 19, y + 13 + _LOWERED.get(icon, 0))
        draw_row(canvas, text.format(seconds=rules_of(world).word_seconds), left, y)
    top += 4 * _ROW + 3
    canvas.rect(left, top, _WIDTH, 1, Theme.RAISED)
    canvas.text("Turn order", canvas.width // 2, top + 2, Theme.MUTED, align="centre")
    for place, number in enumerate(game.order):
        seat, x = seats_of(world)[number], left + place * _WIDTH // 4
        canvas.sprite(seat.character.sprite, x + 14, top + 34, "head")
        canvas.text(seat.name, x + 26, top + 21, seat.character.colour, max_width=67)


def draw_standings(canvas: Canvas, world: World, prompt: str, seconds: float) -> None:
    game = world.resource(Adventure)
    last = game.results[-1]
    above = f"After {board_of(world).title}"
    left, top = open_card(canvas, above, "Standings", 4 * _ROW + 16, prompt)
    columns = {"This stage": left + 190, "Turns": left + 270, "Points": left + 335}
    for label, x in columns.items():
        canvas.text(label, x, top, Theme.MUTED, align="centre")
    for row, each in enumerate(standings(game.results)):
        seat, y = seats_of(world)[each.seat], top + 14 + row * _ROW
        won, place = last.points[each.seat], last.places[each.seat]
        canvas.rect(left, y, _WIDTH, _ROW - 2, Theme.RAISED)
        widgets.draw_medal(canvas, row + 1, left + 14, y + 13)
        canvas.sprite(seat.character.sprite, left + 40, y + 23, "cheer" if place == 1 else "idle")
        canvas.text(seat.name, left + 58, y + 6, seat.character.colour, max_width=96)
        stage, turns, points = columns.values()
        canvas.text(f"{widgets.ordinal(place)}:  +{won}", stage, y + 6, align="centre")
        canvas.text(str(each.turns), turns, y + 6, Theme.MUTED, align="centre")
        counted = each.points - won + min(won, int(seconds * 10))
        canvas.text(str(counted), points, y, Theme.BRIGHT, align="centre", scale=2)


class Podium:
    """The last screen of either game. It stays until it is dismissed."""

    def __init__(self, shell: Shell, ranked: Sequence[tuple[Seat, int, str]], timed: bool) -> None:
        """`ranked` has each player, their place and a remark, best first."""
        self.dismissed = False
        self._shell, self._ranked, self._timed = shell, ranked, timed
        self._seconds = 0.0
        shell.fade_in()
        shell.audio.play("party:podium")
        shell.audio.play_music("party:podium")

    @property
    def title(self) -> str:
        winners = [seat.name for seat, place, _ in self._ranked if place == 1]
        return f"{winners[0]} wins!" if len(winners) == 1 else "A shared win!"

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self.dismissed |= self._timed and self._seconds > 4

    def dismiss(self) -> None:
        self.dismissed |= self._seconds > 0.8

    def draw(self, canvas: Canvas) -> None:
        widgets.draw_sky(canvas, self._shell)
        middle, ground = canvas.width // 2, canvas.height // 2 + 76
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
            canvas.text(remark, x, ground + 14, align="centre")
        widgets.draw_confetti(canvas, self._shell, self._seconds)
        canvas.text(self.title, middle, max(2, ground - 204), Theme.BRIGHT, align="centre", scale=3)
        if not (self.dismissed or self._timed):
            prompt = widgets.press(self._shell.controls)
            y = min(canvas.height - 15, ground + 50)
            canvas.text(prompt, middle, y, widgets.pulsing(canvas), align="centre")


def _draw_plinth(canvas: Canvas, x: int, top: float, ground: int) -> None:
    canvas.rect(x - 43, top - 3, 86, ground - top + 4, Theme.INK)
    canvas.rect(x - 42, top - 2, 84, ground - top + 2, (200, 207, 217))
    for flute in range(-34, 40, 11):
        canvas.rect(x + flute, top + 6, 2, ground - top - 9, (154, 161, 181))
    canvas.rect(x - 42, top - 2, 84, 5, (240, 112, 95))
    canvas.rect(x - 42, top + 3, 84, 2, (140, 33, 57))
    canvas.rect(x - 42, ground - 3, 84, 3, (114, 119, 147))
