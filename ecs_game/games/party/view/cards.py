"""The cards that explain a game, and those that give its results."""

from collections.abc import Sequence

from ecs_game.api.view import Canvas, Theme
from ecs_game.games.party.seats import Seat
from ecs_game.games.party.view import widgets

Row = tuple[Seat, int, Sequence[str]]
"""A player, their place, and a cell for each column."""

WIDTH = 372
_ROW = 27
_LOWERED = {
    "digger": 7,
    "flag": 13,
    "trophy": 11,
    "stall": 12,
}  # px, for icons that are anchored at their feet


def open_card(canvas: Canvas, above: str, title: str, height: int, prompt: str) -> tuple[int, int]:
    """A card around content of this height. Returns the content's top left."""
    canvas.dim(0.45)
    left, top = (canvas.width - WIDTH) // 2, (canvas.height - height - 76) // 2
    canvas.panel(left - 10, top, WIDTH + 20, height + 76)
    middle = canvas.width // 2
    canvas.text(above, middle, top + 8, Theme.MUTED, align="centre")
    canvas.text(title, middle, top + 20, Theme.ACCENT, align="centre", scale=2, max_width=WIDTH)
    canvas.rect(left, top + 46, WIDTH, 1, Theme.RAISED)
    canvas.text(prompt, middle, top + height + 55, widgets.pulsing(canvas), align="centre")
    return left, top + 50


def draw_row(canvas: Canvas, text: str, left: int, top: int) -> None:
    """One or two lines, to the right of an icon."""
    lines = len(canvas.wrap(text, WIDTH - 48))
    canvas.paragraph(text, left + 42, top + 13 - 6 * lines, WIDTH - 48)


def draw_rules(
    canvas: Canvas,
    above: str,
    title: str,
    rules: Sequence[tuple[str, str]],
    order: Sequence[Seat],
    prompt: str,
) -> None:
    """Four rules, each with its icon, and the turn order."""
    left, top = open_card(canvas, above, title, 4 * _ROW + 44, prompt)
    for row, (icon, text) in enumerate(rules):
        y = top + row * _ROW
        canvas.sprite(f"party:{icon}", left + 19, y + 13 + _LOWERED.get(icon, 0))
        draw_row(canvas, text, left, y)
    top += 4 * _ROW + 3
    canvas.rect(left, top, WIDTH, 1, Theme.RAISED)
    canvas.text("Turn order", canvas.width // 2, top + 2, Theme.MUTED, align="centre")
    for place, seat in enumerate(order):
        x = left + place * WIDTH // 4
        canvas.sprite(seat.character.sprite, x + 14, top + 34, "head")
        canvas.text(seat.name, x + 26, top + 21, seat.character.colour, max_width=67)


def draw_table(
    canvas: Canvas, above: str, title: str, columns: Sequence[str], rows: Sequence[Row], prompt: str
) -> None:
    """The last of up to three columns is the one that counts."""
    left, top = open_card(canvas, above, title, 4 * _ROW + 16, prompt)
    across = [left + x for x in (190, 270, 335)[3 - len(columns) :]]
    for label, x in zip(columns, across, strict=True):
        canvas.text(label, x, top, Theme.MUTED, align="centre")
    for number, (seat, place, cells) in enumerate(rows):
        y = top + 14 + number * _ROW
        canvas.rect(left, y, WIDTH, _ROW - 2, Theme.RAISED)
        widgets.draw_medal(canvas, place, left + 14, y + 13)
        canvas.sprite(seat.character.sprite, left + 40, y + 23, "cheer" if place == 1 else "idle")
        canvas.text(seat.name, left + 58, y + 6, seat.character.colour, max_width=96)
        for cell, x in zip(cells[:-1], across, strict=False):
            canvas.text(cell, x, y + 6, align="centre")
        canvas.text(cells[-1], across[-1], y, Theme.BRIGHT, align="centre", scale=2)
