"""The learners' dated answers, settings and assignments, in SQLite.

Answers are only ever added, each under a random id, so two computers' records merge as a union. The
estimates follow from them, and are stored only so that a class's table opens at once.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import msgspec

from ecs_game.api import InputError, user_folder
from ecs_game.games.calcula.learning.estimate import Estimate, Mark
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum

VERSION = 1
PROGRESS, STARS = "journey", "stars"
"""The settings that count a learner's won fights and stars. They never go down."""
MARK_COLUMNS = tuple(each.name for each in fields(Mark))

_BUSY_SECONDS = 5
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS answers (
    learner TEXT NOT NULL, at REAL NOT NULL, id INTEGER NOT NULL,
    day INTEGER, topic TEXT, level INTEGER, "right" INTEGER, helped INTEGER, placing INTEGER,
    text TEXT, given TEXT, answer TEXT, seconds REAL, assignment INTEGER,
    PRIMARY KEY (learner, at, id)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS assigned ON answers (assignment) WHERE assignment != 0;
CREATE TABLE IF NOT EXISTS settings (
    learner TEXT, name TEXT, value TEXT, at REAL, PRIMARY KEY (learner, name)
);
CREATE TABLE IF NOT EXISTS assignments (id INTEGER PRIMARY KEY, withdrawn INTEGER, json TEXT);
CREATE TABLE IF NOT EXISTS estimates (learner TEXT PRIMARY KEY, json BLOB);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COLUMNS = ", ".join(f'"{name}"' for name in MARK_COLUMNS)


def new_id() -> int:
    return 1 + secrets.randbits(52)  # exact as a JSON number


@dataclass
class Assignment:
    title: str
    goal: int
    """Right answers."""
    day: int
    learner: str | None = None
    """None for everyone."""
    skills: list[str] = field(default_factory=list)
    pack: str = ""
    id: int = field(default_factory=new_id)
    withdrawn: bool = False


def path() -> Path:
    return user_folder("calcula") / "records.sqlite"


@contextmanager
def opened(curriculum: Curriculum, *, write: bool = False) -> Iterator["Records"]:
    """One transaction. Raises InputError if the file cannot be used, and then changes nothing."""
    try:
        if write:
            path().parent.mkdir(parents=True, exist_ok=True)
        file = path() if write or path().exists() else ":memory:"
        with closing(
            sqlite3.connect(file, timeout=_BUSY_SECONDS, isolation_level=None)
        ) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(f"{path()}: it is of version {version}; update the game")
            if not version:
                database.executescript(_SCHEMA)
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Records(database, curriculum)
            database.execute("COMMIT")
    except (sqlite3.Error, OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise InputError(f"{path()}: cannot be used: {error}") from None


class Records:
    def __init__(self, database: sqlite3.Connection, curriculum: Curriculum) -> None:
        self._run, self._run_many = database.execute, database.executemany
        self.curriculum = curriculum

    def estimate(self, learner: str) -> Estimate:
        row = self._run("SELECT json FROM estimates WHERE learner = ?", (learner,)).fetchone()
        return msgspec.json.decode(row[0], type=Estimate) if row else Estimate()

    def add(self, learner: str, mark: Mark) -> None:
        estimate = self.estimate(learner)
        estimate.note(self.curriculum, mark)
        values = (getattr(mark, name) for name in MARK_COLUMNS)
        self.add_rows(learner, [(time.time(), new_id(), *values)])
        self._keep(learner, estimate)

    def add_rows(self, learner: str, rows: list[Any]) -> int:
        """Returns how many were new. Call `estimate_afresh` after it."""
        blanks = ", ".join("?" * (len(MARK_COLUMNS) + 3))
        insert = f"INSERT OR IGNORE INTO answers (learner, at, id, {_COLUMNS}) VALUES ({blanks})"
        return max(0, self._run_many(insert, ((learner, *row) for row in rows)).rowcount)

    def rows(self, learner: str) -> list[Any]:
        """Each answer's time, id and `MARK_COLUMNS`, oldest first."""
        query = f"SELECT at, id, {_COLUMNS} FROM answers WHERE learner = ? ORDER BY at, id"
        return self._run(query, (learner,)).fetchall()

    def marks(self, learner: str) -> list[Mark]:
        return [Mark(**dict(zip(MARK_COLUMNS, row[2:], strict=True))) for row in self.rows(learner)]

    def estimate_afresh(self, learner: str) -> None:
        grade = self.settings(learner).get("grade", "")
        estimate = Estimate(grade=int(grade) if grade in map(str, GRADES) else 0)
        for mark in self.marks(learner):
            estimate.note(self.curriculum, mark)
        self._keep(learner, estimate)

    def _keep(self, learner: str, estimate: Estimate) -> None:
        self._run("REPLACE INTO estimates VALUES (?, ?)", (learner, msgspec.json.encode(estimate)))

    def settings(self, learner: str) -> dict[str, str]:
        return {name: value for name, value, _ in self.dated_settings(learner)}

    def dated_settings(self, learner: str) -> list[tuple[str, str, float]]:
        query = "SELECT name, value, at FROM settings WHERE learner = ? ORDER BY name"
        return self._run(query, (learner,)).fetchall()

    def set(self, learner: str, name: str, value: str, at: float | None = None) -> None:
        """With a time, as from another computer, it counts only if it is the later."""
        old, old_at = next(
            ((v, t) for n, v, t in self.dated_settings(learner) if n == name), ("", 0)
        )
        if at is None:
            at = max(time.time(), old_at + 1)  # the other computer's clock may be ahead
        if name in (PROGRESS, STARS):
            is_newer = progress_in(value) > progress_in(old)
        else:
            is_newer = (at, value) > (old_at, old)
        if is_newer:
            self._run("REPLACE INTO settings VALUES (?, ?, ?, ?)", (learner, name, value, at))
            if name == "grade" and value != old:
                self.estimate_afresh(learner)

    def assignments(self, *, withdrawn_too: bool = False) -> list[Assignment]:
        """Oldest first."""
        query = "SELECT json FROM assignments WHERE withdrawn <= ?"
        rows = self._run(query, (withdrawn_too,))
        found = (msgspec.json.decode(json, type=Assignment) for (json,) in rows)
        return sorted(found, key=lambda each: (each.day, each.title, each.id))

    def assign(self, assignment: Assignment) -> None:
        """One that has been withdrawn stays so."""
        self._run(
            "INSERT INTO assignments VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET withdrawn = 1, json = excluded.json WHERE excluded.withdrawn > withdrawn",
            (assignment.id, assignment.withdrawn, msgspec.json.encode(assignment).decode()),
        )

    def done_of(self, assignment: Assignment) -> dict[str, list[str]]:
        """For each learner, the questions that they got right for it."""
        query = (
            'SELECT learner, text FROM answers WHERE assignment = ? AND assignment != 0 AND "right"'
        )
        done: dict[str, list[str]] = {}
        for learner, text in self._run(query, (assignment.id,)):
            done.setdefault(learner, []).append(text)
        return done

    def forget(self, learner: str) -> None:
        for table in ("answers", "settings", "estimates"):
            self._run(f"DELETE FROM {table} WHERE learner = ?", (learner,))


def progress_in(value: str) -> int:
    return int(value) if value.isascii() and value.isdigit() and len(value) < 9 else 0
