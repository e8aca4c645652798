"""Tells the player of letters that no font can show."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell

_MAX_SCRIPTS_NAMED = 3


def missing_letters(shell: Shell, text: str) -> str:
    """Returns the characters of a text that neither the pixel font nor the system's fonts have."""
    return shell.internals.gpu.font.missing(text)


def describe_missing(letters: str) -> str:
    """By their names, since they cannot be shown."""
    kinds = list(dict.fromkeys(map(_kind, letters)))
    named = ", ".join(kinds[:_MAX_SCRIPTS_NAMED]) + (", …" * (len(kinds) > _MAX_SCRIPTS_NAMED))
    return (
        f"No font on this computer has some of its letters ({named}). "
        "Install one that does, such as Noto Sans, and start the game again."
    )


def _kind(char: str) -> str:
    name = unicodedata.name(char, "unnamed")
    if unicodedata.category(char)[0] not in "LM":
        return name.lower()
    script = name.partition(" ")[0]
    return "Chinese characters" if script == "CJK" else script.capitalize()
