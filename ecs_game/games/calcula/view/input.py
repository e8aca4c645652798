"""Turns keys, clicks and gamepad buttons into the commands that a terminal would be given."""

from collections import deque
from collections.abc import Callable

from ecs_game.api import World
from ecs_game.api.view import Nav
from ecs_game.games.calcula.exploring import others, routes_from_hero
from ecs_game.games.calcula.state import Cell, Quest, Screen
from ecs_game.games.calcula.view.entry import KEYPAD_STEPS, Entry
from ecs_game.games.calcula.view.offers import KEYPAD, SUBMIT, Offer, offers_in

KEYS = {Nav.UP: "w", Nav.LEFT: "a", Nav.DOWN: "s", Nav.RIGHT: "d"}

_PAD_ON_THE_MAP = KEYS | {Nav.CONFIRM: "e", Nav.ERASE: "i"}
_LEAVING_KEYS = (("i", Screen.INVENTORY), ("r", Screen.ENCOUNTER))
_MAX_LINE_LENGTH = 60
_MAX_WAITING = 80  # gestures

Gesture = str | Nav | Offer | Cell
"""A typed character, a menu key, a click on a button, or a click on the map."""


def on_the_map(world: World) -> bool:
    """Whether the hero is free to walk."""
    quest = world.resource(Quest)
    return quest.screen is Screen.MAP and not quest.confirming_reset


class Input(Entry):
    """Gestures wait their turn, so each is read against the screen that the last one led to."""

    def __init__(self, sound: Callable[[str], object], by_position: Callable[[str], str]) -> None:
        super().__init__(sound, _MAX_LINE_LENGTH)
        self.waiting: deque[tuple[Gesture, bool]] = deque()
        """Each with whether it came from a gamepad."""
        self.route: deque[str] = deque()
        """The commands that are left of a walk to a clicked cell."""
        self.line_is_open = False
        self._by_position = by_position

    def queue(self, gesture: Gesture, from_pad: bool) -> None:
        if len(self.waiting) < _MAX_WAITING:
            self.waiting.append((gesture, from_pad))

    def start_screen(self, world: World) -> None:
        quest = world.resource(Quest)
        self.reset_focus(quest.screen is Screen.FIGHT and not quest.confirming_reset)
        self.typed, self.line_is_open = "", False

    def read(self, world: World, gesture: Gesture, from_pad: bool) -> str | None:
        """The command that a gesture completes, if any."""
        quest, offers = world.resource(Quest), offers_in(world)
        self.route.clear()
        self.focus = min(self.focus, len(offers) - 1)
        screen = None if quest.confirming_reset else quest.screen
        is_single = screen is not Screen.FIGHT and not self.line_is_open and gesture != "/"
        if isinstance(gesture, str) and is_single:
            gesture = self._by_position(gesture)  # a single key, and not part of a typed line
        if isinstance(gesture, tuple):
            self._plan_walk(world, gesture)
        elif screen is Screen.FIGHT:
            return self._in_fight(gesture)
        elif isinstance(gesture, Offer):
            self.typed, self.line_is_open = "", False
            return gesture.command
        elif self.line_is_open and not from_pad:
            return self._on_line(gesture, None if screen is Screen.MAP else offers[self.focus])
        elif gesture == "/" or (gesture is Nav.CONFIRM and screen is Screen.MAP and not from_pad):
            self.line_is_open = True
        elif screen is Screen.MAP:
            if isinstance(gesture, str):
                return "e" if gesture == " " else gesture
            return (_PAD_ON_THE_MAP if from_pad else KEYS).get(gesture)
        else:
            return self._among_offers(gesture, offers, screen)
        return None

    def _plan_walk(self, world: World, cell: Cell) -> None:
        taken, found = others(world), routes_from_hero(world)
        if cell not in found and (cell[0], cell[1] + 1) in taken:  # a tall figure's head
            cell = cell[0], cell[1] + 1
        self.route.extend(found.get(cell, ""))
        if self.route and cell in taken:
            self.route.append(f"e {self.route.pop()}")

    def _on_line(self, gesture: str | Nav, focused: Offer | None) -> str | None:
        if gesture not in (Nav.CONFIRM, Nav.BACK):
            self.edit(gesture)
            return None
        line, self.line_is_open = self.take(), False
        if gesture is Nav.BACK:
            return None
        return line or (focused.command if focused else None)

    def _in_fight(self, gesture: str | Nav | Offer) -> str | None:
        """The answer's field is the command line."""
        if isinstance(gesture, Nav) and gesture in KEYPAD_STEPS:
            self.move_focus(KEYPAD_STEPS[gesture], len(KEYPAD))
            return None
        if gesture is Nav.BACK:
            typed, self.typed = self.typed, ""
            return None if typed else "run"
        if gesture is Nav.CONFIRM:
            gesture = self.confirmed(KEYPAD)
        elif isinstance(gesture, str):
            self.reset_focus(on_keypad=True)
        key = gesture.command if isinstance(gesture, Offer) else gesture
        if key == SUBMIT:
            return self.take() or None
        if key == "Run" or (key in ("h", "H", "q", "Q") and not self.typed):
            return str(key)
        self.edit(gesture)
        return None

    def _among_offers(
        self, gesture: str | Nav, offers: list[Offer], screen: Screen | None
    ) -> str | None:
        key = gesture.casefold() if isinstance(gesture, str) else KEYS.get(gesture, "")
        if screen is Screen.CHOICE and key in KEYS.values() and isinstance(gesture, str):
            return key
        if key in KEYS.values():
            self.move_focus(-1 if key in "wa" else 1, len(offers))
            return None
        if gesture is Nav.CONFIRM or key == " " or (key == "e" and screen is Screen.ENCOUNTER):
            return offers[self.focus].command
        if gesture is Nav.BACK or (key, screen) in _LEAVING_KEYS:
            return offers[-1].command if screen else "no"
        if key == "f" and screen is Screen.ENCOUNTER:
            return "fight"
        return f"use {key}" if key.isdigit() and screen is Screen.INVENTORY else key or None
