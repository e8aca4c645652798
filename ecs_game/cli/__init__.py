"""The `ecs-game` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from ecs_game.cli import benchmarks, headless, maps, windowed
from ecs_game.cli.output import BAD_INPUT, fail
from ecs_game.core.errors import InputError

cli = typer.Typer(
    help="Daedalus: an entity-component-system engine and its games. With no command, it opens "
    "the launcher.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
cli.callback(invoke_without_command=True)(windowed.launcher)
cli.command()(headless.modes)
cli.command()(windowed.play)
cli.command()(headless.simulate)
cli.command()(headless.replay)
cli.command()(windowed.screenshot)
cli.command()(benchmarks.bench)
cli.add_typer(maps.commands, name="map")
for _found in pkgutil.iter_modules(__path__):
    getattr(import_module(f"{__name__}.{_found.name}"), "add_commands", lambda cli: None)(cli)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name may not fit the terminal's encoding
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="ecs-game")
    except InputError as error:
        fail(str(error), BAD_INPUT)
