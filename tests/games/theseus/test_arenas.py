import math

import numpy as np
import pytest

from ecs_game.api import (
    AI,
    OPEN,
    TILE,
    Body,
    Checkpoint,
    Command,
    Damage,
    Health,
    Kind,
    Mana,
    Movement,
    Outcome,
    Position,
    PowerUp,
    Projectile,
    Setup,
    Simulation,
    Spawner,
    Terrain,
    WeaponUsed,
    flow_field,
    make_players,
    overlays_open,
    spawn,
)
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.features.crowds.stepping import count_bodies
from ecs_game.games.theseus.api import Boss
from ecs_game.games.theseus.hero import hero_of
from ecs_game.games.theseus.rules import HordeRules

slow = pytest.mark.slow

FORMULAS = {
    "slime": (1, 14, lambda x: 40 - 0.4 * 9500 / (x + 100)),
    "big_slime": (3, 19, lambda x: 4 - 0.02 * (x - 16) ** 2),
    "lizard": (6, 26, lambda x: 96 + 3000 / (-0.1 * (x + 310))),
    "damage_snake": (11, 39, lambda x: 7 - 0.015 * (x - 30) ** 2),
    "poison_snake": (13, 41, lambda x: 7 - 0.01 * (x - 32) ** 2),
    "chimera": (18, 49, lambda x: 7 - 0.015 * (x - 37) ** 2),
    "minotaur": (31, 49, lambda x: 0.5 * (x - 25)),
}
HEALTH = dict(zip(FORMULAS, (30, 50, 35, 40, 40, 250, 2000), strict=True))


def wait_for(simulation, cls):
    for ticks in range(600):
        if len(simulation.world.rows(cls)):
            return ticks
        simulation.step()
    raise AssertionError(f"no {cls.__name__} came")


def clear_wave(simulation):
    while enemies := simulation.world.query(AI):
        for entity, _ in enemies:
            simulation.world.send(Damage(entity, 1e9))
        simulation.step()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=slow) for seed in range(1, 8))])
