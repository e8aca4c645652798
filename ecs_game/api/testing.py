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
from ecs_game.features.levels import Level, enter_level
from ecs_game.features.terrain import LOW, OPEN, WALL
from ecs_game.mods.code import module_of

__all__ = ["events_of", "mod_code", "play_out", "run", "sandbox", "sandbox_app"]

E = TypeVar("E")

_CELLS = {"#": WALL, "~": LOW}


def sandbox_app(
    plugins: Mapping[str, Plugin] | None = None, *, mods: Iterable[Path | str] = ()
) -> App:
    """Like `create_app`, with the empty mode "sandbox:empty" of four seats as well."""

    def empty(app: App) -> None:
        app.add_mode(Mode(id="sandbox:empty", title="Sandbox", start=lambda world: None, seats=4))

    return create_app({"sandbox": empty, **(plugins or {})}, mods=mods)


def mod_code(id: str) -> ModuleType:
    """The plugin.py of a mod that has been loaded, for the classes in it."""
    return import_module(module_of(id))


def sandbox(app: App | None = None, plan: Sequence[str] = (), seed: int = 0) -> Simulation:
    """An empty run of a `sandbox_app`. In a plan, # is wall and ~ is low; else all is open."""
    simulation = Simulation(app or sandbox_app(), Setup("sandbox:empty", seed))
    if plan:
        ground = np.array([[_CELLS.get(char, OPEN) for char in line] for line in plan], np.uint8)
        enter_level(simulation.world, Level("Sandbox", ground))
    return simulation


def run(simulation: Simulation, ticks: int, *commands: Command) -> None:
    """Runs some ticks with the same commands."""
    for _ in range(ticks):
        simulation.step(*commands)


def play_out(simulation: Simulation, player: str = "bot", ticks: int | None = None) -> Outcome:
    """Lets "bot", "idle" or "random" players play to the end, or for so many ticks."""
    world = simulation.world
    players = make_players(simulation.mode, player, world.setup.seed)
    last = simulation.mode.tick_limit if ticks is None else world.tick + ticks
    while world.tick < last and world.outcome == Outcome.RUNNING:
        simulation.step(*(play(world) for play in players))
    return world.outcome


def events_of(simulation: Simulation, event: type[E]) -> list[E]:
    """A list that collects every such event from now on."""
    seen: list[E] = []
    simulation.watch(event, lambda world, each: seen.append(each))
    return seen
