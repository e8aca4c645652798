"""The one card that explains a mini game."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs_game.api.view import Box, Canvas, Theme
from ecs_game.games.party.seats import Seat
from ecs_game.games.party.view import cards, widgets

_KINDS = {4: "Free-for-all", 2: "Two against two", 1: "One against three"}


def draw(
    canvas: Canvas,
    title: str,
    sides: Sequence[Sequence[Seat]],
    rules: str,
    controls: Sequence[tuple[Seat, str]],
    prompt: str,
) -> int:
    """Returns the y of its last line."""
    texts = [(rules, Theme.TEXT), *((text, seat.character.colour) for seat, text in controls)]
    height = 42 + 12 * sum(len(canvas.wrap(text, cards.WIDTH)) for text, _ in texts)
    left, top = cards.open_card(canvas, _KINDS[len(sides[0])], title, height, prompt)
    x = canvas.width // 2 - 60 - 26 * (len(sides) - 1)
    for team, side in enumerate(sides):
        if team:
            canvas.text("against", x + 26, top + 10, Theme.MUTED, align="centre")
            x += 52
        if len(sides) > 1:
            canvas.rect(x + 2, top + 27, 30 * len(side) - 4, 3, widgets.TEAM_COLOURS[team])
        for seat in side:
            canvas.sprite(seat.character.sprite, x + 15, top + 25)
            x += 30
    y = top + 33
    for number, (text, colour) in enumerate(texts):
        y += canvas.paragraph(text, left, y, cards.WIDTH, colour) + 5 * (number == 0)
    return top + height + 2


def draw_buttons(
    canvas: Canvas,
    top: int,
    practising: bool,
    on_hover: Callable[[bool], object],
    on_click: Callable[[bool], object],
) -> None:
    for practise, label in ((False, "Play"), (True, "Practise")):
        box, on = Box(canvas.width // 2 - 92 + 94 * practise, top, 90, 18), practise == practising
        widgets.draw_plaque(canvas, *box, Theme.ACCENT if on else Theme.RAISED)
        colour = Theme.BRIGHT if on else Theme.MUTED
        canvas.text(f"→ {label} ←" if on else label, box.x + 45, top + 2, colour, align="centre")
        canvas.hotspot(box, partial(on_click, practise), partial(on_hover, practise))
