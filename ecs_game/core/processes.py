"""Starts `ecs-game` again in another process, from any kind of install."""

import os
import sys

from ecs_game.core.own_game import own_game

NEEDS_NO_GAME = "read-workbook"
"""The one command that a game's own main.py is not run for."""


def own_command(*arguments: str) -> list[str]:
    """The command line of `ecs-game ARGUMENTS`. Run it with `own_environment()`."""
    arguments = tuple(map(_in_system_encoding, arguments))
    if getattr(sys, "frozen", False):  # the executable is the game itself
        return [sys.executable, *arguments]
    if own_game() and arguments[0] != NEEDS_NO_GAME and (program := _main_program()):
        return [sys.executable, *program, *arguments]  # which makes the app, and calls `run`
    # -P: a file in the current folder must not be imported in place of a library.
    return [sys.executable, "-P", "-m", "ecs_game", *arguments]


def own_environment(**more: str) -> dict[str, str]:
    """The child finds the modules that this process does, and its pipes are in UTF-8."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return os.environ | {"PYTHONPATH": path, "ECS_GAME_UTF8": "1"} | more


def _main_program() -> list[str]:
    """What Python was told to run; nothing, if it was typed in."""
    main = sys.modules["__main__"]
    if main.__spec__ and main.__spec__.name != "__main__":
        return ["-m", main.__spec__.name]
    if os.path.isfile(script := getattr(main, "__file__", "")):  # noqa: PTH113 - never raises
        return [script]
    return ["-c", sys.orig_argv[-len(sys.argv)]] if sys.argv[0] == "-c" else []


def _in_system_encoding(argument: str) -> str:
    """A player's name may have letters that the locale lacks, and no command line can hold."""
    try:
        os.fsencode(argument)
    except UnicodeEncodeError:
        return os.fsdecode(argument.encode(sys.getfilesystemencoding(), "replace"))
    return argument
