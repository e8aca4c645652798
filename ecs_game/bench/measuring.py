"""Times workloads side by side."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol

import numpy as np

# Workloads take turns, so that a machine whose speed drifts slows all alike. Turns of one tick
# would make each start on the other's cache.
TURN = 20  # ticks


class Workload(Protocol):
    """It may also have a `prepare()`, which runs before each tick and is not timed."""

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
    work: Counter[str] = field(default_factory=Counter)

    def extend(self, more: "Samples") -> None:
        self.ticks += more.ticks
        self.work.update(more.work)
        for name, seconds in more.systems.items():
            self.systems[name] += seconds


def run_ticks(workload: Workload, count: int, samples: Samples | None = None) -> None:
    prepare = getattr(workload, "prepare", None)
    for _ in range(count):
        if prepare:
            prepare()
        started = perf_counter()
        workload.tick()
        seconds = perf_counter() - started
        if samples is not None:
            samples.ticks.append(seconds)
            for name, part in workload.timings.items():
                samples.systems[name].append(part)


def measure(
    workloads: Sequence[Workload],
    warm_up: int,
    ticks: int,
    report: Callable[[int], None] = lambda done: None,
) -> list[Samples]:
    for done in range(warm_up):
        for workload in workloads:
            run_ticks(workload, 1)
        report(done)
    results = [Samples() for _ in workloads]
    for workload, samples in zip(workloads, results, strict=True):
        workload.work.clear()
        samples.work = workload.work
    for done in range(0, ticks, TURN):
        for workload, samples in zip(workloads, results, strict=True):
            run_ticks(workload, min(TURN, ticks - done), samples)
        report(warm_up + done)
    return results


def in_ms(seconds: Sequence[float]) -> dict[str, float]:
    p50, p99, worst = (np.percentile(seconds or [0.0], (50, 99, 100)) * 1000).tolist()
    return {"p50": round(p50, 4), "p99": round(p99, 4), "worst": round(worst, 4)}


def turn_medians(seconds: Sequence[float]) -> list[float]:
    """In ms. The same turn of two runs does the same work, so they can be compared in pairs."""
    turns = (seconds[start : start + TURN] for start in range(0, len(seconds), TURN))
    return [round(float(np.median(turn)) * 1000, 5) for turn in turns]
