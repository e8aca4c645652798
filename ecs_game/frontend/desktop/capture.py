"""A picture of a mode after some bot play, for `ecs-game screenshot`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from ecs_game.core.clock import TICK
from ecs_game.core.modes import Outcome
from ecs_game.core.players import make_players
from ecs_game.core.simulation import Simulation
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
    shell, mode = program.shell, simulation.mode
    bots = make_players(mode, "bot" if mode.bot else "idle", simulation.world.setup.seed)
    play = Play(shell, simulation, RUN_SCREENS, bots=bots)
    shell.push(play)
    play.view.update(TICK)
    waited = frames = 0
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
    return play


def save_png(image: Image.Image, path: Path) -> None:
    write_atomically(path, as_png(image))
