"""Turns keys, clicks and gamepad buttons into the commands that a terminal would be given."""

from collections import deque
from collections.abc import Callable

from ecs_game.api import Prototype, Sprite, World
from ecs_game.api.view import Nav
from ecs_game.games.calcula.exploring import neighbours, others, routes_from_hero
from ecs_game.games.calcula.land import DIRECTIONS
from ecs_game.games.calcula.state import Cell, Figure, Quest, Screen, at_shop, carried, wares
from ecs_game.games.calcula.view.battle import KEYPAD_COLUMNS
from ecs_game.games.calcula.view.widgets import Offer

KEYS = {Nav.UP: "w", Nav.LEFT: "a", Nav.DOWN: "s", Nav.RIGHT: "d"}

_LONGEST_LINE = 60
_SUBMIT, _ERASE = "OK", "←"
_KEYPAD = tuple(Offer(key, key) for key in (*"12345", _ERASE, "Run", *"67890−", _SUBMIT))
_LEAVE = {Screen.SHOP: "exit", Screen.INVENTORY: "close", Screen.CHOICE: "back"}
_KEY_HELP = {
    Screen.MAP: "WASD: walk   E: meet   I: items   H: help   Q: quit   Enter: command",
    Screen.CHOICE: "WASD: choose   Esc: back",
    Screen.ENCOUNTER: "F or Space: fight   R: run   Enter: command",
    Screen.FIGHT: "Type a whole number, or run, and press Enter",
    Screen.SHOP: "A number or Space: buy   Esc: exit   Enter: command",
    Screen.INVENTORY: "A number or Space: use   Esc: close   Enter: command",
}
_PAD_HELP = {
    Screen.MAP: "Stick: walk   A: meet   X: items   Start: pause",
    Screen.FIGHT: "A: press a key   X: erase   B: run",
}

Gesture = str | Nav | Offer | Cell
"""A typed character, a menu key, a click on a button, or a click on the map."""


def offers_in(world: World) -> list[Offer]:
    quest = world.resource(Quest)
    if quest.confirming_reset:
        return [Offer("No, go on", "no"), Offer("Yes, start again", "yes")]
    match quest.screen:
        case Screen.MAP:
            return [Offer("Items", "i"), Offer("Help", "h")]
        case Screen.FIGHT:
            return list(_KEYPAD)
        case Screen.ENCOUNTER if at_shop(world):
            return [Offer("See the goods", "shop"), Offer("Leave", "run")]
        case Screen.ENCOUNTER:
            return [Offer("Fight!", "fight"), Offer("Run", "run")]
        case Screen.CHOICE:
            listed = [
                Offer(f"{world.require(entity, Figure).title} ({DIRECTIONS[key]})", key)
                for key, entity in neighbours(world).items()
            ]
        case Screen.SHOP:
            listed = [
                Offer(ware.title, str(number), _icon(world, id), ware.effect, ware.price)
                for number, (id, ware) in enumerate(world.cache(wares).items(), 1)
            ]
        case Screen.INVENTORY:
            listed = [
                Offer(ware.title, f"use {number}", _icon(world, id), ware.effect)
                for number, (id, ware) in enumerate(carried(world), 1)
            ]
    return [*listed, Offer(_LEAVE[quest.screen].capitalize(), _LEAVE[quest.screen])]


def what_keys_do(world: World, on_pad: bool) -> str:
    quest = world.resource(Quest)
    if quest.confirming_reset:
        return "A: choose   B: back" if on_pad else "Y: yes   N: no"
    if on_pad:
        return _PAD_HELP.get(quest.screen, "A: choose   B: back")
    if quest.screen is Screen.ENCOUNTER and at_shop(world):
        return "Space: see the goods   Esc: leave   Enter: command"
    return _KEY_HELP[quest.screen]


def _icon(world: World, kind: str) -> str:
    parts = world.catalog.get(Prototype, kind).components
    return next((part.name for part in parts if isinstance(part, Sprite)), "calcula:star")


