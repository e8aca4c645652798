import numpy as np
import pytest

from ecs_game.api import (
    AI,
    Body,
    Condition,
    Damage,
    Damaged,
    Died,
    Health,
    Hit,
    InputError,
    Kind,
    Loot,
    Minion,
    Mood,
    Movement,
    Phase,
    Position,
    PowerUp,
    Prey,
    Projectile,
    Spawner,
    Splits,
    Weapon,
    WeaponUsed,
    WindUpStarted,
    cure,
    spawn,
    statuses,
    use_weapon,
)
from ecs_game.api.testing import events_of, run, sandbox, sandbox_app
from ecs_game.features.crowds.stepping import count_bodies

CONTENT = """
[status.bleed]
seconds = 2
damage = 1
max_stacks = 3

[status.web]
seconds = 1
slow = 0.5
stacking = "extend"

[weapon.lance]
damage = 1
shot = { speed = 200, pierce = 2 }

[weapon.comet]
shot = { speed = 60, range = 30, entity = "tail" }

[entity.tail]
Light = {}

[weapon.poke]
damage = 1
swing = { reach = 40 }

[weapon.call]
minion_limit = 3
summon = { entities = ["theseus:slime"], count = 2 }

# A boss with phases, and no Python.
[entity.warden]
AI = { behaviour = "warden" }
Health = { maximum = 100 }

[behaviour.warden]
wander = 0
keep_distance = 35
attacks = [{ weapon = "poke", range = 40 }, { weapon = "call", range = 40, below = 0.5 }]
phases = [{ below = 0.5, power = 3 }]
"""


def halve_damage_to_team_nine(world):
    hits = world.table(Hit).columns()
    hits["amount"][world.columns(Health)["team"][hits["row"]] == 9] /= 2


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    (folder / "content.toml").write_text(CONTENT)

    def plugin(app):
        app.add_assets(folder)
        app.add_system(halve_damage_to_team_nine, Phase.RESOLVE, before="daedalus:apply_damage")

    return sandbox_app({"test": plugin})


@pytest.fixture
def simulation(modded):
    return sandbox(modded)


@pytest.fixture
def world(simulation):
    return simulation.world


def afflicted_for(simulation, status, applied_at, resistance=0.0):
    """Ticks in which the status was active, and the damage that it did."""
    world = simulation.world
    victim = world.spawn(Health(maximum=1000), Condition(resistance=resistance))
    ticks = 0
    for tick in range(700):
        if tick in applied_at:
            world.send(Damage(victim, 0, status=status))
        simulation.step()
        ticks += statuses(world, victim) == [status]
    return ticks, 1000 - world.require(victim, Health).current


@pytest.mark.parametrize(
    ("status", "applied_at", "ticks", "damage"),
    [
        ("theseus:poison", [0], 300, 25),
        ("theseus:poison", [0, 1, 2, 3], 303, 25),  # refreshed, not stacked, and on its beat
        ("theseus:poison", [0, 130], 430, 35),
        ("theseus:freeze", [0], 120, 0),
        ("theseus:freeze", [0, 60], 180, 0),
        ("theseus:stun", [0, 30], 45, 0),  # not prolonged
        ("theseus:stun", [0, 100], 45, 0),  # immune
        ("theseus:stun", [0, 106], 90, 0),
        ("test:web", [0, 10], 120, 0),
        ("test:bleed", [0, 1, 2, 3, 4], 124, 6),
    ],
)
def test_stacking_rules(simulation, status, applied_at, ticks, damage):
    assert afflicted_for(simulation, status, applied_at) == (ticks, damage)


def test_resistance_shortens_what_holds_but_not_what_hurts(modded):
    assert afflicted_for(sandbox(modded), "theseus:freeze", [0], 0.75) == (30, 0)
    assert afflicted_for(sandbox(modded), "theseus:poison", [0], 0.75) == (300, 25)


