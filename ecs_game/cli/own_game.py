"""The command line of a game that `run` has opened."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from ecs_game.cli import command_group, headless, leaderboard, run_commands, serve, windowed
from ecs_game.core.own_game import OwnGame, product_name


def main(game: OwnGame, arguments: Sequence[str]) -> None:
    """Runs the command that the arguments begin with, and exits; with none, opens the game."""
    commands = _commands(game)
    names = {*typer.main.get_group(commands).commands, "--help", "--version"}
    if arguments and arguments[0] in names:
        run_commands(commands, arguments, game.title)
    else:
        _open(game)


def _commands(game: OwnGame) -> typer.Typer:
    def print_version(wanted: bool) -> None:
        if wanted:
            print(f"{game.title} {game.version}".strip())
            raise typer.Exit

    version = typer.Option("--version", callback=print_version, help="Show the version.")

    def root(_: Annotated[bool, version] = False) -> None:
        pass

    commands = command_group(f"{game.title}. With no command, it opens the game.")
    commands.callback()(root)
    for command in (
        headless.modes,
        windowed.play,
        headless.simulate,
        headless.replay,
        windowed.screenshot,
        serve.serve,
        serve.loadtest,
    ):
        commands.command()(command)
    commands.add_typer(leaderboard.commands, name="leaderboard")
    return commands


def _open(game: OwnGame) -> None:
    from ecs_game.core.errors import InputError
    from ecs_game.frontend.asset_check import check_assets
    from ecs_game.frontend.desktop.display import DisplayError, open_program

    try:
        check_assets(game.app.catalog, set(game.app.registry.plugins) - game.hidden)
        program = open_program(game.app)
    except (DisplayError, InputError) as error:
        sys.exit(f"{product_name()}: {error}")
    program.run(program.show_launcher)
