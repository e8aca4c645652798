"""Helpers for testing a mod or a game with no window. For the window, see `view_testing`."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import numpy as np

from ecs_game.assembly import create_app
from ecs_game.core.app import App, Plugin
from ecs_game.core.commands import Command
from ecs_game.core.modes import Mode, Outcome, Setup
from ecs_game.core.players import make_players
from ecs_game.core.simulation import Simulation
from ecs_game.features.levels.level import Level, enter_level
from ecs_game.features.selection import FEATURES
from ecs_game.features.tiles.terrain import LOW, OPEN, WALL
from ecs_game.mods.code import module_of

__all__ = ["events_of", "mod_code", "play_out", "run", "sandbox", "sandbox_app"]

E = TypeVar("E")

_CELLS = {"#": WALL, "~": LOW}


def sandbox_app(
    plugins: Mapping[str, Plugin] | None = None,
    *,
    mods: Iterable[Path | str] = (),
    features: Iterable[str] = FEATURES,
) -> App:
    """Returns an app as `create_app` does, with the empty mode "sandbox:empty" of four seats."""

    def empty(app: App) -> None:
        app.add_mode(Mode(id="sandbox:empty", title="Sandbox", start=lambda world: None, seats=4))

    return create_app({"sandbox": empty, **(plugins or {})}, mods=mods, features=features)


def mod_code(id: str) -> ModuleType:
    """Returns the module of a loaded mod's plugin.py, so that a test can use its classes."""
    return import_module(module_of(id))


def sandbox(app: App | None = None, plan: Sequence[str] = (), seed: int = 0) -> Simulation:
    """Returns an empty run of a `sandbox_app`.

    `plan` is a level, as rows of text: "#" is a wall, "~" is low, and anything else is open.
    """
    simulation = Simulation(app or sandbox_app(), Setup("sandbox:empty", seed))
    if plan:
        ground = np.array([[_CELLS.get(char, OPEN) for char in line] for line in plan], np.uint8)
        enter_level(simulation.world, Level("Sandbox", ground))
    return simulation


def run(simulation: Simulation, ticks: int, *commands: Command) -> None:
    """Steps a simulation so many ticks, with the same commands in each."""
    for _ in range(ticks):
        simulation.step(*commands)


def play_out(simulation: Simulation, player: str = "bot", ticks: int | None = None) -> Outcome:
    """Plays a run to its end, or for so many ticks, and returns its outcome.

    `player` is a kind that `make_players` knows, such as "bot" or "novice", and plays every seat.
    """
    world = simulation.world
    players = make_players(simulation.mode, player, world.setup.seed)
    last = simulation.mode.tick_limit if ticks is None else world.tick + ticks
    while world.tick < last and world.outcome == Outcome.RUNNING:
        simulation.step(*(play(world) for play in players))
    return world.outcome


def events_of(simulation: Simulation, event: type[E]) -> list[E]:
    """Returns a list that collects every event of this class from now on."""
    seen: list[E] = []
    simulation.watch(event, lambda world, each: seen.append(each))
    return seen
