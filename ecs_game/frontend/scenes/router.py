"""Turns raw events into what scenes and `Controls` understand."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs_game.frontend.input.gamepads import Gamepads, PadState
from ecs_game.frontend.input.layout import POSITIONS
from ecs_game.frontend.input.navigation import (
    MENU_CONTROLS,
    NAV_CONTROLS,
    NAV_CONTROLS_UNLESS_TYPING,
    Nav,
)
from ecs_game.frontend.scenes.scene import Scene, hooks_of

if TYPE_CHECKING:
    from ecs_game.frontend.graphics.canvas import Hotspot
    from ecs_game.frontend.scenes.shell import Shell

_REPEATS = (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT, Nav.ERASE)
_REPEAT_AFTER, _REPEAT_EVERY = 0.38, 0.07  # seconds
_WHEEL_REST = 0.2  # seconds
_FLICK = 0.55  # of a stick's travel


class InputRouter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.gamepads = Gamepads()
        self.hotkeys: dict[str, Callable[[], object]] = {}
        """By action: what works on every screen."""
        self.hotspots: list[Hotspot] = []
        self.focused = self._was_focused = True
        self.idle = math.inf
        """Seconds since a key or button last went down."""
        self._pad_buttons: set[tuple[str, int]] = set()
        self._repeating: tuple[tuple[str, int | None], Nav] | None = None
        self._until_repeat = 0.0
        self._swallow_text = False
        self._wheel_left = self._wheel_idle = 0.0

    def press(self, name: str, pad: int | None = None) -> None:
        shell, controls = self._shell, self._shell.controls
        scene = shell.scene
        controls.using_gamepad, self.idle = pad is not None, 0.0
        is_text = scene.typing and pad is None and (name in POSITIONS or name == "SPACE")
        may_be_hotkey = not is_text and name not in MENU_CONTROLS
        if not (
            hooks_of(scene).on_raw_press(name, pad)
            or (may_be_hotkey and self._use_hotkey(name, pad))
        ):
            controls.internals.press((name, pad))
            nav = NAV_CONTROLS.get(name) or (
                None if scene.typing else NAV_CONTROLS_UNLESS_TYPING.get(name)
            )
            if name == "MOUSE_LEFT" and (hotspot := self._under_pointer()):
                controls.internals.release_all()
                hotspot.on_click()
            elif not (is_text or self._taken_by(scene, name)) and nav:
                self._repeating = ((name, pad), nav) if nav in _REPEATS else None
                self._until_repeat = _REPEAT_AFTER
                scene.on_nav(nav)
        # The key that opens a text box must not also be typed into it.
        self._swallow_text = shell.scene is not scene

    def release(self, name: str, pad: int | None = None) -> None:
        self._shell.controls.internals.down.discard((name, pad))
        self._swallow_text = False

    def scroll(self, notches: float) -> None:
        """A touchpad sends a stream of fractions: the first counts, and then each whole notch."""
        if self._wheel_idle > _WHEEL_REST:
            self._wheel_left = 0.0
        self._wheel_idle = 0.0
        self._wheel_left -= abs(notches)
        if self._wheel_left < 0:
            self._wheel_left = max(0.0, self._wheel_left + 1)
            name = "WHEEL_UP" if notches > 0 else "WHEEL_DOWN"
            self.press(name)
            self.release(name)

    def type_text(self, text: str) -> None:
        if not self._swallow_text and text.isprintable():
            self._shell.scene.on_text(text)

    def point_at(self, x: float, y: float) -> None:
        controls = self._shell.controls
        controls.internals.pointer, controls.internals.pointer_known, controls.using_gamepad = (
            (x, y),
            True,
            False,
        )
        if (hotspot := self._under_pointer()) and hotspot.on_hover:
            hotspot.on_hover()

    def set_focus(self, focused: bool) -> None:
        self.focused = focused
        if not focused:  # its releases will go to another window
            self._shell.controls.internals.release_all()

    def update(self, seconds: float) -> None:
        # Not at the event: X may take the focus and give it straight back as a window opens.
        was_focused, self._was_focused = self._was_focused, self.focused
        if was_focused and not self.focused:
            hooks_of(self._shell.scene).on_focus_lost()
        controls = self._shell.controls
        self.idle += seconds
        self._wheel_idle += seconds
        pads = self.gamepads.poll()
        controls.internals.pads = pads if self.focused else dict.fromkeys(pads, PadState())
        now = {
            (name, number)
            for number, pad in controls.internals.pads.items()
            for name in _buttons(pad)
        }
        before, self._pad_buttons = self._pad_buttons, now
        for button in sorted(before - now):
            self.release(*button)
        for button in sorted(now - before):
            self.press(*button)
        if any(any(pad.right) for pad in controls.internals.pads.values()):
            controls.using_gamepad = True
        if self._repeating and self._repeating[0] in controls.internals.down:
            self._until_repeat -= seconds
            if self._until_repeat <= 0:
                self._until_repeat = _REPEAT_EVERY
                self._shell.scene.on_nav(self._repeating[1])

    def _use_hotkey(self, name: str, pad: int | None) -> bool:
        """Returns whether the key or button is a hotkey."""
        for action, use in self.hotkeys.items():
            if self._shell.controls.internals.matches(action, {(name, pad)}, "any"):
                use()
                return True
        return False

    def _taken_by(self, scene: Scene, name: str) -> bool:
        """A menu keeps its controls even if one is also the pause key, which would close it."""
        if scene.overlay and NAV_CONTROLS.get(name, Nav.BACK) is not Nav.BACK:
            self._shell.controls.internals.tapped.clear()
            return False
        return hooks_of(scene).on_press()

    def _under_pointer(self) -> Hotspot | None:
        pointer = self._shell.pointer
        return next((spot for spot in reversed(self.hotspots) if spot.box.holds(*pointer)), None)


def _buttons(pad: PadState) -> set[str]:
    x, y = pad.left
    flicks = {"stick_left": -x, "stick_right": x, "stick_up": -y, "stick_down": y}
    strongest = max(flicks, key=flicks.__getitem__)
    return {*pad.buttons, *([strongest] if flicks[strongest] > _FLICK else [])}
