"""Plays Dice Party with bots, and reports the figures of docs/carnival.md.

    python profiling/party.py STUDY RUNS [MINI_GAME ...]

The studies are "equals" and "chooser", of carnivals, at about 3 s of processor time a run; and
"seats" and "levels", of each mini game, which play RUNS for each figure.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from statistics import mean, median
from typing import Any

from ecs_game.api import DIFFICULTIES, TICK_RATE, App, Outcome, Setup, Simulation, create_app
from ecs_game.api.testing import play_out
from ecs_game.games.party.carnival.bot import CarnivalBot
from ecs_game.games.party.carnival.state import Carnival, Decision
from ecs_game.games.party.content import MiniGame
from ecs_game.games.party.state import Waiting

BOARDS = ("bay", "fair", "peak")

Row = dict[str, Any]


@cache
def _app() -> App:
    return create_app(games=["party"])


def _carnival(seed: int, chooser: int | None = None) -> Row:
    """With a `chooser`, that seat never blunders, and the others always choose at random."""
    run = Simulation(_app(), Setup("party:carnival", seed, options={"board": BOARDS[seed % 3]}))
    blunders = [None if chooser is None else float(seat != chooser) for seat in range(4)]
    bots = [CarnivalBot(_app(), seat, blunders[seat]) for seat in range(4)]
    world, game = run.world, run.world.resource(Carnival)
    chosen: dict[Decision, set[int]] = {decision: set() for decision in Decision}
    while world.outcome == Outcome.RUNNING:
        if game.waiting is Waiting.CHOICE and len(game.choices) > 1:
            chosen[game.decision].add(game.turn)
        run.step(*[bot(world) for bot in bots])
    del chosen[Decision.HELP]  # it lies between turns
    beyond_dice = [turns for decision, turns in chosen.items() if decision is not Decision.DICE]
    return run.stats() | {
        "chooser": chooser,
        "any_choice": len(set().union(*chosen.values())) / game.turn,
        "other_choice": len(set().union(*beyond_dice)) / game.turn,
    }


def equals(pool: ProcessPoolExecutor, runs: int, games: list[str]) -> None:
    rows = list(pool.map(_carnival, range(runs)))
    wins = Counter(row["winner"] for row in rows)
    print("wins by seat:", [f"{wins[seat] / runs:.1%}" for seat in range(4)])
    print(
        f"last at half time wins: {mean(r['winner'] == r['last_at_half_time'] for r in rows):.1%}"
    )
    print(f"turns with a choice: {mean(row['any_choice'] for row in rows):.0%}")
    print(f"with one besides the dice: {mean(row['other_choice'] for row in rows):.0%}")
    print(f"trophies in a game: {mean(sum(row['trophies']) for row in rows):.1f}")


def chooser(pool: ProcessPoolExecutor, runs: int, games: list[str]) -> None:
    rows = list(pool.map(_carnival, range(5000, 5000 + runs), [n % 4 for n in range(runs)]))
    for board in ("", *BOARDS):
        won = [row["winner"] == row["chooser"] for row in rows if row["board"].endswith(board)]
        print(f"{board or 'all'}: the chooser wins {mean(won):.0%} of {len(won)}")


def _match(game: str, seed: int, difficulty: str, levels: tuple[str, ...] = ()) -> Row:
    options = {f"level_{n}": level for n, level in enumerate(levels, 1)}
    extras = {"ranking": "0123"} if levels else {}
    run = Simulation(_app(), Setup(game, seed, difficulty, options=options, extras=extras))
    assert play_out(run, ticks=65 * TICK_RATE) == Outcome.FINISHED, (game, seed)
    firsts = [place == 1 for place in run.stats()["places"]]
    shares = [first / max(1, sum(firsts)) for first in firsts]
    return run.stats() | {"shares": shares, "seconds": run.world.tick / TICK_RATE - 3}


def seats(pool: ProcessPoolExecutor, runs: int, games: list[str]) -> None:
    """Equal bots, at each difficulty. A shared win counts as a share for each."""
    for game in games:
        jobs = [(game, n * runs + s, d) for n, d in enumerate(DIFFICULTIES) for s in range(runs)]
        rows = list(pool.map(_match, *zip(*jobs, strict=True), chunksize=8))
        won = [sum(row["shares"][seat] for row in rows) for seat in range(4)]
        seconds = sorted(row["seconds"] for row in rows)
        print(game, [f"{each / sum(won):.0%}" for each in won], end=" ")
        print(f"{seconds[0]:.0f} to {seconds[-1]:.0f} s, median {median(seconds):.0f}", end=" ")
        if sorted(rows[0].get("teams", ())) == [0, 1, 1, 1]:
            alone = [row["places"][row["teams"].index(0)] == 1 for row in rows]
            print("alone:", [f"{mean(alone[n : n + runs]):.0%}" for n in range(0, len(rows), runs)])
        else:
            print()


def levels(pool: ProcessPoolExecutor, runs: int, games: list[str]) -> None:
    """Bots of one level against those of the next, which take each side in turn."""
    teams = {entry.mode: entry.teams for entry in _app().catalog.all(MiniGame).values()}
    for game in games:
        sides, shares = (0, 1, 1, 1) if teams[game] == "one_against_three" else (0, 1, 1, 0), []
        for pair in pairwise(DIFFICULTIES):
            seated = [tuple(pair[side == seed % 2] for side in sides) for seed in range(runs)]
            rows = pool.map(
                _match, [game] * runs, range(runs), [pair[1]] * runs, seated, chunksize=8
            )
            won = dict.fromkeys(pair, 0.0)
            for row, each in zip(rows, seated, strict=True):
                for share, level in zip(row["shares"], each, strict=True):
                    won[level] += share
            shares.append(f"{won[pair[1]] / sum(won.values()):.0%}")
        print(game, "the better bots' share of the wins:", shares)


if __name__ == "__main__":
    study = {each.__name__: each for each in (equals, chooser, seats, levels)}[sys.argv[1]]
    every = [entry.mode for entry in _app().catalog.all(MiniGame).values()]
    with ProcessPoolExecutor() as workers:
        study(workers, int(sys.argv[2]), sys.argv[3:] or every)
