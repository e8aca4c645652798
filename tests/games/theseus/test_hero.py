from collections import Counter

import numpy as np
import pytest

from ecs_game.api import (
    Command,
    Condition,
    Damage,
    Health,
    Kind,
    LootTable,
    Mana,
    Movement,
    Position,
    PowerUp,
    Projectile,
    Prototype,
    Velocity,
    Weapon,
)
from ecs_game.api.testing import run

RIGHT = (700, 400)


def take(yard, *kinds):
    for kind in kinds:
        yard.put(kind, 0)
        yard.simulation.step()


def test_he_starts_with_100_of_each_and_only_mana_comes_back(yard):
    yard = yard()
    health, mana = yard.part(Health), yard.part(Mana)
    assert (health.current, health.maximum, mana.current, mana.maximum) == (100, 100, 100, 100)
    health.current = mana.current = 40
    run(yard.simulation, 120)
    assert (health.current, mana.current) == (40, pytest.approx(60))
    run(yard.simulation, 600)
    assert (health.current, mana.current) == (40, 100)


@pytest.mark.parametrize(
    ("move", "actions", "speed"),
    [((1, 0), [], 117), ((1, 1), [], 117), ((0, -1), ["sprint"], 152.1)],
)
def test_his_speed(yard, move, actions, speed):
    yard = yard()
    run(yard.simulation, 60, Command.of(move, actions=actions))
    assert abs(complex(yard.part(Velocity).x, yard.part(Velocity).y)) == pytest.approx(speed)


def test_he_is_briefly_invulnerable_after_a_hit(yard):
    yard = yard()
    for _ in range(40):
        yard.world.send(Damage(yard.hero, 10))
        yard.simulation.step()
    assert yard.part(Health).current == 80


@pytest.mark.parametrize(
    ("spell", "damage", "cost", "speed"), [(1, 10, 10, 250), (2, 30, 25, 300), (3, 20, 30, 200)]
)
def test_the_spells(yard, spell, damage, cost, speed):
    yard = yard()
    target = yard.put("slime", 100, dummy=True)
    yard.simulation.step(Command.of(aim=RIGHT, actions=[f"spell_{spell}", "shoot"]))
    assert yard.part(Mana).current == pytest.approx(100 - cost, abs=0.2)
    assert yard.world.table(Projectile).columns()[["speed_x", "speed_y"]].tolist() == [(speed, 0)]
    run(yard.simulation, 40)
    assert yard.part(Health, target).current == 1000 - damage
    assert yard.part(Condition, target).disabled == (spell == 3)


def test_no_spell_is_cast_without_the_mana(yard):
    yard = yard()
    yard.part(Mana).current = 9
    yard.simulation.step(Command.of(aim=RIGHT, actions=["shoot"]))
    assert len(yard.world.table(Projectile)) == 0


def test_lightning_jumps_to_the_nearest_not_yet_hit_within_60_px(yard):
    yard = yard()
    places = [(100, 0), (100, 30), (100, 85), (100, 160), (100, -50)]
    targets = [yard.put("slime", *place, dummy=True) for place in places]
    yard.simulation.step(Command.of(aim=RIGHT, actions=["spell_2", "shoot"]))
    run(yard.simulation, 40)
    assert [1000 - yard.part(Health, each).current for each in targets] == [30, 30, 30, 0, 0]


def test_the_sword_is_free_and_knocks_back_what_is_in_an_arc_in_front(yard):
    yard = yard()
    places = [(22, 0), (14, 16), (-22, 0), (45, -20)]
    targets = [yard.put("slime", *place, dummy=True) for place in places]
    yard.simulation.step(Command.of(aim=RIGHT, actions=["melee"]))
    assert yard.part(Mana).current == 100
    run(yard.simulation, 30)
    assert [1000 - yard.part(Health, each).current for each in targets] == [20, 20, 0, 0]
    assert yard.part(Position, targets[0]).x > 445


def test_with_no_mouse_he_shoots_at_the_nearest_enemy(yard):
    yard = yard()
    far, near = yard.put("slime", 120, dummy=True), yard.put("slime", -30, -60, dummy=True)
    yard.simulation.step(Command.of(aim=RIGHT, actions=["auto_shoot"]))
    run(yard.simulation, 40)
    assert [yard.part(Health, each).current for each in (far, near)] == [1000, 990]


