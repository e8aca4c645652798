"""Drives the real window from a test, a frame at a time."""

from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import ClassVar

from PIL import Image
from pyglet.window import key, mouse

from ecs_game.core.app import App
from ecs_game.core.clock import TICK
from ecs_game.frontend.desktop.program import Program
from ecs_game.frontend.desktop.window import Window
from ecs_game.frontend.graphics.canvas import Box
from ecs_game.frontend.play.play_scene import Play, current_play
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.frontend.ui.menu import Menu


class WindowDriver:
    """Drives the real window from a test. It starts at the launcher, and errors are raised.

    It saves as the game does, so set $ECS_GAME_HOME to a scratch folder first. Events sent by the
    system, or by a tool such as xdotool, arrive with each frame too.
    """

    _window: ClassVar[Window | None] = None  # opening one is slow, so all drivers share it

    def __init__(self, app: App, size: tuple[int, int] = (1280, 720)) -> None:
        WindowDriver._window = WindowDriver._window or Window(size, visible=True)
        self.window = WindowDriver._window
        """Engine only."""
        self.window.program = None
        self.resize(*size)
        self.program = Program(app, self.window, for_player=True)
        """Engine only."""
        self.program.catches_errors = False
        self.shell: Shell = self.program.shell
        self.shell.internals.stack.go_home()
        self.frames()

    def close(self) -> None:
        """Ends the game, asking nothing. A run in progress is saved."""
        self.program.exit()
        self.shell.audio.close()
        self.window.program = None

    @property
    def play(self) -> Play:
        """The run in progress."""
        if (play := current_play(self.shell)) is None:
            raise AssertionError(f"no run is open; the screen shows {self.texts()}")
        return play

    def resize(self, width: int, height: int) -> None:
        """Resizes the window."""
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            self.window.flip()  # the driver gives the buffers their new size only now
            self.window.dispatch_events()

    def frames(self, count: int = 1, seconds: float = TICK) -> None:
        """Runs frames of this length. Only the last is drawn, since drawing is the slow part."""
        for _ in range(count):
            self.window.dispatch_events()
            self.window.on_update(seconds)
        self.window.on_draw()
        self.window.flip()

    def until(self, condition: Callable[[], object], seconds: float = 10.0) -> None:
        """Runs frames until a condition is true, for at most some seconds of game time."""
        for _ in range(round(seconds / TICK / 6)):
            if condition():
                return
            self.frames(6)
        raise AssertionError(
            f"it did not happen within {seconds} s; the screen shows {self.texts()}"
        )

    def hold(self, name: str) -> None:
        """Presses a key and keeps it down. Keys have names such as "W", "ENTER" or "1"."""
        self.window.on_key_press(_symbol(name), 0)

    def release(self, name: str) -> None:
        """Releases a key."""
        self.window.on_key_release(_symbol(name), 0)

    def press(self, *names: str) -> None:
        """Taps keys in turn, with a frame after each."""
        for name in names:
            self.hold(name)
            self.release(name)
            self.window.on_update(TICK)
        self.frames()

    def type(self, text: str) -> None:
        """Types text."""
        for char in text:
            self.window.on_text(char)
        self.frames()

    def drop(self, *paths: Path) -> None:
        """Drops files on the window."""
        self.window.on_file_drop(0, 0, list(map(str, paths)))
        self.frames()

    def click(self, text: str) -> None:
        """Clicks on the label on the screen that contains this text."""
        box = next(
            (box for shown, box in self.shell.internals.canvas.drawn_texts if text in shown), None
        )
        if box is None:
            raise AssertionError(f"{text!r} is not among {self.texts()}")
        scale = self.shell.internals.scale
        x, y = (
            int((box.x + box.width / 2) * scale),
            self.window.height - int((box.y + box.height / 2) * scale),
        )
        self.window.on_mouse_press(x, y, mouse.LEFT, 0)
        self.window.on_mouse_release(x, y, mouse.LEFT, 0)
        self.frames()

    def choose(self, label: str) -> None:
        """With the keyboard, goes down the top scene's `menu` to an item and uses it."""
        menu: Menu = self.shell.scene.menu  # type: ignore[attr-defined]
        places = [place for place, item in enumerate(menu.items) if item.label.startswith(label)]
        if not places:
            raise AssertionError(f"{label!r} is not among {[item.label for item in menu.items]}")
        self.press(*["DOWN"] * ((places[0] - menu.focus) % len(menu.items)), "ENTER")

    def texts(self) -> list[str]:
        """Returns each line of the interface's text in the last frame, and any notices."""
        return [
            text for text, _ in self.shell.internals.canvas.drawn_texts
        ] + self.shell.internals.notices.waiting

    def shows(self, text: str) -> bool:
        """Returns whether any of `texts` contains this."""
        return any(text in shown for shown in self.texts())

    def layout_faults(self) -> list[str]:
        """Returns the text of the last frame that is off screen, cut short or overlapped."""
        canvas = self.shell.internals.canvas
        faults = [f"{text!r} is cut short" for text in canvas.truncated_texts]
        for text, box in canvas.drawn_texts:
            if (
                min(box.x, box.y) < 0
                or box.x + box.width > canvas.width
                or box.y + box.height > canvas.height
            ):
                faults.append(f"{text!r} runs off the screen")
        for (text, box), (other, other_box) in combinations(canvas.drawn_texts, 2):
            if _overlap(box, other_box):
                faults.append(f"{text!r} overlaps {other!r}")
        return faults

    def screenshot(self) -> Image.Image:
        """Returns the present frame as an image, with any fade finished."""
        self.shell.internals.stack.fade = 0.0
        return self.program.screenshot()


def _symbol(name: str) -> int:
    symbol: int = getattr(key, f"_{name}" if name.isdigit() else name)
    return symbol


def _overlap(a: Box, b: Box) -> bool:
    return (
        a.x < b.x + b.width
        and b.x < a.x + a.width
        and a.y < b.y + b.height
        and b.y < a.y + a.height
    )
