"""The options that several commands share, and the run that they describe."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ecs_game.cli.output import warn
from ecs_game.core.errors import InputError

if TYPE_CHECKING:
    from ecs_game.core.app import App
    from ecs_game.core.modes import Mode, Setup

PLAYERS = "bot, idle, random, or, like a person: novice, regular or expert"


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Daedalus {version('daedalus-ecs-game')}")
        raise Exit


Version = Annotated[bool, Option("--version", callback=_print_version, help="Show the version.")]
ModeId = Annotated[str, Argument(metavar="MODE", help="GAME:NAME, as `modes` lists them.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, for scripts.")]
Seed = Annotated[int, Option(help="The same seed and commands give the same run.")]
Difficulty = Annotated[
    str, Option(help="One of the mode's; most have beginner, easy, hard and insane.")
]
Map = Annotated[Path | None, Option("--map", help="A Tiled map to play instead of the mode's own.")]
Choices = Annotated[
    list[str] | None,
    Option("--option", metavar="NAME=VALUE", help="One of the mode's options; repeatable."),
]
Mods = Annotated[
    list[Path] | None,
    Option("--mod", metavar="DIR", help="A mod's folder or zip, to load as well; repeatable."),
]
Record = Annotated[Path | None, Option(help="Write the run's recording to this file.")]
Questions = Annotated[
    Path | None, Option(help="Your own question pack, for a mode that takes one.")
]
Words = Annotated[Path | None, Option(help="Your own word list, for a mode that takes one.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Of the pack or list, such as cp1251. By default it is detected."),
]


def load_app(mods: list[Path] | None = None) -> App:
    """The games, the mods that the player has turned on, and these."""
    from ecs_game.assembly import players_app
    from ecs_game.core.own_game import own_game

    if (game := own_game()) and not mods:
        return game.app
    return players_app(mods or ())


def make_setup(
    app: App,
    mode_id: str,
    seed: int,
    difficulty: str,
    map_file: Path | None,
    choices: list[str] | None,
    encoding: str | None = None,
    *,
    prepare: bool = True,
    **files: Path | None,
) -> Setup:
    from ecs_game.core.modes import Setup

    mode = app.mode(mode_id)
    refuse_if("give it with --questions or --words", encoding=encoding and not any(files.values()))
    extras = {}
    for name, path in files.items():
        if path and name not in mode.files:
            raise InputError(f"--{name}: {mode.id} takes no such file")
        if path:
            extras[name] = _read_file(mode, name, path, encoding)
    options = dict(choice(mode, text) for text in choices or ())
    custom_map = str(map_file) if map_file else None
    setup = Setup(mode.id, seed, difficulty.lower(), custom_map, options, extras)
    return mode.prepare(setup) if prepare and mode.prepare else setup


def check_writable(path: Path | None, option: str) -> None:
    """Before the work, so that a long run is not lost to a typing mistake."""
    if path and path.is_dir():
        raise InputError(f"{option}: {path} is a folder")
    if path and not path.parent.is_dir():
        raise InputError(f"{option}: the folder {path.parent} does not exist")
    if path and not path.exists() and not os.access(path.parent, os.W_OK):
        raise InputError(f"{option}: the folder {path.parent} is read-only")


def refuse_if(cause: str, **given: object) -> None:
    """An option that would be ignored is an error."""
    for name, is_given in given.items():
        if is_given:
            raise InputError(f"--{name}: {cause}")


def whole_numbers(text: str, separator: str, least: int, most: int) -> list[int]:
    """Those in a text such as "1280x720"; none unless every part is one, and in range."""
    parts = [part.strip() for part in text.split(separator)]
    fit = (re.fullmatch(r"[0-9]{1,18}", part) and least <= int(part) <= most for part in parts)
    return list(map(int, parts)) if all(fit) else []


def _read_file(mode: Mode, name: str, path: Path, encoding: str | None) -> str:
    from ecs_game.content.file_types import FileType

    reader = mode.files[name]
    if not isinstance(reader, FileType):
        refuse_if(f"{mode.id} reads its {name} in a way of its own", encoding=encoding)
        return reader(path)
    contents = reader.read(path, encoding)
    for warning in contents.warnings:
        warn(f"{path}: {warning}")
    return contents.text


def choice(mode: Mode, text: str) -> tuple[str, int | float | str]:
    name, equals, value = (part.strip().lower() for part in text.partition("="))
    if not equals:
        raise InputError(f"--option: write {text!r} as NAME=VALUE")
    option = mode.options.get(name)
    if option and isinstance(option.choices, tuple) and value in option.choices:
        return name, value
    return name, number_or_word(value)


def number_or_word(value: str) -> int | float | str:
    if re.fullmatch(r"-?[0-9]{1,18}", value):
        return int(value)
    is_decimal = re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", value)
    return float(value) if is_decimal else value
