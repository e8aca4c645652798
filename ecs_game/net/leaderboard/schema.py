"""Opens the score database, and makes it if it is new or migrates it if it is older."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ecs_game.core.errors import IncompatibleError, InputError

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"DAED")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    name TEXT NOT NULL,
    has_verified INTEGER NOT NULL DEFAULT 0,
    UNIQUE (mode, difficulty, name)
);
CREATE INDEX boards_listed ON boards (mode, difficulty, has_verified, id);

CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL UNIQUE,
    board INTEGER NOT NULL REFERENCES boards,
    name TEXT NOT NULL,
    score REAL NOT NULL,
    tiebreak REAL,
    -- The score and the tiebreak again, signed so that the best sorts first in every mode.
    rank REAL NOT NULL,
    tie_rank REAL NOT NULL,
    day TEXT NOT NULL DEFAULT (date('now')),
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Only the first verified score of a run has one, and only such a score has a protected place.
    fingerprint TEXT,
    protected INTEGER GENERATED ALWAYS AS (fingerprint IS NOT NULL),
    -- Whether it is its name's best, and so on the table.
    shown INTEGER NOT NULL DEFAULT 0,
    edition INTEGER NOT NULL DEFAULT 1,  -- of the rules that it was scored under
    UNIQUE (board, fingerprint)
);
CREATE INDEX scores_by_name ON scores (board, name, protected, rank, tie_rank);
CREATE INDEX scores_shown ON scores (board, protected, rank, tie_rank) WHERE shown;
CREATE INDEX scores_shown_by_name ON scores (board, name) WHERE shown;

-- The recordings that have yet to be rerun.
CREATE TABLE waiting (
    score INTEGER PRIMARY KEY REFERENCES scores,
    sender TEXT NOT NULL,
    turn INTEGER NOT NULL,
    size INTEGER NOT NULL,
    recording BLOB NOT NULL
);
CREATE INDEX waiting_by_sender ON waiting (sender, turn, size);
CREATE INDEX waiting_in_turn ON waiting (turn);

PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_FROM_VERSION_1 = """
BEGIN IMMEDIATE;
ALTER TABLE scores ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
PRAGMA user_version = 2;
COMMIT;
"""


@contextmanager
def lock_database(path: Path) -> Iterator[None]:
    """Two servers would each rerun the same queue. `sqlite3` can still back up and moderate."""
    real = path.resolve()
    try:
        held = FileLock(real.with_name(f".{real.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{path}: another score server is using it") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None
    with held:
        yield


def open_database(path: Path) -> sqlite3.Connection:
    """Raises InputError, having changed nothing, for a file that this version cannot use."""
    try:
        connection = sqlite3.connect(path, check_same_thread=False)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(f"{path}: cannot be used as the score database: {error}") from None
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    def query_int(query: str) -> int:
        return int(connection.execute(query).fetchone()[0])

    if query_int("SELECT count(*) FROM sqlite_master") == 0:
        connection.executescript(_SCHEMA)
    elif query_int("PRAGMA application_id") != _APPLICATION_ID:
        raise InputError(f"{path}: this database is not a Daedalus score database")
    elif (version := query_int("PRAGMA user_version")) > VERSION:
        raise IncompatibleError(
            f"{path}: the database is of version {version}, and this server reads up to "
            f"{VERSION}; update the game"
        )
    elif version == 1:
        connection.executescript(_FROM_VERSION_1)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # a receipt must outlast a power cut too
    # Written again, so that a read-only file is refused now, and not with the first score.
    connection.execute(f"PRAGMA user_version = {VERSION}")
