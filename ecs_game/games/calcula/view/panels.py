"""What is always on the screen: the status bar and the text box."""

from collections.abc import Mapping, Sequence

from ecs_game.api import Health, World
from ecs_game.api.view import (
    Box,
    Canvas,
    Rgba,
    Theme,
    draw_field,
    draw_gauge,
    draw_key_hints,
)
from ecs_game.games.calcula.state import (
    Quest,
    experience_for,
    monsters,
    region_of,
    wizard_of,
)
from ecs_game.games.calcula.view import typeset

STATUS_HEIGHT = 20  # px
_MARGIN = 11  # px, inside the text box
_MAX_LINES = 6


def draw_status_bar(canvas: Canvas) -> None:
    canvas.rect(0, 0, canvas.width + 1, STATUS_HEIGHT, Theme.PANEL)
    canvas.rect(0, STATUS_HEIGHT - 1, canvas.width + 1, 1, Theme.EDGE)


def draw_status(canvas: Canvas, world: World, health: float) -> None:
    wizard = wizard_of(world)
    most = world.require(world.resource(Quest).hero, Health).maximum
    draw_status_bar(canvas)
    canvas.sprite("calcula:heart", 11, 10)
    draw_gauge(canvas, Box(20, 3, 76, 13), health, most, Theme.HEALTH)
    canvas.rect(21, 13, 74 * min(1.0, health / most - 1), 2, Theme.BRIGHT)  # healed past full
    canvas.sprite("calcula:coin", 108, 10)
    canvas.text(str(wizard.gold), 117, 3, Theme.BRIGHT)
    canvas.sprite("calcula:level", 152, 10)
    canvas.text(f"Lv {wizard.level}", 161, 3)
    start, goal = (experience_for(world, wizard.level + step) for step in (0, 1))
    earned, label = wizard.experience - start, f"XP {wizard.experience}/{goal}"
    draw_gauge(canvas, Box(191, 3, 84, 13), earned, goal - start, (53, 122, 66), label)
    canvas.sprite("calcula:spark", 289, 10)
    boost = f" +{wizard.boost}" if wizard.boost else ""
    colour = Theme.BRIGHT if boost else Theme.TEXT
    end = 299 + canvas.text(f"Damage {wizard.damage}{boost}", 299, 3, colour)
    right, left = canvas.width - 22, f"{len(monsters(world))} left"
    for words in (f"{region_of(world).title.removeprefix('the ')}: {left}", left):
        if canvas.measure(words) < right - end - 8:
            canvas.text(words, right, 3, Theme.MUTED, align="right")
            break


def lay_out(canvas: Canvas, texts: Sequence[tuple[str, Rgba]]) -> list[tuple[str, Rgba]]:
    width = canvas.width - 2 * _MARGIN
    lines = [(line, colour) for text, colour in texts if text for line in canvas.wrap(text, width)]
    return lines[:_MAX_LINES]


def text_box_height(lines: int) -> int:
    return 12 * max(lines, 3) + 32


def draw_text_box(canvas: Canvas, lines: Sequence[tuple[str, Rgba]]) -> None:
    """It leaves its last line free, for the keys or the command line."""
    height = text_box_height(len(lines))
    top = canvas.height - height
    canvas.rect(0, top, canvas.width + 1, height + 1, Theme.INK)
    canvas.panel(0, top, canvas.width, height)
    for number, (line, colour) in enumerate(lines):
        typeset.draw_line(canvas, line, _MARGIN, top + 8 + 12 * number, colour)


def draw_keys(canvas: Canvas, hints: Mapping[str, str]) -> None:
    draw_key_hints(canvas, hints, _MARGIN, canvas.height - 22)


def draw_command_line(canvas: Canvas, typed: str, hint: str) -> None:
    box = Box(_MARGIN - 3, canvas.height - 23, canvas.width - 2 * _MARGIN + 6, 16)
    draw_field(canvas, box, typed, hint=hint)
