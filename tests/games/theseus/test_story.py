import math
from collections import Counter
from datetime import UTC, datetime

import numpy as np
import pytest

from ecs_game.api import (
    AI,
    OPEN,
    TILE,
    Checkpoint,
    Command,
    Damage,
    Damaged,
    Health,
    Kind,
    Level,
    Outcome,
    Pathfinder,
    Position,
    Setup,
    Simulation,
    Terrain,
    Weapon,
    flow_field,
    spawn,
)
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.games.theseus.bosses import Boss, Fight
from ecs_game.games.theseus.exploring import Explored
from ecs_game.games.theseus.hero import Hero, hero_of
from ecs_game.games.theseus.labyrinth import Labyrinth
from ecs_game.games.theseus.maps import ground_of
from ecs_game.games.theseus.props import Exit, Sign
from ecs_game.games.theseus.rules import Stage
from ecs_game.games.theseus.story import Story
from ecs_game.games.theseus.tally import Tally

slow = pytest.mark.slow


def story(games, seed=0, difficulty="easy", **options):
    return Simulation(games, Setup("theseus:story", seed, difficulty, options=options))


def census(world):
    return Counter(kind.id.removeprefix("theseus:") for _, kind in world.query(Kind))


def go_to(simulation, cls, dx=0):
    world = simulation.world
    at = world.query(cls, Position)[0][2]
    world.add(hero_of(world), Position(at.x + dx, at.y))
    run(simulation, 2)


def can_walk_to(world, cls):
    here, there = world.require(hero_of(world), Position), world.query(cls, Position)[0][2]
    return math.isfinite(flow_field(world, there.x, there.y).distance(here.x, here.y))


def kill(simulation, *entities):
    for entity in entities:
        simulation.world.send(Damage(entity, 1e6))
    run(simulation, 2)


def finish_stage(simulation):
    go_to(simulation, Boss, -90)
    kill(simulation, simulation.world.query(Boss)[0][0])
    go_to(simulation, Exit)


@pytest.mark.parametrize("labyrinth", ["classic", "shifting"])
def test_three_mazes_run_left_to_right_and_each_boss_opens_the_way_on(games, labyrinth):
    simulation = story(games, labyrinth=labyrinth)
    world, checkpoints = simulation.world, events_of(simulation, Checkpoint)
    stages = [
        ("The Nest", "giant_lizard"),
        ("Glittering Scales", "snake_goddess"),
        ("The Final Hall", "minotaur"),
    ]
    for number, (title, boss_kind) in enumerate(stages):
        width = world.resource(Terrain).cells.shape[1] * TILE
        ((boss, _, lair),) = world.query(Boss, Position)
        assert (world.resource(Level).title, world.require(boss, Kind).id) == (
            title,
            f"theseus:{boss_kind}",
        )
        assert world.require(hero_of(world), Position).x < 0.2 * width < 0.75 * width < lair.x
        assert len(checkpoints) == number
        assert can_walk_to(world, Boss)
        assert not can_walk_to(world, Exit)

        kill(simulation, boss)
        assert world.exists(boss), "it cannot be hurt from outside its room"
        go_to(simulation, Boss, -90)
        assert not can_walk_to(world, Sign), "the gate has shut behind him"
        kill(simulation, boss)
        assert can_walk_to(world, Exit)
        assert can_walk_to(world, Sign)
        assert census(world)["boss_chest"] == 1
        go_to(simulation, Exit)
    assert world.outcome == Outcome.WON
    assert simulation.stats()["bosses_defeated"] == 3


def test_the_score_is_the_total_time_and_lower_is_better(games):
    simulation = story(games)
    for wait in (60, 120, 180):
        run(simulation, wait)
        finish_stage(simulation)
    scoring, ended = simulation.mode.scoring, simulation.world.tick
    run(simulation, 100)
    (score,) = scoring.of(simulation.world)
    assert score.value == pytest.approx(ended / 60, abs=0.03)
    assert sum(simulation.stats()["splits"]) == pytest.approx(score.value, abs=0.02)
    assert scoring.rank(10, 5) < scoring.rank(11, 0)


