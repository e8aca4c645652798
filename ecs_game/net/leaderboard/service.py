"""The database and the reruns, as coroutines: neither ever blocks the event loop."""

import asyncio
import logging
import subprocess
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec

from ecs_game.core.processes import own_command, own_environment
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.protocol import Receipt, Submission
from ecs_game.net.leaderboard.rerun_queue import RerunQueue
from ecs_game.net.leaderboard.verdict import OPENING, Job, Status, Verdict

T = TypeVar("T")

log = logging.getLogger("leaderboard")

_START_SECONDS = 600  # for a worker to start in, which may mean compiling the kernels
_SLOWEST = 4  # times its processor time, that a worker on a busy machine may take by the clock
_OWN_GROUP = 0
if sys.platform == "win32":  # which has no sessions
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP


class ScoreService:
    def __init__(self, database: ScoreDatabase, limits: Limits) -> None:
        self.limits = limits
        self._database = database
        self._thread = ThreadPoolExecutor(1, "database")
        self._reruns = RerunQueue(self.query, _run_worker, limits)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Reruns recordings for as long as it is entered, and then closes the database."""
        reruns = asyncio.create_task(self._reruns.run())
        try:
            yield
        finally:
            reruns.cancel()
            with suppress(asyncio.CancelledError):
                await reruns
            await self.query(ScoreDatabase.close)
            self._thread.shutdown()

    async def query(self, function: Callable[[ScoreDatabase], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(function, self._database))

    async def add(self, claim: Submission, sender: str) -> tuple[Receipt, bool]:
        try:
            return await self.query(lambda database: database.add(claim, sender))
        finally:
            if claim.replay:
                self._reruns.wake()


async def _run_worker(job: Job) -> Verdict:
    """A new process each time, so that no recording can spoil the rerun of the next.

    If the worker dies or stalls, the run stays pending.
    """
    worker = await asyncio.create_subprocess_exec(
        *own_command("leaderboard", "rerun"),
        stdin=PIPE,
        stdout=PIPE,
        # Each BLAS thread would take its buffers out of the memory limit.
        env=own_environment(OPENBLAS_NUM_THREADS="1"),
        # Or Ctrl+C would reach it too, and its death be held against the recording.
        start_new_session=True,
        creationflags=_OWN_GROUP,
    )
    assert worker.stdin and worker.stdout
    opened = False
    try:
        async with asyncio.timeout(_START_SECONDS + _SLOWEST * job.seconds):
            worker.stdin.write(msgspec.json.encode(job) + b"\n")
            opened = await worker.stdout.readline() == OPENING
            output = await worker.stdout.read()
            await worker.wait()
        return msgspec.json.decode(output, type=Verdict)
    except TimeoutError:
        return Verdict(Status.PENDING, "the server was too busy to rerun it", opened=opened)
    except msgspec.DecodeError:
        return Verdict(Status.PENDING, "the rerun failed on the server", opened=opened)
    finally:
        if worker.returncode is None:
            worker.kill()
        worker.stdin.close()
        await worker.wait()