class Input:
    """Gestures wait their turn, so each is read against the screen that the last one led to."""

    def __init__(self, sound: Callable[[str], object]) -> None:
        self.waiting: deque[tuple[Gesture, bool]] = deque()
        """Each with whether it came from a gamepad."""
        self.route: deque[str] = deque()
        """The commands that are left of a walk to a clicked cell."""
        self.typed = ""
        self.line_is_open = False
        self.focus = 0
        self._aimed = False  # whether the arrows have moved the focus
        self._sound = sound

    def start_screen(self, world: World) -> None:
        quest = world.resource(Quest)
        fighting = quest.screen is Screen.FIGHT and not quest.confirming_reset
        self.focus, self._aimed = len(_KEYPAD) - 1 if fighting else 0, False
        self.typed, self.line_is_open = "", False

    def read(self, world: World, gesture: Gesture, from_pad: bool) -> str | None:
        """The command that a gesture completes, if any."""
        quest, offers = world.resource(Quest), offers_in(world)
        self.route.clear()
        self.focus = min(self.focus, len(offers) - 1)
        screen = None if quest.confirming_reset else quest.screen
        if isinstance(gesture, tuple):
            self._plan_walk(world, gesture)
        elif screen is Screen.FIGHT:
            return self._in_fight(gesture)
        elif isinstance(gesture, Offer):
            self.typed, self.line_is_open = "", False
            return gesture.command
        elif self.line_is_open and not from_pad:
            return self._on_line(gesture, None if screen is Screen.MAP else offers[self.focus])
        elif gesture is Nav.CONFIRM and not (from_pad or self._aimed):
            self.line_is_open = True
        elif screen is Screen.MAP:
            if isinstance(gesture, str):
                return "e" if gesture == " " else gesture
            return (KEYS | {Nav.CONFIRM: "e", Nav.ERASE: "i" if from_pad else ""}).get(
                gesture
            ) or None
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
            self._edit(gesture)
            return None
        line, self.typed, self.line_is_open = self.typed.strip(), "", False
        if gesture is Nav.BACK:
            return None
        return line or (focused.command if focused else None)

    def _edit(self, gesture: str | Nav) -> None:
        if isinstance(gesture, str):
            self.typed = (self.typed + gesture)[:_LONGEST_LINE]
        elif gesture is Nav.ERASE:
            self.typed = self.typed[:-1]
        self._sound("daedalus:ui_type")

    def _in_fight(self, gesture: str | Nav | Offer) -> str | None:
        """The answer's field is the command line."""
        if isinstance(gesture, Nav) and gesture in KEYS:
            step = {"w": -KEYPAD_COLUMNS, "a": -1, "s": KEYPAD_COLUMNS, "d": 1}[KEYS[gesture]]
            self._move_focus(step, len(_KEYPAD))
            return None
        if gesture is Nav.BACK:
            typed, self.typed = self.typed, ""
            return None if typed else "run"
        if gesture is Nav.CONFIRM:
            gesture = _KEYPAD[self.focus if self._aimed else -1]  # a resting mouse is no choice
        elif isinstance(gesture, str):
            self.focus, self._aimed = len(_KEYPAD) - 1, False
        key = gesture.command if isinstance(gesture, Offer) else gesture
        if key == _SUBMIT:
            line, self.typed = self.typed, ""
            return line if line.strip() else None
        if key == "Run" or (key in ("h", "H", "q", "Q") and not self.typed):
            return str(key)
        self._edit(Nav.ERASE if key == _ERASE and isinstance(gesture, Offer) else key)
        return None

    def _among_offers(
        self, gesture: str | Nav, offers: list[Offer], screen: Screen | None
    ) -> str | None:
        key = gesture.casefold() if isinstance(gesture, str) else KEYS.get(gesture, "")
        if screen is Screen.CHOICE and key in KEYS.values() and isinstance(gesture, str):
            return key
        if key in KEYS.values():
            self._move_focus(-1 if key in "wa" else 1, len(offers))
            return None
        if gesture is Nav.CONFIRM or key == " " or (key == "e" and screen is Screen.ENCOUNTER):
            return offers[self.focus].command
        if gesture is Nav.BACK or (key, screen) in (
            ("i", Screen.INVENTORY),
            ("r", Screen.ENCOUNTER),
        ):
            return offers[-1].command if screen else "no"
        if key == "f" and screen is Screen.ENCOUNTER:
            return "fight"
        return f"use {key}" if key.isdigit() and screen is Screen.INVENTORY else key or None

    def _move_focus(self, step: int, count: int) -> None:
        self.focus, self._aimed = (self.focus + step) % count, True
        self._sound("daedalus:ui_move")
