"""Shares the server's one thread between the ticks and the sockets. The ticks come first."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ecs_game.core.clock import TICK
from ecs_game.net.hub import Hub
from ecs_game.net.metrics import Metrics
from ecs_game.net.operating_system import cpu_quota

TOLERATED_LAG = 3 * TICK
"""Once the ticks are this late, players' input waits for them."""

_TIME_SLICE = 0.002  # seconds of stepping rooms before the sockets get a turn
_MAX_LAG = 0.25  # seconds of ticks that are made up for after a stall
_INPUT_SHARE = 0.2  # seconds that input still gets for each second of late ticks


@dataclass(frozen=True)
class Machine:
    """The clocks that the server runs by, and how much of a core it may use."""

    clock: Callable[[], float] = time.perf_counter
    cpu_clock: Callable[[], float] = time.thread_time
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    cores: float = field(default_factory=cpu_quota)


class TickLoop:
    def __init__(self, hub: Hub, metrics: Metrics, machine: Machine) -> None:
        self._hub, self._metrics, self._machine = hub, metrics, machine
        self._clock = machine.clock
        self._deferred: deque[Callable[[], None]] = deque()
        self._due = 0.0
        self._input_deadline = float("inf")
        self._input_budget = 0.0

    def has_time_for_input(self) -> bool:
        return not self._deferred and self._clock() < self._input_deadline

    def defer(self, read: Callable[[], None]) -> None:
        """Calls `read` when there is time, in the order of asking."""
        self._deferred.append(read)

    async def run(self, is_stopping: Callable[[], bool], after_tick: Callable[[], None]) -> None:
        clock, cpu_clock = self._clock, self._machine.cpu_clock
        self._due = clock()
        while not is_stopping():
            started, cpu_started = clock(), cpu_clock()
            await self._tick()
            after_tick()
            self._due += TICK
            # Only the excess, or input would take the ticks for being on time again.
            skipped = max(0, int((clock() - self._due - _MAX_LAG) / TICK))
            self._metrics.skipped_ticks += skipped
            self._due += skipped * TICK
            slept_at, cpu_slept_at = await self._read_input(until=self._due)
            # Time that the system gave to others is not time to spare, even if it was slept.
            is_prompt = clock() - self._due < TICK
            reading, working = cpu_clock() - cpu_slept_at, slept_at - started
            available = working + max(self._due - slept_at if is_prompt else 0, reading)
            busy = max(working + reading, (cpu_clock() - cpu_started) / self._machine.cores)
            self._hub.admission.note_tick(busy, available, self._hub.players)
        self._input_deadline = float("inf")
        while self._deferred:
            self._deferred.popleft()()

    async def _tick(self) -> None:
        spent, started = 0.0, self._clock()
        for _ in self._hub.tick():
            if (elapsed := self._clock() - started) > _TIME_SLICE:
                self._input_budget += elapsed * _INPUT_SHARE
                await self._read_input(until=0)
                spent, started = spent + elapsed, self._clock()
        elapsed = self._clock() - started
        self._input_budget += elapsed * _INPUT_SHARE
        self._metrics.note_tick(spent + elapsed)

    async def _read_input(self, until: float) -> tuple[float, float]:
        """Gives the sockets a turn, and sleeps. Returns both clocks as the sleep began."""
        started, limit = self._clock(), self._due + TOLERATED_LAG
        self._input_deadline = max(limit, started + self._input_budget)
        while self._deferred and self._clock() < self._input_deadline:
            self._deferred.popleft()()
        slept_at, cpu_slept_at = self._clock(), self._machine.cpu_clock()
        await self._machine.sleep(max(0.0, until - slept_at))
        # One read can overrun the budget, and is paid for by the next turns.
        overtime = max(0.0, self._clock() - max(started, limit))
        self._input_budget = min(max(self._input_budget - overtime, -_MAX_LAG), _TIME_SLICE)
        return slept_at, cpu_slept_at
