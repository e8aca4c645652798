"""Plays Theseus with its stand-ins for people, and reports the figures of docs/descent.md.

    python profiling/balance.py runs.jsonl [STUDY ...]

The studies are "story", "skills" and "boons". All of them take about four hours of processor time.
Each run is added to the file as it ends, and those that it already holds are not played again.
"""

import json
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from ecs_game.api import TICK_RATE, App, Setup, Simulation, create_app
from ecs_game.api.testing import play_out
from ecs_game.games.theseus.api import Boon, BossDied, BossWoke

RUNS = 100  # for each figure
FORCED_IN_A_RUN = 14
HEROES = ("theseus", "atalanta", "heracles", "medea")
SKILLS = (("regular", "easy"), ("novice", "beginner"), ("expert", "insane"))

Run = dict[str, Any]


@cache
def _app() -> App:
    return create_app()


def _plan(study: str) -> list[Run]:
    if study == "story":
        return [{"player": "regular", "difficulty": "easy", "seed": seed} for seed in range(RUNS)]
    if study == "skills":
        return [
            {"player": player, "difficulty": difficulty, "seed": seed, "hero": HEROES[seed % 4]}
            for player, difficulty in SKILLS
            for seed in range(1000, 1000 + RUNS)
        ]
    # Forcing one boon a run would take 5,400 runs. With several at random, each run counts for all
    # of them, and for its hero.
    boons = [id for id, boon in _app().catalog.all(Boon).items() if boon.only_in != "horde"]
    random, uses = np.random.default_rng(0), np.zeros(len(boons))
    runs: list[Run] = []
    while len(runs) < RUNS * len(HEROES) or uses.min() < RUNS:
        least_used = (uses + random.random(len(boons))).argsort()[:FORCED_IN_A_RUN]
        uses[least_used] += 1
        forced = [boons[index] for index in random.permutation(least_used)]
        who = {"player": "regular", "difficulty": "easy", "hero": HEROES[len(runs) % 4]}
        runs.append(who | {"seed": 2000 + len(runs), "forced": forced})
    return runs


def _play(run: Run) -> Run:
    options = {"hero": run["hero"]} if "hero" in run else {}
    overrides = {"descent.theseus:main.forced": run["forced"]} if "forced" in run else {}
    mode = "theseus:descent" if options else "theseus:story"
    setup = Setup(mode, run["seed"], run["difficulty"], options=options, overrides=overrides)
    simulation, woke, died = Simulation(_app(), setup), [], []
    simulation.watch(BossWoke, lambda world, _: woke.append(world.tick))
    simulation.watch(BossDied, lambda world, _: died.append(world.tick))
    outcome = play_out(simulation, run["player"])
    fights = [(end - start) / TICK_RATE for start, end in zip(woke, died, strict=False)]
    return {"run": run, "outcome": outcome, "met": len(woke), "fights": fights} | simulation.stats()


def _wins(rows: list[Run]) -> float:
    return 100 * sum(row["outcome"] == "won" for row in rows) / len(rows)


def _report_story(rows: list[Run]) -> None:
    for boss in range(3):
        times = [row["fights"][boss] for row in rows if len(row["fights"]) > boss]
        met = sum(row["met"] > boss for row in rows)
        print(
            f"boss {boss + 1}: met {met} times, killed the hero in {1 - len(times) / met:.0%}; "
            f"took {median(times):.0f} s, and at least {min(times):.0f}"
        )


def _report_skills(rows: list[Run]) -> None:
    for player, difficulty in SKILLS:
        own = [row for row in rows if row["run"]["player"] == player]
        minutes = [row["seconds"] / 60 for row in own if row["outcome"] == "won"] or [0.0]
        spread = " to ".join(f"{each:.0f}" for each in np.percentile(minutes, (10, 90)))
        stuck = sum(row["outcome"] == "running" for row in own)
        print(
            f"{player} on {difficulty}: won {_wins(own):.0f}% of {len(own)}, "
            f"in {median(minutes):.1f} minutes (80% in {spread}); {stuck} never ended"
        )
    boons = _app().catalog.all(Boon)
    won = [row for row in rows if row["outcome"] == "won" and row["run"]["player"] == "regular"]
    gods = (Counter(boons[id].god for id in row["boons"]).most_common(1)[0][0] for row in won)
    print("regular's wins, by the god who gave most boons:", dict(Counter(gods)))


def _report_boons(rows: list[Run]) -> None:
    print(f"all: won {_wins(rows):.0f}% of {len(rows)}")
    for hero in HEROES:
        own = [row for row in rows if row["run"]["hero"] == hero]
        print(f"{hero}: won {_wins(own):.0f}% of {len(own)}")
    forcing = defaultdict(list)
    for row in rows:
        for boon in row["run"]["forced"]:
            forcing[boon].append(row)
    effects = {
        boon: _wins(own) - _wins([row for row in rows if boon not in row["run"]["forced"]])
        for boon, own in forcing.items()
    }
    for boon in sorted(effects, key=effects.__getitem__):
        print(f"{boon}: {effects[boon]:+.0f} points, in {len(forcing[boon])} runs")


_REPORTS = {"story": _report_story, "skills": _report_skills, "boons": _report_boons}


def main(path: Path, studies: list[str]) -> None:
    path.touch()
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for study in studies or _REPORTS:
        plan, done = _plan(study), [row["run"] for row in rows]
        with ProcessPoolExecutor() as pool, path.open("a", encoding="utf-8") as file:
            for played in as_completed(
                [pool.submit(_play, run) for run in plan if run not in done]
            ):
                rows.append(played.result())
                print(json.dumps(rows[-1]), file=file, flush=True)
        _REPORTS[study]([row for row in rows if row["run"] in plan])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
