"""The scores that have yet to reach the server. They outlast the game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from msgspec.structs import replace

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import InputError
from ecs_game.net.leaderboard.protocol import MAX_RECORDING_BYTES, Submission
from ecs_game.storage.documents import Document
from ecs_game.storage.writing import write_atomically

MAX_WAITING = 500


@dataclass
class _Queue:
    scores: list[Submission] = field(default_factory=list)


class Outbox:
    """A list in JSON, with each recording in a file beside it. Any thread may use it.

    Its methods raise InputError if the disk fails, or the list is from a later game.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._document = Document(folder / "scores.json", _Queue, version=1)
        self._lock = Lock()
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        """What the player has yet to be told, such as that a damaged list was set aside."""
        with self._lock:
            notices, self._notices = self._notices, []
        return notices

    def waiting(self) -> list[Submission]:
        """Oldest first, without their recordings."""
        with self._using():
            return self._document.read().scores

    def add(self, submission: Submission) -> None:
        def append(queue: _Queue) -> None:
            if len(queue.scores) >= MAX_WAITING:
                raise InputError(f"{MAX_WAITING} scores are waiting to be sent already")
            if submission.replay and len(submission.replay) <= MAX_RECORDING_BYTES:
                write_atomically(self._recording_path(submission), submission.replay)
            queue.scores.append(replace(submission, replay=None))

        with self._using():
            self._document.update(append)

    def rename(self, run_id: str, name: str) -> None:
        def change(queue: _Queue) -> None:
            queue.scores = [
                replace(each, name=name) if each.run_id == run_id else each for each in queue.scores
            ]

        with self._using():
            self._document.update(change)

    def remove(self, submission: Submission) -> None:
        def drop(queue: _Queue) -> None:
            queue.scores = [each for each in queue.scores if each.run_id != submission.run_id]

        with self._using():
            self._document.update(drop)
        with suppress(OSError):
            self._recording_path(submission).unlink()

    def with_recording(self, submission: Submission) -> Submission:
        """If the recording is gone, the score is still worth sending."""
        try:
            recording = read_bytes(self._recording_path(submission), MAX_RECORDING_BYTES)
        except InputError:
            return submission
        return replace(submission, replay=recording)

    @contextmanager
    def _using(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self._notices += self._document.notices
                self._document.notices.clear()

    def _recording_path(self, submission: Submission) -> Path:
        stem = re.sub(r"\W", "-", submission.run_id or "")
        return self._folder / f"{stem}.ecsrec"
