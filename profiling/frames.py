"""Times whole frames in the real window, split into simulation, preparation and drawing.

    .venv/bin/python profiling/frames.py

Bots play, outside the clock. Preparation is all of a frame's work on the processor: effects,
sprite layout, the interface and the calls into OpenGL that do not draw. Drawing is the time in
draw calls and the wait until the renderer has finished and shown the picture.
"""

import os
import tempfile
from time import perf_counter
from typing import Any

import ecs_game.frontend  # noqa: F401 - as in the game, it sets pyglet up before Arcade does

# isort: split
import numpy as np
from arcade.gl import Framebuffer, Geometry
from arcade.gl.backends.opengl.framebuffer import OpenGLDefaultFrameBuffer, OpenGLFramebuffer

from ecs_game.api import (
    AI,
    TICK,
    Command,
    Controller,
    Health,
    Player,
    Setup,
    Simulation,
    create_app,
)
from ecs_game.api.view_testing import WindowDriver
from ecs_game.cli.output import print_table
from ecs_game.frontend.desktop.capture import play_to_tick

FRAMES = 300
_GREAT_HORDE = {
    "horde.theseus:main.crowd": [20_000, 20_000],
    "horde.theseus:main.spawns_per_tick": 40,
}
# A name, a setup, and the ticks to play first.
SCENES = (
    ("story", Setup("theseus:story"), 300),
    ("horde", Setup("theseus:horde", options={"minute": 9}), 1200),
    ("great horde", Setup("theseus:horde", options={"minute": 5}, overrides=_GREAT_HORDE), 900),
)


class DrawClock:
    """Adds up the time spent in the calls that make the renderer work."""

    def __init__(self) -> None:
        self.seconds = 0.0
        targets: list[type[Framebuffer]] = [OpenGLFramebuffer, OpenGLDefaultFrameBuffer]
        self._time(Geometry, "render")
        for target in targets:
            self._time(target, "clear")

    def _time(self, cls: type[Any], name: str) -> None:
        untimed = getattr(cls, name)

        def timed(target: Any, *arguments: Any, **options: Any) -> None:
            started = perf_counter()
            untimed(target, *arguments, **options)
            target.ctx.finish()  # or its work would be paid for in some later call
            self.seconds += perf_counter() - started

        setattr(cls, name, timed)


def _holding(command: Command) -> Controller:
    return lambda world: command


def time_frames(driver: WindowDriver, clock: DrawClock, setup: Setup, ticks: int) -> list[Any]:
    simulation = Simulation(driver.shell.app, setup, record=True)
    for _, _, health in simulation.world.query(Player, Health):
        health.maximum = health.current = 1e6  # so that every level of detail sees a whole fight
    play = play_to_tick(driver.program, simulation, ticks)
    bots, times = play.internals.bots or (), []
    for _ in range(FRAMES):
        commands = [bot(play.world) for bot in bots]
        play.internals.bots = [_holding(command) for command in commands]
        started, clock.seconds = perf_counter(), 0.0
        play.run_tick()
        simulated = perf_counter()
        play.view.update(TICK)
        driver.program.draw()
        prepared = perf_counter()
        driver.window.flip()
        drawing = clock.seconds + perf_counter() - prepared
        times.append((simulated - started, prepared - simulated - clock.seconds, drawing))
    enemies = len(play.world.rows(AI))
    driver.shell.close(play)
    frames = np.array(times) * 1000
    return [
        enemies,
        *np.median(frames, axis=0).tolist(),
        *np.percentile(frames.sum(axis=1), (50, 99)).tolist(),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ECS_GAME_HOME"] = home
        driver, clock, rows = WindowDriver(create_app()), DrawClock(), []
        driver.window.set_vsync(False)
        for name, setup, ticks in SCENES:
            for detail in ("low", "medium", "high"):
                driver.shell.settings.detail = detail
                rows.append((name, detail, *time_frames(driver, clock, setup, ticks)))
        driver.close()
    headings = (
        "Scene",
        "Detail",
        "Enemies",
        "Simulation",
        "Preparation",
        "Drawing",
        "Frame",
        "p99",
    )
    print_table(headings, rows, f"Median ms at 1280x720 on {driver.window.ctx.info.RENDERER}")


if __name__ == "__main__":
    main()
