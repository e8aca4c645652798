"""Menu navigation, and the keys and buttons that produce it."""

from enum import Enum, auto


class Nav(Enum):
    """Menu input, from the keyboard or a gamepad. The mouse goes through `Canvas.hotspot`."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    ERASE = auto()


# Menus have fixed controls, so that no rebinding can lock a player out of the options.
NAV_CONTROLS = {
    **dict.fromkeys(("UP", "dpup", "stick_up"), Nav.UP),
    **dict.fromkeys(("DOWN", "dpdown", "stick_down"), Nav.DOWN),
    **dict.fromkeys(("LEFT", "dpleft", "stick_left"), Nav.LEFT),
    **dict.fromkeys(("RIGHT", "dpright", "stick_right"), Nav.RIGHT),
    **dict.fromkeys(("ENTER", "a"), Nav.CONFIRM),
    **dict.fromkeys(("ESCAPE", "b"), Nav.BACK),
    **dict.fromkeys(("BACKSPACE", "x"), Nav.ERASE),
}
MENU_CONTROLS = frozenset({*NAV_CONTROLS, "MOUSE_LEFT"})
NAV_CONTROLS_UNLESS_TYPING = {
    "W": Nav.UP,
    "S": Nav.DOWN,
    "A": Nav.LEFT,
    "D": Nav.RIGHT,
    "SPACE": Nav.CONFIRM,
    "WHEEL_UP": Nav.UP,
    "WHEEL_DOWN": Nav.DOWN,
    "MOUSE_RIGHT": Nav.BACK,
}
