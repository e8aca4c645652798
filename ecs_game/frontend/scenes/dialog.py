"""A panel with a title, some words and a menu: what most screens are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.theme import Theme
from ecs_game.frontend.ui.menu import ROW_HEIGHT, Button, Item, Menu
from ecs_game.frontend.ui.text_box import LETTERS, TextBox

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

PADDING = 12


def draw_titled_panel(
    canvas: Canvas, title: str, width: int, height: int, area: Box | None = None
) -> tuple[int, int]:
    """A centred panel around content of this size. Returns the content's top left corner."""
    x, y, across, down = map(int, area or (0, 0, canvas.width, canvas.height))
    scale = 2 if canvas.measure(title, 2) <= width and height + 52 <= down else 1
    heading = 12 * scale + 6
    left, top = x + (across - width) // 2, y + (down - height + heading) // 2
    canvas.panel(left - PADDING, top - heading - 9, width + 2 * PADDING, height + heading + 19)
    canvas.text(
        title,
        x + across // 2,
        top - heading,
        Theme.ACCENT,
        align="centre",
        scale=scale,
        max_width=width,
    )
    canvas.rect(left, top - 4, width, 1, Theme.RAISED)
    return left, top


def draw_dialog(
    canvas: Canvas,
    area: Box,
    title: str,
    text: str,
    rows: Sequence[tuple[str, str]],
    menu: Menu,
    width: int,
) -> None:
    """A titled panel in the middle of an area, with text, rows, a menu and its hint."""
    width = min(width, int(area.width) - 2 * PADDING - 4)
    room = int(area.height) - (42 if area.height < 300 else 72)
    hints = (len(canvas.wrap(item.hint, width)) for item in menu.items if item.hint)
    hint_height = 12 * min(3, max(hints, default=0))
    hint_height += 6 if hint_height else 0
    least_menu = min(menu.height, 3 * ROW_HEIGHT)
    lines = canvas.wrap(text, width) if text else ()
    most = max(1, (room - least_menu - hint_height - 6) // 12)
    if len(lines) > most:
        canvas.truncated_texts.append(text)
        lines = (*lines[: most - 1], canvas.shorten(f"{lines[most - 1]}…", width))
    rows = rows[: most - len(lines)]
    words_height = 12 * (len(lines) + len(rows)) + (6 if lines or rows else 0)
    spare = (room - words_height - hint_height) // ROW_HEIGHT * ROW_HEIGHT
    menu_height = min(menu.height, max(ROW_HEIGHT, spare))

    left, top = draw_titled_panel(
        canvas, title, width, words_height + menu_height + hint_height, area
    )
    for number, line in enumerate(lines):
        canvas.text(line, left + width // 2, top + 12 * number, align="centre")
    for number, (label, value) in enumerate(rows, len(lines)):
        taken = canvas.text(
            value, left + width - 6, top + 12 * number, align="right", max_width=width * 0.6
        )
        canvas.text(label, left + 10, top + 12 * number, Theme.MUTED, max_width=width - taken - 24)
    menu.draw(canvas, left, top + words_height, width, menu_height)
    for number, line in enumerate(canvas.wrap(menu.hint, width)[:3]):
        y = top + words_height + menu_height + 6 + 12 * number
        canvas.text(line, left + width // 2, y, Theme.MUTED, align="centre")


class Dialog(Scene):
    """A scene that shows a panel with a title, text and a menu.

    `items` may be a function, which is called again whenever the dialog returns to the top. `back`
    is the label of a last button, which closes it; with no items at all that is OK. `rows` are
    labels and values, shown under the text.
    """

    overlay = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Sequence[Item] | Callable[[], Sequence[Item]] = (),
        *,
        text: str = "",
        rows: Sequence[tuple[str, str]] = (),
        width: int = 240,
        back: str = "",
    ) -> None:
        super().__init__(shell)
        self.title: str = title
        self.text: str = text
        self._rows, self._items, self._width, self._back = rows, items, width, back
        self.menu: Menu = Menu(shell, self._current_items())

    def close(self) -> None:
        """Goes back to the scene beneath."""
        self.shell.close(self)

    def refresh(self) -> None:
        """Builds the items again."""
        self.menu.items = self._current_items()

    def on_show(self) -> None:
        self.refresh()

    def on_nav(self, nav: Nav) -> None:
        if not self.menu.on_nav(nav):
            super().on_nav(nav)

    def draw(self, canvas: Canvas) -> None:
        whole = Box(0, 0, canvas.width, canvas.height)
        draw_dialog(canvas, whole, self.title, self.text, self._rows, self.menu, self._width)

    def _current_items(self) -> list[Item]:
        items = list(self._items() if callable(self._items) else self._items)
        return (
            [*items, Button(self._back or "OK", self.close)] if self._back or not items else items
        )


class Prompt(Scene):
    """Asks for a line of text. It has closed by the time that `on_submit` is called."""

    overlay = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        on_submit: Callable[[str], object],
        *,
        question: str = "",
        text: str = "",
        longest: int = 30,
        keys: str = LETTERS,
    ) -> None:
        super().__init__(shell)
        self._title, self._question, self._on_submit = title, question, on_submit
        self._box = TextBox(shell, self._submit, text=text, longest=longest, keys=keys)

    @property
    def typing(self) -> bool:
        return True

    def on_text(self, text: str) -> None:
        self._box.on_text(text)

    def on_nav(self, nav: Nav) -> None:
        if not self._box.on_nav(nav):
            super().on_nav(nav)

    def draw(self, canvas: Canvas) -> None:
        box_width, box_height = self._box.size
        width = max(box_width, 240)
        above = 12 * len(canvas.wrap(self._question, width)) + 4 if self._question else 2
        left, top = draw_titled_panel(canvas, self._title, width, above + box_height)
        canvas.paragraph(self._question, left, top, width, align="centre")
        self._box.draw(canvas, left + (width - box_width) // 2, top + above)

    def _submit(self, text: str) -> None:
        self.shell.audio.play("daedalus:ui_confirm")
        self.shell.close(self)
        self._on_submit(text)
