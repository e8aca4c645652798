"""The operating system's window. It only passes events on."""

from __future__ import annotations

from typing import TYPE_CHECKING

import arcade
from pyglet.window import mouse

from ecs_game.frontend.input.bindings import key_name

if TYPE_CHECKING:
    from ecs_game.frontend.shell import Shell

_SMALLEST = (800, 480)  # px
_MOUSE_BUTTONS = {
    mouse.LEFT: "MOUSE_LEFT",
    mouse.RIGHT: "MOUSE_RIGHT",
    mouse.MIDDLE: "MOUSE_MIDDLE",
}


class Window(arcade.Window):
    shell: Shell | None = None

    def __init__(self, size: tuple[int, int] | None, *, visible: bool) -> None:
        screen_width, screen_height = arcade.get_display_size()
        width, height = size or (min(1280, screen_width), min(720, screen_height))
        # Multisampling adds nothing to pixel art, and costs a software renderer 14 ms a frame.
        super().__init__(
            width,
            height,
            "Daedalus",
            resizable=True,
            antialiasing=False,
            vsync=True,
            visible=visible,
            enable_polling=False,
        )
        self.set_minimum_size(min(width, _SMALLEST[0]), min(height, _SMALLEST[1]))
        self.set_mouse_visible(False)  # the shell draws one that matches the art
        rate = self._refresh_rate()
        self.set_update_rate(1 / rate)
        self.set_draw_rate(1 / rate)

    def _refresh_rate(self) -> float:
        try:
            return float(max(60, min(240, self.screen.get_mode().rate)))
        except (AttributeError, TypeError):  # not every display says
            return 60.0

    def on_update(self, delta_time: float) -> None:
        if shell := self.shell:
            shell._guard(lambda: shell._update(delta_time))

    def on_draw(self) -> None:
        if shell := self.shell:
            shell._guard(shell._draw)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._press(key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._release(key_name(symbol))

    def on_text(self, text: str) -> None:
        if shell := self.shell:
            shell._guard(lambda: shell._router.type_text(text))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if shell := self.shell:
            # Events may come in the system's points, and the picture is drawn in real px.
            width, height = self.get_framebuffer_size()
            point = (x + 0.5) * width / self.width, (self.height - y - 0.5) * height / self.height
            shell._guard(lambda: shell._router.point_at(*point))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self._press(_MOUSE_BUTTONS.get(button, f"MOUSE_{button}"))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._release(_MOUSE_BUTTONS.get(button, f"MOUSE_{button}"))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            name = "WHEEL_UP" if scroll_y > 0 else "WHEEL_DOWN"
            self._press(name)
            self._release(name)

    def on_activate(self) -> None:
        if shell := self.shell:
            shell._guard(lambda: shell._router.set_focus(True))

    def on_deactivate(self) -> None:
        if shell := self.shell:
            shell._guard(lambda: shell._router.set_focus(False))

    def on_close(self) -> None:
        if self.shell:
            self.shell.quit()

    def _press(self, name: str) -> None:
        if shell := self.shell:
            shell._guard(lambda: shell._router.press(name))

    def _release(self, name: str) -> None:
        if self.shell:
            self.shell._router.release(name)
