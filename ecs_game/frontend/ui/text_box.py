"""A line of text to type, with keys on the screen for those who have a gamepad or only a mouse."""

from collections.abc import Callable
from functools import partial

from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.theme import Theme, faded
from ecs_game.frontend.ui.host import WidgetHost
from ecs_game.frontend.ui.widgets import draw_field

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-: "
_ERASE, _DONE = "←", "OK"
_KEY = 16  # px


class TextBox:
    """A field for a line of text, with an on-screen keyboard for gamepads.

    Pass it menu input and typed text. Enter submits, unless the arrows have picked a key.
    """

    def __init__(
        self,
        shell: WidgetHost,
        on_submit: Callable[[str], object],
        *,
        text: str = "",
        longest: int = 30,
        keys: str = LETTERS,
        columns: int = 17,
    ) -> None:
        self.text: str = text
        self._shell = shell
        self._on_submit = on_submit
        self._longest = longest
        self._keys = [*keys, _ERASE, _DONE]
        self._columns = min(columns, len(self._keys))
        self._focus = len(self._keys) - 1
        self._suggested = bool(text)  # the first letter typed replaces it

    @property
    def size(self) -> tuple[int, int]:
        """The width and height that it is drawn at."""
        return self._columns * _KEY, 22 + -(-len(self._keys) // self._columns) * _KEY

    def on_text(self, text: str) -> None:
        """Adds what was typed."""
        self._focus = len(self._keys) - 1
        self._add(text)

    def on_nav(self, nav: Nav) -> bool:
        """Handles menu input. Returns whether it was used."""
        steps = {Nav.LEFT: -1, Nav.RIGHT: 1, Nav.UP: -self._columns, Nav.DOWN: self._columns}
        if nav in steps:
            self._focus = (self._focus + steps[nav]) % len(self._keys)
        elif nav is Nav.CONFIRM:
            self._strike(self._focus)
        elif nav is Nav.ERASE:
            self._strike(len(self._keys) - 2)
        return nav is not Nav.BACK

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        """Draws the box, from its top left."""
        field = Box(x, y, self.size[0], 18)
        draw_field(canvas, field, self.text)
        if self._suggested:
            width = min(field.width - 8, canvas.measure(self.text) + 2)
            canvas.rect(x + 4, y + 3, width, 12, faded(Theme.MANA, 0.35))
        for index, key in enumerate(self._keys):
            line, column = divmod(index, self._columns)
            box = Box(x + column * _KEY, y + 22 + line * _KEY, _KEY - 1, _KEY - 1)
            canvas.rect(*box, Theme.RAISED)
            if index == self._focus:
                canvas.outline(*box, Theme.ACCENT)
            colour = Theme.BRIGHT if index == self._focus else Theme.TEXT
            if canvas.measure(key) > box.width:  # as some of Tamil's vowel signs are
                canvas.shrunk_text(key, box, colour)
            else:
                label = key.replace(" ", "_")
                canvas.text(label, box.x + 7, box.y + 1, colour, align="centre", outline=False)
            canvas.hotspot(box, partial(self._strike, index))

    def _strike(self, index: int) -> None:
        key = self._keys[index]
        if key == _DONE:
            self._on_submit(self.text)
        elif key == _ERASE:
            self.text, self._suggested = self.text[:-1], False
            self._shell.audio.play("daedalus:ui_type")
        else:
            self._add(key)

    def _add(self, text: str) -> None:
        self.text = (("" if self._suggested else self.text) + text)[: self._longest]
        self._suggested = False
        self._shell.audio.play("daedalus:ui_type")
