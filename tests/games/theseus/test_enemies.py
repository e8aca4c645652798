from collections import Counter
from itertools import chain

import numpy as np
import pytest

from ecs_game.api import (
    AI,
    WALL,
    Behaviour,
    Command,
    Condition,
    Damage,
    Damaged,
    Health,
    Kind,
    Loot,
    LootTable,
    Mood,
    Outcome,
    Position,
    Projectile,
    Setup,
    ShotEnded,
    Simulation,
    Terrain,
    Velocity,
    WeaponUsed,
    WindUpStarted,
    make_players,
    statuses,
)
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.hero import Hero, hero_of


def kinds(world):
    return Counter(kind.id.removeprefix("theseus:") for _, kind, _ in world.query(Kind, AI))


def first_hit(yard, ticks=240):
    hits = events_of(yard.simulation, Damaged)
    for _ in range(ticks):
        yard.simulation.step()
        if hits:
            return hits[0]
    return None


@pytest.mark.parametrize(
    ("kind", "health", "dx", "weapon", "damage"),
    [
        ("slime", 30, 20, "slime_lunge", 5),
        ("big_slime", 50, 25, "big_slime_lunge", 10),
        ("lizard", 35, 120, "acid", 10),
        ("damage_snake", 40, 30, "bite", 20),
        ("poison_snake", 40, 30, "poison_bite", 10),
        ("chimera", 250, 60, "lion_pounce", 25),  # Theseus is on its left
        ("chimera", 250, -60, "goat_charge", 20),
        ("giant_lizard", 300, 35, "slap", 20),
        ("giant_lizard", 300, 130, "brood_spit", 10),
        ("minotaur", 2000, 40, "axe", 20),
        ("minotaur", 2000, 140, "bull_charge", 50),
    ],
)
class TestEachAttack:
    def test_it_lands_on_one_who_stands_still(self, yard, kind, health, dx, weapon, damage):
        yard = yard()
        enemy = yard.put(kind, dx)
        hit = first_hit(yard)
        assert yard.part(Health, enemy).maximum == health
        assert (hit.target, hit.weapon, hit.amount) == (yard.hero, f"theseus:{weapon}", damage)

    def test_it_can_be_dodged_a_fifth_of_a_second_late(
        self, yard, kind, health, dx, weapon, damage
    ):
        yard = yard()
        yard.put(kind, dx)
        wind_ups = events_of(yard.simulation, WindUpStarted)
        while not wind_ups:
            yard.simulation.step()
        run(yard.simulation, 12)
        run(yard.simulation, 50, Command.of((-np.sign(dx) * (abs(dx) <= 40), 1)))
        assert yard.part(Health).current == 100


def test_every_attack_has_a_wind_up(games):
    attacks = [attack for each in games.catalog.all(Behaviour).values() for attack in each.attacks]
    assert len(attacks) >= 14
    assert min(attack.wind_up for attack in attacks) >= 0.4


def test_a_slime_finds_its_way_round_a_wall(yard):
    yard = yard()
    yard.world.resource(Terrain).ground[20:31, 28] = WALL
    slime = yard.put("slime", 100)
    yard.part(AI, slime).mood = Mood.HUNTING
    run(yard.simulation, 40)
    assert abs(
        complex(yard.part(Velocity, slime).x, yard.part(Velocity, slime).y)
    ) == pytest.approx(50, rel=0.05)
    assert first_hit(yard, 600).source == slime


def test_a_big_slime_splits_into_several(yard):
    yard = yard()
    yard.world.send(Damage(yard.put("big_slime", 100), 50))
    yard.simulation.step()
    assert kinds(yard.world) == {"slime": 3}


def test_a_lizard_spits_about_once_a_second_and_only_within_150_px(yard):
    yard = yard()
    lizard = yard.put("lizard", 185)
    yard.part(Health).shielded = True
    spits = events_of(yard.simulation, WeaponUsed)
    run(yard.simulation, 660)
    assert 9 <= len(spits) <= 11
    assert all(spit.entity == lizard and spit.distance <= 155 for spit in spits)


@pytest.mark.parametrize(("kind", "later"), [("damage_snake", []), ("poison_snake", [5] * 5)])
def test_only_a_poison_bite_hurts_over_time(yard, kind, later):
    yard = yard()
    snake = yard.put(kind, 30)
    first_hit(yard)
    yard.world.despawn(snake)
    hits = events_of(yard.simulation, Damaged)
    run(yard.simulation, 480)
    assert [hit.amount for hit in hits] == later


@pytest.mark.parametrize(("kind", "dx"), [("giant_lizard", 35), ("minotaur", 140)])
def test_the_slap_and_the_charge_knock_him_far_back(yard, kind, dx):
    yard = yard()
    boss = yard.put(kind, dx)
    first_hit(yard)
    yard.world.despawn(boss)
    run(yard.simulation, 30)
    assert yard.part(Position).x < 400 - 50


def test_a_slime_spawns_where_the_giant_lizards_spit_ends(yard):
    yard = yard()
    yard.put("giant_lizard", 150)
    ends = events_of(yard.simulation, ShotEnded)
    while not ends:
        yard.simulation.step(Command.of((0, len(yard.world.table(Projectile)))))
    (slime,) = [
        at for _, kind, at in yard.world.query(Kind, Position) if kind.id == "theseus:slime"
    ]
    assert (slime.x, slime.y) == (ends[0].x, ends[0].y) == pytest.approx((400, 400))


