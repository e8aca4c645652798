"""The Descent's heroes, creatures, props and traps."""

import pytest

from ecs_game.api import (
    AI,
    OPEN,
    WALL,
    Behaviour,
    Damage,
    Health,
    Mood,
    Movement,
    Position,
    Terrain,
    Weapon,
    WeaponType,
    WeaponUsed,
    create_app,
    kinds_with,
    statuses,
    use_weapon,
)
from ecs_game.api.testing import events_of
from ecs_game.games.theseus.api import BossPhaseEntered, Descent
from ecs_game.games.theseus.areas import Area, Hazard
from ecs_game.games.theseus.descent.rules import Region
from ecs_game.games.theseus.traits import EliteType, promote

CATALOG = create_app().catalog
REGIONS = CATALOG.all(Region).values()
FOES = sorted({foe.entity for region in REGIONS for foe in region.foes})
BOSSES = [region.boss for region in REGIONS]


def lost(p, entity):
    health = p.part(Health, entity)
    return health.maximum - health.current


def test_a_dodge_is_a_moment_of_safety_that_has_to_come_back(pit):
    p = pit()
    p.act("dodge", move=(1, 0))
    p.world.send(Damage(p.hero, 10))
    p.act("dodge", ticks=25)
    assert lost(p, p.hero) == 0 and 50 < p.part(Position).x - 240 < 65
    p.act()
    p.act("dodge")
    p.world.send(Damage(p.hero, 10))
    p.act()
    assert lost(p, p.hero) == 10


@pytest.mark.parametrize("hero", ["theseus", "atalanta", "heracles", "medea"])
@pytest.mark.parametrize("action", ["melee", "spell_1", "spell_2"])
def test_each_weapon_of_each_hero_hurts(pit, hero, action):
    p = pit(hero)
    dummy = p.put("slime", 24, still=True, health=1000)
    p.act(action, "shoot", at=dummy, ticks=25)
    assert lost(p, dummy) > 0


@pytest.mark.parametrize("kind", [*FOES, *BOSSES])
def test_every_attack_gives_warning_and_every_creature_can_hurt(pit, kind):
    for attack in CATALOG.get(Behaviour, kinds_with(CATALOG, AI)[kind].behaviour).attacks:
        area = CATALOG.all(Area).get(attack.weapon)
        assert attack.wind_up >= 0.4
        assert not area or not CATALOG.get(WeaponType, attack.weapon).damage or area.delay >= 0.4
    p = pit()
    p.put(kind.removeprefix("theseus:"), 70)
    for _ in range(60):
        if not lost(p, p.hero):
            p.act(ticks=20)
    assert lost(p, p.hero) > 0


def blow(p, enemy, *actions):
    before = lost(p, enemy)
    p.part(Weapon).ready_at = 0
    p.act(*actions, at=enemy)
    p.act(ticks=8)
    return lost(p, enemy) - before


def test_a_shield_covers_the_front_until_its_bearer_has_struck(pit):
    taken = []
    for facing, mood in ((-1, Mood.DORMANT), (1, Mood.DORMANT), (-1, Mood.RECOVERING)):
        p = pit()
        spartos = p.put("spartos", 24, still=True)
        p.part(Movement, spartos).facing_x = facing
        p.part(AI, spartos).mood, p.part(AI, spartos).timer = mood, 99
        taken.append(blow(p, spartos, "melee"))
    assert taken == pytest.approx([4, 20, 20])


def test_a_crab_sends_shots_back_and_has_no_answer_to_steel(pit):
    p = pit()
    crab = p.put("karkinos", 30, still=True)
    assert blow(p, crab, "shoot", "spell_2") == pytest.approx(9)
    p.act(ticks=15)
    assert lost(p, p.hero) > 0 and blow(p, crab, "melee") == 20


def test_a_shade_is_solid_only_while_it_attacks(pit):
    p = pit()
    shade = p.put("shade", 24, still=True)
    assert blow(p, shade, "melee") == 0
    p.part(AI, shade).mood = Mood.HUNTING
    p.act(ticks=3)
    assert blow(p, shade, "melee") == 20


def test_a_boar_that_meets_a_wall_is_dazed_and_open(pit):
    p = pit()
    p.world.add(p.hero, Position(60, 240))
    boar = p.put("boar", 100)
    p.act(ticks=5)
    p.act(move=(0, 1), ticks=75)
    assert statuses(p.world, boar) == ["theseus:dazed"]
    p.world.send(Damage(boar, 10, p.hero))
    p.act()
    assert lost(p, boar) == 10


