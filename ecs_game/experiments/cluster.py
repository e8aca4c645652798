"""Runs a sweep on a Dask cluster. It needs the extra `cluster`."""

import logging
import time
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from distributed import Client, KilledWorker

from ecs_game.core.errors import InputError
from ecs_game.experiments.fingerprints import game_version
from ecs_game.experiments.plans import Plan, Run
from ecs_game.experiments.pools import DIED
from ecs_game.experiments.running import Result
from ecs_game.experiments.workers import other_version, pack, work

_CONNECT_WITHIN = 10  # seconds
_FIRST_WORKER_WITHIN = 60  # seconds
_COUNT_EVERY = 2.0  # seconds, since workers come and go
_RUNS_PER_THREAD = 3  # so that none waits for the network


class ClusterPool:
    """Dask gives the runs of a worker that dies to another."""

    def __init__(self, plan: Plan, address: str, most: int | None) -> None:
        self._address, self._most = address, most
        self._threads, self._count_again_at = 1, 0.0
        name, parcel = pack(plan, with_files=True)
        try:
            self._client: Any = Client(address, timeout=_CONNECT_WITHIN, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            self._check_workers()
            # A task's result, where scattered data would be lost with the workers that hold it.
            self._app = (game_version(), name, self._client.submit(bytes, parcel, key=name))
            self._executor = self._client.get_executor(pure=False)
        except BaseException:
            self.close()
            raise

    def room(self) -> int:
        if time.monotonic() >= self._count_again_at:
            self._check_connection()
            try:
                self._threads = sum(self._client.nthreads().values())
            except OSError:
                raise self._lost() from None
            self._count_again_at = time.monotonic() + _COUNT_EVERY
        return self._most or _RUNS_PER_THREAD * max(1, self._threads)

    def submit(self, run: Run) -> Future[Result]:
        self._check_connection()
        future: Future[Result] = self._executor.submit(work, *self._app, run)
        return future

    def result(self, future: Future[Result], run: Run) -> Result:
        try:
            return future.result()
        except KilledWorker:
            return Result(error=DIED)
        except (CancelledError, OSError):
            raise self._lost() from None

    def close(self) -> None:
        log = logging.getLogger("distributed.client")  # a lost scheduler gives a long traceback
        was_disabled, log.disabled = log.disabled, True
        with suppress(OSError, TimeoutError):
            self._client.close(timeout=_CONNECT_WITHIN)
        log.disabled = was_disabled

    def _check_workers(self) -> None:
        def installed() -> str:  # nested, so that it is sent whole: a worker may have no game
            try:
                from ecs_game.experiments.fingerprints import game_version
            except ImportError:
                return "none that can sweep"
            return game_version()

        try:
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_WITHIN)
        except TimeoutError:
            raise InputError(
                f"the scheduler at {self._address} has had no worker for {_FIRST_WORKER_WITHIN} s"
            ) from None
        # One that is dying gives no answer. `work` checks those that join later.
        for worker, version in self._client.run(installed, on_error="ignore").items():
            if version != game_version():
                raise InputError(other_version(f"the worker {worker}", version, game_version()))

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> InputError:
        return InputError(f"the scheduler at {self._address} was lost; run it again to resume")
