"""Keys by position, and what the player's keyboard layout puts on them.

A key in the typing block is named after the one at its place on a US keyboard, so "W" is the key
that is labelled Z in France. Other keys, such as "SPACE" and "F3", are alike in all layouts.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from pyglet.window import key

_US_ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}

US_CHARACTERS = {
    first + index: char for first, row in _US_ROWS.items() for index, char in enumerate(row)
}
"""By the PC's scan code. pyglet's symbol for each of these keys is its character's code."""


def key_name(symbol: int) -> str:
    """Such as "W" or "1". A key that pyglet cannot name gets a number, which binds as well."""
    name: str = key.symbol_string(symbol).lstrip("_").upper()
    return {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}.get(name, name)


POSITIONS = {key_name(ord(char)): char for char in US_CHARACTERS.values()}
"""The name of each key in the typing block, with its character on a US keyboard."""


@dataclass(frozen=True)
class KeyCap:
    """What a layout puts on one key."""

    char: str
    """What it types without Shift, or "" if that is not known."""
    symbols: tuple[int, ...] = ()
    """What pyglet may call it."""


class Layout:
    """The keyboard layout in use. Until it is told otherwise, it is the US one."""

    def __init__(self) -> None:
        self._chars: dict[str, str] = {}
        self._by_symbol: dict[str, str] = {}

    def update(self, caps: Mapping[int, KeyCap]) -> None:
        """Takes the keys of the typing block, by scan code."""
        named = {key_name(ord(US_CHARACTERS[code])): cap for code, cap in caps.items()}
        self._chars = {name: cap.char.lower() for name, cap in named.items() if cap.char}
        self._by_symbol = {
            key_name(symbol): name for name, cap in named.items() for symbol in cap.symbols
        }

    def label(self, position: str) -> str:
        """What is printed on a key. Keys whose digit needs Shift still go by that digit."""
        char = POSITIONS[position]
        char = char if char.isdigit() else self._chars.get(position, char)
        return char.upper() if len(char.upper()) == 1 else char

    def us_character(self, char: str) -> str:
        """What the key that types this character would type on a US keyboard."""
        names = (name for name, typed in self._chars.items() if typed == char.lower())
        return POSITIONS.get(next(names, ""), char)

    def position_of(self, symbol_name: str) -> str:
        """The key that pyglet has this name for. If none has, the name is taken as a position."""
        return self._by_symbol.get(symbol_name, symbol_name)
