"""Compiles the mods' own kernels ahead of play, by playing the first ticks of their modes."""

from contextlib import suppress
from typing import Any

from ecs_game.core.app import App
from ecs_game.core.catalog import Prototype
from ecs_game.core.kernels import KERNELS
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.simulation import Simulation
from ecs_game.features.rigid_bodies.characters import CharacterController
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_warm_up import warm_up_rigid_bodies
from ecs_game.mods.code import owner_of

_TICKS = 2


def warm_mods(app: App) -> None:
    """A kernel's types are known only at a call, so one that these ticks never call stays cold."""
    if _uses_rigid_bodies(app):
        warm_up_rigid_bodies()
    tried: set[str] = set()
    for id, _ in app.mods:
        for mode in _modes_of(app, id):
            if mode.id not in tried and _has_cold_kernel(id):
                tried.add(mode.id)
                with suppress(Exception):  # the same fault is reported when the mode is played
                    setup = mode.prepare(Setup(mode.id)) if mode.prepare else Setup(mode.id)
                    simulation = Simulation(app, setup)
                    for _ in range(_TICKS):
                        simulation.step()


def kernels_for(app: App) -> list[Any]:
    """Those that are compiled before an app is played."""
    is_rigid = _uses_rigid_bodies(app)
    return [each for each in KERNELS if is_rigid or ".rigid_bodies." not in each.__module__]


def needs_warming(app: App) -> bool:
    cold = [each.__module__ for each in kernels_for(app) if not each.signatures]
    return any(owner_of(module) or ".rigid_bodies." in module for module in cold)


def _uses_rigid_bodies(app: App) -> bool:
    """Whether a prototype has one, or the module that starts one of the modes names one."""
    used = {type(part) for each in app.catalog.all(Prototype).values() for part in each.components}
    for mode in app.modes.values():
        names = getattr(mode.start, "__globals__", {}).values()
        used.update(each for each in names if isinstance(each, type))
    return bool(used & {Collider, RigidBody, CharacterController})


def _has_cold_kernel(id: str) -> bool:
    return any(not each.signatures and owner_of(each.__module__) == id for each in KERNELS)


def _modes_of(app: App, id: str) -> list[Mode]:
    """Its own and those that it names. For a system that runs everywhere, any mode will do."""
    modes = [mode for mode in app.modes.values() if not mode.benchmark]
    named = app.load_log.modes_named.get(id, ())
    own = [mode for mode in modes if mode.id.startswith(f"{id}:") or mode.id in named]
    return own or modes[:1]
