"""Workloads from outside the benchmark: any mode, played by its bots, and any recording."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from ecs_game.api import App, Recording, Replay, Setup, Simulation, make_players


class _Run:
    simulation: Simulation

    def __init__(self) -> None:
        self.work: Counter[str] = Counter()

    @property
    def timings(self) -> Mapping[str, float]:
        return self.simulation.timings

    def _count(self, tick_before: int) -> None:
        world = self.simulation.world
        self.work["ticks"] += world.tick - tick_before
        self.work["entities"] += int(np.count_nonzero(world.entities))


class BotRun(_Run):
    """The bots think between ticks, where the clock is not running."""

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__()
        self.simulation = Simulation(app, setup)
        mode = self.simulation.mode
        self._players = make_players(mode, "bot" if mode.bot else "idle", setup.seed)

    def prepare(self) -> None:
        self._commands = [play(self.simulation.world) for play in self._players]

    def tick(self) -> None:
        before = self.simulation.world.tick
        self.simulation.step(*self._commands)
        self._count(before)


class RecordedRun(_Run):
    """Its hashes are checked as it goes, and that time counts."""

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__()
        self._replay = Replay(app, recording)
        self.simulation = self._replay.simulation

    def tick(self) -> None:
        before = self.simulation.world.tick
        self._replay.step()
        self._count(before)
        self.work["as_recorded"] += self._replay.diverged_at is None
