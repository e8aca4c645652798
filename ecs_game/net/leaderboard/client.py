"""The game's side of the leaderboard. Only its own thread ever touches the network."""

from collections import deque
from dataclasses import dataclass, field
from threading import Event, Thread
from time import monotonic, time
from typing import Annotated
from urllib.parse import urlencode

import msgspec

from ecs_game.core.errors import InputError
from ecs_game.net.leaderboard.address import full_address
from ecs_game.net.leaderboard.outbox import Outbox
from ecs_game.net.leaderboard.protocol import Receipt, Standings, Submission, TableId
from ecs_game.net.leaderboard.transport import (
    RefusedError,
    TooLargeError,
    UnavailableError,
    exchange,
)
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder
from ecs_game.storage.scores import PLACES

_FIRST_RETRY_DELAY, _MAX_RETRY_DELAY = 5.0, 300.0  # seconds
_MAX_CACHED_TABLES = 100


@dataclass(frozen=True)
class Copy:
    """A table as the server last gave it."""

    standings: Standings
    fetched_at: Annotated[float, msgspec.Meta(ge=1e5, le=1e10)]
    """Seconds since 1970."""


@dataclass
class _Cache:
    tables: dict[str, Copy] = field(default_factory=dict)
    """By URL, the latest last."""


class ScoreClient:
    """Does nothing until it has an address. No method waits for the server.

    A screen reads the public attributes, and looks again whenever `changes` has grown.
    """

    def __init__(self, timeout: float = 8.0) -> None:
        self.address = ""
        self.trouble = ""
        """Why the last request failed, as a sentence with no full stop."""
        self.unsent = 0
        self.delivered: set[str] = set()
        """The run ids that the server has acknowledged since the game started."""
        self.refused: set[str] = set()
        self.notices: deque[str] = deque(maxlen=8)
        """For a screen to take and show."""
        self.changes = 0
        self._timeout = timeout
        self._typed = ""
        self._outbox = Outbox(user_folder("unsent"))
        self._document = Document(user_folder() / "online_scores.json", _Cache, version=2)
        self._cache: dict[str, Copy] = {}
        self._fresh: set[str] = set()
        self._held: set[str] = set()
        self._wanted: deque[TableId] = deque(maxlen=1)  # one leafed past is forgotten
        self._last_wanted: TableId | None = None
        self._retry_at, self._retry_after = 0.0, _FIRST_RETRY_DELAY
        self._wake = Event()
        self._thread: Thread | None = None
        self._closed = False

    def use(self, typed: str) -> None:
        """Sets the server, and starts sending it what is waiting. "" sets none."""
        if typed == self._typed:
            return
        self._typed, self.trouble = typed, ""
        try:
            self.address = full_address(typed) if typed.strip() else ""
        except InputError as error:
            self.address = ""
            self.notices.append(str(error))
        if self.address and self._thread is None:
            self._cache = self._document.peek().tables
            self._thread = Thread(target=self._work, name="leaderboard", daemon=True)
            self._thread.start()
        self.changes += 1
        self._send_soon()

    def close(self) -> None:
        """A request under way is abandoned; its run id makes it safe to send again."""
        self._closed = True
        self._wake.set()

    def enqueue(self, submission: Submission) -> None:
        """Keeps a score on disk, to go after `release` or at the next start. Raises InputError."""
        self._held.add(submission.run_id or "")
        self._outbox.add(submission)
        self.unsent += 1

    def release(self, run_id: str, name: str = "") -> None:
        """Lets a score go, under another name if one is given. Raises InputError."""
        try:
            if name and run_id in self._held:
                self._outbox.rename(run_id, name)
        finally:
            self._held.discard(run_id)
            self._send_soon()

    def fetch(self, table: TableId) -> None:
        """Asks for a table, which `copy_of` has when it arrives."""
        self._last_wanted = table
        self._wanted.append(table)
        self._wake.set()

    def copy_of(self, table: TableId) -> Copy | None:
        return self._cache.get(self.address + _path(table))

    def is_fresh(self, table: TableId) -> bool:
        """Whether the last request for this table was answered."""
        return self.address + _path(table) in self._fresh

    def _send_soon(self) -> None:
        self._retry_at = 0.0
        self._wake.set()

    def _work(self) -> None:
        while not self._closed:
            self._wake.clear()
            if (address := self.address) and self._wanted:
                self._fetch(address, self._wanted.pop())
            if self._closed:
                return
            # After every fetch, or a stream of them would hold the scores back.
            if not ((address := self.address) and self._send_next(address)):
                self._wake.wait(_FIRST_RETRY_DELAY if address and self.unsent else None)

    def _fetch(self, address: str, table: TableId) -> None:
        url = address + _path(table)
        try:
            copy = Copy(exchange(address, _path(table), Standings, self._timeout), time())
        except (UnavailableError, RefusedError) as error:
            self._fresh.discard(url)
            absent = isinstance(error, UnavailableError)
            self._report(address, str(error) if absent else "The score server has no such table")
            return
        self._cache[url] = copy
        self._fresh.add(url)
        self._retry_at = 0.0
        self._report(address, "")

        def keep(cache: _Cache) -> None:
            others = [pair for pair in cache.tables.items() if pair[0] != url]
            cache.tables = dict([*others, (url, copy)][-_MAX_CACHED_TABLES:])

        try:
            self._document.update(keep)
            self.notices.extend(self._document.notices)
        except InputError as error:
            self.notices.append(f"The online table was not saved. {error}")

    def _send_next(self, address: str) -> bool:
        """Returns whether a score has left the queue."""
        if monotonic() < self._retry_at:
            return False
        try:
            waiting = self._outbox.waiting()
            self.notices.extend(self._outbox.take_notices())
            self.unsent = len(waiting)
            ready = [each for each in waiting if each.run_id not in self._held]
            # Read again, since the name may have changed just before the score was released.
            if not ready or ready[0] not in self._outbox.waiting():
                return bool(ready)
            self._deliver(address, ready[0])
            self._outbox.remove(ready[0])
        except (UnavailableError, InputError) as error:
            self._retry_at = monotonic() + self._retry_after
            self._retry_after = min(2 * self._retry_after, _MAX_RETRY_DELAY)
            if isinstance(error, InputError):
                self.notices.append(f"The unsent scores cannot be used. {error}")
            else:
                self._report(address, str(error))
            return False
        self.unsent -= 1
        self._retry_after = _FIRST_RETRY_DELAY
        self._report(address, "")
        if self._last_wanted == ready[0].table_id:
            self._wanted.append(self._last_wanted)
        return True

    def _deliver(self, address: str, submission: Submission) -> None:
        def post(what: Submission) -> Receipt:
            body = msgspec.json.encode(what)
            return exchange(address, "/v1/scores", Receipt, self._timeout, body)

        try:
            try:
                receipt = post(self._outbox.with_recording(submission))
            except TooLargeError:
                receipt = post(submission)
        except RefusedError as error:
            self.refused.add(submission.run_id or "")
            self.notices.append(f"The score server refused a score of {submission.name}: {error}")
            return
        if receipt.run_id != submission.run_id:
            raise UnavailableError("The score server acknowledged another run")
        self.delivered.add(receipt.run_id)

    def _report(self, address: str, trouble: str) -> None:
        if address == self.address:
            self.trouble = trouble
        self.changes += 1


def _path(table: TableId) -> str:
    return f"/v1/scores?{urlencode(table._asdict() | {'limit': PLACES})}"
