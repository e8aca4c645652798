"""The commands that start a game of one's own, and package it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, progress


def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    id: Annotated[str, Option(help="By default, it follows the folder's name.")] = "",
    json: options.Json = False,
) -> None:
    """Start a game of your own: a small one that works, with a bot and tests."""
    from ecs_game.mods.scaffold import new_game

    id = new_game(folder, id)
    if json:
        print_json({"id": id, "path": str(folder)})
        return
    quote = '"' if " " in str(folder) else ""
    print(f"Made the game {id}. Its rules are in {folder / 'plugin.py'}. Next:")
    print(f"  python {quote}{folder / 'main.py'}{quote}")
    print(f"  ecs-game package {quote}{folder}{quote}")


def package(
    mod: Annotated[Path, Argument(metavar="MOD", help="The game's folder or zip.")],
    name: Annotated[str, Option(help="Of the program. By default, the game's title.")] = "",
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where the folder goes: dist, beside the game.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Build a folder that plays one game, with no Python, on this kind of system."""
    from ecs_game.packaging.building import BuildError, package_game

    try:
        with progress("Packaging, which takes a few minutes", None):
            folder = package_game(mod, name, out)
    except BuildError as error:
        fail(f"the build failed:\n{error}", CHECK_FAILED)
    (program,) = (
        each for each in folder.iterdir() if each.name.removesuffix(".exe") == folder.name
    )
    if json:
        print_json({"path": str(folder), "program": str(program)})
    else:
        print(f"Built {folder}. Hand out the whole folder; players start {program.name}.")
