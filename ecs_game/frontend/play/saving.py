"""Writes what a run leaves behind: its save, its recording and its scores."""

from contextlib import suppress
from pathlib import Path

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Checkpoint
from ecs_game.core.simulation import Simulation
from ecs_game.core.world import World
from ecs_game.frontend.play.score_entry import FinalScore, enter_scores
from ecs_game.frontend.scenes.pending_writes import FailedWrite
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.storage.saves import SaveSlot
from ecs_game.storage.writing import write_atomically


class RunSaver:
    """With `read_only`, as for a replay, it writes no save and enters no score.

    Without `saves`, as for practice, it never touches the mode's save.
    """

    def __init__(
        self, shell: Shell, simulation: Simulation, profile: str, *, read_only: bool, saves: bool
    ) -> None:
        self.key = simulation.mode.id, profile
        """Of its save, among the pending writes."""
        has_save = saves and simulation.mode.saves and not read_only
        self.slot = SaveSlot(*self.key) if has_save else None
        self.record_to: Path | None = None
        self.saves_on_close = True
        self.scores: list[FinalScore] | None = None
        """None until the run has ended."""
        self._shell, self._simulation, self._read_only = shell, simulation, read_only
        self._checkpoint_due = self._failing = False
        simulation.watch(Checkpoint, self._on_checkpoint)

    def lock(self) -> None:
        """Keeps other copies of the game off the save."""
        if self.slot:
            # One that a crash left waiting is older than this run.
            self._shell.internals.pending_writes.forget(self.key)
            with suppress(InputError):  # saving then says that another copy has it
                self.slot.claim()

    def unlock(self) -> None:
        if self.slot:
            self.slot.release()

    def save(self) -> FailedWrite | None:
        """Writes the save, unless the run has ended. Returns the failure, if there is one."""
        self._checkpoint_due = False
        if self.slot is None or self.scores is not None:
            return None
        try:
            self.slot.save(self._simulation)
        except InputError as error:
            self._failing = True
            return FailedWrite("your run since its last save", str(error), self.save)
        finally:
            self._shell.notify(" ".join(self.slot.notices))
            self.slot.notices.clear()
        if self._failing:
            self._shell.notify("Saved after all: your run.")
        self._failing = False
        return None

    def save_if_due(self) -> None:
        """A mode may have a checkpoint every turn, so only the first failure of a row is shown."""
        was_failing = self._failing
        if self._checkpoint_due and (failure := self.save()) and not was_failing:
            self._shell.notify(str(failure))

    def save_recording(self) -> None:
        if (path := self.record_to) and self._simulation.recorder:
            recording = self._simulation.recording()
            self._shell.internals.pending_writes.write(
                path, "the recording", lambda: write_atomically(path, recording.to_bytes())
            )

    def finish(self) -> None:
        """Enters the scores and deletes the save, once.

        Call it at the run's last tick, so that the scores agree with their recording.
        """
        if self.scores is None:
            self.scores = [] if self._read_only else enter_scores(self._shell, self._simulation)
            try:
                if self.slot:
                    self.slot.delete()
            except InputError as error:
                self._shell.notify(f"The save of this finished run is still there. {error}")

    def _on_checkpoint(self, world: World, checkpoint: Checkpoint) -> None:
        self._checkpoint_due = True
