"""The `ecs-game` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import os
import sys
import traceback
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperGroup

from ecs_game.cli import (
    benchmarks,
    headless,
    leaderboard,
    maps,
    mods,
    serve,
    shipping,
    sweeps,
    teaching,
    windowed,
)
from ecs_game.cli.output import BAD_INPUT, CHECK_FAILED, fail
from ecs_game.core.collector import set_gc_thresholds
from ecs_game.core.errors import InputError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Typer takes two errors for the terminal's, and exits without saying what they were."""
        try:
            return super().invoke(ctx)
        except (EOFError, BrokenPipeError) as error:
            _fail_with_the_culprit(error)
            if isinstance(error, BrokenPipeError):  # as in `ecs-game modes | head -1`
                raise
            raise RuntimeError("a file or pipe ended too soon") from error


def command_group(help: str) -> typer.Typer:
    return typer.Typer(
        cls=_Commands,
        help=help,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


cli = command_group(
    "Daedalus: an entity-component-system engine and its games. With no command, it opens the "
    "launcher."
)
cli.callback(invoke_without_command=True)(windowed.launcher)
cli.command()(headless.modes)
cli.command()(windowed.play)
cli.command()(headless.simulate)
cli.command()(sweeps.sweep)
cli.command()(headless.replay)
cli.command()(windowed.screenshot)
cli.command()(shipping.new)
cli.command()(shipping.package)
cli.command()(benchmarks.bench)
cli.command()(benchmarks.compare)
cli.command()(serve.serve)
cli.command()(serve.loadtest)
cli.add_typer(maps.commands, name="map")
cli.add_typer(teaching.questions, name="questions")
cli.add_typer(teaching.words, name="words")
cli.command(hidden=True)(teaching.read_workbook)
cli.add_typer(mods.commands, name="mod")
cli.add_typer(leaderboard.commands, name="leaderboard")


def main() -> None:
    run_commands(cli, None, "ecs-game")


def run_commands(commands: typer.Typer, arguments: Sequence[str] | None, program: str) -> None:
    """Runs one and exits, with one message if it fails. None stands for the process's arguments."""
    set_gc_thresholds()  # before the large imports, which it would otherwise walk over and over
    # A frozen build ignores PYTHONIOENCODING, so a parent asks for UTF-8 in this way.
    encoding = "utf-8" if os.environ.get("ECS_GAME_UTF8") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name may not fit the terminal's encoding
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        commands(arguments, prog_name=program)
    except Exception as error:
        _fail_with_the_culprit(error)
        if isinstance(error, OSError) and error.filename:  # such as a name that is too long
            fail(f"{error.filename}: {error.strerror}", BAD_INPUT)
        if not isinstance(error, InputError):
            raise
        fail(str(error), BAD_INPUT)


def _fail_with_the_culprit(error: Exception) -> None:
    """If it came from a mod's code. With ECS_GAME_TRACEBACK set, the traceback is shown too."""
    if os.environ.get("ECS_GAME_TRACEBACK"):
        traceback.print_exception(error)
    code = sys.modules.get("ecs_game.mods.code")  # if it was never imported, no mod has run
    if code and (found := code.culprit(error)):
        status = BAD_INPUT if isinstance(error, InputError) else CHECK_FAILED
        fail(f"the mod {found[0]} failed: {code.describe(error)}", status)
