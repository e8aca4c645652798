"""Shares the runs of a sweep among worker processes, and hands back each result as it comes."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol

import loky
import psutil

from ecs_game.experiments.fingerprints import game_version
from ecs_game.experiments.plans import Plan, Run
from ecs_game.experiments.running import Result
from ecs_game.experiments.workers import pack, work

DIED = "its worker died each time, as from a crash in compiled code or a lack of memory"

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_POLL = 1.0  # seconds; on Windows, Ctrl+C cannot break an endless wait


class Pool(Protocol):
    def room(self) -> int:
        """How many runs it should hold at once."""

    def submit(self, run: Run) -> Future[Result]: ...

    def result(self, future: Future[Result], run: Run) -> Result | None:
        """Of a finished future; None if the run should be submitted again."""

    def close(self) -> None: ...


def finished(pool: Pool, runs: Iterator[Run]) -> Iterator[tuple[Run, Result]]:
    """Only a few runs are submitted at a time, so a long sweep takes no more memory."""
    pending: dict[Future[Result], Run] = {}
    results: list[tuple[Run, Result]] = []
    while True:
        for run in islice(runs, max(0, pool.room() - len(pending))):
            pending[pool.submit(run)] = run
        yield from results  # only now, so that the workers are busy while these are written
        if not pending:
            return
        results = []
        for future in wait(pending, _POLL, FIRST_COMPLETED).done:
            run = pending.pop(future)
            if result := pool.result(future, run):
                results.append((run, result))
            else:
                pending[pool.submit(run)] = run


class LocalPool:
    """Processes on this machine. Each is a new Python, since OpenMP does not survive a fork.

    Each also has an executor to itself: one that loses a process fails every run that it holds.
    """

    def __init__(self, plan: Plan, jobs: int) -> None:
        self._app = (game_version(), *pack(plan, with_files=False))
        self._jobs = jobs
        self._idle: list[Any] = []
        self._busy: dict[Future[Result], Any] = {}
        self._retried: list[Run] = []

    def room(self) -> int:
        return self._jobs

    def submit(self, run: Run) -> Future[Result]:
        executor = self._idle.pop() if self._idle else _new_executor()
        try:
            future: Future[Result] = executor.submit(work, *self._app, run)
        except BrokenExecutor:  # it died between two runs
            executor.shutdown()
            return self.submit(run)
        self._busy[future] = executor
        return future

    def result(self, future: Future[Result], run: Run) -> Result | None:
        executor = self._busy.pop(future)
        if not isinstance(future.exception(), BrokenExecutor):
            self._idle.append(executor)
            return future.result()
        executor.shutdown()
        if run in self._retried:
            self._retried.remove(run)
            return Result(error=DIED)
        self._retried.append(run)
        return None

    def close(self) -> None:
        for executor in (*self._idle, *self._busy.values()):
            executor.shutdown(kill_workers=True)


def core_count() -> int:
    """Those that this process may use, which in a container are fewer than the machine has."""
    return int(loky.cpu_count())


def _new_executor() -> Any:
    return loky.ProcessPoolExecutor(
        1, initializer=_begin_as_worker, initargs=(os.getpid(),), env=_ONE_THREAD
    )


def _begin_as_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this one

    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(_POLL)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
