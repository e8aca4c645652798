"""Times a sweep with one job and with two, and the steps of each environment.

pip install -e ".[rl]"
python profiling/experiments.py
"""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from ecs_game.api.gym import ModeEnv
from ecs_game.cli.output import print_table

SWEEP = "sweep theseus:endless --seeds 0-99 --difficulty easy,hard --ticks 1200"
STEPS = 10_000
ROUNDS = 5


def _seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def _sweep(jobs: int) -> tuple[float, bytes]:
    """The whole command is timed, with the start of its workers."""
    with TemporaryDirectory() as folder:
        out = Path(folder, "rows.csv")
        command = [
            sys.executable,
            "-m",
            "ecs_game",
            *SWEEP.split(),
            f"--jobs={jobs}",
            f"--out={out}",
        ]
        seconds = _seconds(lambda: subprocess.run(command, check=True, capture_output=True))
        return seconds, out.read_bytes()


def _steps_a_second(mode: str, observation: str) -> int:
    """With random actions, and the resets that they lead to."""
    env = ModeEnv(mode, observation=observation)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]

    def play(count: int) -> None:
        env.reset(seed=0)
        for action in actions[:count]:
            if any(env.step(action)[2:4]):
                env.reset()

    play(500)
    return round(STEPS / _seconds(lambda: play(STEPS)))


def main() -> int:
    modes, kinds = ("theseus:endless", "theseus:horde", "theseus:duel"), ("vector", "grid")
    rates = [(mode, *(_steps_a_second(mode, kind) for kind in kinds)) for mode in modes]
    print_table(("Steps a second", *kinds), rates)
    files = set()
    print(SWEEP)
    for _ in range(ROUNDS):
        (one, rows), (two, same_rows) = _sweep(1), _sweep(2)
        print(f"{one:.1f} s with one job and {two:.1f} s with two: {one / two:.2f} times")
        files |= {rows, same_rows}
    return 0 if len(files) == 1 else 1


if __name__ == "__main__":
    sys.exit(main())
