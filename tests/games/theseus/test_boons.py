"""The boons: what they do, what they say, and how they are offered."""

import re
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest

from ecs_game.api import (
    AI,
    Body,
    Command,
    Damage,
    Damaged,
    Health,
    InputError,
    Mana,
    Mood,
    Movement,
    Position,
    Projectile,
    Setup,
    Simulation,
    Weapon,
    create_app,
    statuses,
)
from ecs_game.api.testing import events_of
from ecs_game.games.theseus.api import Boon, Build, Descent, give_boon, hero_of, offer_boons
from ecs_game.games.theseus.boons.describing import describe
from ecs_game.games.theseus.dodging import Dodge

BOONS = dict(create_app().catalog.all(Boon))


def workout(pit, boons):
    """A few fixed seconds of all that a boon can answer to. Returns what came of it."""
    p = pit()
    world, health = p.world, p.part(Health)
    for boon in boons:
        give_boon(world, p.hero, boon)
    hits, seen = events_of(p.simulation, Damaged), set()
    dummies = [p.put("slime", *at, still=True, health=1e6) for at in ((22, 0), (40, 22), (48, -14))]
    for each in dummies:
        p.part(Body, each).mass = 1000

    def act(*actions, ticks=1, **more):
        for _ in range(ticks):
            p.act(*actions, at=dummies[0], **more)
            seen.update(statuses(world, dummies[0]))

    act(ticks=6)
    for _ in range(2):  # a ward takes the first
        world.send(Damage(p.hero, 75 if health.current > 100 else 1, dummies[0]))
        act(ticks=38)
    p.part(AI, dummies[0]).mood, p.part(AI, dummies[0]).timer = Mood.RECOVERING, 400
    world.table(Projectile).add(x=240, y=200, speed_y=1, damage=5, source=dummies[0])
    act("melee", ticks=50)
    shots = world.table(Projectile).columns()
    turned = 1 in shots["team"][shots["weapon"] == 0]
    act("shoot", "spell_3", ticks=20)
    act("shoot", "spell_1", ticks=90)
    for _ in range(10):
        world.send(Damage(p.put("slime", 30, 10, still=True), 99, p.hero))
        act(ticks=3)
    act("dodge", move=(0, -0.01))
    world.send(Damage(p.hero, 1, dummies[0]))
    act(ticks=20)
    mana = p.part(Mana).current
    world.add(p.hero, Position(50, 240))
    p.act("melee", at=p.put("slime", -20, still=True, health=500), ticks=20)
    world.resource(Descent).phase, world.resource(Descent).reward = "fight", "theseus:purse"
    world.despawn_batch(world.entities[world.rows(AI)])
    p.act(ticks=7)
    before_death = health.current
    world.send(Damage(p.hero, 1000))
    p.act(ticks=2)
    own = [hit for hit in hits if hit.weapon in ("theseus:sword", "theseus:fireball")]
    weapon = p.part(Weapon)
    return SimpleNamespace(
        hits=hits,
        statuses=seen,
        own_damage=sum(hit.amount for hit in own),
        health=before_death,
        mana=mana,
        gold=world.resource(Descent).gold,
        turned=turned,
        hits_taken=sum(hit.target == p.hero for hit in hits),
        lives=not health.dead,
        stats={
            "health": health.maximum,
            "mana": p.part(Mana).maximum,
            "regeneration": p.part(Mana).regeneration,
            "shots": weapon.extra_shots,
            "pierce": weapon.extra_pierce,
            "dodges": p.part(Dodge).charges,
            "speed": p.part(Movement).bonus,
            "melee": weapon.melee_bonus,
            "ranged": weapon.ranged_bonus,
            "haste": weapon.haste,
            **{name: getattr(p.part(Build), name) for name in ("armour", "knockback", "area")},
        },
    )


def test_most_boons_change_behaviour_and_some_need_a_pair():
    in_descent = [boon for boon in BOONS.values() if boon.only_in != "horde"]
    assert len(in_descent) >= 48
    assert sum(bool(boon.on or boon.revives) for boon in in_descent) >= 2 / 3 * len(in_descent)
    assert sum(len(boon.needs) == 2 for boon in in_descent) >= 8


_plain = {}


