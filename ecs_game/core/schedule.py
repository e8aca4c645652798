"""The order that systems run in."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any

import esper

from ecs_game.core.clock import TICK
from ecs_game.core.errors import UsageError, suggest

if TYPE_CHECKING:
    from ecs_game.core.registry import Registry
    from ecs_game.core.world import World

System = Callable[["World"], None]
RunCondition = Callable[["World"], object]


class Phase(IntEnum):
    """The stages of a tick, in the order that they run. Each system is in one."""

    INPUT = 10
    """Reading commands."""
    THINK = 20
    """Decisions and pathfinding."""
    MOVE = 30
    """Movement and collision."""
    ACT = 40
    """Game rules that follow from where things are. This is the default."""
    RESOLVE = 50
    """Applying the results, such as damage and death."""
    FINISH = 60
    """Spawning, and deciding whether the run is over."""


@dataclass(frozen=True)
class Scheduled:
    name: str
    run: System
    phase: Phase
    before: tuple[str, ...]
    after: tuple[str, ...]
    modes: tuple[str, ...]
    overrides: tuple[tuple[System, tuple[str, ...]], ...] = ()
    """What replaces it, and in which modes. The last that applies counts."""
    condition: RunCondition | None = None
    period: int = 1
    """Ticks."""

    def function_for(self, registry: Registry, mode: str) -> System:
        replacements = [run for run, modes in self.overrides if registry.applies(modes, mode)]
        run = replacements[-1] if replacements else self.run
        condition, period = self.condition, self.period

        def run_if_due(world: World) -> None:
            if (world.tick + 1) % period == 0 and (condition is None or condition(world)):
                run(world)
            else:  # changes that only its condition saw are still news to it
                world.internals.changes.asked.clear()

        return run if condition is None and period == 1 else run_if_due


def only_with(*classes: type[Any]) -> Callable[[System], System]:
    """Marks a system that has nothing to do unless some entity has one of these components."""

    def mark(system: System) -> System:
        vars(system)["only_with"] = classes
        return system

    return mark


def as_system(system: System | esper.Processor) -> System:
    """A processor's `process` gets nothing, the world or a tick's seconds, as it asks."""
    if isinstance(system, type):
        raise UsageError(f"pass an instance, {system.__name__}(), and not the class")
    if callable(system) and not isinstance(system, esper.Processor):
        return system
    process: Callable[..., None] | None = getattr(system, "process", None)
    if not callable(process):
        raise UsageError(
            "app.add_system takes a function of the world, or an object with a process method; "
            f"a {type(system).__name__} is neither"
        )
    first = next(iter(inspect.signature(process).parameters), None)
    if first is None:
        return lambda world: process()
    return process if first == "world" else lambda world: process(TICK)


def systems_for(registry: Registry, mode: str) -> list[tuple[str, System]]:
    """The name and function of each system that runs in a mode, in order."""
    return [
        (system.name, system.function_for(registry, mode))
        for system in in_order(registry)
        if registry.applies(system.modes, mode)
    ]


def in_order(registry: Registry) -> list[Scheduled]:
    """Sorts by phase, then by before and after, and otherwise keeps the order of adding."""
    systems = registry.systems
    by_name = {system.name: system for system in systems}
    earlier: dict[str, list[str]] = {name: [] for name in by_name}
    for first, second in _constraints(by_name, registry):
        if first.phase > second.phase:
            raise UsageError(
                f"{first.name} cannot run before {second.name}: "
                f"its phase {first.phase.name} comes after {second.phase.name}"
            )
        earlier[second.name].append(first.name)
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as cycle:
        raise UsageError(f"systems wait for each other: {' -> '.join(cycle.args[1])}") from None

    ordered: dict[str, Scheduled] = {}

    def place(name: str) -> None:
        if name not in ordered:
            for other in by_name:
                if other in earlier[name]:
                    place(other)
            ordered[name] = by_name[name]

    for system in sorted(systems, key=lambda system: system.phase):
        place(system.name)
    return list(ordered.values())


def _constraints(
    by_name: dict[str, Scheduled], registry: Registry
) -> Iterable[tuple[Scheduled, Scheduled]]:
    for system in by_name.values():
        for name in (*system.before, *system.after):
            if name not in by_name:
                hint = registry.feature_hint(name) or suggest(name, by_name)
                raise UsageError(
                    f"{system.name} is ordered against {name!r}, which is no system{hint}"
                )
        yield from ((system, by_name[name]) for name in system.before)
        yield from ((by_name[name], system) for name in system.after)
