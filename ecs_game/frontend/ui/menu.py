"""Menus: a column of items that answers the keyboard, the mouse and a gamepad alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.theme import Rgba, Theme, faded
from ecs_game.frontend.ui.host import WidgetHost

ROW_HEIGHT = 16


@dataclass
class Button:
    """A menu item that calls a function when it is chosen."""

    label: str
    action: Callable[[], object]
    value: str = ""
    """Shown on the right."""
    hint: str = ""
    enabled: bool = True


@dataclass
class Choice:
    """A menu item that steps through a list of values."""

    label: str
    values: Sequence[Any]
    get: Callable[[], Any]
    set: Callable[[Any], object]
    show: Callable[[Any], str] = lambda value: (
        ("Off", "On")[value] if isinstance(value, bool) else str(value).capitalize()
    )
    hint: str = ""
    wraps: bool = True
    enabled: bool = True


Item = Button | Choice
"""A row of a menu."""


class Menu:
    """A list of buttons and choices, which scrolls if it must.

    Pass it menu input with `on_nav`, and draw it anywhere.
    """

    def __init__(self, shell: WidgetHost, items: Sequence[Item]) -> None:
        self.items: list[Item] = list(items)
        self.focus: int = next((index for index, item in enumerate(items) if item.enabled), 0)
        """An index into `items`."""
        self._shell = shell
        self._first = 0

    @property
    def height(self) -> int:
        """The px that it needs to show every item."""
        return len(self.items) * ROW_HEIGHT

    @property
    def hint(self) -> str:
        """The help text of the item in focus."""
        return self.items[self.focus].hint if self.focus < len(self.items) else ""

    def on_nav(self, nav: Nav) -> bool:
        """Handles menu input. Returns whether it was used."""
        if not self.items or nav in (Nav.BACK, Nav.ERASE):
            return False
        self.focus = min(self.focus, len(self.items) - 1)
        if nav in (Nav.UP, Nav.DOWN):
            self._focus_on((self.focus + (1 if nav is Nav.DOWN else -1)) % len(self.items))
        elif nav is Nav.CONFIRM or isinstance(self.items[self.focus], Choice):
            self._use(self.focus, -1 if nav is Nav.LEFT else 1)
        else:
            return False
        return True

    def draw(
        self, canvas: Canvas, x: float, y: float, width: float, height: float | None = None
    ) -> None:
        """Draws the menu from a top left corner. Buttons are centred if no item has a value."""
        self.focus = max(0, min(self.focus, len(self.items) - 1))
        shown = max(1, min(len(self.items), int((height or self.height) // ROW_HEIGHT)))
        self._first = max(
            0, min(self._first, self.focus, len(self.items) - shown), self.focus - shown + 1
        )
        if shown < len(self.items):
            width -= 6
            track = shown * ROW_HEIGHT
            canvas.rect(x + width + 3, y, 2, track, Theme.RAISED)
            thumb = track / len(self.items)
            canvas.rect(x + width + 3, y + thumb * self._first, 2, thumb * shown, Theme.MUTED)
        centred = all(isinstance(item, Button) and not item.value for item in self.items)
        for index in range(self._first, min(len(self.items), self._first + shown)):
            box = Box(x, y + (index - self._first) * ROW_HEIGHT, width, ROW_HEIGHT)
            self._draw_item(canvas, index, box, centred)

    def _draw_item(self, canvas: Canvas, index: int, box: Box, centred: bool) -> None:
        item, focused = self.items[index], index == self.focus
        colour: Rgba = Theme.FAINT if not item.enabled else Theme.BRIGHT if focused else Theme.TEXT
        if focused:
            draw_focus(canvas, box)
        hover = partial(self._focus_on, index)
        canvas.hotspot(box, partial(self._use, index, 1), hover)
        top, right = box.y + 2, box.x + box.width - 6
        if centred:
            canvas.text(
                item.label,
                box.x + box.width / 2,
                top,
                colour,
                align="centre",
                max_width=box.width - 20,
            )
            return
        value = f"← {item.show(item.get())} →" if isinstance(item, Choice) else item.value
        room = box.width - 26 - min(canvas.measure(item.label), box.width / 2)
        taken = canvas.text(
            value, right, top, colour if focused else Theme.MUTED, align="right", max_width=room
        )
        canvas.text(item.label, box.x + 10, top, colour, max_width=box.width - 24 - taken)
        if isinstance(item, Choice):
            back = Box(right - taken - 6, box.y, min(22, taken / 2 + 6), box.height)
            canvas.hotspot(back, partial(self._use, index, -1), hover)

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self._shell.audio.play("daedalus:ui_move")

    def _use(self, index: int, step: int) -> None:
        if index >= len(self.items):
            return
        self.focus, item = index, self.items[index]
        if not item.enabled:
            self._shell.audio.play("daedalus:ui_error")
        elif isinstance(item, Choice):
            _step(item, step)
            self._shell.audio.play("daedalus:ui_move")
        else:
            self._shell.audio.play("daedalus:ui_confirm")
            item.action()


class CustomLayoutMenu(Menu):
    """A menu whose screen places each item itself.

    These methods are not on `Menu`, where they could clash with those of a mod's subclass.
    """

    def draw_item(self, canvas: Canvas, index: int, box: Box, *, centred: bool) -> None:
        self._draw_item(canvas, index, box, centred)

    def focus_on(self, index: int) -> None:
        self._focus_on(index)

    def activate(self, index: int) -> None:
        self._use(index, 1)


def _step(choice: Choice, by: int) -> None:
    if not choice.values:
        return
    current = choice.get()
    place = (choice.values.index(current) if current in choice.values else 0) + by
    last = len(choice.values) - 1
    choice.set(choice.values[place % (last + 1) if choice.wraps else max(0, min(last, place))])


def draw_focus(canvas: Canvas, box: Box) -> None:
    """A band with an arrowhead, so that the focus shows by shape as well as by colour."""
    canvas.rect(*box, faded(Theme.ACCENT, 0.16))
    middle = box.y + box.height // 2
    for column in range(4):
        canvas.rect(box.x + 2 + column, middle - 4 + column, 1, 7 - 2 * column, Theme.ACCENT)