def test_different_statuses_run_together_and_the_strongest_slow_counts(simulation, world):
    victim = world.spawn(Health(), Movement(x=1))
    for status in ("theseus:freeze", "test:web", "theseus:poison"):
        world.send(Damage(victim, 0, status=status))
    run(simulation, 30)
    assert len(statuses(world, victim)) == 3
    assert world.require(victim, Condition) == Condition(0, 1.0, True, "theseus:freeze")
    assert world.require(victim, Position).x < 1
    cure(world, victim)
    run(simulation, 30)
    assert world.require(victim, Position).x > 15


def test_a_status_does_not_pass_to_the_next_entity_in_its_row(simulation, world):
    victim = world.spawn(Health())
    world.send(Damage(victim, 0, status="theseus:poison"))
    run(simulation, 59)
    world.despawn(victim)
    simulation.state_hash()
    heir = world.spawn(Health())
    run(simulation, 120)
    assert (world.row_of(heir), world.require(heir, Health).current) == (0, 100)


def test_an_unknown_status_is_named(simulation, world):
    world.send(Damage(world.spawn(Health()), 0, status="theseus:poisen"))
    with pytest.raises(InputError, match="did you mean 'theseus:poison'"):
        simulation.step()


def test_a_double_kill_in_one_tick_drops_loot_once_and_leaves_no_body(simulation, world):
    deaths = events_of(simulation, Died)
    victim = world.spawn(Body(), Health(maximum=5), Loot("theseus:chest"))
    simulation.step()
    world.table(Projectile).add(2, x=-4, speed_x=250, damage=10, team=1)
    world.send(Damage(victim, 10))
    run(simulation, 3)
    assert [death.entity for death in deaths] == [victim]
    assert len(world.query(PowerUp)) == 2
    assert count_bodies(world) == 0


@pytest.mark.parametrize("count", [3, 200])
def test_each_of_many_deaths_in_a_tick_is_told_and_drops_its_loot_once(simulation, world, count):
    deaths = events_of(simulation, Died)
    victims = world.spawn_batch(count, Health(maximum=5), Loot("theseus:chest")).tolist()
    for victim in victims:
        world.send(Damage(victim, 10))
    run(simulation, 2)
    assert [death.entity for death in deaths] == victims
    assert len(world.query(PowerUp)) == 2 * count


@pytest.mark.parametrize("bystanders", [0, 600])
def test_shots_strike_what_a_search_of_every_target_finds(simulation, world, bystanders):
    random, hits = np.random.default_rng(1), events_of(simulation, Damaged)
    world.spawn_batch(bystanders, Position(-999, -999))
    radii = np.where(np.arange(200) % 40, 5.0, 30.0)
    centres = np.indices((20, 10)).reshape(2, -1).T * 70 + random.uniform(0, 4, (200, 2))
    targets = [
        world.spawn(Position(*centre), Body(radius), Health(maximum=1e9))
        for centre, radius in zip(centres, radii, strict=True)
    ]
    starts, moves = random.uniform(0, 700, (3000, 2)), random.uniform(-4, 4, (3000, 2))
    (x, y), (speed_x, speed_y) = starts.T, moves.T * 60
    numbers = np.arange(3000) + 10**6
    world.table(Projectile).add(
        3000, x=x, y=y, speed_x=speed_x, speed_y=speed_y, radius=1, damage=1, team=1, source=numbers
    )
    simulation.step()
    offsets, moves = centres - starts[:, None], moves[:, None]
    shares = ((offsets * moves).sum(2) / (moves * moves).sum(2)).clip(0, 1)
    shot, target = np.nonzero(
        np.linalg.norm(offsets - moves * shares[..., None], axis=2) <= radii + 1
    )
    assert len(shot) > 50
    expected = [(numbers[one], targets[other]) for one, other in zip(shot, target, strict=True)]
    assert [(hit.source, hit.target) for hit in hits] == expected


