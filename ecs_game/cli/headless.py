"""The commands that run a simulation with no window."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ecs_game.cli import options
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, print_table, progress
from ecs_game.core.errors import InputError
from ecs_game.core.own_game import is_offered

if TYPE_CHECKING:
    from ecs_game.core.modes import Mode
    from ecs_game.core.simulation import Simulation

_REPORT_EVERY = 120  # ticks


def modes(mods: options.Mods = None, json: options.Json = False) -> None:
    """List the ways to play."""
    found = [mode for mode in options.load_app(mods).modes.values() if is_offered(mode.id)]
    if json:
        print_json({"modes": [mode.id for mode in found]})
    else:
        rows = [(mode.id, mode.description, _option_names(mode)) for mode in found]
        print_table(("Mode", "What it is", "Options"), rows)


def _option_names(mode: Mode) -> str:
    """Those of each seat, such as player_1 to player_4, stand once as player_N."""
    return ", ".join(dict.fromkeys(re.sub(r"_\d+$", "_N", name) for name in mode.options))


def simulate(
    mode: options.ModeId,
    ticks: Annotated[int | None, Option(min=0, help="Stop after so many; 60 are a second.")] = None,
    player: Annotated[str, Option(help=f"{options.PLAYERS}.")] = "bot",
    record: options.Record = None,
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
    """Run a mode with no window, as fast as it goes."""
    from ecs_game.core.modes import Outcome
    from ecs_game.core.players import make_players
    from ecs_game.core.simulation import Simulation
    from ecs_game.storage.writing import write_atomically

    options.check_writable(record, "--record")
    app = options.load_app(mods)
    setup = options.make_setup(
        app, mode, seed, difficulty, map_file, choices, encoding, questions=questions, words=words
    )
    simulation = Simulation(app, setup, record=record is not None)
    players, world = make_players(simulation.mode, player.lower(), setup.seed), simulation.world
    last = simulation.mode.tick_limit if ticks is None else ticks
    with progress("Simulating", ticks) as report:
        while world.tick < last and world.outcome == Outcome.RUNNING:
            simulation.step(*(play(world) for play in players))
            if world.tick % _REPORT_EVERY == 0:
                report(world.tick)
    if record:
        write_atomically(record, simulation.recording().to_bytes())
    _report(simulation, json)


def replay(
    file: Annotated[Path, Argument(help="A recording.")],
    headless: Annotated[bool, Option("--headless", help="Rerun it and check its hashes.")] = False,
    mods: options.Mods = None,
    json: options.Json = False,
) -> None:
    """Watch a recording, or check that it reproduces."""
    from ecs_game.bench.recordings import open_recording
    from ecs_game.core.replay import Replay

    app, recording = open_recording(file, mods or ())
    mismatch = recording.edition_mismatch  # it then plays on to its own ending, checked or not
    try:
        rerun = Replay(app, recording, resync=bool(mismatch) or not headless)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if headless:
        with progress("Replaying", recording.ticks) as report:
            while not rerun.finished and (mismatch or rerun.diverged_at is None):
                rerun.step()
                if rerun.simulation.world.tick % _REPORT_EVERY == 0:
                    report(rerun.simulation.world.tick)
    else:
        from ecs_game.cli.windowed import watch

        watch(app, rerun)
    if headless or json:
        _report(rerun.simulation, json)
    if headless and rerun.diverged_at is not None:
        if mismatch:
            fail(
                f"{file}: it cannot be checked, because {mismatch}. Its keyframes gave the result "
                "above, and it can still be watched, without --headless.",
                CHECK_FAILED,
            )
        made_with = ", ".join(map(" ".join, recording.mods)) or "no mods"
        other_mods = "" if app.mods == recording.mods else f"It was made with {made_with}. "
        fail(
            f"{file}: the state at tick {rerun.diverged_at} is not the recorded one: the recording "
            "was altered, or made with other content, or on a machine that computes otherwise. "
            f"{other_mods}It can still be watched, without --headless.",
            CHECK_FAILED,
        )


def _report(simulation: Simulation, json: bool) -> None:
    world, stats = simulation.world, simulation.stats()
    result = {
        "mode": world.setup.mode,
        "seed": world.setup.seed,
        "difficulty": world.setup.difficulty,
        "ticks": world.tick,
        "outcome": world.outcome.value,
        "state_hash": simulation.state_hash(),
    }
    if json:
        print_json(result | {"stats": stats})
    else:
        rows = [(name.replace("_", " "), str(value)) for name, value in (result | stats).items()]
        print_table(("", ""), rows)
