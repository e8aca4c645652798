"""Decides which waiting recording is rerun next, and what follows when a rerun fails.

There are two lanes. The main one takes recordings in their senders' turns. While it is busy, the
express lane gives the smallest recording a short time, so a short run never waits for a long one
to end. The attempts are counted in memory, so a restarted server tries everything again at once.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.verdict import Job, Status, Verdict

log = logging.getLogger("leaderboard")

Query = Callable[[Callable[[ScoreDatabase], Any]], Awaitable[Any]]
Rerun = Callable[[Job], Awaitable[Verdict]]

EXPRESS_SECONDS = 20
MAX_FAILURES = 20
"""With the delays between them, about a week."""
_FIRST_DELAY, _MAX_DELAY = 10.0, 86_400.0  # seconds; the delay doubles at each attempt


@dataclass
class _Attempts:
    too_long_for_express: bool = False
    failures: int = 0
    """Only those after the recording was opened: it cannot be the cause of the others."""
    delay: float = 0.0
    due: float = 0.0


class RerunQueue:
    def __init__(self, query: Query, rerun: Rerun, limits: Limits) -> None:
        self._query, self._rerun, self._limits = query, rerun, limits
        self._attempts: dict[str | None, _Attempts] = {}
        self._running: dict[bool, Submission] = {}  # by whether it is in the express lane
        self._changed = asyncio.Event()

    def wake(self) -> None:
        """Call it when a recording has been added."""
        self._changed.set()

    async def run(self) -> None:
        """Runs until it is cancelled. A rerun that is cut short then stays in the database."""
        async with asyncio.TaskGroup() as reruns:
            while True:
                self._changed.clear()
                now = asyncio.get_running_loop().time()
                later = (each.due for each in self._attempts.values() if each.due > now)
                deadline = min(later, default=now + _MAX_DELAY)
                try:
                    for express in (False, True):
                        if express not in self._running and (claim := await self._next(express)):
                            self._running[express] = claim
                            reruns.create_task(self._attempt(claim, express))
                except Exception as error:
                    log.error("reruns are paused: %s", error)
                    deadline = now + _FIRST_DELAY
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._changed.wait()

    async def _next(self, express: bool) -> Submission | None:
        if express and not self._running:
            return None
        now = asyncio.get_running_loop().time()
        skip = {claim.run_id for claim in self._running.values()} | {
            run_id
            for run_id, attempts in self._attempts.items()
            if attempts.due > now or (express and attempts.too_long_for_express)
        }
        claim: Submission | None = await self._query(
            lambda database: database.next_to_rerun(skip, smallest_first=express)
        )
        return claim

    async def _attempt(self, claim: Submission, express: bool) -> None:
        attempts, limits = self._attempts.setdefault(claim.run_id, _Attempts()), self._limits
        seconds = min(limits.rerun_seconds, EXPRESS_SECONDS) if express else limits.rerun_seconds
        try:
            verdict = await self._rerun(Job(claim, seconds, limits.rerun_megabytes))
            if verdict.timed_out and seconds < limits.rerun_seconds:
                attempts.too_long_for_express = True
            else:
                await self._store(claim, verdict, attempts)
        except Exception as error:  # such as a full disk, or no memory for a new process
            log.error("the rerun of %r is put off: %s", claim.run_id, error)
            _put_off(attempts)
        finally:
            del self._running[express]
            self._changed.set()

    async def _store(self, claim: Submission, verdict: Verdict, attempts: _Attempts) -> None:
        if verdict.status == Status.PENDING and verdict.opened:
            attempts.failures += 1
            if attempts.failures >= MAX_FAILURES:
                verdict = Verdict(Status.UNVERIFIED, f"{verdict.reason} ({MAX_FAILURES} attempts)")
        await self._query(lambda database: database.settle(claim, verdict))
        if verdict.status == Status.PENDING:
            _put_off(attempts)
        else:
            del self._attempts[claim.run_id]
        why = f": {verdict.reason!r}" if verdict.reason else ""
        log.info("the run %r of %r is %s%s", claim.run_id, claim.name, verdict.status, why)


def _put_off(attempts: _Attempts) -> None:
    attempts.delay = min(2 * attempts.delay or _FIRST_DELAY, _MAX_DELAY)
    attempts.due = asyncio.get_running_loop().time() + attempts.delay
