"""What the player has typed, and which button has the focus."""

from collections.abc import Callable, Sequence

from ecs_game.api.view import Nav
from ecs_game.games.calcula.view.offers import ERASE, KEYPAD, KEYPAD_COLUMNS, Offer

KEYPAD_STEPS = {Nav.UP: -KEYPAD_COLUMNS, Nav.DOWN: KEYPAD_COLUMNS, Nav.LEFT: -1, Nav.RIGHT: 1}


class Entry:
    def __init__(self, sound: Callable[[str], object], longest: int) -> None:
        self.typed, self.focus = "", 0
        self._aimed = False  # whether the arrows have moved the focus
        self._sound, self._longest = sound, longest

    def reset_focus(self, on_keypad: bool) -> None:
        self.focus, self._aimed = len(KEYPAD) - 1 if on_keypad else 0, False

    def move_focus(self, step: int, count: int) -> None:
        """Among `count` buttons. A step down from the keypad reaches those beneath it."""
        beneath = self.focus + step >= count and self.focus < len(KEYPAD) < count
        self.focus, self._aimed = count - 1 if beneath else (self.focus + step) % count, True
        self._sound("daedalus:ui_move")

    def confirmed(self, buttons: Sequence[Offer]) -> Offer:
        """What Enter presses on the keypad. A resting mouse is no choice."""
        return buttons[self.focus] if self._aimed else KEYPAD[-1]

    def edit(self, key: str | Nav | Offer) -> None:
        if isinstance(key, Offer):
            key = Nav.ERASE if key.command == ERASE else key.command
        if isinstance(key, str):
            self.typed = (self.typed + key)[: self._longest]
        elif key is Nav.ERASE:
            self.typed = self.typed[:-1]
        self._sound("daedalus:ui_type")

    def take(self) -> str:
        """Returns what was typed, and empties the field."""
        line, self.typed = self.typed.strip(), ""
        return line