def test_the_snake_goddess_summons_snakes_and_strikes_with_her_staff(yard):
    yard = yard()
    goddess = yard.put("snake_goddess", 150)
    yard.part(Health).maximum = yard.part(Health).current = 10_000
    yard.part(Health).grace = 0
    hits = events_of(yard.simulation, Damaged)
    run(yard.simulation, 1200)
    assert yard.part(Health, goddess).maximum == 500
    assert kinds(yard.world)["damage_snake"] + kinds(yard.world)["poison_snake"] >= 2
    assert {(hit.weapon, hit.amount) for hit in hits if hit.source == goddess} == {
        ("theseus:staff", 15)
    }


def test_the_axe_stuns_for_three_quarters_of_a_second(yard):
    yard = yard()
    minotaur = yard.put("minotaur", 40)
    first_hit(yard)
    yard.world.despawn(minotaur)
    run(yard.simulation, 44, Command.of((0, 1), actions=["shoot"]))
    assert statuses(yard.world, yard.hero) == ["theseus:stun"]
    assert (yard.part(Position).y, len(yard.world.table(Projectile))) == (400, 0)
    yard.simulation.step()
    assert not yard.part(Condition).disabled


@pytest.mark.parametrize(
    ("health", "damage", "speed"),
    [(1200, 50, 74), (1199, 62.5, 85.1), (600, 62.5, 85.1), (599, 75, 96.2)],
)
def test_the_minotaur_hits_harder_and_runs_faster_as_he_weakens(yard, health, damage, speed):
    yard = yard()
    minotaur = yard.put("minotaur", 370)
    yard.part(Health, minotaur).current, yard.part(AI, minotaur).mood = health, Mood.HUNTING
    run(yard.simulation, 40)
    assert -yard.part(Velocity, minotaur).x == pytest.approx(speed, rel=0.02)
    assert first_hit(yard, 600).amount == damage


def test_bosses_stay_frozen_for_less_time(yard):
    yard = yard()
    victims = [
        yard.put(kind, 300, 60 * n) for n, kind in enumerate(("slime", "giant_lizard", "minotaur"))
    ]
    for victim in victims:
        yard.world.send(Damage(victim, 0, status="theseus:freeze"))
    run(yard.simulation, 60)
    assert [yard.part(Condition, each).disabled for each in victims] == [True, False, False]


@pytest.fixture
def lair(games, open_map):
    def make(seed):
        level = open_map(
            [("start", 100 + 7 * seed, 150), ("minotaur", 230, 160 + 5 * seed)], side=22
        )
        return Simulation(games, Setup("theseus:story", seed, map=level))

    return make


def test_a_bot_with_no_power_ups_can_beat_the_minotaur(lair):
    for seed in range(2):
        simulation = lair(seed)
        assert play_out(simulation) == Outcome.WON
        assert simulation.world.require(hero_of(simulation.world), Hero).power_ups == {}


@pytest.mark.parametrize("seed", range(5))
def test_one_who_stands_still_and_attacks_cannot(lair, seed):
    simulation = lair(seed)
    (bot,), world = make_players(simulation.mode), simulation.world
    while world.outcome == Outcome.RUNNING and world.tick < 7200:
        attack = bot(world)
        simulation.step(Command.of(aim=attack.aim, actions=attack.actions))
    assert world.outcome == Outcome.LOST
    assert 1000 < world.query(Boss, Health)[0][2].current < 2000


@pytest.mark.parametrize(
    ("colour", "chances"),
    [
        ("green", {"health_canister": 0.75, "sword_cutler": 0.75}),
        ("red", {"ranged_eye": 0.75}),
        ("orange", {"wings": 0.5, "mana_canister": 0.75}),
    ],
)
def test_spirits_are_harmless_and_each_drop_is_rare_and_rolled_on_its_own(
    games, yard, colour, chances
):
    yard = yard()
    spirit = yard.put(f"spirit_{colour}", 12)
    assert first_hit(yard, 180) is None
    assert yard.part(Health, spirit).maximum == 50
    table, random = (
        games.catalog.get(LootTable, yard.part(Loot, spirit).table),
        np.random.default_rng(2),
    )
    rolls = [table.roll(random) for _ in range(8000)]
    shares = {kind: count / 8000 for kind, count in Counter(chain(*rolls)).items()}
    expected = {f"theseus:{kind}_rare": chance for kind, chance in chances.items()}
    assert shares == pytest.approx(expected, abs=0.02)
    all_at_once = np.mean([len(roll) == len(chances) for roll in rolls])
    assert all_at_once == pytest.approx(np.prod(list(chances.values())), abs=0.02)


def test_each_difficulty_has_tougher_enemies_than_the_one_before(yard):
    figures = []
    for difficulty in ("beginner", "easy", "hard", "insane"):
        place = yard(difficulty)
        snake = place.put("damage_snake", 30)
        figures.append((first_hit(place).amount, place.part(Health, snake).maximum))
    assert figures[1] == (20, 40)
    assert (np.diff(figures, axis=0) > 0).all()