def test_a_practice_run_earns_no_score(games):
    simulation = story(games, stage=3)
    finish_stage(simulation)
    assert simulation.world.outcome == Outcome.WON
    assert simulation.mode.scoring.of(simulation.world) == []


def test_a_retry_goes_back_to_the_stages_start_but_the_clock_does_not(games):
    simulation = story(games)
    world = simulation.world

    def gain():
        here = world.require(hero_of(world), Position)
        spawn(world, "theseus:sword_cutler", here.x, here.y)
        world.send(Damage(hero_of(world), 15))
        kill(simulation, *[entity for entity, _ in world.query(AI)][:3])

    def attainments():
        hero = hero_of(world)
        return (
            world.require(hero, Health).current,
            world.require(hero, Weapon).melee_bonus,
            dict(world.require(hero, Hero).power_ups),
            dict(world.resource(Tally).kills),
            census(world),
        )

    gain()
    finish_stage(simulation)
    at_the_start = attainments()
    assert at_the_start[:2] == (85, 0.07)
    gain()
    run(simulation, 60)
    assert attainments() != at_the_start
    kill(simulation, hero_of(world))
    clock = world.resource(Story).clock
    run(simulation, 100)
    assert world.outcome == Outcome.LOST
    simulation.step(Command.of(actions=["retry"]))
    assert (world.outcome, world.resource(Story).clock) == (Outcome.RUNNING, clock)
    assert attainments() == at_the_start


@pytest.mark.parametrize(
    ("kills", "spirits"),
    [
        ({}, (1, 1, 1)),
        ({"slime": 5, "lizard": 2, "damage_snake": 8, "chimera": 2}, (1, 2, 1)),
        ({"slime": 9, "big_slime": 3, "lizard": 4, "poison_snake": 99, "chimera": 3}, (3, 6, 2)),
    ],
)
def test_spirits_grow_with_the_runs_kills(games, kills, spirits):
    simulation = story(games, stage=2)
    world = simulation.world
    victims = [
        spawn(world, f"theseus:{kind}", 0, 0) for kind, count in kills.items() for _ in range(count)
    ]
    kill(simulation, *victims)
    finish_stage(simulation)
    assert (
        tuple(census(world)[f"spirit_{colour}"] for colour in ("green", "red", "orange")) == spirits
    )


def test_a_sign_is_read_until_he_walks_away(games):
    simulation = story(games)
    world = simulation.world
    go_to(simulation, Sign, -18)
    hero = world.require(hero_of(world), Hero)
    simulation.step(Command.of(actions=["interact"]))
    run(simulation, 30)
    assert "Theseus" in world.require(hero.reading, Sign).text
    run(simulation, 40, Command.of((0, 1)))
    assert hero.reading == 0


def test_a_fresh_press_closes_a_sign_and_holding_the_key_changes_nothing(games):
    simulation = story(games)
    go_to(simulation, Sign, -18)
    hero = simulation.world.require(hero_of(simulation.world), Hero)
    for is_open in (True, False, True):
        run(simulation, 4, Command.of(actions=["interact"]))
        simulation.step()
        assert bool(hero.reading) == is_open


def test_the_map_fills_in_as_he_explores(games):
    simulation = story(games)
    simulation.step()
    seen = simulation.world.resource(Explored).seen
    at_first = seen.copy()
    play_out(simulation, ticks=600)
    assert 50 < at_first.sum() < seen.sum() / 2
    assert seen[at_first].all()
    assert not seen[:, 120:].any()


def test_a_map_with_no_gates_or_exit_ends_with_its_boss(games, open_map):
    level = open_map([("giant_lizard", 300, 200)], side=25)
    simulation = Simulation(games, Setup("theseus:story", map=level))
    assert simulation.world.resource(Fight).state == "waiting"
    assert play_out(simulation) == Outcome.WON


@pytest.mark.parametrize(("seeds", "least"), [(1, 1), pytest.param(10, 9, marks=slow)])
def test_the_bot_wins_on_easy(games, seeds, least):
    outcomes = [play_out(story(games, seed)) for seed in range(seeds)]
    assert outcomes.count(Outcome.WON) >= least


