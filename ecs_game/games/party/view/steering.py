"""Shares the keyboard, the mouse and the gamepads among the humans in a mini game."""

import math
from functools import partial

from ecs_game.api import Command
from ecs_game.api.view import Device, Shell, key_names
from ecs_game.games.party.content import Point
from ecs_game.games.party.match import BUTTON

_NEAR = 14.0  # px from the pointer, within which a runner slows down


class Steering:
    def __init__(self, shell: Shell, humans: list[int], has_button: bool) -> None:
        """`humans` are their seats."""
        self._humans, self._has_button = humans, has_button
        self._shell, self._controls = shell, shell.controls

    def command(self, seat: int, on_screen: Point | None) -> Command:
        controls = self._controls
        moves = [
            controls.direction(left, right, up, down, "keyboard")
            for up, left, down, right, _ in self._key_sets(seat)
        ]
        held = any(controls.held(keys[-1], "keyboard") for keys in self._key_sets(seat))
        if (pad := self._pad_of(seat)) is not None:
            up, left, down, right, button = _actions(1)  # the set that has a gamepad's buttons
            held |= controls.held(button, pad)
            moves.append(controls.direction(left, right, up, down, pad))
        if on_screen and seat == self._humans[0] and controls.held("party:run_to"):
            (x, y), (to_x, to_y) = on_screen, self._shell.pointer
            far = max(_NEAR, math.hypot(to_x - x, to_y - y))
            moves.append(((to_x - x) / far, (to_y - y) / far))
        return Command.of(
            next(filter(any, moves), (0, 0)), actions=[BUTTON] * (held and self._has_button)
        )

    def device_of(self, seat: int) -> Device:
        if len(self._humans) == 1:
            return "any"
        pad = self._pad_of(seat)
        return "keyboard" if pad is None else pad

    def describe(self, seat: int) -> str:
        names = partial(key_names, self._controls, device="keyboard")
        ways = [
            names(*keys) + (f" and {names(button)}" if self._has_button else "")
            for *keys, button in self._key_sets(seat)
        ]
        if (pad := self._pad_of(seat)) is not None:
            ways.append(f"gamepad {pad + 1}")
        if seat == self._humans[0]:
            ways.append("both mouse buttons" if self._has_button else "by holding the mouse button")
        return " or ".join(ways)

    def _key_sets(self, seat: int) -> list[list[str]]:
        """Someone who plays alone has both the arrows and WASD."""
        numbers = [1, 2] if len(self._humans) == 1 else [self._humans.index(seat) + 1]
        return [_actions(number) for number in numbers]

    def _pad_of(self, seat: int) -> int | None:
        """Gamepads go to the last humans, whose keys are the most cramped."""
        pads = sorted(self._controls.gamepads)[: len(self._humans)]
        return dict(zip(self._humans[::-1], pads[::-1], strict=False)).get(seat)


def _actions(number: int) -> list[str]:
    return [f"party:{way}_{number}" for way in ("up", "left", "down", "right", "button")]