def test_a_satyr_heals_others_and_not_himself(pit):
    p = pit()
    both = [p.put(kind, 100, dy, still=True) for kind, dy in (("satyr", 0), ("boar", 30))]
    for each in both:
        p.part(Health, each).current -= 20
    p.act(ticks=60)
    assert [lost(p, each) for each in both] == [20, 11]


def test_a_sirens_song_pulls_and_a_wall_stops_it(pit):
    moved = []
    for ground in (OPEN, WALL):
        p = pit()
        siren = p.put("siren", 100, still=True)
        p.world.resource(Terrain).ground[:, 18] = ground
        p.act()
        use_weapon(p.world, siren, (240, 240), "theseus:song")
        p.act(ticks=90)
        moved.append(p.part(Position).x - 240)
    assert moved[0] > 15 and moved[1] == 0


def test_a_tripod_bursts_after_a_warning_on_friend_and_foe(pit):
    p = pit()
    other = p.put("boar", 40, still=True)
    p.world.send(Damage(p.put("tripod", 20, still=True), 99))
    p.act(ticks=30)
    assert lost(p, p.hero) == 0
    p.act(ticks=30)
    assert lost(p, p.hero) == 20 and lost(p, other) > 0


def test_an_empusa_lands_where_the_hero_stood_and_a_hound_leaves_fire(pit):
    p = pit()
    empusa = p.put("empusa", 150)
    p.act(ticks=30)
    p.act(move=(0, 1), ticks=40)
    at = p.part(Position, empusa)
    assert (at.x, at.y, lost(p, p.hero)) == pytest.approx((240, 240, 0), abs=1)
    p.put("hellhound", -200)
    p.act(ticks=65)
    assert sum(each.weapon == "theseus:paw_fire" for _, each in p.world.query(Hazard)) == 2


@pytest.mark.parametrize("elite", CATALOG.all(EliteType))
def test_any_creature_can_be_an_elite(pit, elite):
    p = pit()
    for place, kind in enumerate(FOES):
        entity = p.put(kind.removeprefix("theseus:"), place * 18 - 180, 150)
        promote(p.world, entity, elite)
        assert p.part(Health, entity).current >= 2 * kinds_with(CATALOG, Health)[kind].maximum
    p.act(ticks=60)


@pytest.mark.parametrize("boss", ["hydra", "talos", "cerberus"])
def test_a_boss_has_three_phases_and_new_attacks_in_the_later(pit, boss):
    p = pit()
    p.world.add(p.hero, Health(maximum=1e6, team=1, grace=0.6))
    phases, used = events_of(p.simulation, BossPhaseEntered), events_of(p.simulation, WeaponUsed)
    health = p.part(Health, p.put(boss, 90))
    p.act(ticks=300)
    early = {each.weapon for each in used}
    health.current = health.maximum / 4
    p.act(ticks=700)
    assert [each.phase for each in phases] == [1, 2, 3]
    assert {each.weapon for each in used} - early


def test_an_enemy_that_is_knocked_into_a_wall_takes_more(pit):
    taken = []
    for x in (240, 50):
        p = pit()
        p.world.add(p.hero, Position(x, 240))
        taken.append(blow(p, p.put("slime", -20, still=True, health=99), "melee"))
    assert taken == [20, 32]


@pytest.mark.parametrize("prop", ["boulder", "pillar"])
def test_a_boulder_rolls_and_a_pillar_topples_onto_what_is_behind(pit, prop):
    p = pit()
    thing, enemy = p.put(prop, 24), p.put("slime", 110, still=True, health=999)
    p.act("melee", at=thing)
    p.act(ticks=40)
    assert lost(p, enemy) >= 45 and p.world.exists(thing) == (prop == "boulder")


def test_an_enemy_that_is_knocked_into_an_oil_jar_sets_it_off(pit):
    p = pit()
    jar, enemy = p.put("oil_jar", 46), p.put("slime", 22, still=True, health=999)
    p.act("melee", at=enemy)
    p.act(ticks=50)
    assert not p.world.exists(jar) and "theseus:burn" in statuses(p.world, enemy)
    assert lost(p, p.hero) == 0


def test_shots_break_urns_and_some_hold_gold(pit):
    p = pit("atalanta")
    for _ in range(8):
        urn = p.put("urn", 60)
        p.act("shoot", at=urn)
        p.act(ticks=22)
        assert not p.world.exists(urn)
    assert p.world.resource(Descent).gold > 0


@pytest.mark.parametrize(("trap", "dx"), [("blade", 40), ("spikes", 0)])
def test_a_trap_hurts_heroes_and_monsters_alike(pit, trap, dx):
    p = pit()
    enemy = p.put("slime", 2 * dx, 10 * (not dx), still=True, health=999)
    p.put(trap, dx)
    p.act(ticks=240)
    assert lost(p, p.hero) > 0 and lost(p, enemy) > 0
