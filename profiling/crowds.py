"""Times one step of the crowd solver, of pymunk and of Box2D 3, on the horde's chasing crowd.

    pip install -e ".[peers]"
    python profiling/crowds.py [BODIES ...]

Ours includes the spatial index, and reading and writing the columns. The others' is the bare step.
"""

import sys

import numpy as np
from with_box2d import Box2DCrowd

from ecs_game.bench.crowds import arena_for
from ecs_game.bench.horde import Horde
from ecs_game.bench.measuring import in_ms, measure
from ecs_game.bench.results import describe_machine
from ecs_game.cli.output import print_table

_CROWD = ("daedalus:choose_solvers", "daedalus:step_crowd")


def main() -> None:
    rows = []
    for bodies in map(int, sys.argv[1:] or (5_000, 50_000)):
        crowd, exact = (arena_for(bodies, 0, crowd=crowd) for crowd in (True, False))
        ours, pymunk, box2d = measure(
            [Horde(crowd, 0), Horde(exact, 0), Box2DCrowd(crowd, 0)], warm_up=120, ticks=200
        )
        steps = {
            "crowd": np.sum([ours.systems[name] for name in _CROWD], axis=0).tolist(),
            "pymunk": pymunk.systems["daedalus:step_physics"],
            "Box2D 3": box2d.systems["step"],
        }
        for name, seconds in steps.items():
            ms = in_ms(seconds)["p50"]
            rows.append((bodies, name, ms, ms * 1e6 / bodies, ms / in_ms(steps["crowd"])["p50"]))
    print_table(("Bodies", "Solver", "p50 ms", "ns a body", "Against the crowd"), rows)
    print(describe_machine())


if __name__ == "__main__":
    main()
