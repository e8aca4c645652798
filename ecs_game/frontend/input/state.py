"""What is pressed, and where the pointer is. The input router writes it; `Controls` reads it."""

from typing import Literal

from ecs_game.frontend.input.bindings import Bindings
from ecs_game.frontend.input.gamepads import PadState

Device = Literal["any", "keyboard"] | int
"""Whose input counts: "any", "keyboard" (with the mouse), or the number of one gamepad."""

Control = tuple[str, int | None]  # a key with None, or a button with its gamepad's number


class InputState:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.pointer = (0.0, 0.0)  # px of the window, from its top left
        self.pointer_known = False
        self.down: set[Control] = set()
        self.tapped: set[Control] = set()
        self.pads: dict[int, PadState] = {}

    def matches(self, action: str, controls: set[Control], device: Device) -> bool:
        if not controls:
            return False
        binding = self.bindings.of(action)
        return any(
            name in (binding.keys if pad is None else binding.buttons)
            and device in ("any", "keyboard" if pad is None else pad)
            for name, pad in controls
        )

    def press(self, control: Control) -> None:
        self.down.add(control)
        self.tapped.add(control)

    def release_all(self) -> None:
        self.down.clear()
        self.tapped.clear()
