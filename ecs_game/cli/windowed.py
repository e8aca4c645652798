"""The commands that open the window. Arcade is imported only once the input has been checked."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, warn
from ecs_game.core.errors import InputError

if TYPE_CHECKING:
    from ecs_game.core.app import App
    from ecs_game.core.replay import Replay
    from ecs_game.frontend.desktop.program import Program


def launcher(context: Context, mods: options.Mods = None, version: options.Version = False) -> None:
    if context.invoked_subcommand is not None:
        if mods:
            raise InputError(f"--mod: write it after the command {context.invoked_subcommand}")
        return
    from ecs_game.assembly import players_app

    faults: list[str] = []  # a faulty mod must not keep the player from the Mods screen
    program = _open(players_app(mods or (), on_fault=faults.append, try_out=_check_assets))
    for fault in faults:
        program.shell.notify(fault)
    program.run(program.show_launcher)


def play(
    mode: options.ModeId,
    seed: Annotated[int | None, Option(help="By default, a new one each time.")] = None,
    difficulty: Annotated[
        str | None, Option(help="One of the mode's. By default, as in the options.")
    ] = None,
    map_file: options.Map = None,
    mods: options.Mods = None,
    watch: Annotated[
        bool, Option("--watch", help="Reload content, art, maps and mods as they are edited.")
    ] = False,
    choices: options.Choices = None,
    record: options.Record = None,
    questions: options.Questions = None,
    words: options.Words = None,
    encoding: options.Encoding = None,
    text: Annotated[bool, Option("--text", help="Play in the terminal, if the mode can.")] = False,
) -> None:
    """Play a mode."""
    from ecs_game.core.simulation import Simulation, new_seed
    from ecs_game.storage.settings import saved_difficulty
    from ecs_game.storage.writing import write_atomically

    options.check_writable(record, "--record")
    if watch and (record or text):
        raise InputError("--watch: cannot be used with --record or --text")
    app = options.load_app(mods)
    if app.mode(mode).lobby:
        options.refuse_if(
            f"{mode} is played on a server, which runs the match; leave it out",
            seed=seed is not None,
            difficulty=difficulty,
            map=map_file,
            option=choices,
            record=record,
            watch=watch,
        )
    setup = options.make_setup(
        app,
        mode,
        new_seed() if seed is None else seed,
        difficulty or app.mode(mode).difficulty_or_default(saved_difficulty()),
        map_file,
        choices,
        encoding,
        questions=questions,
        words=words,
    )
    if text:
        terminal = app.mode(mode).terminal
        if terminal is None:
            raise InputError(f"--text: {mode} cannot be played in a terminal")
        played = terminal(app, setup)
        if record and played:
            write_atomically(record, played.recording().to_bytes())
        return
    simulation = Simulation(app, setup, record=True)
    program = _open(app)
    program.runs.record_to = record
    if watch:
        from ecs_game.frontend.debug.hot_reload import HotReloader

        program.hot_reloader = HotReloader(program.shell, simulation.world)
    files = {name: path for name, path in (("questions", questions), ("words", words)) if path}
    program.run(lambda: program.open_with_files(simulation, files, encoding))


def screenshot(
    mode: options.ModeId,
    out: Annotated[Path, Option(help="The PNG file to write.")],
    tick: Annotated[int, Option(min=0, help="How long the bot plays first.")] = 0,
    size: Annotated[str, Option(help="Of the window, in px.")] = "1280x720",
    seed: options.Seed = 0,
    difficulty: options.Difficulty = "easy",
    map_file: options.Map = None,
    mods: options.Mods = None,
    choices: options.Choices = None,
    questions: options.Questions = None,
    words: options.Words = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Save the real frame, with its interface, after some bot play."""
    from ecs_game.core.simulation import Simulation

    options.check_writable(out, "--out")
    sides = options.whole_numbers(size.lower(), "x", 480, 7680)
    if len(sides) != 2:
        raise InputError(f"--size: write it as 1280x720, each from 480 to 7680; not {size!r}")
    app = options.load_app(mods)
    setup = options.make_setup(
        app, mode, seed, difficulty, map_file, choices, encoding, questions=questions, words=words
    )
    simulation = Simulation(app, setup)
    program = _open(app, (sides[0], sides[1]), for_player=False)

    from ecs_game.frontend.desktop.capture import play_to_tick, save_png
    from ecs_game.frontend.scenes.missing_fonts import describe_missing, missing_letters

    given = "".join(setup.extras.get(name, "") for name in simulation.mode.files)
    if missing := missing_letters(program.shell, given):
        warn(f"{questions or words}: {describe_missing(missing)}")
    play_to_tick(program, simulation, tick)
    save_png(program.screenshot(), out)
    if json:
        print_json({"file": str(out), "ticks": simulation.world.tick})


def watch(app: App, replay: Replay) -> None:
    program = _open(app)
    program.run(lambda: program.watch_replay(replay))


def _check_assets(app: App) -> None:
    from ecs_game.frontend.asset_check import check_mods_assets

    check_mods_assets(app)


def _open(app: App, size: tuple[int, int] | None = None, *, for_player: bool = True) -> Program:
    from ecs_game.frontend.desktop.display import DisplayError, open_program

    _check_assets(app)
    try:
        return open_program(app, size, for_player=for_player)
    except DisplayError as error:
        fail(str(error), CHECK_FAILED)
