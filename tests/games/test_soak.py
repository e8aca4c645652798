"""An hour of bot play raises no error and leaves memory flat, from run to run and within one run.

Memory is counted twice. Python's live blocks show a small leak of objects. The resident size is
coarser, and also shows what arrays and pymunk's C code hold, and garbage that is never collected.
The runs are not recorded, since a recording grows by design.
"""

import gc
import sys
from itertools import count, islice

import psutil
import pytest

from ecs_game.api import TICK_RATE, Health, Outcome, Setup, Simulation, make_players
from ecs_game.games.party import Pawn
from ecs_game.games.party.carnival.state import Carnival
from ecs_game.games.party.cup import Cup
from ecs_game.games.party.match import Match
from ecs_game.games.party.squares import Arena, Platform
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.descent.state import Descent
from ecs_game.games.theseus.duel import Duellist
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.horde import Horde

pytestmark = pytest.mark.own_process

MINUTE = 60 * TICK_RATE
HOUR = 60 * MINUTE
MAX_MEGABYTES = 20
MODES = {
    "theseus:story": {},
    "theseus:endless": {},
    "theseus:horde": {},
    "theseus:descent": {},
    "theseus:descent_coop": {},
    "theseus:endless_coop": {},
    "theseus:horde_coop": {},
    "theseus:descent_online": {},
    "theseus:endless_online": {},
    "theseus:duel": {},
    "theseus:online": {"bots": 8},
    "party:adventure": {},
    "party:squares": {},
    "party:carnival": {},
    "party:cup": {"games": 10},
}


def bot_play(app, mode, seed):
    """Yields the world after each tick, until the run ends."""
    run = Simulation(app, Setup(mode, seed, options=MODES.get(mode, {})))
    bots = make_players(run.mode, "bot", seed)
    while run.world.outcome == Outcome.RUNNING:
        run.step(*(bot(run.world) for bot in bots))
        yield run.world


def run_after_run(app, mode, seeds, longest=None):
    for seed in seeds:
        yield from islice(bot_play(app, mode, seed), longest)


def one_long_run(app, mode):
    for world in bot_play(app, mode, 1):
        put_off_the_end(world)
        yield world
    pytest.fail(f"the run ended at tick {world.tick}")


def put_off_the_end(world):
    """Keeps any of the modes going, at a steady load."""
    for _, _, health in (*world.query(Hero, Health), *world.query(Boss, Health)):
        health.current = health.maximum
    for _, duellist in world.query(Duellist):
        duellist.points = 0
    for _, pawn in world.query(Pawn):
        pawn.step %= 20
    for _, platform in world.query(Platform) if world.in_mode("party:squares") else ():
        platform.doomed, platform.side = False, 1000
        world.resource(Arena).wave = 1
    if world.setup.mode == "party:carnival":
        world.resource(Carnival).round %= 9
    if world.setup.mode == "party:cup":
        world.set_resource(Cup())
        if len(played := world.resource(Match).played) == 4:
            del played[:2]
    if "descent" in world.setup.mode:
        world.resource(Descent).region = 0
    if "horde" in world.setup.mode:
        horde = world.resource(Horde)
        horde.clock, horde.stacks = 4 * MINUTE + horde.clock % MINUTE, min(horde.stacks, 20)


def peak_megabytes(worlds, ticks):
    process, peak = psutil.Process(), 0
    for tick in range(ticks):
        next(worlds)
        if tick % 100 == 0:
            peak = max(peak, process.memory_info().rss)
    return peak / 2**20


def live_blocks():
    gc.collect()
    return sys.getallocatedblocks()


def assert_flat(play, ticks, *, blocks, between_runs=False):
    """The first third fills the caches and pools, and the rest may add little to them."""
    # The C allocator maps the first few worlds' arrays lazily, and later clears them in full.
    for _ in range(12 * between_runs):
        next(play())
    worlds = play()
    early_peak = peak_megabytes(worlds, ticks // 3)
    if between_runs:  # where no world's size comes into the count
        worlds.close()
        next(play())  # the latest world stays esper's current one, so let that be a new one
        worlds = play()
    early_blocks = live_blocks()
    growth = peak_megabytes(worlds, ticks - ticks // 3) - early_peak
    if between_runs:
        worlds.close()
        next(play())
    more = live_blocks() - early_blocks
    print(f"{more:+,} blocks, {growth:+.1f} MB on {early_peak:.0f} MB")
    assert more < blocks, "objects leak"
    assert growth < MAX_MEGABYTES, "the process grows"


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_an_hour_of_run_after_run(games, mode):
    seeds = count(1)
    assert_flat(lambda: run_after_run(games, mode, seeds), HOUR, blocks=1000, between_runs=True)


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_an_hour_of_one_run(games, mode):
    # The count includes the living, so it wavers with the crowd. A leak of one object a tick
    # would be 144,000. In the co-op Horde it rises and falls by some 15,000.
    allowed = 20_000 if mode == "theseus:horde_coop" else 5000
    assert_flat(lambda: one_long_run(games, mode), HOUR, blocks=allowed)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["calcula:quest", "calcula:journey", "calcula:drill"])
def test_hours_of_a_turn_based_mode(games, mode):
    seeds, turns = count(1), 18_000  # five hours, at one a second
    assert_flat(lambda: run_after_run(games, mode, seeds), turns, blocks=1000, between_runs=True)


@pytest.mark.parametrize(
    "mode", ["theseus:endless", pytest.param("party:adventure", marks=pytest.mark.slow)]
)
def test_some_short_runs(games, mode):
    seeds = count(1)
    assert_flat(lambda: run_after_run(games, mode, seeds, 150), 900, blocks=1000, between_runs=True)


@pytest.mark.slow
def test_a_minute_of_one_run(games):
    assert_flat(lambda: one_long_run(games, "theseus:duel"), MINUTE, blocks=1000)


@pytest.mark.parametrize(
    ("leak", "verdict"),
    [(lambda world: world, "objects leak"), (lambda world: b"x" * 200_000, "the process grows")],
    ids=["worlds", "buffers"],
)
def test_a_planted_leak_is_found(games, leak, verdict):
    kept = []

    def play():
        for world in run_after_run(games, "party:adventure", count(1), 100):
            kept.append(leak(world))
            yield world

    with pytest.raises(AssertionError, match=verdict):
        assert_flat(play, 600, blocks=1000, between_runs=True)
