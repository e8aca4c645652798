"""A labelled sketch for a question about a shape. It is not to scale."""

import re
from itertools import pairwise

from ecs_game.api.teaching import Question
from ecs_game.api.view import Canvas, Rgba

HEIGHT = 52  # px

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
    ours = question.topic.startswith("calcula:")
    return ours and question.text.startswith(tuple(words for words, _, _ in _SKETCHES))


def draw_diagram(canvas: Canvas, question: Question, x: float, y: float, colour: Rgba) -> None:
    """Centred on x, with its top at y."""
    _, outline, places = next(each for each in _SKETCHES if question.text.startswith(each[0]))
    for (from_x, from_y), (to_x, to_y) in pairwise(outline):
        canvas.line(x + from_x + 0.5, y + from_y + 0.5, x + to_x + 0.5, y + to_y + 0.5, colour)
    for length, (dx, dy) in zip(re.findall(r"\d+ m", question.text), places, strict=False):
        canvas.text(length, x + dx, y + dy, colour, align="centre", outline=False)
