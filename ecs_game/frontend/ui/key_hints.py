"""Tells the player which key does what, on the device in their hands."""

from collections.abc import Mapping

from ecs_game.frontend.graphics.canvas import Align, Canvas
from ecs_game.frontend.input.controls import Controls
from ecs_game.frontend.input.navigation import Nav
from ecs_game.frontend.input.state import Device
from ecs_game.frontend.theme import Theme, faded

# On a keyboard and on a gamepad. Menus have fixed controls.
_NAV_NAMES = {
    Nav.UP: ("↑", "↑"),
    Nav.DOWN: ("↓", "↓"),
    Nav.LEFT: ("←", "←"),
    Nav.RIGHT: ("→", "→"),
    Nav.CONFIRM: ("Enter", "A"),
    Nav.BACK: ("Esc", "B"),
    Nav.ERASE: ("Backspace", "X"),
}
_PADDING, _AFTER_KEY, _AFTER_HINT = 3, 3, 9  # px


def key_names(controls: Controls, *actions: str | Nav, device: Device = "any") -> str:
    """What to press for some actions or menu inputs, such as "W A S D" or "Enter"."""
    on_pad = controls.using_gamepad if device == "any" else device != "keyboard"
    return " ".join(
        _NAV_NAMES[action][on_pad] if isinstance(action, Nav) else controls.label(action, device)
        for action in actions
    )


def draw_key_hints(
    canvas: Canvas, hints: Mapping[str, str], x: float, y: float, *, align: Align = "left"
) -> int:
    """Draws a line of keys with their uses, as in `{"E": "meet"}`. Returns its width."""
    caps = {key: canvas.measure(key) + 2 * _PADDING for key in hints}
    steps = [caps[key] + _AFTER_KEY + canvas.measure(does) for key, does in hints.items()]
    width = sum(steps) + _AFTER_HINT * max(0, len(steps) - 1)
    x -= {"left": 0, "centre": width // 2, "right": width}[align]
    for (key, does), step in zip(hints.items(), steps, strict=True):
        canvas.rect(x, y, step + _PADDING, 14, faded(Theme.PANEL, 0.8))
        canvas.rect(x, y, caps[key], 13, Theme.RAISED)
        canvas.rect(x, y + 13, caps[key], 1, Theme.EDGE)
        canvas.text(key, x + _PADDING, y, Theme.BRIGHT, outline=False)
        canvas.text(does, x + caps[key] + _AFTER_KEY, y)
        x += step + _AFTER_HINT
    return width
