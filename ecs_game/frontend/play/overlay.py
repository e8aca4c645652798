"""The window's half of an overlay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecs_game.core.overlays import CLOSE
from ecs_game.core.world import World
from ecs_game.frontend.graphics.canvas import Box, Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.input.state import Device
from ecs_game.frontend.scenes.dialog import draw_dialog
from ecs_game.frontend.ui.menu import Item, Menu

if TYPE_CHECKING:
    from ecs_game.frontend.input.controls import Controls
    from ecs_game.frontend.play.play_scene import Play
    from ecs_game.frontend.scenes.shell import Shell


class Overlay:
    """A screen over a run, for one seat. It only reads the world, and acts through `answer`.

    Name a subclass in `App.add_overlay`. One is made each time that the overlay opens. As it is, it
    shows a panel with `title`, `text` and a menu of `items`; override `draw` for another look.
    """

    title: str = ""
    text: str = ""
    """Shown above the menu."""
    width: int = 240
    """Of the menu, in px."""

    def __init__(self, play: Play, seat: int) -> None:
        self.play: Play = play
        self.shell: Shell = play.shell
        self.controls: Controls = play.shell.controls
        self.seat: int = seat
        """Whose it is."""
        self.menu: Menu = Menu(play.shell, ())

    @property
    def world(self) -> World:
        """The run's world."""
        return self.play.world

    @property
    def device(self) -> Device:
        """Whose input it takes. Pass it to `Controls` and `key_names`."""
        device = self.play.internals.overlays.device_of(self.seat)
        return "any" if device is None else device

    @property
    def typing(self) -> bool:
        """Whether letters and the space bar are text, and not menu input."""
        return False

    def answer(self, value: str) -> None:
        """Sends an answer with the seat's next command, for the overlay's `on_answer`.

        Only the first answer before a tick counts. Raises UsageError unless it is text of up to 200
        characters.
        """
        self.play.internals.overlays.answer(self, value)

    def close(self) -> None:
        """Closes it unanswered at the next tick. Does nothing unless it is `closable`."""
        self.answer(CLOSE)

    def items(self) -> Sequence[Item]:
        """Returns the menu's items. It is called each frame, so that they follow the world."""
        return self.menu.items

    def on_nav(self, nav: Nav) -> None:
        """Called with the seat's menu input. By default it goes to `menu`, and BACK closes."""
        if not self.menu.on_nav(nav) and nav is Nav.BACK:
            self.close()

    def on_text(self, text: str) -> None:
        """Called with text that the player typed."""

    def update(self, seconds: float) -> None:
        """Called each frame while it shows, before the frame's ticks."""

    def draw(self, canvas: Canvas, area: Box) -> None:
        """Draws it within `area`: the whole canvas, or a share of it if several seats have one."""
        draw_dialog(canvas, area, self.title, self.text, (), self.menu, self.width)
