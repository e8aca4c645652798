"""Playing a recording back."""

from itertools import islice

from ecs_game.core.app import App
from ecs_game.core.errors import InputError
from ecs_game.core.recording import Recording
from ecs_game.core.simulation import Simulation


class Replay:
    """Feeds a recording's commands to a new simulation, and checks its hashes on the way.

    If the rules have been tuned since, the run drifts from what was recorded. With `resync`, it
    is reset to the recorded state at each keyframe, so it can still be watched; a stretch that can
    no longer be run at all is skipped. Raises InputError if the app lacks one of its mods.
    """

    simulation: Simulation
    """The run being replayed. Its `world` is replaced at each resync."""

    def __init__(self, app: App, recording: Recording, *, resync: bool = False) -> None:
        self.recording: Recording = recording
        """What is being played."""
        self._tape = tape = recording.tape
        app.registry.require_plugins(tape.plugins, "recording", tape.mods)
        self._resync = resync
        self._commands = tape.commands()
        self._given_up = False
        self._rebuilds = set(tape.rebuilds)
        self.diverged_at: int | None = None
        """The first checked tick whose state was not the recorded one."""
        if tape.setup.map is None:
            self.simulation = Simulation(app, tape.setup)
        else:  # the map's file may be gone, but the first keyframe holds it
            self.simulation = Simulation.from_snapshot(app, tape.snapshot_at(0))
        self._check()

    @property
    def finished(self) -> bool:
        """Whether every recorded tick has run."""
        return self._given_up or self.simulation.world.tick >= self.recording.ticks

    def step(self) -> None:
        """Runs the next tick, if there is one."""
        if self.finished:
            return
        tick, commands = self.simulation.world.tick, next(self._commands)
        if len(commands) > (seats := self.simulation.mode.seats):
            raise InputError(f"the recording has commands for more than {seats} seats")
        try:
            self.simulation.step(*commands)
            self._check()
        except Exception:
            if self.diverged_at is None and self.recording.edition_mismatch:
                self.diverged_at = tick + 1
            if not self._resync or self.diverged_at is None:
                raise  # the recorded run had this error too
            self._skip_from(tick)
        if self._resync and self.diverged_at is not None and self.finished:
            # Each change of outcome has a keyframe, so any other since the last one is drift.
            last = self._tape.snapshot_at(max(self._tape.keyframes))
            self.simulation.world.outcome = last.outcome

    def _skip_from(self, tick: int) -> None:
        later = [at for at in self._tape.keyframes if tick < at <= self.recording.ticks]
        self._given_up = not later
        target = min(later, default=max(self._tape.keyframes))
        self.simulation.jump_to(self._tape.snapshot_at(target))
        for _ in islice(self._commands, max(0, target - tick - 1)):
            pass

    def _check(self) -> None:
        tick = self.simulation.world.tick
        if tick in self._rebuilds:
            self.simulation.world.internals.caches.clear()
        expected = self._tape.hashes.get(tick)
        if expected is None or expected == self.simulation.state_hash():
            return
        if self.diverged_at is None:
            self.diverged_at = tick
        if self._resync and tick in self._tape.keyframes:
            self.simulation.jump_to(self._tape.snapshot_at(tick))
