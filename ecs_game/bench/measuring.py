"""Times workloads side by side."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol

import numpy as np

# Workloads take turns, so that a machine whose speed drifts slows all alike. Turns of one tick
# would make each start on the other's cache.
_TURN = 20  # ticks


class Workload(Protocol):
    work: Counter[str]
    """Counts what it has really done."""

    @property
    def timings(self) -> Mapping[str, float]: ...

    def tick(self) -> None: ...


@dataclass
class Samples:
    """Seconds, for each measured tick."""

    ticks: list[float] = field(default_factory=list)
    systems: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def measure(
    workloads: Sequence[Workload], warm_up: int, ticks: int, report: Callable[[int], None]
) -> list[Samples]:
    for done in range(warm_up):
        for workload in workloads:
            workload.tick()
        report(done)
    for workload in workloads:
        workload.work.clear()
    results = [Samples() for _ in workloads]
    for done in range(0, ticks, _TURN):
        for workload, samples in zip(workloads, results, strict=True):
            for _ in range(min(_TURN, ticks - done)):
                started = perf_counter()
                workload.tick()
                samples.ticks.append(perf_counter() - started)
                for name, seconds in workload.timings.items():
                    samples.systems[name].append(seconds)
        report(warm_up + done)
    return results


def in_ms(seconds: Sequence[float]) -> dict[str, float]:
    p50, p99, worst = (np.percentile(seconds, (50, 99, 100)) * 1000).tolist()
    return {"p50": round(p50, 4), "p99": round(p99, 4), "worst": round(worst, 4)}
