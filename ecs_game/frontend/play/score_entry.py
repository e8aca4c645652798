"""Writes a finished run's scores down: in the local tables, and in the queue for the server."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Score
from ecs_game.core.own_game import added_mods
from ecs_game.core.simulation import Simulation
from ecs_game.frontend.files import write_in_folder
from ecs_game.frontend.scenes.shell import Shell
from ecs_game.net.leaderboard.eligibility import proof_of
from ecs_game.net.leaderboard.local import kept_off_by
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.storage.scores import ScoreBook, clean_name


def enter_scores(shell: Shell, simulation: Simulation) -> list[FinalScore]:
    """At once, so that nothing is lost, under a name that can be changed afterwards."""
    scoring = simulation.mode.scoring
    if scoring is None or kept_off_by(simulation):
        return []
    entered = [FinalScore(shell, simulation, score) for score in scoring.of(simulation.world)]
    return [each for each in entered if each.among_best or each.queued or each.unsaved]


class FinalScore:
    """One score. Whatever cannot be written now waits in the pending writes."""

    def __init__(self, shell: Shell, simulation: Simulation, score: Score) -> None:
        self.score = score
        self.name = clean_name(score.who or shell.settings.name) or "Player"
        self.run_id = uuid.uuid4().hex
        """As the server knows it."""
        self.among_best = False
        """It has a place in a local table."""
        self.queued = bool(shell.internals.leaderboard.address) and not added_mods(shell.app.mods)
        """It waits for its name, and then goes to the server."""
        self._shell, self._mode = shell, simulation.mode
        self._difficulty = simulation.world.setup.difficulty
        self._recording = simulation.recording() if simulation.recorder else None
        self._local_id = ""
        self._in_outbox = self._released = False
        self._write("the score", self._add_to_table)
        if self.queued:
            self._write("the score for the leaderboard", self._add_to_outbox)

    @property
    def unsaved(self) -> bool:
        keys = ((self, "the score"), (self, "the score for the leaderboard"))
        return any(key in self._shell.internals.pending_writes.failed for key in keys)

    def release(self, name: str = "") -> None:
        """Gives it its final name, if there is one, and lets it go to the server."""
        self.name, self._released = name or self.name, True
        if name and self._local_id:
            self._write("the name", self._rename)
        try:
            if self._in_outbox:
                self._shell.internals.leaderboard.release(self.run_id, name)
        except InputError as error:
            self._shell.notify(f"The score is sent without its new name. {error}")

    def _write(self, what: str, write: Callable[[], object]) -> None:
        self._shell.internals.pending_writes.write((self, what), what, write)

    @contextmanager
    def _book(self) -> Iterator[ScoreBook]:
        book = ScoreBook()
        try:
            yield book
        finally:
            self._shell.notify(" ".join(book.notices))

    def _add_to_table(self) -> None:
        with self._book() as book:
            self.among_best = bool(book.place_for(self._mode, self._difficulty, self.score))
        if not self.among_best:
            return
        # Its recording goes apart: were both tried again, the score would be entered twice.
        with self._book() as book:
            entry = book.add(self._mode, self._difficulty, self.score, self.name, None)
        self._local_id = entry.run_id
        if recording := self._recording:
            path = entry.recording_path
            self._write("the recording", lambda: write_in_folder(path, recording.to_bytes()))

    def _rename(self) -> None:
        with self._book() as book:
            book.rename(self._local_id, self.name)

    def _add_to_outbox(self) -> None:
        score, client = self.score, self._shell.internals.leaderboard
        client.enqueue(
            Submission(
                self._mode.id,
                self._difficulty,
                self.name,
                float(score.value),
                float(score.tiebreak),
                score.table,
                self.run_id,
                proof_of(self._recording) if self._recording else None,
            )
        )
        self._in_outbox = True
        if self._released:
            client.release(self.run_id)
