"""Runs a scenario, and gathers its result as the JSON that `ecs-game bench` prints."""

import dataclasses
import gc
import os
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from ecs_game.bench.measuring import Samples, in_ms, measure, run_ticks, turn_medians
from ecs_game.bench.scenarios import Scenario, Size
from ecs_game.features.warm_up import warm_up

RESULT_VERSION = 1
PHYSICS_STEP = "daedalus:step_physics"

_SAME_WORK_WITHIN = 0.10
_ENOUGH_HITS = 20_000  # in a small crowd, where the player happens to wander parts them by more
_SMALL = 50  # entities, in the run that only loads code


def run_scenario(
    name: str,
    scenario: Scenario,
    size: Size,
    *,
    repeats: int,
    compare: bool,
    report: Callable[[int], None],
) -> tuple[dict[str, Any], Samples]:
    def advance(repeat: int, ticks: int) -> None:
        report(repeat * (scenario.warm_up + scenario.ticks) + ticks)

    warm_up()
    memory = _bytes_in_use(scenario, size) if scenario.enemies else None
    makers = [scenario.make, *([scenario.baseline] if compare and scenario.baseline else [])]
    totals, medians = [Samples() for _ in makers], []
    for repeat in range(repeats):
        workloads = [make(size) for make in makers]
        gc.collect()  # or the last repeat's garbage would land in one of this one's ticks
        samples = measure(workloads, scenario.warm_up, scenario.ticks, partial(advance, repeat))
        medians.append(in_ms(samples[0].ticks)["p50"])
        for total, more in zip(totals, samples, strict=True):
            total.extend(more)
    ours = totals[0]
    step = ours.systems.get(PHYSICS_STEP, [0.0] * len(ours.ticks))
    result: dict[str, Any] = {
        "version": RESULT_VERSION,
        "scenario": name,
        **dataclasses.asdict(size),
        "ticks": scenario.ticks,
        "warm_up": scenario.warm_up,
        "tick_ms": in_ms(ours.ticks),
        "physics_step_ms": in_ms(step),
        "outside_physics_ms": in_ms(np.subtract(ours.ticks, step).tolist()),
        "systems": {system: in_ms(seconds) for system, seconds in ours.systems.items()},
        "repeat_p50_ms": medians,
        "work_per_tick": _per_tick(ours),
        "memory_bytes": memory,
        "bytes_per_entity": None if memory is None else round(memory / size.enemies),
        "problems": _problems(scenario, size, totals),
        "machine": describe_machine(),
        "turn_ms": {"tick": turn_medians(ours.ticks)}
        | {system: turn_medians(seconds) for system, seconds in ours.systems.items()},
    }
    for baseline in totals[1:]:
        result |= {
            "baseline_tick_ms": in_ms(baseline.ticks),
            "baseline_work_per_tick": _per_tick(baseline),
        }
    return result, ours


def describe_machine() -> dict[str, Any]:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        processor = next(line.partition(":")[2].strip() for line in lines if "model name" in line)
    return {
        "processor": processor,
        "cores": os.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        **{name: version(name) for name in ("numpy", "numba", "esper", "pymunk")},
    }


def _bytes_in_use(scenario: Scenario, size: Size) -> int:
    """How much the process grows, which unlike tracemalloc sees pymunk's C side too."""
    small = scenario.make(Size(scenario.smallest or _SMALL, min(size.projectiles, _SMALL)))
    run_ticks(small, 2)
    gc.collect()
    before = psutil.Process().memory_info().rss
    workload = scenario.make(size)
    run_ticks(workload, min(10, scenario.warm_up))
    gc.collect()
    return max(0, int(psutil.Process().memory_info().rss - before))


def _per_tick(samples: Samples) -> dict[str, float]:
    return {
        name: round(count / len(samples.ticks), 3) for name, count in sorted(samples.work.items())
    }


def _problems(scenario: Scenario, size: Size, totals: list[Samples]) -> list[str]:
    work, ticks = totals[0].work, len(totals[0].ticks)
    # With few or no shots, a short run may rightly see no hit.
    may_idle = scenario.projectiles > 0 and size.projectiles * ticks < 1000
    problems = [
        f"no work was done: {name} is 0"
        for name in scenario.must_do
        if not (work[name] or may_idle)
    ]
    if "as_recorded" in work and work["as_recorded"] < ticks:
        problems.append("the run left the recorded one, so this is not the recorded work")
    for baseline in totals[1:]:
        hits, theirs = work["hits"], baseline.work["hits"]
        gap = abs(hits - theirs) if scenario.same_physics else theirs - hits
        if theirs >= _ENOUGH_HITS and gap > _SAME_WORK_WITHIN * theirs:
            problems.append(f"the two versions did different work: {hits} hits against {theirs}")
    return problems
