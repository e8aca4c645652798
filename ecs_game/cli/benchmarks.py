"""The `bench` and `compare` commands."""

from __future__ import annotations

import dataclasses
import json as json_module
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ecs_game.cli import options
from ecs_game.cli.bench_tables import print_result, print_sweep
from ecs_game.cli.output import CHECK_FAILED, fail, print_json, print_table, progress
from ecs_game.core.errors import InputError
from ecs_game.core.processes import own_command, own_environment

if TYPE_CHECKING:
    from ecs_game.bench.scenarios import Scenario, Size

_MAX_ENEMIES = 100_000
_PROFILE_LINES = 25


def bench(
    scenario: Annotated[
        str, Argument(help="A name from --list, a mode, or a recording's file.")
    ] = "horde",
    enemies: Annotated[
        int | None, Option("--enemies", "--entities", min=1, max=_MAX_ENEMIES)
    ] = None,
    projectiles: Annotated[int | None, Option(min=0, max=1_000_000)] = None,
    ticks: Annotated[int | None, Option(min=1, max=1_000_000, help="How many to time.")] = None,
    warm_up: Annotated[int | None, Option(min=0, max=100_000, help="Ticks before those.")] = None,
    repeats: Annotated[int, Option(min=1, max=100, help="Each starts from a new world.")] = 1,
    compare: Annotated[bool, Option("--compare", help="Also time a per-entity version.")] = False,
    sweep: Annotated[
        str | None, Option(metavar="N,N,...", help="Run at each of these sizes.")
    ] = None,
    plot: Annotated[
        Path | None, Option(help="Draw the ticks by system, or the sweep, into this SVG file.")
    ] = None,
    trace: Annotated[Path | None, Option(help="Write a trace that Perfetto opens.")] = None,
    profile: Annotated[
        Path | None, Option(help="Run again under cProfile, into this file.")
    ] = None,
    list_them: Annotated[bool, Option("--list", help="List the scenarios.")] = False,
    seed: options.Seed = 0,
    choices: options.Choices = None,
    mods: options.Mods = None,
    json: options.Json = False,
) -> None:
    """Time the systems, with no window."""
    from ecs_game.bench import exports
    from ecs_game.bench.results import run_scenario
    from ecs_game.bench.scenarios import SCENARIOS, Size, find_scenario
    from ecs_game.storage.writing import write_atomically

    if list_them:
        _list_scenarios(mods, json)
        return
    for path, option in ((plot, "--plot"), (trace, "--trace"), (profile, "--profile")):
        options.check_writable(path, option)
    found = find_scenario(
        scenario,
        mods or [],
        lambda app, seed: options.make_setup(app, scenario, seed, "easy", None, choices),
    )
    hint = "" if scenario in SCENARIOS else ', which has no option "entities" for its size'
    options.refuse_if(
        f"does not apply to {scenario}{hint}",
        enemies=enemies and not found.enemies,
        sweep=sweep and not found.enemies,
    )
    options.refuse_if(
        f"does not apply to {scenario}",
        compare=compare and not found.baseline,
        projectiles=projectiles and not found.projectiles,
        option=choices and scenario in SCENARIOS,
    )
    if mods and scenario in SCENARIOS:
        options.load_app(mods)
        print(
            f"{scenario} is fixed work that no mod changes; name a mode to time one",
            file=sys.stderr,
        )
    if sweep and (trace or profile):
        raise InputError("--trace and --profile go with a single run, and not with --sweep")
    if seed < 0:
        raise InputError(f"--seed: must be 0 or more, not {seed}")
    found = dataclasses.replace(
        found, ticks=ticks or found.ticks, warm_up=found.warm_up if warm_up is None else warm_up
    )
    size = Size(
        enemies or found.enemies, found.projectiles if projectiles is None else projectiles, seed
    )

    if sweep:
        same = ["--compare"] * compare + [f"--option={each}" for each in choices or ()]
        same += [f"--mod={mod}" for mod in mods or ()]
        results = _sweep(scenario, found, size, _sizes(sweep), repeats, same)
        if plot:
            write_atomically(plot, exports.plot_sweep(results))
        print_sweep(results, json)
    else:
        with progress(scenario, repeats * (found.warm_up + found.ticks)) as report:
            result, samples = run_scenario(
                scenario, found, size, repeats=repeats, compare=compare, report=report
            )
        results = [result]
        if plot:
            write_atomically(plot, exports.plot_run(result, samples))
        if trace:
            write_atomically(trace, exports.trace(samples))
        (print_json if json else print_result)(result)
        if profile:
            _profile(found, size, profile)
    if problems := [problem for result in results for problem in result["problems"]]:
        fail("; ".join(problems), CHECK_FAILED)