def test_waves_1_to_120_follow_the_formulas(games, seed):
    simulation = Simulation(games, Setup("theseus:endless", seed))
    world, checkpoints = simulation.world, events_of(simulation, Checkpoint)
    hero = world.require(hero_of(world), Position)
    factors = []
    for wave in range(1, 121):
        wait_for(simulation, Spawner)
        assert wait_for(simulation, AI) == 60, "announced a second ahead"
        spawned = simulation.stats()["waves"][-1]
        assert spawned["wave"] == wave
        assert sum(spawned["spawned"].values()) == len(world.query(AI)) > 0
        x = wave if wave < 50 else 31 + (wave - 31) % 19
        for kind, (first, last, formula) in FORMULAS.items():
            mean = max(0, formula(x)) if first <= x <= last else 0
            count = spawned["spawned"].get(kind, 0)
            assert math.floor(0.75 * mean + 0.5) <= count <= math.floor(1.25 * mean + 0.5)
            factors += [count / mean] if mean > 5 else []
        for _, _, kind, health, body, at in world.query(AI, Kind, Health, Body, Position):
            assert health.maximum == pytest.approx(HEALTH[kind.id[8:]] * (1 + 0.05 * (wave - 1)))
            assert math.isfinite(
                flow_field(world, hero.x, hero.y, body.radius).distance(at.x, at.y)
            )
        clear_wave(simulation)
        drops = world.query(PowerUp)
        assert (len(drops), len(checkpoints)) == (1 + wave // 5, wave)
        for entity, _ in drops:
            world.despawn(entity)
    assert min(factors) < 0.82
    assert max(factors) > 1.18
    assert np.mean(factors) == pytest.approx(1, abs=0.04)


def test_endless_can_start_at_any_wave_but_only_a_whole_run_scores(games):
    scores = []
    for wave in (1, 77):
        simulation = Simulation(games, Setup("theseus:endless", options={"wave": wave}))
        assert play_out(simulation, "idle") == Outcome.LOST
        assert [each["wave"] for each in simulation.stats()["waves"]] == [wave]
        scores.append([score.value for score in simulation.mode.scoring.of(simulation.world)])
    assert scores == [[1], []]


@pytest.mark.slow
def test_the_horde_ends_in_a_last_stand_against_20000(games):
    simulation = Simulation(games, Setup("theseus:horde", options={"minute": 9}))
    simulation.world.require(hero_of(simulation.world), Health).shielded = True
    play_out(simulation, ticks=720)
    assert simulation.stats()["largest_crowd"] >= 20_000


def test_in_the_horde_each_minute_has_its_event_and_the_music_changes(games):
    events = games.catalog.get(HordeRules, "theseus:main").events
    assert [event.at for event in events] == list(range(60, 600, 60))
    assert len({event.music for event in events} - {""}) >= 4
    simulation = Simulation(games, Setup("theseus:horde", options={"minute": 4}))
    run(simulation, 2)
    assert [boss.title for _, boss in simulation.world.query(Boss)] == ["The Hydra"]


def test_in_the_horde_the_hero_fires_by_himself_and_gems_bring_a_choice(games):
    simulation = Simulation(games, Setup("theseus:horde"))
    world = simulation.world
    world.require(hero_of(world), Health).shielded = True
    while not overlays_open(world):
        assert world.tick < 3000
        run(simulation, 30)
    assert simulation.stats()["level"] == 2 and simulation.stats()["kills"] >= 4
    play_out(simulation, ticks=1)
    assert len(simulation.stats()["boons"]) == 1


def test_a_practice_wave_comes_with_the_power_ups_of_the_waves_before(games):
    simulation = Simulation(games, Setup("theseus:endless", options={"wave": 20}))
    simulation.step()
    assert simulation.stats()["power_ups"] == sum(1 + wave // 5 for wave in range(1, 20))


@slow
def test_the_bot_lasts_the_ten_minutes_of_the_horde(games):
    simulation = Simulation(games, Setup("theseus:horde"))
    assert play_out(simulation) == Outcome.WON
    assert simulation.stats()["largest_crowd"] >= 3000
    assert [score.value for score in simulation.mode.scoring.of(simulation.world)] == [600]


def test_in_the_horde_power_ups_make_weapons_faster_and_wider(games):
    def volleys_and_shots(power_ups):
        simulation = Simulation(games, Setup("theseus:horde"))
        world = simulation.world
        here = world.require(hero_of(world), Position)
        for _ in range(power_ups):
            spawn(world, "theseus:sword_cutler", here.x, here.y)
        simulation.step()
        volleys = events_of(simulation, WeaponUsed)
        fire = Command.of(aim=(0, here.y), actions=["shoot"])
        simulation.step(fire)
        shots = len(world.table(Projectile))
        run(simulation, 100, fire)
        return len(volleys), shots

    assert (volleys_and_shots(0), volleys_and_shots(9)) == ((8, 1), (12, 2))


def test_the_horde_is_scored_by_time_and_then_kills(games):
    rank = games.mode("theseus:horde").scoring.rank
    assert rank(600, 10) < rank(599, 5000) < rank(599, 4999)


@pytest.fixture
def duel(games, open_map):
    return Simulation(
        games, Setup("theseus:duel", map=open_map([("start", 100, 100), ("start", 200, 100)], 20))
    )


def kill(simulation, *seats):
    world = simulation.world
    for seat in seats:
        world.send(Damage(hero_of(world, seat), 1000, source=hero_of(world, 1 - seat)))
    run(simulation, 200)


@pytest.mark.filterwarnings("ignore:theseus.duel has no action")
def test_a_duel_has_only_fireballs(duel):
    used = events_of(duel, WeaponUsed)
    everything = Command.of(actions=["melee", "spell_2", "spell_3", "shoot"])
    run(duel, 30, everything, everything)
    assert {(use.entity, use.weapon) for use in used} == {
        (hero_of(duel.world, seat), "theseus:fireball") for seat in (0, 1)
    }


@pytest.mark.parametrize(("dy", "assisted"), [(30, True), (70, False)])
def test_duel_shots_go_the_way_he_faces_with_light_assist_whatever_the_aim(duel, dy, assisted):
    duel.world.require(hero_of(duel.world, 1), Position).y += dy
    duel.step(Command.of(aim=(0, 0), actions=["shoot"]))
    (shot,) = duel.world.table(Projectile).columns()
    assert shot["speed_y"] / shot["speed_x"] == pytest.approx(dy / 100 if assisted else 0)
    assert duel.world.require(hero_of(duel.world), Movement).facing_x == 1


def test_a_kill_scores_and_the_loser_respawns_whole(duel):
    loser = hero_of(duel.world, 1)
    mana = duel.world.require(loser, Mana)
    mana.current = mana.regeneration = 0
    kill(duel, 1)
    assert duel.stats() == {"points": [1, 0], "winner": None}
    assert (duel.world.require(loser, Health).current, mana.current) == (100, 100)


def test_the_first_to_lead_with_five_or_more_wins(duel):
    for _ in range(5):
        kill(duel, 0, 1)
    assert (duel.world.outcome, duel.stats()["points"]) == (Outcome.RUNNING, [5, 5])
    kill(duel, 0)
    assert (duel.world.outcome, duel.stats()) == (Outcome.FINISHED, {"points": [5, 6], "winner": 2})


def test_two_bots_finish_a_duel(games):
    assert play_out(Simulation(games, Setup("theseus:duel"))) == Outcome.FINISHED


@pytest.mark.parametrize(("seeds", "ticks"), [(1, 1500), pytest.param(10, 20_000, marks=slow)])
@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("story", {}),
        ("story", {"labyrinth": "shifting", "stage": 2}),
        ("endless", {}),
        ("endless", {"wave": 35}),
        ("horde", {}),
        ("duel", {}),
    ],
)
def test_random_play_leaves_nothing_inside_a_wall_and_leaks_no_body(
    games, mode, options, seeds, ticks
):
    for seed in range(seeds):
        simulation = None
        for tick in range(ticks):
            if simulation is None or simulation.world.outcome != Outcome.RUNNING:
                simulation = Simulation(
                    games, Setup(f"theseus:{mode}", seed * ticks + tick, options=options)
                )
                players = make_players(simulation.mode, "random", seed * ticks + tick)
            world = simulation.world
            simulation.step(*(player(world) for player in players))
            at = world.columns(Position)[np.concatenate((world.rows(Body), world.rows(PowerUp)))]
            cells = world.resource(Terrain).cells
            assert (
                cells[(at["y"] // TILE).astype(int), (at["x"] // TILE).astype(int)] == OPEN
            ).all()
            if tick % 500 == 499:
                before = set(world.entities[world.rows(Body)].tolist())
                simulation.step()
                # One that is spawned in a tick is in the space only if that was before the physics.
                new = set(world.entities[world.rows(Body)].tolist()) - before
                assert 0 <= count_bodies(world) - len(before) <= len(new)
