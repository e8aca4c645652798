"""What the scores screen says: the lines of its two tables, and the state of the link."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from ecs_game.content.files import read_bytes
from ecs_game.core.envelope import MAX_FILE_BYTES
from ecs_game.core.errors import InputError
from ecs_game.core.modes import Scoring
from ecs_game.core.own_game import added_mods
from ecs_game.core.recording import Recording
from ecs_game.core.replay import Replay
from ecs_game.frontend.scenes.dialog import Dialog
from ecs_game.frontend.screens.leaderboard import describe_unsent
from ecs_game.frontend.ui.menu import Button
from ecs_game.net.leaderboard import presenting
from ecs_game.net.leaderboard.protocol import TableId
from ecs_game.storage.scores import PLACES, ScoreBook, ScoreEntry

if TYPE_CHECKING:
    from ecs_game.frontend.scenes.shell import Shell


@dataclass
class ScoreLine(Button):
    """Its label is "PLACE. NAME". A line with no place only says why the table is empty."""

    place: int = 0
    name: str = ""
    verified: bool | None = None
    """None in a local table, where nothing is marked."""


def read_local_tables(shell: Shell, table: TableId) -> dict[str, list[ScoreEntry]] | None:
    """All of its mode and difficulty; or None, after telling the player why not."""
    book = ScoreBook()
    try:
        return book.tables(shell.app.modes[table.mode], table.difficulty)
    except InputError as error:
        shell.notify(f"The scores cannot be read. {error}")
        return None
    finally:
        shell.notify(" ".join(book.notices))


def local_lines(
    shell: Shell, table: TableId, tables: dict[str, list[ScoreEntry]] | None
) -> Sequence[ScoreLine]:
    if tables is None:
        return [_placeholder("These scores cannot be read")]
    scoring = _scoring(shell, table)
    editions = groupby(tables.get(table.table, []), lambda each: min(each.edition, scoring.edition))
    return [
        ScoreLine(
            f"{place}. {entry.name}",
            partial(_watch, shell, entry),
            scoring.describe(entry.value, entry.tiebreak)
            + presenting.edition_mark(edition, scoring),
            f"{entry.name}, {entry.day}. Choose it to watch the run.",
            place=place,
            name=entry.name,
        )
        for edition, entries in editions
        for place, entry in enumerate(entries, 1)
    ] or [_placeholder("No scores yet", "Finish a run to enter one.")]


def has_online_table(shell: Shell, table: TableId) -> bool:
    from_a_mod = table.mode.split(":")[0] in added_mods(shell.app.mods)
    return bool(shell.internals.leaderboard.address) and not from_a_mod


def online_lines(shell: Shell, table: TableId) -> Sequence[ScoreLine]:
    client = shell.internals.leaderboard
    copy = client.copy_of(table)
    if copy is None:
        return [_placeholder("No copy yet" if client.trouble else "Fetching…")]
    return [
        ScoreLine(
            f"{place}. {row.name}",
            lambda: None,
            presenting.describe(row, _scoring(shell, table)),
            f"{row.name}, {row.day}. {presenting.proof_in_words(row)}.",
            place=place,
            name=row.name,
            verified=row.verified,
        )
        for rows in presenting.verified_then_not(copy.standings)
        for place, row in enumerate(rows[:PLACES], 1)
    ] or [_placeholder("No scores yet", "Finish a run to send the first.")]


def connection_status(shell: Shell, table: TableId) -> str:
    client = shell.internals.leaderboard
    if not has_online_table(shell, table):
        return "" if client.address else "To compare with others, set a server in Options."
    copy, words = client.copy_of(table), [describe_unsent(shell)]
    if copy and not client.is_fresh(table):
        fetched = datetime.fromtimestamp(copy.fetched_at)
        words.insert(0, f"Showing the copy from {fetched:%Y-%m-%d %H:%M}.")
    if client.trouble:
        words.insert(0, f"{client.trouble}.")
    elif not client.is_fresh(table):
        words.insert(0, "Waiting for the server.")
    return " ".join(words).strip() or "The online table is up to date."


def _scoring(shell: Shell, table: TableId) -> Scoring:
    scoring = shell.app.modes[table.mode].scoring
    assert scoring
    return scoring


def _placeholder(words: str, hint: str = "") -> ScoreLine:
    return ScoreLine(words, lambda: None, hint=hint, enabled=False)


def _watch(shell: Shell, entry: ScoreEntry) -> None:
    try:
        recording = Recording.from_bytes(read_bytes(entry.recording_path, MAX_FILE_BYTES))
        replay = Replay(shell.app, recording, resync=True)
    except InputError as error:
        shell.push(Dialog(shell, "This run cannot be shown", text=str(error), width=340))
        return
    shell.internals.director.watch_replay(replay)
