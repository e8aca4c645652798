"""The `bench` command."""

from typing import Annotated, Any

from typer import Argument, Option

from ecs_game.cli import options
from ecs_game.cli.output import print_json, print_table, progress
from ecs_game.core.errors import InputError

_WARM_UP = 120  # ticks


def bench(
    scenario: Annotated[str, Argument(help="horde.")] = "horde",
    enemies: Annotated[int, Option(min=1, max=100_000)] = 5000,
    projectiles: Annotated[int, Option(min=0, max=1_000_000)] = 5000,
    ticks: Annotated[int, Option(min=1, max=1_000_000, help="How many to time.")] = 300,
    compare: Annotated[bool, Option("--compare", help="Also time a per-entity version.")] = False,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Time the systems, with no window."""
    from ecs_game.bench.arena import Arena
    from ecs_game.bench.horde import Horde
    from ecs_game.bench.measuring import Workload, in_ms, measure
    from ecs_game.bench.per_entity import PerEntityHorde

    if scenario != "horde":
        raise InputError(f"there is no scenario {scenario!r}; choose horde")
    arena = Arena.for_crowd(enemies, projectiles)
    workloads: list[Workload] = [Horde(arena, seed)]
    if compare:
        workloads.append(PerEntityHorde(arena, seed))
    with progress("Timing", _WARM_UP + ticks) as report:
        samples = measure(workloads, _WARM_UP, ticks, report)
    work = [{name: count / ticks for name, count in each.work.items()} for each in workloads]
    result: dict[str, Any] = {
        "scenario": scenario,
        "tick_ms": in_ms(samples[0].ticks),
        "systems": {name: in_ms(seconds) for name, seconds in samples[0].systems.items()},
        "physics_step_ms": in_ms(samples[0].systems["daedalus:step_physics"]),
        "work_per_tick": work[0],
    }
    if compare:
        result |= {"baseline_tick_ms": in_ms(samples[1].ticks), "baseline_work_per_tick": work[1]}
    if json:
        print_json(result)
        return
    rows = result["systems"] | {"whole tick": result["tick_ms"]}
    if compare:
        rows["per-entity tick"] = result["baseline_tick_ms"]
    print_table(
        ("ms", "p50", "p99", "worst"), [(name, *row.values()) for name, row in rows.items()]
    )
    print_table(
        ("a tick", *work[0]),
        [
            (name, *each.values())
            for name, each in zip(("engine", "per-entity"), work, strict=False)
        ],
    )
