"""A scene is one screen. The shell keeps a stack of them, and the top one gets the input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.input.navigation import Nav

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell


class Scene:
    """One screen on the shell's stack. Subclass it, and override what you need."""

    overlay: bool = False
    """Drawn over the scene beneath it, dimmed, instead of in its place."""

    def __init__(self, shell: Shell) -> None:
        self.shell: Shell = shell

    @property
    def typing(self) -> bool:
        """Whether letters and the space bar are text, and not menu input."""
        return False

    @property
    def cursor(self) -> str:
        """The sprite id of the mouse pointer; "" hides it."""
        return "daedalus:pointer"

    def on_show(self) -> None:
        """Called each time that it becomes the top scene."""

    def on_close(self) -> None:
        """Called when it leaves the stack, also when the window closes."""

    def on_nav(self, nav: Nav) -> None:
        """Called with menu input. By default, BACK closes the scene."""
        if nav is Nav.BACK:
            self.shell.audio.play("daedalus:ui_back")
            self.shell.close(self)

    def on_text(self, text: str) -> None:
        """Called with text that the player typed, in any layout or script."""

    def update(self, seconds: float) -> None:
        """Called each frame while it is on top."""

    def draw(self, canvas: Canvas) -> None:
        """Called each frame while it is visible."""


class SceneHooks:
    """Further events, for the engine's own scenes, which inherit from it beside `Scene`.

    They are not on `Scene`, where they could clash with the members of a mod's subclass.
    """

    def on_raw_press(self, name: str, pad: int | None) -> bool:
        """Called first for each key or button that goes down. Return True to consume it."""
        return False

    def on_press(self) -> bool:
        """Called once `Controls` has seen a press. Return True to keep it from becoming `Nav`."""
        return False

    def on_focus_lost(self) -> None:
        """Called when the window loses the keyboard focus."""

    def update_beneath(self, seconds: float) -> None:
        """Called each frame while other scenes are on top of this one."""


_NO_HOOKS = SceneHooks()


def hooks_of(scene: Scene) -> SceneHooks:
    return scene if isinstance(scene, SceneHooks) else _NO_HOOKS
