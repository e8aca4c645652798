"""Draws a skill's picture, or a sketch for one of the Quest's topics, which is not to scale."""

import re
from itertools import pairwise

from ecs_game.api.teaching import Question
from ecs_game.api.view import Canvas, Rgba
from ecs_game.games.calcula.skills.pictures import HEIGHT, PEN, WIDTH, Picture

_Point = tuple[int, int]
_BOX = ((-30, 12), (14, 12), (14, 38), (-30, 38), (-30, 12), (-18, 3), (26, 3), (14, 12), (14, 38),
        (26, 29), (26, 3))  # fmt: skip
# The words that name a shape, its outline, and where each number of the question is written.
_SKETCHES: tuple[tuple[str, tuple[_Point, ...], tuple[_Point, ...]], ...] = (
    ("A square", ((-17, 4), (17, 4), (17, 38), (-17, 38), (-17, 4)), ((0, 39),)),
    ("A rectangle is", ((-32, 6), (32, 6), (32, 38), (-32, 38), (-32, 6)), ((0, 39), (48, 16))),
    ("A rectangle", ((-32, 6), (32, 6), (32, 38), (-32, 38), (-32, 6)), ((0, 39),)),
    ("A triangle", ((-32, 38), (28, 38), (28, 3), (-32, 38), (22, 38), (22, 32), (28, 32)),
     ((0, 39), (44, 15))),
    ("A box", _BOX, ((-8, 39), (38, 31), (-46, 19))),
    ("A cube", ((-19, 12), (7, 12), (7, 38), (-19, 38), (-19, 12), (-8, 3), (18, 3), (7, 12),
                (7, 38), (18, 29), (18, 3)), ((-6, 39),)),
)  # fmt: skip


def has_diagram(question: Question) -> bool:
    ours = question.topic.startswith("calcula:") and not question.hint
    return ours and question.text.startswith(tuple(words for words, _, _ in _SKETCHES))


def draw_diagram(canvas: Canvas, question: Question, x: float, y: float, colour: Rgba) -> None:
    """Centred on x, with its top at y."""
    _, outline, places = next(each for each in _SKETCHES if question.text.startswith(each[0]))
    for (from_x, from_y), (to_x, to_y) in pairwise(outline):
        canvas.line(x + from_x + 0.5, y + from_y + 0.5, x + to_x + 0.5, y + to_y + 0.5, colour)
    for length, (dx, dy) in zip(re.findall(r"\d+ m", question.text), places, strict=False):
        canvas.text(length, x + dx, y + dy, colour, align="centre", outline=False)


def zoom_for(picture: Picture, width: float, height: float) -> float:
    """As large as fits."""
    xs = [
        *(x + side for x, _, wide, _, _ in picture.boxes for side in (0, wide)),
        *(x + side for x, _, radius, _ in picture.circles for side in (-radius, radius)),
        *(x for start, end, _, _ in picture.lines for x, _ in (start, end)),
        *(x + side * len(text) for x, _, text in picture.labels for side in (-3, 3)),
    ]
    reach = max((abs(x - WIDTH / 2) for x in xs), default=0)
    return next((z for z in (2, 1.5) if 2 * reach * z <= width and HEIGHT * z <= height), 1)


def draw_picture(canvas: Canvas, picture: Picture, middle: float, y: float, zoom: float) -> None:
    def at(across: float, down: float) -> tuple[float, float]:
        return round(middle + (across - WIDTH / 2) * zoom), round(y + down * zoom)

    for left, top, width, height, fill in picture.boxes:
        (x, top_y), (right, bottom) = at(left, top), at(left + width - 1, top + height - 1)
        canvas.rect(x, top_y, right - x + 1, bottom - top_y + 1, fill)
        canvas.outline(x, top_y, right - x + 1, bottom - top_y + 1, PEN)
    for across, down, radius, fill in picture.circles:
        canvas.circle(*at(across, down), radius * zoom, PEN)
        canvas.circle(*at(across, down), radius * zoom - 1, fill)
    for start, end, colour, thickness in picture.lines:
        (x, from_y), (to_x, to_y) = at(*start), at(*end)
        canvas.line(x + 0.5, from_y + 0.5, to_x + 0.5, to_y + 0.5, colour, thickness * int(zoom))
    for across, down, text in picture.labels:
        x, centre = at(across, down + 7)
        top = centre - 7 * int(zoom)
        canvas.text(text, x, top, PEN, align="centre", outline=False, scale=int(zoom))
