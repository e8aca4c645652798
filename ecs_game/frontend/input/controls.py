"""The state of the keyboard, the mouse and the gamepads, asked for by action."""

import re
from typing import Literal

from ecs_game.frontend.input.bindings import BY_POSITION, Bindings
from ecs_game.frontend.input.state import Device, InputState


class Controls:
    """The state of the keyboard, mouse and gamepads, by action.

    An action is the id of an `[action.NAME]` table, and the player can rebind each one.
    """

    def __init__(self, bindings: Bindings) -> None:
        """Engine only."""
        self.using_gamepad: bool = False
        """Whether a gamepad was touched more recently than the keyboard or mouse."""
        self.internals = InputState(bindings)
        """Engine only."""

    @property
    def using_mouse(self) -> bool:
        """Whether the mouse has been in the window, and no gamepad has been touched since."""
        return self.internals.pointer_known and not self.using_gamepad

    @property
    def gamepads(self) -> list[int]:
        """The numbers of the gamepads that are plugged in."""
        return list(self.internals.pads)

    def held(self, action: str, device: Device = "any") -> bool:
        """Returns whether an action is down, or was tapped since the last tick."""
        return self.internals.matches(action, self.internals.down | self.internals.tapped, device)

    def tapped(self, action: str, device: Device = "any") -> bool:
        """Returns whether an action was pressed since the last tick."""
        return self.internals.matches(action, self.internals.tapped, device)

    def direction(
        self, left: str, right: str, up: str, down: str, device: Device = "any"
    ) -> tuple[float, float]:
        """Returns a direction from four actions or, if none is held, from the left stick."""
        x = self.held(right, device) - self.held(left, device)
        y = self.held(down, device) - self.held(up, device)
        return (x, y) if x or y else self.stick("left", device)

    def stick(self, side: Literal["left", "right"], device: Device = "any") -> tuple[float, float]:
        """Returns a gamepad stick's position: at most 1 long, with y growing downward."""
        sticks = (
            getattr(pad, side)
            for number, pad in self.internals.pads.items()
            if device in ("any", number)
        )
        return next((stick for stick in sticks if any(stick)), (0.0, 0.0))

    def label(self, action: str, device: Device = "any") -> str:
        """The name of its first control on the device in use, such as "Space"."""
        binding = self.internals.bindings.of(action)
        on_pad = self.using_gamepad if device == "any" else device != "keyboard"
        controls = (binding.buttons if on_pad else binding.keys) or binding.keys
        return self.internals.bindings.label(controls[0]) if controls else "(no key)"

    def fill(self, text: str, namespace: str, **phrases: str) -> str:
        """Replaces each {NAME} with the given phrase, or the label of the action of that name.

        {KEY_W} stands for the label of the key that is W on a US keyboard, and so on.
        """

        def replacement(found: re.Match[str]) -> str:
            for action in (f"{namespace}:{found[1]}", f"daedalus:{found[1]}"):
                if found[1] not in phrases and action in self.internals.bindings.actions:
                    return self.label(action)
            if found[1].startswith(BY_POSITION) and found[1] not in phrases:
                return self.internals.bindings.label(found[1].removeprefix(BY_POSITION))
            return phrases.get(found[1], found[0])

        return re.sub(r"\{(\w+)\}", replacement, text)

    def by_position(self, char: str) -> str:
        """Returns what the key that types `char` would type on a US keyboard.

        It is for a view that takes typed letters as commands: the "z" of a French keyboard and the
        "ц" of a Russian one both give "w". A character that is on no key is returned as it is.
        """
        return self.internals.bindings.layout.us_character(char)
