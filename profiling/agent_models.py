"""Times the two agent models against Mesa's, and checks that they behave alike.

    pip install -e ".[peers]"
    python profiling/agent_models.py [SEEDS]

The two take turns, a seed at a time. Only the 100 steps are timed, and not the setting up. It
exits with 1 if a mean, at any 25th step, differs by more than chance would explain.
"""

import gc
import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import with_mesa

from ecs_game.api import Setup, Simulation, create_app
from ecs_game.bench.results import describe_machine
from ecs_game.cli.output import print_table

MODELS = Path(__file__).resolve().parent.parent / "examples/models"
_MOST_T = 3.6  # Welch's; by chance, about one run in 50 has one of its 28 figures beyond

Samples = dict[tuple[str, int], list[float]]


def _run(model: Any, samples: Samples) -> float:
    gc.collect()
    seconds = 0.0
    for step in range(25, 101, 25):
        started = perf_counter()
        for _ in range(25):
            model.step()
        seconds += perf_counter() - started
        for name, value in model.stats().items():
            samples[name, step].append(value)
    return seconds


def _contest(title: str, makers: list[Callable[[int], Any]], seeds: int) -> bool:
    makers[0](0).step()  # which compiles the kernels
    samples: list[Samples] = [defaultdict(list), defaultdict(list)]
    sides = list(zip(makers, samples, strict=True))
    times = [[_run(make(seed), into) for make, into in sides] for seed in range(seeds)]
    ours, mesa = (1000 * statistics.median(side) for side in zip(*times, strict=True))
    rows: list[tuple[Any, ...]] = []
    for key in sorted(samples[0]):
        means = [statistics.fmean(side[key]) for side in samples]
        error = math.sqrt(sum(statistics.variance(side[key]) / seeds for side in samples))
        rows.append((*key, *means, (means[0] - means[1]) / error if error else 0.0))
    print(f"{title}: {ours:.1f} ms against Mesa's {mesa:,.0f} ms, {mesa / ours:.0f} times as fast")
    print_table(("Mean", "Step", "Daedalus", "Mesa", "Welch's t"), rows)
    return all(abs(row[-1]) <= _MOST_T for row in rows)


def main() -> int:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    app = create_app(mods=[MODELS / "flocking", MODELS / "wolf_sheep"], features=())

    def ours(mode: str, options: dict[str, int], seed: int) -> Simulation:
        return Simulation(app, Setup(mode, seed, options=options))

    print(describe_machine())
    agree = _contest("Flocking", [partial(ours, "flocking:model", {}), with_mesa.Flocking], seeds)
    for reach in (1, 0):
        pair: list[Callable[[int], Any]] = [
            partial(ours, "wolf_sheep:model", {"reach": reach}),
            partial(with_mesa.WolfSheep, reach=reach),
        ]
        agree &= _contest(f"Wolves and sheep, reach {reach}", pair, seeds)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
