"""Times a crowd in pymunk, with the default settings, against ten times the map and the bodies.

python profiling/scaling.py
"""

import dataclasses

from ecs_game.api import PhysicsSettings
from ecs_game.bench.arena import Arena
from ecs_game.bench.horde import Horde
from ecs_game.bench.measuring import in_ms, measure
from ecs_game.bench.results import describe_machine
from ecs_game.cli.output import print_table

_SIZES = ((316, 1_000), (1_000, 10_000))  # cells a side, and bodies


def horde_on(side: int, bodies: int) -> Horde:
    pillars = Arena.for_crowd(round((side - 2) ** 2 / 2.2), 0).cells
    arena = dataclasses.replace(Arena.on(pillars, bodies, 0), physics=PhysicsSettings())
    return Horde(arena, 0)


def main() -> None:
    results = measure([horde_on(*size) for size in _SIZES], warm_up=60, ticks=300)
    times = [in_ms(samples.ticks) for samples in results]
    rows = [
        (*size, ms["p50"], ms["p99"], ms["p50"] / times[0]["p50"])
        for size, ms in zip(_SIZES, times, strict=True)
    ]
    print_table(("Cells a side", "Bodies", "p50 ms", "p99 ms", "Against the first"), rows)
    print(describe_machine())


if __name__ == "__main__":
    main()
