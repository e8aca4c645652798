"""Times this source against another release's, each in a process of its own, taking turns.

git worktree add ../earlier COMMIT
python profiling/releases.py ../earlier [SCENARIO[:ENEMIES[:PROJECTILES]] ...]
"""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ecs_game.bench.measuring import TURN, Samples, in_ms, run_ticks
from ecs_game.bench.results import describe_machine
from ecs_game.bench.scenarios import SCENARIOS, Size
from ecs_game.cli.output import print_table

_DEFAULT = ("horde-tuned:100000:20000", "horde-tuned:20000:20000", "horde", "stage")


def serve(name: str, enemies: int, projectiles: int) -> None:
    """Runs as many ticks as each line of input asks for, and answers with their samples."""
    workload = SCENARIOS[name].make(Size(enemies, projectiles))
    for line in sys.stdin:
        samples = Samples()
        workload.work.clear()
        run_ticks(workload, int(line), samples)
        print(json.dumps([samples.ticks, samples.systems, workload.work]), flush=True)


def take_turn(process: subprocess.Popen[str], ticks: int) -> Samples:
    assert process.stdin
    assert process.stdout
    print(ticks, file=process.stdin, flush=True)
    times, systems, work = json.loads(process.stdout.readline())
    return Samples(times, systems, Counter(work))


def time_both(sources: Mapping[str, Path], work: str) -> dict[str, Samples]:
    name, *sizes = work.split(":")
    scenario = SCENARIOS[name]
    sizes += map(str, (scenario.enemies, scenario.projectiles)[len(sizes) :])
    processes = {
        label: subprocess.Popen(
            [sys.executable, __file__, "--serve", name, *sizes],
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for label, folder in sources.items()
    }
    results = {label: Samples() for label in sources}
    for process in processes.values():
        take_turn(process, scenario.warm_up)
    for _ in range(scenario.ticks // TURN):
        for label, process in processes.items():
            results[label].extend(take_turn(process, TURN))
    for process in processes.values():
        process.communicate()
    return results


def main(earlier: str, *works: str) -> None:
    sources = {"this": Path(__file__).resolve().parents[1], "earlier": Path(earlier).resolve()}
    if not (sources["earlier"] / "ecs_game").is_dir():
        sys.exit(f"{earlier} has no folder ecs_game")
    rows = []
    for work in works or _DEFAULT:
        results = time_both(sources, work)
        ours = in_ms(results["this"].ticks)["p50"]
        for label, samples in results.items():
            times, hits = in_ms(samples.ticks), samples.work["hits"] / len(samples.ticks)
            rows.append(
                (
                    work.replace(":", " "),
                    label,
                    times["p50"],
                    times["p99"],
                    hits,
                    times["p50"] / ours,
                )
            )
    print_table(("Work", "Source", "p50 ms", "p99 ms", "Hits a tick", "Against this"), rows)
    print(describe_machine())


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[1] == "--serve":
        serve(sys.argv[2], *map(int, sys.argv[3:]))
    else:
        main(*sys.argv[1:])
