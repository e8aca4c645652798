"""Pictures of runs that no one is playing, for `ecs-game screenshot` and for learning agents."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from ecs_game.core.clock import TICK
from ecs_game.core.commands import Command
from ecs_game.core.modes import Controller, Outcome, Setup
from ecs_game.core.players import make_players
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.frontend.files import as_png
from ecs_game.frontend.play.play_scene import Play
from ecs_game.frontend.screens.run_screens import RUN_SCREENS
from ecs_game.storage.writing import write_atomically

if TYPE_CHECKING:
    from ecs_game.frontend.desktop.program import Program

_MAX_HOLD_FRAMES = 3600  # frames that a view may keep the ticks waiting
_DRAW_EVERY = 30  # frames, near the end: effects are made only for what the camera has in view


def play_to_tick(program: Program, simulation: Simulation, tick: int) -> Play:
    """Lets the mode's bots play in the real scene, up to a tick or the end of the run."""
    mode = simulation.mode
    bots = make_players(mode, "bot" if mode.bot else "idle", simulation.world.setup.seed)
    play = _show(program, simulation, bots)
    _advance(program, play, tick)
    return play


def _show(program: Program, simulation: Simulation, bots: Sequence[Controller]) -> Play:
    play = Play(program.shell, simulation, RUN_SCREENS, bots=bots)
    program.shell.push(play)
    play.view.update(TICK)
    return play


def _advance(program: Program, play: Play, tick: int) -> None:
    shell, waited, frames = program.shell, 0, 0
    while (
        play.world.tick < tick
        and play.world.outcome == Outcome.RUNNING
        and waited < _MAX_HOLD_FRAMES
    ):
        waited = 0 if play.run_tick() else waited + 1
        play.view.update(TICK)
        shell.internals.time += TICK
        frames += 1
        if frames % _DRAW_EVERY == 0 and tick - play.world.tick < 3 * _DRAW_EVERY:
            program.draw()
    shell.internals.stack.fade = 0.0


def save_png(image: Image.Image, path: Path) -> None:
    write_atomically(path, as_png(image))


class Follower:
    """Gives the real frames of a run that is played elsewhere, by playing its commands again."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._history: list[tuple[Command, ...]] | None = None

    def frame(self, setup: Setup, history: list[tuple[Command, ...]]) -> Image.Image:
        """After all the commands. The same list means the same run, which may have gone on."""
        shell = self._program.shell
        self._program.window.switch_to()
        if history is not self._history:
            simulation = Simulation(shell.app, setup)
            bots = [partial(_command, history, seat) for seat in range(simulation.mode.seats)]
            shell.internals.stack.remove_from(0)
            self._history, self._play = history, _show(self._program, simulation, bots)
        _advance(self._program, self._play, len(history))
        return self._program.screenshot().convert("RGB")

    def close(self) -> None:
        self._program.window.switch_to()
        self._program.shell.internals.stack.remove_from(0)
        self._program.shell.audio.close()
        self._program.window.close()


def _command(history: list[tuple[Command, ...]], seat: int, world: World) -> Command:
    return history[world.tick][seat]