def compare(
    old: Annotated[Path, Argument(help="The output of `bench --json`.")],
    new: Annotated[Path, Argument(help="Another, of the same work.")],
    json: options.Json = False,
) -> None:
    """Compare two benchmark results. Exits with 1 if the tick has become slower."""
    from ecs_game.bench.comparing import compare_files

    changes, warnings = compare_files(old, new)
    if json:
        print_json({"changes": list(map(dataclasses.asdict, changes)), "warnings": warnings})
    else:
        print_table(("p50", "Old ms", "New ms", "Ratio", ""), map(dataclasses.astuple, changes))
        print("\n".join(warnings))
    for change in changes:
        if change.name == "tick" and change.verdict == "slower":
            fail(f"the tick has become {change.ratio - 1:.0%} slower", CHECK_FAILED)


def _list_scenarios(mods: list[Path] | None, json: bool) -> None:
    from ecs_game.bench.scenarios import SCENARIOS

    found = {name: scenario.description for name, scenario in SCENARIOS.items()}
    found |= {
        id: mode.description for id, mode in options.load_app(mods).modes.items() if mode.benchmark
    }
    if json:
        print_json({"scenarios": list(found)})
    else:
        print_table(("Scenario", "Work"), found.items())


def _sizes(text: str) -> list[int]:
    sizes = options.whole_numbers(text, ",", 1, _MAX_ENEMIES)
    if not sizes:
        raise InputError(
            f"--sweep: write it as 1000,2000,5000, each up to {_MAX_ENEMIES}; not {text!r}"
        )
    return sorted(set(sizes))


def _sweep(
    name: str, scenario: Scenario, size: Size, sizes: list[int], repeats: int, same: list[str]
) -> list[dict[str, Any]]:
    """Each size gets a process of its own, so that its memory is its own too."""
    if scenario.check_size:
        for each in sizes:
            scenario.check_size(each)
    results: list[dict[str, Any]] = []
    with progress("Sweeping", sum(sizes)) as report:
        for enemies in sizes:
            flags = {
                "enemies": enemies,
                "projectiles": round(enemies * size.projectiles / size.enemies),
                "ticks": scenario.ticks,
                "warm-up": scenario.warm_up,
                "repeats": repeats,
                "seed": size.seed,
            }
            command = own_command("bench", name, "--json", *same)
            command += [f"--{flag}={value}" for flag, value in flags.items()]
            run = subprocess.run(
                command, env=own_environment(), capture_output=True, encoding="utf-8"
            )
            if not run.stdout:
                fail(f"the run with {enemies} failed: {run.stderr[-500:]}", CHECK_FAILED)
            results.append(json_module.loads(run.stdout))
            report(sum(sizes[: len(results)]))
    return results


def _profile(scenario: Scenario, size: Size, path: Path) -> None:
    """A run of its own, since the profiler would distort the times."""
    import cProfile
    import pstats

    from ecs_game.bench.measuring import run_ticks

    workload = scenario.make(size)
    run_ticks(workload, scenario.warm_up)
    with cProfile.Profile() as profiler:
        run_ticks(workload, scenario.ticks)
    try:
        profiler.dump_stats(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    pstats.Stats(profiler, stream=sys.stderr).strip_dirs().sort_stats("tottime").print_stats(
        _PROFILE_LINES
    )
