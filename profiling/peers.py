"""Times the engine against other libraries, on the same work and in the same run.

    pip install -e ".[peers]"
    python profiling/peers.py [CONTEST ...]

The sprites and boxes need a display, and microecs needs Python 3.12 or later. Each peer is
written as its own documentation recommends.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module

from ecs_game.bench import classics
from ecs_game.bench.measuring import Workload, in_ms, measure
from ecs_game.bench.results import describe_machine
from ecs_game.bench.systems import FullFlowFields
from ecs_game.cli.output import print_table

ENTITIES = 10_000
SPRITES = 20_000
BOXES = 2_000
_PEERS = ["esper", "tcod-ecs", "xecs", *(["microecs"] if sys.version_info >= (3, 12) else [])]

Contest = dict[str, Workload]


def _libraries(ours: Callable[[int], Workload], name: str, entities: int = ENTITIES) -> Contest:
    contest = {"Daedalus": ours(entities)}
    for library in _PEERS:
        if workload := getattr(import_module(f"with_{library.replace('-', '_')}"), name, None):
            contest[library] = workload(entities)
    return contest


def _sprites() -> Contest:
    from with_arcade import BulkSprites, PerSpriteUpdates

    return {"Daedalus": BulkSprites(SPRITES), "Arcade": PerSpriteUpdates(SPRITES)}


def _boxes() -> Contest:
    from with_arcade import BulkBoxes, EngineBoxes

    bare = EngineBoxes(BOXES, is_bare=True)
    return {"Daedalus": BulkBoxes(BOXES), "Arcade": EngineBoxes(BOXES), "bare pymunk": bare}


def _pathfinding() -> Contest:
    from with_tcod import Dijkstra

    return {"Daedalus": FullFlowFields(seed=0), "tcod": Dijkstra(seed=0)}


CONTESTS: dict[str, tuple[Callable[[], Contest], int]] = {
    "iterate": (lambda: _libraries(classics.Iterate, "Iterate"), 100),
    "fragmented": (lambda: _libraries(classics.Fragmented, "Fragmented"), 100),
    "insert": (lambda: _libraries(classics.Insert, "Insert"), 100),
    "insert-batch": (lambda: _libraries(classics.InsertBatch, "Insert"), 100),
    "add-remove": (lambda: _libraries(classics.AddRemove, "AddRemove"), 60),
    "add-remove-batch": (lambda: _libraries(classics.AddRemoveBatch, "AddRemove"), 100),
    "churn-1000": (lambda: _libraries(classics.Churn, "Churn", 1_000), 1000),
    "churn-20000": (lambda: _libraries(classics.Churn, "Churn", 20_000), 200),
    "replace-1000": (lambda: _libraries(classics.Replace, "Replace", 1_000), 2000),
    "replace-20000": (lambda: _libraries(classics.Replace, "Replace", 20_000), 400),
    "sprites": (_sprites, 60),
    "boxes": (_boxes, 300),
    "pathfinding": (_pathfinding, 40),
}


def _same_work(one: Counter[str], other: Counter[str]) -> bool:
    """To a thousandth: by cutting corners, tcod reaches a few more cells."""
    return bool(+one) and all(
        math.isclose(one[name], other[name], rel_tol=1e-3) for name in one | other
    )


def main() -> int:
    names = sys.argv[1:] or list(CONTESTS)
    if unknown := [name for name in names if name not in CONTESTS]:
        print(
            f"There is no contest {unknown[0]!r}; choose from {', '.join(CONTESTS)}",
            file=sys.stderr,
        )
        return 2
    rows, unequal = [], []
    for name in names:
        make, ticks = CONTESTS[name]
        contest = make()
        results = measure(list(contest.values()), warm_up=3, ticks=ticks)
        ours = in_ms(results[0].ticks)["p50"]
        for library, samples in zip(contest, results, strict=True):
            times = in_ms(samples.ticks)
            rows.append((name, library, times["p50"], times["p99"], times["p50"] / ours))
            if not _same_work(samples.work, results[0].work):
                unequal.append(f"{name}: {library} did {samples.work}, against {results[0].work}")
    print_table(("Work", "Library", "p50 ms", "p99 ms", "Against Daedalus"), rows)
    print(describe_machine(), *unequal, sep="\n")
    return 1 if unequal else 0


if __name__ == "__main__":
    sys.exit(main())