@pytest.mark.parametrize("id", BOONS)
def test_each_boon_has_the_effect_and_the_figures_that_it_states(games, pit, id):
    boon, words = BOONS[id], describe(games.catalog, id)
    base = ("theseus:aegis",) * (boon.on == "block")
    plain = _plain[base] = _plain.get(base) or workout(pit, base)
    result = workout(pit, (*base, id))
    assert not re.search(r"\d", boon.text) and words
    for name, amount in vars(boon.gives).items():
        assert result.stats[name] - plain.stats[name] == pytest.approx(amount)
    if boon.weapon:
        (amount,) = {hit.amount for hit in result.hits if hit.weapon == boon.weapon}
        assert f" {amount:g}" in words
    assert not boon.status or boon.status in result.statuses - plain.statuses
    assert not boon.bonus or result.own_damage > plain.own_damage * (1 + boon.gives.melee) + 1
    assert not (boon.heal or boon.gives.armour) or result.health > plain.health
    assert not boon.mana or result.mana > plain.mana
    assert not boon.gold or result.gold > plain.gold
    assert result.turned == bool(boon.reflects)
    assert result.lives == bool(boon.revives)
    assert not boon.ward or result.hits_taken < plain.hits_taken


def test_a_ward_takes_one_hit_and_comes_back_after_its_time(pit):
    p = pit()
    give_boon(p.world, p.hero, "theseus:aegis")
    p.put("slime", 100, still=True)
    taken = []
    for wait in (10, 40, 60 * 60):
        p.act(ticks=wait)
        before = p.part(Health).current
        p.world.send(Damage(p.hero, 10))
        p.act()
        taken.append(before - p.part(Health).current)
    assert taken == [0, 10, 0]


def test_a_rank_adds_half_to_what_is_done_and_to_what_is_said(games, pit):
    result = workout(pit, ["theseus:storm_cloud"] * 3)
    assert {hit.amount for hit in result.hits if hit.weapon == "theseus:storm_cloud"} == {44}
    assert "for 44." in describe(games.catalog, "theseus:storm_cloud", 3)


def test_all_boons_play_together(pit):
    assert len({hit.weapon for hit in workout(pit, BOONS).hits}) > 30


@pytest.mark.slow
def test_any_pair_of_boons_plays_with_no_error(pit):
    for pair in combinations(BOONS, 2):
        assert workout(pit, pair).own_damage > 0


def offers(p, god, times=60):
    seen = Counter()
    for _ in range(times):
        offer_boons(p.world, p.hero, god)
        assert len(set(p.part(Build).offer)) == 3
        seen.update(p.part(Build).offer)
        p.part(Build).offer = ()
    return seen


def test_a_god_offers_three_of_his_own_and_a_pair_opens_more(pit):
    p = pit()
    assert {BOONS[id].god for id in offers(p, "theseus:zeus")} == {"theseus:zeus"}
    give_boon(p.world, p.hero, "theseus:storm_cloud")
    assert not {"theseus:tempest", "theseus:static_step"} & set(offers(p, "theseus:zeus"))
    give_boon(p.world, p.hero, "theseus:undertow")
    assert offers(p, "theseus:poseidon").most_common(1)[0][0] == "theseus:tempest"


def test_only_an_offered_boon_can_be_taken(pit):
    p = pit()
    offer_boons(p.world, p.hero, "theseus:ares")
    first = p.part(Build).offer[0]
    for answer in ("theseus:tempest", "nonsense", first):
        p.simulation.step(Command.of(answer=("theseus:boon", answer)))
    assert p.part(Build).boons == {first: 1} and p.simulation.stats()["boons"] == [first]


def test_in_the_horde_a_weapon_at_its_last_rank_evolves(games):
    world = Simulation(games, Setup("theseus:horde")).world
    hero = hero_of(world)
    p = SimpleNamespace(world=world, hero=hero, part=lambda cls: world.require(hero, cls))
    for id in ("theseus:whetstone", *["theseus:war_cry"] * 3):
        give_boon(world, hero, id)
    assert "theseus:rout" not in offers(p, "any")
    give_boon(world, hero, "theseus:war_cry")
    assert "theseus:rout" in offers(p, "any")
    give_boon(world, hero, "theseus:rout")
    assert "theseus:war_cry" not in {*p.part(Build).boons, *offers(p, "any")}


def test_a_mod_adds_a_god_and_a_boon_with_no_code(pit, modded):
    p = pit(
        app=modded("""
        [god.pan]
        title = "Pan"
        icon = "theseus:god_ares"
        colour = [1, 2, 3]
        [boon.panic]
        title = "Panic"
        god = "pan"
        text = "A dodge heals {heal}."
        on = "dodge"
        heal = 7
        """)
    )
    offer_boons(p.world, p.hero, "mine:pan")
    p.simulation.step(Command.of(answer=("theseus:boon", "mine:panic")))
    p.part(Health).current = 50
    p.act("dodge")
    assert p.part(Health).current == 57


def test_a_text_with_a_figure_that_the_boon_lacks_is_refused(modded):
    with pytest.raises(InputError, match=r"boon mine:odd: it has no figure \{damage\}"):
        modded('[boon.odd]\ntitle = "Odd"\ngod = "theseus:zeus"\ntext = "For {damage}."')
