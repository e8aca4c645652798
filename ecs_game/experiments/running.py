"""Plays one run of a sweep, in whichever process."""

import os
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np

from ecs_game.core.app import App
from ecs_game.core.commands import Command
from ecs_game.core.modes import Outcome
from ecs_game.core.players import make_players
from ecs_game.core.simulation import Simulation
from ecs_game.experiments.plans import Run
from ecs_game.mods.code import describe

FAILED = "error"
"""The outcome of a run that raised."""


@dataclass
class Result:
    ticks: int = 0
    outcome: str = FAILED
    state_hash: str | None = None
    stats: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    recording: bytes | None = None


def play(app: App, run: Run) -> Result:
    """Only a run that fails is recorded, by playing it again: recording would slow them all."""
    with redirect_stdout(sys.stderr):  # what a mod prints must not spoil `--json`
        result = _attempt(app, run, record=False)
        if result.error:
            again = _attempt(app, run, record=True)
            result.recording = again.recording
            if (again.error, again.ticks) != (result.error, result.ticks):
                result.error += "; played again, as it was recorded, it did not fail so"
    return result


def _attempt(app: App, run: Run, *, record: bool) -> Result:
    result, simulation = Result(), None
    last: tuple[Command, ...] | None = None  # the commands of a tick that has not finished
    try:
        simulation = Simulation(app, run.setup, record=record)
        players, world = make_players(simulation.mode, run.player, run.setup.seed), simulation.world
        while world.tick < run.ticks and world.outcome == Outcome.RUNNING:
            last = tuple(player(world) for player in players)
            simulation.step(*last)
            last = None
        stats = msgspec.json.decode(msgspec.json.encode(simulation.stats(), enc_hook=_from_numpy))
        result = Result(0, world.outcome.value, simulation.state_hash(), dict(stats))
    except (Exception, SystemExit) as error:
        result.error = _cause(app, error)
    if simulation:
        result.ticks = simulation.world.tick
    if simulation and simulation.recorder:
        with suppress(Exception):  # the cause may be that the state cannot be stored
            ending = simulation.recorder.ending_in(last) if last else simulation.recording()
            result.recording = ending.to_bytes()
    return result


def _from_numpy(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"the stats hold a {type(value).__name__}, which JSON cannot")


def _cause(app: App, error: BaseException) -> str:
    """One line, which is the same wherever the worker keeps the mods."""
    cause = describe(error)
    for id, folder in app.load_log.recipe.mods.items():
        cause = cause.replace(f"{folder}{os.sep}", f"{id}/")
    return " ".join(cause.encode(errors="replace").decode().split())
