"""The bottom of the screen: what just happened, and what to do now."""

import math
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase

from ecs_game.api.view import Box, Canvas, Rgba, TextBox, Theme
from ecs_game.games.party.content import Board
from ecs_game.games.party.seats import Seat
from ecs_game.games.party.view.show import Attempt
from ecs_game.games.party.view.widgets import draw_plaque
from ecs_game.games.party.view.wording import counted
from ecs_game.games.party.words import folded

BAR_HEIGHT, PATHS_HEIGHT, DESK_HEIGHT = 34, 58, 88
_WIDTH = 392
_MIN_KEYS = 13


def keys_for(word: str, hidden: bool) -> str:
    """For a gamepad or mouse, the whole alphabet is too slow: the word's letters and a few more."""
    letters = set(filter(str.isprintable, word.lower()))
    if word.isascii():
        decoys = [char for char in "etaoinsrlhdcumpgb" if char not in letters]
        letters |= {*ascii_lowercase} if hidden else {*decoys[: max(0, _MIN_KEYS - len(letters))]}
    return "".join(sorted(letters))


def draw_bar(canvas: Canvas, seat: Seat, above: tuple[str, Rgba], below: tuple[str, Rgba]) -> None:
    left, top = open_desk(canvas, seat, BAR_HEIGHT)
    canvas.sprite(seat.character.sprite, left + 16, top + 24, "head")
    lines = [line for line in (above, below) if line[0]]
    for number, (text, colour) in enumerate(lines):
        y = top + 16 - 6 * len(lines) + 12 * number
        canvas.text(text, left + 12 + _WIDTH / 2, y, colour, align="centre", max_width=_WIDTH - 36)


def draw_paths(
    canvas: Canvas,
    seat: Seat,
    board: Board,
    focus: int | None,
    confirm_key: str,
    on_hover: Callable[[int], object],
    on_click: Callable[[int], object],
) -> None:
    left, top = open_desk(canvas, seat, PATHS_HEIGHT)
    words = f"{seat.name}, pick a path with ← → and {confirm_key}. You stay on it."
    canvas.text(words, canvas.width / 2, top + 4, seat.character.colour, align="centre")
    pitch = (_WIDTH - 8) // len(board.paths)
    for index, path in enumerate(board.paths):
        box, on = Box(left + 5 + index * pitch, top + 19, pitch - 2, 33), index == focus
        draw_plaque(canvas, *box, Theme.ACCENT if on else Theme.RAISED)
        middle, title = box.x + box.width / 2, path.title or f"Path {index + 1}"
        colour = Theme.BRIGHT if on else Theme.TEXT
        canvas.text(f"→ {title} ←" if on else title, middle, box.y + 4, colour, align="centre")
        length = f"{counted(path.steps, 'step')}, {'harder' if path.hard else 'easy'}"
        canvas.text(length, middle, box.y + 16, Theme.MUTED, align="centre")
        canvas.hotspot(box, partial(on_click, index), partial(on_hover, index))


def draw_attempt(
    canvas: Canvas, seat: Seat, attempt: Attempt, heading: str, allowed: float, box: TextBox | None
) -> None:
    """A question, or a word with its clock. `allowed` is the seconds of a full ring."""
    height = height_with(box)
    left, top = open_desk(canvas, seat, height)
    middle = canvas.width // 2
    canvas.text(heading, middle, top + 4, seat.character.colour, align="centre")
    mood = {None: "idle", True: "cheer", False: "sad"}[attempt.right]
    canvas.sprite(seat.character.sprite, left + 30, top + height - 9, mood, scale=2)
    if attempt.seconds is None:
        sum_ = attempt.asked.replace("?", attempt.typed or "?")
        colour: Rgba = Theme.BAD if attempt.right is False else Theme.TEXT
        width = canvas.text(sum_, middle, top + 16, colour, align="centre", scale=2)
        if attempt.right is False:  # beside the wrong answer, and well away from the working
            canvas.sprite("party:wrong", middle + width // 2 + 14, top + 29)
    else:
        _draw_word(canvas, attempt, middle, top + 16)
    x, y = left + _WIDTH - 30, top + height - 27
    if attempt.right is not None:
        if attempt.right or attempt.seconds is not None:
            canvas.sprite("party:right" if attempt.right else "party:wrong", x, y, scale=2)
        colour = Theme.GOOD if attempt.right else Theme.BRIGHT
        canvas.paragraph(attempt.note, left + 60, top + 50, _WIDTH - 120, colour, align="centre")
    elif attempt.seconds is not None:
        _draw_ring(canvas, x, y, attempt.seconds, allowed)
    if box:
        box.draw(canvas, middle - box.size[0] // 2, top + 45)
    elif attempt.right is None:
        doing = attempt.typed if attempt.seconds is not None else ""
        dots = "." * (1 + int(canvas.time * 4) % 3)
        canvas.text(doing or dots, middle, top + 54, Theme.MUTED, align="centre", max_width=260)


def height_with(box: TextBox | None) -> int:
    return DESK_HEIGHT + (box.size[1] - 38 if box else 0)


def room(canvas: Canvas, height: int) -> Box:
    return Box((canvas.width - _WIDTH) // 2, canvas.height - height - 2, _WIDTH, height)


def open_desk(canvas: Canvas, seat: Seat, height: int) -> tuple[int, int]:
    left, top, _, _ = map(int, room(canvas, height))
    draw_plaque(canvas, left, top, _WIDTH, height, seat.character.colour)
    return left, top


def _draw_word(canvas: Canvas, attempt: Attempt, middle: int, top: int) -> None:
    """What is typed rightly is underlined; a stroke that is wrong gets a cross."""
    word, typed = attempt.asked, folded(attempt.typed)
    scale = 2 if canvas.measure(word, 2) < _WIDTH - 16 else 1
    done = max(n for n in range(len(word) + 1) if typed.startswith(folded(word[:n])))
    x = middle - canvas.measure(word, scale) // 2
    canvas.text(word, x, top, Theme.TEXT, scale=scale)
    done = len(word) if attempt.right else done
    right = canvas.highlight(word, done, x, top, Theme.GOOD, scale=scale)
    canvas.rect(right.x, top + 25, right.width, 2, Theme.GOOD)
    if not folded(word).startswith(typed) and attempt.right is None:
        canvas.sprite("party:wrong", 2 * middle - x + 14, top + 13)


def _draw_ring(canvas: Canvas, x: int, y: int, seconds: float, allowed: float) -> None:
    arc = 360 * seconds / allowed
    colour = Theme.GOOD if seconds > 3 else Theme.ACCENT if seconds > 1.5 else Theme.BAD
    canvas.disc(x, y, 19, Theme.RAISED, thickness=5)
    canvas.disc(x, y, 19, colour, thickness=5, arc=arc, heading=-90 - arc / 2)
    canvas.text(str(math.ceil(seconds)), x, y - 13, colour, align="centre", scale=2)
