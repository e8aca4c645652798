"""Gamepads, polled once a frame. One that is unplugged simply stops being there."""

import math
from dataclasses import dataclass
from typing import Any

import pyglet

_BUTTONS = (
    "a",
    "b",
    "x",
    "y",
    "back",
    "start",
    "leftshoulder",
    "rightshoulder",
    "leftstick",
    "rightstick",
)
_TRIGGERS = ("lefttrigger", "righttrigger")
_DEAD_ZONE = 0.22
_PRESSED = 0.5


@dataclass(frozen=True)
class PadState:
    buttons: frozenset[str] = frozenset()
    left: tuple[float, float] = (0.0, 0.0)
    right: tuple[float, float] = (0.0, 0.0)
    """The sticks, with y growing downward."""


class Gamepads:
    def __init__(self) -> None:
        self._places: list[Any] = []
        """A pad keeps its number while others come and go; a new one takes the first gap."""
        try:
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self.connect(controller)
        except Exception:  # each platform's driver fails in its own way; the keyboard still works
            self._manager = None

    def connect(self, controller: Any) -> None:
        if controller in self._places:
            return
        try:
            controller.open()
        except Exception:  # not ours to read, or gone again already
            return
        if None not in self._places:
            self._places.append(None)
        self._places[self._places.index(None)] = controller

    def disconnect(self, controller: Any) -> None:
        self._places = [None if held is controller else held for held in self._places]

    def poll(self) -> dict[int, PadState]:
        return {number: _state(pad) for number, pad in enumerate(self._places) if pad is not None}


def _state(pad: Any) -> PadState:
    held = {name for name in _BUTTONS if getattr(pad, name)}
    held |= {name for name in _TRIGGERS if getattr(pad, name) > _PRESSED}
    directions = {
        "dpleft": -pad.dpad.x,
        "dpright": pad.dpad.x,
        "dpup": pad.dpad.y,
        "dpdown": -pad.dpad.y,
    }
    held |= {name for name, amount in directions.items() if amount > _PRESSED}
    # pyglet's XInput sticks grow upward, and all its others downward.
    down = -1 if type(pad).__name__ == "XInputController" else 1
    left, right = _stick(pad.leftx, down * pad.lefty), _stick(pad.rightx, down * pad.righty)
    return PadState(frozenset(held), left, right)


def _stick(x: float, y: float) -> tuple[float, float]:
    length = math.hypot(x, y)
    if not length > _DEAD_ZONE:
        return 0.0, 0.0
    scale = min(1.0, (length - _DEAD_ZONE) / (0.95 - _DEAD_ZONE)) / length
    return x * scale, y * scale
