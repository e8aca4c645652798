"""The look of a game's title screen, from its `[game]` table."""

import math

from ecs_game.features.interface.content import Game
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.sheets import Sheets
from ecs_game.frontend.theme import Theme, faded

_LINE = 12  # px, of text
_MAX_TEXT_SCALE = 4
_BANDS = 24
_USUAL_ACCENT = Theme.ACCENT, Theme.BRIGHT


def use_accent(table: Game | None) -> None:
    """Recolours the headings and the focus of every menu."""
    if table and table.accent:
        red, green, blue = (round(part + 0.55 * (255 - part)) for part in table.accent)
        Theme.ACCENT, Theme.BRIGHT = table.accent, (red, green, blue)
    else:
        Theme.ACCENT, Theme.BRIGHT = _USUAL_ACCENT


def draw_background(canvas: Canvas, sheets: Sheets, table: Game) -> None:
    """The game's picture, enlarged until it covers the screen, or else a glow of its accent."""
    if table.background:
        width, height = _size(sheets, table.background)
        scale = max((canvas.width + 2) / width, (canvas.height + 2) / height)
        _draw_centred(canvas, sheets, table.background, canvas.height / 2, scale)
        return
    band = math.ceil((canvas.height + 1) / _BANDS)
    for index in range(_BANDS):
        glow = faded(Theme.ACCENT, 0.22 * (index / _BANDS) ** 2)
        canvas.rect(0, index * band, canvas.width + 1, band, glow)


def title_height(canvas: Canvas, sheets: Sheets, title: str, table: Game, room: float) -> int:
    """The px that `draw_title` takes."""
    if table.logo:
        return round(_size(sheets, table.logo)[1] * _logo_scale(canvas, sheets, table, room))
    return _LINE * _text_scale(canvas, title, room)


def draw_title(
    canvas: Canvas, sheets: Sheets, title: str, table: Game, top: float, room: float
) -> None:
    """The logo, or else the title in large letters, no taller than `room`."""
    if table.logo:
        middle = top + title_height(canvas, sheets, title, table, room) / 2
        _draw_centred(canvas, sheets, table.logo, middle, _logo_scale(canvas, sheets, table, room))
    else:
        scale, widest = _text_scale(canvas, title, room), canvas.width - 8
        canvas.text(
            title,
            canvas.width // 2,
            top,
            Theme.ACCENT,
            align="centre",
            scale=scale,
            max_width=widest,
        )


def _text_scale(canvas: Canvas, title: str, room: float) -> int:
    across = (canvas.width - 24) // max(1, canvas.measure(title))
    return max(1, min(_MAX_TEXT_SCALE, across, int(room // _LINE)))


def _logo_scale(canvas: Canvas, sheets: Sheets, table: Game, room: float) -> float:
    width, height = _size(sheets, table.logo)
    return min(1.0, (canvas.width - 16) / width, max(room, _LINE) / height)


def _size(sheets: Sheets, sprite: str) -> tuple[float, float]:
    """Of what shows: a frame is trimmed to that."""
    frame = sheets.get(sprite).clip("idle").frames[0]
    return frame.width, frame.height


def _draw_centred(canvas: Canvas, sheets: Sheets, sprite: str, y: float, scale: float) -> None:
    """Wherever its anchor is."""
    frame = sheets.get(sprite).clip("idle").frames[0]
    canvas.sprite(sprite, canvas.width / 2 - frame.x * scale, y - frame.y * scale, scale=scale)
