"""The local best scores, each with the recording of its run."""

import unicodedata
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Mode, Score, Scoring
from ecs_game.core.recording import Recording
from ecs_game.core.tape import RULES_EDITION
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder
from ecs_game.storage.writing import write_atomically

PLACES = 10
MAX_NAME_LENGTH = 30

_Number = Annotated[float, Meta(ge=-1e15, le=1e15)]


@dataclass(frozen=True)
class ScoreEntry:
    name: str
    value: _Number
    tiebreak: _Number
    day: str
    run_id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    edition: int = 1
    """Of the rules that it was scored under."""

    @property
    def recording_path(self) -> Path:
        return user_folder("recordings") / f"{self.run_id}.ecsrec"


@dataclass
class _Tables:
    tables: dict[str, list[ScoreEntry]] = field(default_factory=dict)


def clean_name(name: str) -> str:
    """Any script is welcome; control characters and runs of spaces are not."""
    printable = "".join(char for char in " ".join(name.split()) if char.isprintable())
    return unicodedata.normalize("NFC", printable)[:MAX_NAME_LENGTH].strip()


class ScoreBook:
    """A table for each mode and difficulty, and for each further table that a score names."""

    def __init__(self) -> None:
        self._document = Document(user_folder() / "scores.json", _Tables, version=2)

    @property
    def notices(self) -> list[str]:
        """What the player should be told about the last read or entry."""
        return self._document.notices

    def tables(self, mode: Mode, difficulty: str) -> dict[str, list[ScoreEntry]]:
        """Each table's entries, best first, by the table's name; "" is the main one."""
        prefix = _key(mode, difficulty, "")
        found = self._document.read().tables
        return {"": []} | {
            key.removeprefix(prefix): entries
            for key, entries in found.items()
            if key.startswith(prefix)
        }

    def place_for(self, mode: Mode, difficulty: str, score: Score) -> int | None:
        """The place, from 1, that a score would take; None if it is not among the best."""
        entries = self.tables(mode, difficulty).get(score.table, [])
        place = _better_or_equal(_scoring(mode), entries, score) + 1
        return place if place <= PLACES else None

    def add(
        self, mode: Mode, difficulty: str, score: Score, name: str, recording: Recording | None
    ) -> ScoreEntry:
        """Enters a score. Raises InputError if it cannot; see `notices` for its recording."""
        entry = ScoreEntry(
            clean_name(name) or "Nobody",
            score.value,
            score.tiebreak,
            date.today().isoformat(),
            uuid.uuid4().hex,
            RULES_EDITION,
        )
        dropped: list[ScoreEntry] = []

        def enter(book: _Tables) -> None:
            entries = book.tables.setdefault(_key(mode, difficulty, score.table), [])
            entries.insert(_better_or_equal(_scoring(mode), entries, score), entry)
            dropped.extend(_comparable(_scoring(mode), entries)[PLACES:])
            entries[:] = [each for each in entries if each not in dropped]

        self._document.update(enter)
        for old in dropped:
            with suppress(OSError):
                old.recording_path.unlink()
        if recording and entry not in dropped:
            with suppress(OSError):  # the write then fails, and names the cause
                entry.recording_path.parent.mkdir(exist_ok=True)
            try:
                write_atomically(entry.recording_path, recording.to_bytes())
            except InputError as error:
                self.notices.append(f"The score was kept, but not its recording. {error}")
        return entry

    def rename(self, run_id: str, name: str) -> None:
        """A score is entered as soon as its run ends, and named afterwards."""

        def change(book: _Tables) -> None:
            for entries in book.tables.values():
                for place, entry in enumerate(entries):
                    if entry.run_id == run_id:
                        entries[place] = replace(entry, name=clean_name(name) or entry.name)

        self._document.update(change)


def _key(mode: Mode, difficulty: str, table: str) -> str:
    return f"{mode.id}/{difficulty}/{table}"


def _scoring(mode: Mode) -> Scoring:
    if mode.scoring is None:
        raise ValueError(f"{mode.id} is not scored")
    return mode.scoring


def _comparable(scoring: Scoring, entries: list[ScoreEntry]) -> list[ScoreEntry]:
    """They come first in a table. Those of earlier rules follow, and are never pushed out."""
    return [entry for entry in entries if entry.edition >= scoring.edition]


def _better_or_equal(scoring: Scoring, entries: list[ScoreEntry], score: Score) -> int:
    rank = scoring.rank(score.value, score.tiebreak)
    return sum(
        scoring.rank(entry.value, entry.tiebreak) <= rank for entry in _comparable(scoring, entries)
    )
