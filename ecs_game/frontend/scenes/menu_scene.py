"""The base of a screen that is a menu with a look of its own, such as a game's title screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.scenes.scene import Scene
from ecs_game.frontend.ui.menu import ROW_HEIGHT, Item, Menu

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_PADDING = 10  # px


class MenuScene(Scene):
    """A scene with a menu. Override `items`, and `draw` with a call of `draw_menu`."""

    music = ""
    """The id of what plays while it is on top; with "", the music is left as it is."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(shell, ())

    def items(self) -> Sequence[Item]:
        """Returns the menu's items. It is called whenever the scene comes to the top."""
        return ()

    def draw_menu(self, canvas: Canvas, top: float, width: int) -> None:
        """Draws the menu in a centred panel of this width. It scrolls if it is too tall."""
        left = (canvas.width - width) // 2
        room = (canvas.height - top - 2 * _PADDING) // ROW_HEIGHT * ROW_HEIGHT
        height = min(self.menu.height, room)
        canvas.panel(left, top, width, height + 2 * _PADDING)
        self.menu.draw(canvas, left + _PADDING, top + _PADDING, width - 2 * _PADDING, height)

    def on_show(self) -> None:
        self.menu.items = list(self.items())
        if self.music:
            self.shell.audio.play_music(self.music)

    def on_nav(self, nav: Nav) -> None:
        if not self.menu.on_nav(nav):
            super().on_nav(nav)