@pytest.mark.parametrize(
    ("kind", "cls", "field", "common", "rare"),
    [
        ("wings", Movement, "bonus", 0.05, 0.10),
        ("health_canister", Health, "maximum", 10, 20),
        ("health_canister", Health, "current", 10, 20),
        ("mana_canister", Mana, "maximum", 50, 100),
        ("sword_cutler", Weapon, "melee_bonus", 0.07, 0.20),
        ("ranged_eye", Weapon, "ranged_bonus", 0.05, 0.15),
    ],
)
def test_what_each_power_up_gives(yard, kind, cls, field, common, rare):
    yard = yard()
    for name, gain in ((kind, common), (f"{kind}_rare", rare)):
        before = getattr(yard.part(cls), field)
        take(yard, name)
        assert getattr(yard.part(cls), field) - before == pytest.approx(gain)
    assert yard.world.query(PowerUp) == ()


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [("health_canister", 10, 80), ("health_canister_rare", 10, 160), ("health_canister", 199, 200)],
)
def test_a_health_canister_heals_the_hurt_up_to_the_maximum(yard, kind, before, after):
    yard = yard()
    yard.part(Health).maximum, yard.part(Health).current = 200, before
    take(yard, kind)
    assert (yard.part(Health).current, yard.part(Health).maximum) == (after, 200)


def test_a_mana_canister_refills(yard):
    yard = yard()
    yard.part(Mana).current = 0
    take(yard, "mana_canister")
    assert yard.part(Mana).current == 150


def test_speed_caps_at_double_and_then_wings_stay_on_the_floor(yard):
    yard = yard()
    take(yard, "wings", *["wings_rare"] * 11)
    assert len(yard.world.query(PowerUp)) == 1
    run(yard.simulation, 60, Command.of((1, 0)))
    assert yard.part(Velocity).x == pytest.approx(234)


@pytest.mark.parametrize(
    ("item", "action", "damage"),
    [
        ("sword_cutler", "melee", 20 * (1 + 0.07 + 0.4)),
        ("ranged_eye", "shoot", 10 * (1 + 0.05 + 0.3)),
    ],
)
def test_bonuses_add(yard, item, action, damage):
    yard = yard()
    take(yard, item, f"{item}_rare", f"{item}_rare")
    target = yard.put("slime", 25, dummy=True)
    yard.simulation.step(Command.of(aim=RIGHT, actions=[action]))
    run(yard.simulation, 10)
    assert 1000 - yard.part(Health, target).current == pytest.approx(damage)


@pytest.mark.parametrize(("chest", "items"), [("chest", 2), ("boss_chest", 4)])
def test_a_chest_opens_once(yard, chest, items):
    yard = yard()
    yard.put(chest, 24, 8)
    run(yard.simulation, 5)
    assert yard.world.query(PowerUp) == ()
    run(yard.simulation, 10, Command.of(actions=["interact"]))
    assert len(yard.world.query(PowerUp, Kind)) == items


@pytest.mark.parametrize("table", ["chest", "boss_chest"])
def test_one_drop_in_five_is_rare_and_all_five_kinds_drop(games, table):
    random, loot = np.random.default_rng(1), games.catalog.get(LootTable, f"theseus:{table}")
    drops = Counter(loot.roll(random, picks=20_000))
    rare = sum(count for kind, count in drops.items() if kind.endswith("_rare"))
    assert rare / 20_000 == pytest.approx(0.2, abs=0.01)  # 3.5 standard deviations
    assert len(drops) == 10
    for kind in drops:
        parts = games.catalog.get(Prototype, kind).components
        assert next(part.rare for part in parts if isinstance(part, PowerUp)) == kind.endswith(
            "_rare"
        )


@pytest.mark.parametrize(
    "kind", ["wings", "health_canister", "mana_canister", "sword_cutler", "ranged_eye"]
)
def test_rare_icons_are_gold_and_common_ones_silver(games, kind):
    from PIL import Image

    def gold_share(name):
        pixels = np.array(
            Image.open(games.catalog.asset(f"theseus:sprites/{name}.png")).convert("RGBA"), int
        )
        red, green, blue, _ = pixels[
            (pixels[..., 3] == 255) & (pixels[..., :3].max(axis=2) > 110)
        ].T
        return np.mean((red > blue + 80) & (green > blue + 40)), np.mean(abs(red - blue) < 40)

    assert gold_share(f"{kind}_rare")[0] > 0.5
    assert gold_share(kind)[0] < 0.05
    assert gold_share(kind)[1] > 0.4