def test_a_system_can_change_damage_before_it_lands(simulation, world):
    hits = events_of(simulation, Damaged)
    for team in (0, 9):
        world.send(Damage(world.spawn(Health(team=team)), 10))
    simulation.step()
    assert [hit.amount for hit in hits] == [10, 5]


def test_a_piercing_shot_hits_each_enemy_once_and_no_friend(simulation, world):
    archer = world.spawn(Weapon("test:lance"), Health(team=1))
    line = [
        world.spawn(Position(x, 0), Body(radius=9), Health(team=team))
        for x, team in ((25, 1), (50, 0), (68, 0), (86, 0), (104, 0))
    ]
    assert use_weapon(world, archer, (1, 0))
    assert not use_weapon(world, archer, (1, 0))
    run(simulation, 60)
    assert [world.require(entity, Health).current for entity in line] == [100, 99, 99, 99, 100]


@pytest.mark.parametrize("ended_early", [False, True])
def test_a_shot_that_is_a_full_entity_flies_and_ends_with_it(simulation, world, ended_early):
    use_weapon(world, world.spawn(Weapon("test:comet")), (1, 0))
    run(simulation, 10)
    ((tail, _, position),) = world.query(Kind, Position)
    assert position.x == pytest.approx(10)
    if ended_early:
        world.despawn(tail)
    run(simulation, 1 if ended_early else 22)
    assert (world.exists(tail), len(world.table(Projectile))) == (False, 0)


def test_neither_sword_nor_sight_passes_a_wall_but_both_pass_a_pool(modded):
    for between, passes in (("#", False), ("~", True)):
        simulation = sandbox(modded, [f".{between}."])
        world = simulation.world
        prey = world.spawn(Position(40, 8), Health(team=1), Prey())
        warden = spawn(world, "test:warden", 8, 8)
        use_weapon(world, warden, (40, 8), "test:poke")
        run(simulation, 3)
        assert (world.require(prey, Health).current < 100) == passes
        assert (world.require(warden, AI).mood != Mood.IDLE) == passes


def test_a_boss_made_of_data_changes_at_its_phase_and_keeps_to_its_minion_limit(simulation, world):
    world.spawn(Position(30, 0), Health(maximum=1e6, team=1), Prey())
    warden = spawn(world, "test:warden", 0, 0)
    used, hits = events_of(simulation, WeaponUsed), events_of(simulation, Damaged)

    def by_warden():
        weapons = {use.weapon for use in used if use.entity == warden}
        return weapons, {hit.amount for hit in hits if hit.source == warden}

    run(simulation, 300)
    assert by_warden() == ({"test:poke"}, {1})
    world.require(warden, Health).current = 40
    run(simulation, 1200)
    assert by_warden() == ({"test:poke", "test:call"}, {1, 3})
    assert [minion.master for _, minion in world.query(Minion)] == [warden] * 3


def test_freezing_breaks_off_a_wind_up(simulation, world):
    prey = world.spawn(Position(30, 0), Health(team=1), Prey())
    warden = spawn(world, "test:warden", 0, 0)
    wind_ups = events_of(simulation, WindUpStarted)
    run(simulation, 10)
    world.send(Damage(warden, 0, status="theseus:freeze"))
    run(simulation, 125)
    assert (len(wind_ups), world.require(prey, Health).current) == (2, 100)


def test_a_spawner_or_a_split_that_names_nothing_leaves_nothing(simulation, world):
    world.spawn(Spawner(ticks_left=2))
    world.spawn(Health(current=0), Splits())
    run(simulation, 2)
    assert world.query(Position) == ()


def test_a_spawner_turns_into_its_entity_on_time(simulation, world):
    world.spawn(Position(5, 6), Spawner("theseus:chest", ticks_left=30))
    run(simulation, 29)
    assert world.query(Kind) == ()
    simulation.step()
    assert [parts for _, *parts in world.query(Kind, Position)] == [
        [Kind("theseus:chest"), Position(5, 6)]
    ]
    assert world.query(Spawner) == ()
