"""The scores on the server's disk. Every run is kept; a table shows the best of each name."""

import math
import uuid
from collections.abc import Container, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from ecs_game.core.modes import Scoring
from ecs_game.core.tape import RULES_EDITION
from ecs_game.net.leaderboard.limits import BusyError, Limits
from ecs_game.net.leaderboard.protocol import (
    MAX_TABLES_LISTED,
    Receipt,
    Row,
    Standings,
    Submission,
    TableId,
)
from ecs_game.net.leaderboard.schema import open_database
from ecs_game.net.leaderboard.verdict import Status, Verdict

_BOARD = "SELECT id FROM boards WHERE mode = ? AND difficulty = ? AND name = ?"


class ScoreDatabase:
    """For one thread at a time. A method that returns has committed."""

    def __init__(self, path: Path, scorings: Mapping[str, Scoring], limits: Limits) -> None:
        self._connection = open_database(path)
        self._scorings = scorings
        self._limits = limits

    def close(self) -> None:
        self._connection.close()

    def add(self, claim: Submission, sender: str) -> tuple[Receipt, bool]:
        """Also returns whether the run is new. Raises BusyError if there is no room for it."""
        run_id = claim.run_id or uuid.uuid4().hex
        if known := self.receipt(run_id):
            return known, False
        if not claim.replay and self.counts()["scores"] >= self._limits.scores:
            raise BusyError("the server is full, and takes only scores with a recording")
        status, reason = (
            (Status.PENDING, "") if claim.replay else (Status.UNVERIFIED, "it has no recording")
        )
        with self._connection:
            self._run(
                "INSERT OR IGNORE INTO boards (mode, difficulty, name) VALUES (?, ?, ?)",
                *claim.table_id,
            )
            [(board,)] = self._run(_BOARD, *claim.table_id)
            self._run(
                "INSERT INTO scores"
                " (run_id, board, name, score, tiebreak, rank, tie_rank, status, reason, edition)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(run_id, board, claim.name, claim.score, claim.tiebreak),
                *(*self._rank(claim, claim.tiebreak), status, reason, RULES_EDITION),
            )
            if claim.replay:
                self._queue(claim.replay, sender)
            self._show_best(board, claim.name)
        return Receipt(run_id, False, status, reason), True

    def receipt(self, run_id: str) -> Receipt | None:
        for status, reason in self._run(
            "SELECT status, reason FROM scores WHERE run_id = ?", run_id
        ):
            return Receipt(run_id, status == Status.VERIFIED, status, reason)
        return None

    def standings(self, table: TableId, limit: int) -> Standings:
        protected, others = self._best(table, True, limit), self._best(table, False, limit)
        room = limit - len(protected)
        on_merit = {entry[:3] for entry in sorted(protected + others)[:limit]}
        displaced = [_row(*entry[3:]) for entry in others[room:] if entry[:3] in on_merit]
        further = self._run(
            "SELECT name FROM boards WHERE mode = ? AND difficulty = ? AND name != ''"
            " ORDER BY has_verified DESC, id DESC LIMIT ?",
            *(table.mode, table.difficulty, MAX_TABLES_LISTED),
        )
        return Standings(
            scores=[_row(*entry[3:]) for entry in sorted(protected + others[:room])],
            displaced=[row for row in displaced if not row.verified],
            tables=sorted((name for (name,) in further), reverse=True),
        )

    def counts(self) -> dict[str, int]:
        [(scores, waiting)] = self._run(
            "SELECT (SELECT coalesce(max(id), 0) FROM scores), (SELECT count(*) FROM waiting)"
        )
        return {"scores": scores, "pending": waiting}

    def next_to_rerun(
        self, skip: Container[str | None] = (), *, smallest_first: bool = False
    ) -> Submission | None:
        """It stays in the queue until `settle`, so a crash in between loses nothing."""
        order = "size" if smallest_first else "turn"
        queue = self._connection.execute(
            "SELECT run_id FROM waiting JOIN scores ON scores.id = waiting.score"
            f" ORDER BY {order}, waiting.score"
        )
        with closing(queue):
            run_id = next((run_id for (run_id,) in queue if run_id not in skip), None)
        for fields in self._run(
            "SELECT mode, difficulty, scores.name, scores.score, tiebreak, boards.name, run_id,"
            " recording FROM waiting JOIN scores ON scores.id = waiting.score"
            " JOIN boards ON boards.id = board WHERE run_id = ?",
            run_id,
        ):
            return Submission(*fields)
        return None

    def settle(self, claim: Submission, verdict: Verdict) -> None:
        """The recording is dropped, unless the verdict leaves the run pending.

        A score that a moderator has excluded in the meantime stays so.
        """
        tiebreak = claim.tiebreak if verdict.tiebreak is None else verdict.tiebreak
        with self._connection:
            if verdict.status != Status.PENDING:
                self._run(
                    "DELETE FROM waiting WHERE score = (SELECT id FROM scores WHERE run_id = ?)",
                    claim.run_id,
                )
            for id, board, name in self._run(
                "SELECT id, board, name FROM scores WHERE run_id = ? AND status = ?",
                *(claim.run_id, Status.PENDING),
            ):
                free = (each for each in verdict.fingerprints if not self._is_claimed(board, each))
                self._run(
                    "UPDATE scores SET status = ?, reason = ?, fingerprint = ?, tiebreak = ?,"
                    " tie_rank = ?, edition = ? WHERE id = ?",
                    *(verdict.status, verdict.reason, next(free, None), tiebreak),
                    *(self._rank(claim, tiebreak)[1], verdict.edition, id),
                )
                if verdict.status == Status.VERIFIED:
                    self._run("UPDATE boards SET has_verified = 1 WHERE id = ?", board)
                self._show_best(board, name)

    def _queue(self, recording: bytes, sender: str) -> None:
        """Senders take turns, so one with many long recordings does not hold up the rest."""
        [(total, first_turn)] = self._run("SELECT total(size), min(turn) FROM waiting")
        [(count, last_turn)] = self._run(
            "SELECT count(*), max(turn) FROM waiting WHERE sender = ?", sender
        )
        if count >= self._limits.waiting_per_sender:
            raise BusyError(f"{count} recordings from this address are waiting to be rerun")
        if total + len(recording) > self._limits.waiting_bytes:
            raise BusyError("too many recordings are waiting to be rerun")
        turn = last_turn + 1 if count else first_turn or 0
        self._run(
            "INSERT INTO waiting VALUES (last_insert_rowid(), ?, ?, ?, ?)",
            *(sender, turn, len(recording), recording),
        )

    def _show_best(self, board: int, name: str) -> None:
        """Anyone can use any name, so a mere claim stands beside a proven score, never over it."""
        self._run("UPDATE scores SET shown = 0 WHERE board = ? AND name = ? AND shown", board, name)
        to_beat = [math.inf, math.inf]
        for protected in (True, False):
            for id, *rank in self._run(
                "SELECT id, rank, tie_rank FROM scores"
                " WHERE board = ? AND name = ? AND protected = ? AND status != ?"
                " ORDER BY rank, tie_rank, id LIMIT 1",
                *(board, name, protected, Status.EXCLUDED),
            ):
                if rank < to_beat:
                    self._run("UPDATE scores SET shown = 1 WHERE id = ?", id)
                    to_beat = rank

    def _best(self, table: TableId, protected: bool, limit: int) -> list[Any]:
        return self._run(
            "SELECT rank, tie_rank, id, name, score, tiebreak, day, status, edition FROM scores"
            f" WHERE board = ({_BOARD}) AND protected = ? AND shown"
            " ORDER BY rank, tie_rank, id LIMIT ?",
            *(*table, protected, limit),
        )

    def _is_claimed(self, board: int, fingerprint: str) -> bool:
        query = "SELECT 1 FROM scores WHERE board = ? AND fingerprint = ?"
        return bool(self._run(query, board, fingerprint))

    def _rank(self, claim: Submission, tiebreak: float | None) -> tuple[float, float]:
        """A score with no tiebreak loses its ties."""
        scoring = self._scorings.get(claim.mode)
        if scoring is None:  # it was queued by a version of the server that had this mode
            return math.inf, math.inf
        rank, tie_rank = scoring.rank(claim.score, tiebreak or 0)
        return rank, math.inf if tiebreak is None else tie_rank

    def _run(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()


def _row(
    name: str, score: float, tiebreak: float | None, day: str, status: str, edition: int
) -> Row:
    def plain(number: float) -> float:
        return int(number) if number.is_integer() else number

    return Row(
        name,
        plain(score),
        verified=status == Status.VERIFIED,
        tiebreak=None if tiebreak is None else plain(tiebreak),
        day=day,
        pending=status == Status.PENDING,
        edition=edition,
    )
