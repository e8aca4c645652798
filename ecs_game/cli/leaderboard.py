"""The command that runs the score server."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from ecs_game.cli.options import check_writable
from ecs_game.core.errors import InputError
from ecs_game.core.own_game import own_game

commands = Typer(help="The online score tables.", rich_markup_mode=None, no_args_is_help=True)


@commands.command()
def serve(
    host: Annotated[str, Option(help="0.0.0.0 lets other computers in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8460,
    db: Annotated[
        Path | None, Option(help="The SQLite file; by default, one in your user folder.")
    ] = None,
    rate: Annotated[int, Option(min=1, help="Requests a minute from one address.")] = 3000,
    max_scores: Annotated[
        int, Option(min=0, help="Past this many, a score needs a recording.")
    ] = 5_000_000,
    rerun_seconds: Annotated[
        int, Option(min=1, max=86_400, help="The time that checking one recording may take.")
    ] = 1800,
    rerun_memory: Annotated[
        int, Option(min=256, max=2**20, help="The MiB that checking one recording may take.")
    ] = 1024,
) -> None:
    """Run the score server: an HTTP API, and a web page of the tables."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InputError(
            'the score server needs the extra "server"; in a clone, run: pip install ".[server]"'
        )
    check_writable(db, "--db")
    from ecs_game.assembly import create_app
    from ecs_game.net.leaderboard import server
    from ecs_game.net.leaderboard.limits import Limits
    from ecs_game.storage.folders import user_folder

    if db is None:
        db = user_folder() / "leaderboard.sqlite"
        with suppress(OSError):  # opening it then fails, and names the cause
            db.parent.mkdir(parents=True, exist_ok=True)
    limits = Limits(
        rate=rate, scores=max_scores, rerun_seconds=rerun_seconds, rerun_megabytes=rerun_memory
    )
    game = own_game()
    server.serve(game.app if game else create_app(), host, port, db, limits)


@commands.command(hidden=True)
def rerun() -> None:
    """The process in which the score server checks one recording."""
    from ecs_game.net.leaderboard import worker

    worker.main()
