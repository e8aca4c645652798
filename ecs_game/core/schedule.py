"""The order that systems run in."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

import esper

from ecs_game.core.clock import TICK
from ecs_game.core.errors import UsageError, suggest

if TYPE_CHECKING:
    from ecs_game.core.world import World

System = Callable[["World"], None]


class Phase(IntEnum):
    """The parts of a tick, in order."""

    INPUT = 10
    """Commands become intentions."""
    THINK = 20
    """Creatures decide, and find their way."""
    MOVE = 30
    """Bodies move and collide."""
    ACT = 40
    """Shots fly and things touch. Most systems belong here."""
    RESOLVE = 50
    """Statuses and damage land, and the dead fall."""
    FINISH = 60
    """New things appear, and the mode judges the tick."""


@dataclass(frozen=True)
class Scheduled:
    name: str
    run: System
    phase: Phase
    before: tuple[str, ...]
    after: tuple[str, ...]
    modes: tuple[str, ...]
    stand_ins: tuple[tuple[System, tuple[str, ...]], ...] = ()
    """What replaces it, and in which modes. The last that applies counts."""

    def run_in(self, mode: str) -> System:
        replacements = [run for run, modes in self.stand_ins if not modes or mode in modes]
        return replacements[-1] if replacements else self.run


def as_system(system: System | esper.Processor) -> System:
    """A processor's `process` gets nothing, the world or a tick's seconds, as it asks."""
    if isinstance(system, type):
        raise UsageError(f"pass an instance, {system.__name__}(), and not the class")
    if not isinstance(system, esper.Processor):
        return system
    process = system.process
    first = next(iter(inspect.signature(process).parameters), None)
    if first is None:
        return lambda world: process()
    return process if first == "world" else lambda world: process(TICK)


def in_order(systems: Sequence[Scheduled]) -> list[Scheduled]:
    """Sorts by phase, then by before and after, and otherwise keeps the order of adding."""
    by_name = {system.name: system for system in systems}
    earlier: dict[str, list[str]] = {name: [] for name in by_name}
    for first, second in _constraints(by_name):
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


def _constraints(by_name: dict[str, Scheduled]) -> Iterable[tuple[Scheduled, Scheduled]]:
    for system in by_name.values():
        for name in (*system.before, *system.after):
            if name not in by_name:
                raise UsageError(
                    f"{system.name} is ordered against {name!r}, "
                    f"which is no system{suggest(name, by_name)}"
                )
        yield from ((system, by_name[name]) for name in system.before)
        yield from ((by_name[name], system) for name in system.after)
