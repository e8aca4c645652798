"""The operating system's window. It only passes events on."""

from __future__ import annotations

import ctypes
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.window import key, mouse

from ecs_game.core.own_game import own_game, product_name
from ecs_game.frontend.desktop.file_drops import DropTarget
from ecs_game.frontend.desktop.hotkeys import toggle_full_screen
from ecs_game.frontend.desktop.keyboard import PositionalWindow
from ecs_game.frontend.desktop.pacing import FramePacer
from ecs_game.frontend.input.layout import Layout, key_name

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.program import Program

_DEFAULT_SIZE, _MIN_SIZE = (1280, 720), (800, 480)  # points, which a dense screen makes more px
_POLL_SECONDS = 0.5  # how soon a change of keyboard layout is seen
_MOUSE_BUTTONS = {
    mouse.LEFT: "MOUSE_LEFT",
    mouse.RIGHT: "MOUSE_RIGHT",
    mouse.MIDDLE: "MOUSE_MIDDLE",
}


class Window(DropTarget, PositionalWindow):
    program: Program | None = None

    def __init__(self, size: tuple[int, int] | None, *, visible: bool) -> None:
        """A size is in real px, however dense the screen is."""
        if size:
            pyglet.options.dpi_scaling = "real"
        width, height = size or _usual_size()
        # Multisampling adds nothing to pixel art, and costs a software renderer 14 ms a frame.
        super().__init__(
            width,
            height,
            product_name(),
            resizable=True,
            antialiasing=False,
            vsync=True,
            visible=visible,
            enable_polling=False,
        )
        self.set_minimum_size(min(width, _MIN_SIZE[0]), min(height, _MIN_SIZE[1]))
        self.set_mouse_visible(False)  # the shell draws one that matches the art
        self.layout = Layout()
        self.layout.update(self.read_layout())
        self._until_poll = 0.0
        self._moved = False
        pyglet.clock.unschedule(self._dispatch_frame)  # Arcade's own pacing
        self._pacer = FramePacer(pyglet.clock.get_default(), self._run_frame, self._refresh_rate())

    def close(self) -> None:
        if hasattr(self, "_pacer"):  # pyglet also closes a window that failed to open
            self._pacer.stop()
        super().close()

    def set_vsync(self, vsync: bool) -> None:
        super().set_vsync(vsync)
        if sys.platform == "win32" and pyglet.options.vsync is None:
            self.context.set_vsync(vsync)  # pyglet turns it off unless in full screen

    def set_fullscreen(self, fullscreen: bool = True, *args: Any, **kwargs: Any) -> None:
        """Fills the monitor that the window is on, where pyglet would take the first."""
        if fullscreen and not (self.fullscreen or args or kwargs):
            kwargs["screen"] = self._monitor()
        super().set_fullscreen(fullscreen, *args, **kwargs)
        if self.program:  # X11 has made a new window, and releases went to the old one
            self.program.shell.controls.internals.release_all()

    def _map(self) -> None:
        """On X11. Without this hint, the window manager would choose the monitor."""
        if self.fullscreen:
            from pyglet.libs.x11 import xlib

            hints = xlib.XSizeHints(flags=xlib.USPosition, x=self.screen.x, y=self.screen.y)
            xlib.XSetWMNormalHints(self._x_display, self._window, ctypes.byref(hints))
        super()._map()

    @property
    def pixels(self) -> tuple[int, int]:
        """The real size. A window that is minimised may have none."""
        width, height = self.get_framebuffer_size()
        return max(1, width), max(1, height)

    def get_pixel_ratio(self) -> float:
        """Arcade multiplies the screen's viewport by this, and ours is in real px already."""
        return 1.0

    def _monitor(self) -> Any:
        """The one that is nearest to the window's centre."""
        left, top = self.get_location()
        width, height = self.get_size() if sys.platform == "darwin" else self.pixels
        x, y = left + width / 2, top + height / 2

        def distance(screen: Any) -> float:
            across = max(screen.x - x, 0, x - screen.x - screen.width)
            return math.hypot(across, max(screen.y - y, 0, y - screen.y - screen.height))

        return min((each for each in self.display.get_screens() if each.width), key=distance)

    def _refresh_rate(self) -> float:
        try:
            rate = self._monitor().get_mode().rate
            # Windows rounds 59.94 and 143.9 down.
            return float(max(60, min(240, rate + 1 if rate % 6 == 5 else rate)))
        except (AttributeError, TypeError, ValueError):  # not every display says
            return 60.0

    def _run_frame(self, seconds: float) -> None:
        self.dispatch_event("on_update", seconds)
        self.draw(seconds)

    def on_move(self, x: int, y: int) -> None:
        self._moved = True

    def on_update(self, delta_time: float) -> None:
        self._until_poll -= delta_time
        if self._until_poll <= 0:
            self._until_poll = _POLL_SECONDS
            self.layout.update(self.read_layout())
            self.forget_released_keys()  # such as F11, whose release went to the old window
            if self._moved:  # only then, since asking X11 about its monitors is slow
                self._moved, self._pacer.rate = False, self._refresh_rate()
        if program := self.program:
            program.guard(lambda: program.update(delta_time))

    def on_draw(self) -> None:
        if program := self.program:
            program.guard(program.draw)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        name, program = key_name(symbol), self.program
        if program and _is_full_screen_chord(name, modifiers):
            program.guard(lambda: toggle_full_screen(program.shell))
        elif not modifiers & key.MOD_COMMAND:  # a Mac's shortcut, whose key is never released
            self._press(name)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._release(key_name(symbol))
        if self.program and symbol in (key.LCOMMAND, key.RCOMMAND):
            # macOS tells of no release while Cmd is down.
            self.program.shell.controls.internals.release_all()

    def on_text(self, text: str) -> None:
        if program := self.program:
            program.guard(lambda: program.shell.internals.router.type_text(text))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.finish_drop()
        if program := self.program:
            program.guard(lambda: program.drop_files(list(map(Path, paths))))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if program := self.program:
            # Events may come in the system's points, and the picture is drawn in real px.
            width, height = self.pixels
            across, down = width / max(1, self.width), height / max(1, self.height)
            point = (x + 0.5) * across, (self.height - y - 0.5) * down
            program.guard(lambda: program.shell.internals.router.point_at(*point))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self._press(_MOUSE_BUTTONS.get(button, f"MOUSE_{button}"))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._release(_MOUSE_BUTTONS.get(button, f"MOUSE_{button}"))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if (program := self.program) and scroll_y:
            program.guard(lambda: program.shell.internals.router.scroll(scroll_y))

    def on_activate(self) -> None:
        self.forget_released_keys()
        if program := self.program:
            program.guard(lambda: program.shell.internals.router.set_focus(True))

    def on_deactivate(self) -> None:
        if program := self.program:
            program.guard(lambda: program.shell.internals.router.set_focus(False))

    def on_close(self) -> None:
        if program := self.program:
            program.guard(program.quit)

    def _press(self, name: str) -> None:
        if program := self.program:
            program.guard(lambda: program.shell.internals.router.press(name))

    def _release(self, name: str) -> None:
        if self.program:
            self.program.shell.internals.router.release(name)


def _usual_size() -> tuple[int, int]:
    screen = pyglet.display.get_display().get_default_screen()
    density = 1 if sys.platform == "darwin" else screen.get_scale()  # a Mac's is in points
    room = 0.9 / density  # the rest is for the title bar and the task bar
    game = own_game()
    width, height = (game and game.size) or _DEFAULT_SIZE
    return min(width, int(screen.width * room)), min(height, int(screen.height * room))


def _is_full_screen_chord(name: str, modifiers: int) -> bool:
    """Alt-Enter, or Ctrl-Cmd-F, since a Mac keeps F11 for itself."""
    both = key.MOD_CTRL | key.MOD_COMMAND
    return bool(
        modifiers & key.MOD_ALT if name == "ENTER" else name == "F" and modifiers & both == both
    )
