"""Sets mathematics with the pixel font: raised exponents, and roots under their bar."""

import re
import unicodedata

from ecs_game.api.view import Canvas, Rgba
from ecs_game.games.calcula.topics.writing import RAISED_DIGITS

_PIECES = re.compile(f"([{RAISED_DIGITS}]+|[√∛][0-9]+)")
_HOOK = 7  # px, the width of a root's sign


def width_of(canvas: Canvas, text: str, scale: int = 1) -> int:
    return sum(_piece_width(canvas, piece, scale) for piece in _split(text, scale)) - scale


def draw_line(canvas: Canvas, text: str, x: float, y: float, colour: Rgba, scale: int = 1) -> None:
    for piece in _split(text, scale):
        if piece[0] in RAISED_DIGITS:
            plain = unicodedata.normalize("NFKC", piece)
            top = y - 3 if scale == 1 else y - scale
            canvas.text(plain, x, top, colour, scale=_smaller(scale), outline=False)
        elif _is_root(piece):
            _draw_root(canvas, piece, x, y, colour, scale)
        else:
            canvas.text(piece, x, y, colour, scale=scale, outline=False)
        x += _piece_width(canvas, piece, scale)


def _split(text: str, scale: int) -> list[str]:
    # At the smallest size the font's own signs are better, where it has them.
    if scale == 1 and not re.search("[⁰⁴-⁹∛]", text):
        return [text] if text else []
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return [text]  # its pieces would come in the wrong order
    return [piece for piece in _PIECES.split(text) if piece]


def _is_root(piece: str) -> bool:
    return piece[0] in "√∛" and piece[1:].isdecimal()


def _smaller(scale: int) -> int:
    return max(1, scale - 1)


def _piece_width(canvas: Canvas, piece: str, scale: int) -> int:
    if piece[0] in RAISED_DIGITS:
        return canvas.measure(unicodedata.normalize("NFKC", piece), _smaller(scale)) + scale
    if _is_root(piece):
        return canvas.measure(piece[1:], scale) + (_HOOK + 3) * scale
    return canvas.measure(piece, scale) + scale


def _draw_root(canvas: Canvas, piece: str, x: float, y: float, colour: Rgba, scale: int) -> None:
    digits = piece[1:]
    # The sign, as a column, a top and a height for each stroke.
    for column, top, height in ((0, 7, 1), (1, 6, 2), (2, 8, 2), (3, 10, 1), (4, 7, 3), (5, 4, 3)):
        canvas.rect(x + column * scale, y + top * scale, scale, height * scale, colour)
    canvas.rect(x + 6 * scale, y + scale, scale, 3 * scale, colour)
    canvas.rect(x + 6 * scale, y + scale, canvas.measure(digits, scale) + 3 * scale, scale, colour)
    canvas.text(digits, x + (_HOOK + 1) * scale, y, colour, scale=scale, outline=False)
    if piece[0] == "∛":
        index, level = ("³", y - 1) if scale == 1 else ("3", y + 5 * scale - 10)
        canvas.text(index, x + scale - 1, level, colour, outline=False)