def test_on_insane_enemies_hit_harder_and_take_more_killing(games):
    def fight(difficulty):
        """An idle hero and one slime. Returns the first hit's damage, and the slime's health."""
        simulation = story(games, difficulty=difficulty)
        world, hits = simulation.world, events_of(simulation, Damaged)
        hero = world.require(hero_of(world), Position)
        slime = spawn(world, "theseus:slime", hero.x + 20, hero.y)
        run(simulation, 180)
        damage = next(hit.amount for hit in hits if hit.source == slime)
        return damage, world.require(slime, Health).maximum

    assert fight("easy") == (5, 30)
    assert fight("insane") == (10, 51)


@slow
def test_the_bot_takes_more_damage_on_insane(games):
    """Over ten seeds, since one run's few hits are mostly luck."""
    damage = Counter()
    for difficulty in ("easy", "insane"):
        for seed in range(10):
            play_out(simulation := story(games, seed, difficulty))
            damage[difficulty] += simulation.stats()["damage_taken"]
    assert damage["insane"] > 1.5 * damage["easy"] > 0


@pytest.mark.parametrize(("seeds", "ticks"), [(1, 1200), pytest.param(10, 20_000, marks=slow)])
def test_an_idle_player_never_wins(games, seeds, ticks):
    for seed in range(seeds):
        simulation = story(games, seed)
        assert play_out(simulation, "idle", ticks) != Outcome.WON
        assert simulation.stats()["bosses_defeated"] == 0


@pytest.mark.parametrize("seeds", [12, pytest.param(500, marks=slow)])
@pytest.mark.parametrize("stage", ["nest", "scales", "hall"])
def test_every_labyrinth_is_solvable_with_all_in_it_reachable(games, stage, seeds):
    rules = games.catalog.get(Stage, f"theseus:{stage}").labyrinth
    for seed in range(seeds):
        labyrinth = Labyrinth(rules, np.random.default_rng(seed))
        cells = {}
        for placement in labyrinth.placements:
            cell = int(placement.x // TILE), int(placement.y // TILE)
            cells.setdefault(placement.kind.removeprefix("theseus:"), []).append(cell)
        free = ground_of(labyrinth.plan) == OPEN

        def reachable(*blockers, size=1, free=free, cells=cells):
            walkable = free.copy()
            for x, y in (cell for kind in blockers for cell in cells.get(kind, ())):
                walkable[y, x] = False
            return np.isfinite(Pathfinder(walkable, size).distances(cells["start"][0]))

        props, boss = ("chest", "sign", "brazier"), rules.boss.removeprefix("theseus:")
        ((boss_x, boss_y),), ((exit_x, exit_y),) = cells[boss], cells["exit"]
        walked = reachable(*props, "exit_gate")
        assert len(cells.get("chest", ())) == rules.chests
        assert all(walked[y, x - 1] for kind in ("chest", "sign") for x, y in cells.get(kind, ()))
        for crowd in rules.crowds:
            enemies = cells[crowd.entity.removeprefix("theseus:")]
            assert sum(walked[y, x] for x, y in enemies) == crowd.count
        assert reachable(*props, size=2)[exit_y, exit_x]
        assert walked[boss_y, boss_x]
        assert not walked[exit_y, exit_x]
        assert not reachable("entry_gate")[boss_y, boss_x]


def test_a_labyrinth_follows_its_seed_and_has_loops(games):
    grounds = [
        story(games, seed, labyrinth="shifting").world.resource(Level).ground for seed in (1, 1, 2)
    ]
    assert np.array_equal(grounds[0], grounds[1])
    assert not np.array_equal(grounds[0], grounds[2])
    rock = np.pad(grounds[0] == 2, 1, constant_values=True)
    islands = rock & np.isinf(Pathfinder(rock).distances((0, 0)))
    assert islands.sum() > 100, "rock that can be walked all the way round"


def test_the_daily_labyrinth_takes_its_seed_from_the_date(games):
    prepare = games.mode("theseus:story").prepare
    before = int(f"{datetime.now(UTC):%Y%m%d}")
    seed = prepare(Setup("theseus:story", 5, options={"labyrinth": "daily"})).seed
    assert before <= seed <= int(f"{datetime.now(UTC):%Y%m%d}")
    assert prepare(Setup("theseus:story", 5)).seed == 5
