"""Shows whether machines play alike: bots play every offline mode, and each second is hashed.

`check` plays here and as if on another processor, and with `--wine` on Windows's Python too. For
real machines, `write` a file on each and `compare` them, which needs only the standard library.
A difference gives the exit status 1, and the first second of each run that has one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

_EXAMPLES = Path(__file__).parents[1] / "examples/games"
OLDER_PROCESSOR = {
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2",  # glibc then has another sin, exp and pow
    "NPY_ENABLE_CPU_FEATURES": "X86_V2",  # and NumPy only its baseline loops
}

Hashes = dict[str, list[str]]
"""For each run, "TICK OUTCOME HASH" at its start, at each second and at its end."""


def play(seeds: int, seconds: int, only: str, label: str) -> Hashes:
    """Plays each mode to its end, or for at most so many seconds, on the seeds from 1 up."""
    from ecs_game.api import TICK_RATE, Outcome, Setup, Simulation, create_app, make_players

    app, runs = create_app(mods=sorted(_EXAMPLES.glob("*/mod.toml"))), Hashes()
    for mode in app.modes.values():
        if mode.bot is None or mode.lobby or mode.benchmark or not mode.id.startswith(only):
            continue
        last = seconds * TICK_RATE or mode.tick_limit
        for seed in range(1, seeds + 1):
            simulation = Simulation(app, Setup(mode.id, seed))
            world, bots = simulation.world, make_players(mode, "bot", seed)
            lines = runs[f"{mode.id}, seed {seed}"] = []
            while True:
                is_over = world.tick >= last or world.outcome != Outcome.RUNNING
                if is_over or mode.turn_based or world.tick % TICK_RATE == 0:
                    lines.append(f"{world.tick} {world.outcome} {simulation.state_hash()}")
                if is_over:
                    break
                simulation.step(*(bot(world) for bot in bots))
            print(f"{label}: {mode.id}, seed {seed}: {lines[-1]}", flush=True)
    return runs


def differences(first: Hashes, second: Hashes) -> list[str]:
    """The first unequal line of each run that has one."""
    found = []
    for run in first | second:
        pairs = zip_longest(first.get(run, []), second.get(run, []), fillvalue="nothing")
        unequal = [f"{run}: {ours}, against {theirs}" for ours, theirs in pairs if ours != theirs]
        found += unequal[:1]
    return found


def compare(files: list[Path]) -> bool:
    first, *others = (json.loads(file.read_bytes()) for file in files)
    found = [
        f"{files[0].stem} and {file.stem} differ in {difference}"
        for file, other in zip(files[1:], others, strict=True)
        for difference in differences(first, other)
    ]
    count = sum(map(len, first.values()))
    print("\n".join(found) or f"{len(files)} files agree on {count:,} hashes of {len(first)} runs")
    return count > 0 and not found


def check(options: list[str], *, wine: bool) -> bool:
    """Runs `write` with these options in a process for each setting, and compares the files."""
    settings: dict[str, dict[str, str]] = {"here": {}, "older-processor": OLDER_PROCESSOR}
    if wine:
        settings["wine"] = {}
    with tempfile.TemporaryDirectory() as folder:
        files, writers = [Path(folder, f"{name}.json") for name in settings], []
        for seed, file in enumerate(files):
            through = [str(Path(__file__).with_name("wine.py"))] if file.stem == "wine" else []
            command = [sys.executable, *through, __file__, "write", str(file), *options]
            # With a seed each, a set of strings has another order in each process.
            variables = settings[file.stem] | {"PYTHONHASHSEED": str(seed)}
            writers.append(subprocess.Popen(command, env=os.environ | variables))
        statuses = [writer.wait() for writer in writers]
        return not any(statuses) and compare(files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    runs = argparse.ArgumentParser(add_help=False)
    runs.add_argument("--seeds", type=int, default=5, help="how many for each mode (5)")
    runs.add_argument("--seconds", type=int, default=0, help="stop each run after so many")
    runs.add_argument("--only", default="", help="the modes whose id starts so")
    commands = parser.add_subparsers(dest="command", required=True)
    checking = commands.add_parser("check", parents=[runs], help="compare settings of this machine")
    checking.add_argument("--wine", action="store_true", help="with Windows's Python too")
    writing = commands.add_parser("write", parents=[runs], help="write this machine's hashes")
    writing.add_argument("out", type=Path)
    comparing = commands.add_parser("compare", help="compare the first file with the others")
    comparing.add_argument("first", type=Path)
    comparing.add_argument("others", type=Path, nargs="+")
    given = parser.parse_args()
    if given.command == "write":
        hashes = play(given.seeds, given.seconds, given.only, given.out.stem)
        given.out.write_text(json.dumps(hashes, indent=0), "utf-8")
    elif given.command == "check":
        options = [f"--{name}={getattr(given, name)}" for name in ("seeds", "seconds", "only")]
        sys.exit(not check(options, wine=given.wine))
    else:
        sys.exit(not compare([given.first, *given.others]))


if __name__ == "__main__":
    main()
