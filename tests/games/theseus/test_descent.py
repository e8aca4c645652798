"""The course of a Descent, and what lasts between runs."""

import math
from collections import Counter
from datetime import UTC, datetime

import pytest

from ecs_game.api import (
    AI,
    Body,
    Command,
    Damage,
    Health,
    InputError,
    Kind,
    Outcome,
    Position,
    Replay,
    Setup,
    Simulation,
    Tile,
    Weapon,
    flow_field,
    make_players,
    overlays_open,
)
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.games.theseus.api import Boon, Build, Descent, RoomEntered, hero_of
from ecs_game.games.theseus.descent import chronicle
from ecs_game.games.theseus.descent.props import Prop
from ecs_game.games.theseus.descent.rooms import enter_room
from ecs_game.games.theseus.descent.state import Door, Ware

MODE = "theseus:descent"
slow = pytest.mark.slow


def use(simulation, entity):
    """Checks that the hero could walk to a door or a ware, and then uses it."""
    world = simulation.world
    at, here = world.require(entity, Position), world.require(hero_of(world), Position)
    assert flow_field(world, at.x, at.y + 12).distance(here.x, here.y) < math.inf
    world.add(hero_of(world), Position(at.x, at.y + 12))
    simulation.step(Command.of(actions=["interact"]))
    simulation.step()


def choose_all(simulation):
    while offer := simulation.world.require(hero_of(simulation.world), Build).offer:
        simulation.step(Command.of(answer=("theseus:boon", offer[0])))


def win_the_room(simulation):
    world = simulation.world
    world.resource(Descent).entered_at -= 48  # the pause before the first wave
    while world.resource(Descent).phase == "fight":
        here = world.require(hero_of(world), Position)
        for _, _, at, body, health in world.query(AI, Position, Body, Health):
            assert flow_field(world, here.x, here.y, body.radius).distance(at.x, at.y) < math.inf
            health.current = 0
        run(simulation, 3)


def in_room(games, room, reward="theseus:purse", **setup):
    simulation = Simulation(games, Setup(MODE, **setup))
    simulation.world.resource(Descent).step = 0
    enter_room(simulation.world, Door(f"theseus:{room}", reward))
    simulation.step()
    return simulation


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 501), marks=slow)])
def test_every_descent_can_be_finished(games, seeds):
    """The enemies are struck dead, so this is about the rooms, and not about skill."""
    for seed in seeds:
        overrides = {"descent.main.warning": 0}
        simulation = Simulation(games, Setup(MODE, seed, overrides=overrides))
        world, rooms = simulation.world, events_of(simulation, RoomEntered)
        world.require(hero_of(world), Health).shielded = True
        while True:
            win_the_room(simulation)
            if world.outcome != Outcome.RUNNING:
                break
            while world.resource(Descent).phase == "reward":
                use(simulation, world.query(Ware)[0][0])
                choose_all(simulation)
            doors, depth = world.query(Door), len(rooms)
            use(simulation, doors[(seed + depth) % len(doors)][0])
            assert len(rooms) == depth + 1
            assert len(world.rows(Prop)) + len(world.rows(Tile)) + len(world.query(Ware)) > 0
        assert world.outcome == Outcome.WON and simulation.stats()["bosses_defeated"] == 4
        assert Counter(each.room for each in rooms)["theseus:lair"] == 4


def test_a_door_stays_shut_until_the_reward_is_taken_and_gives_what_it_showed(games):
    simulation = Simulation(games, Setup(MODE, 5))
    world = simulation.world
    entity, door = world.query(Door)[0]
    god = door.god
    use(simulation, entity)
    for _ in range(2):
        use(simulation, world.query(Door)[0][0])
        assert world.resource(Descent).depth == 1
        win_the_room(simulation)
    use(simulation, world.query(Ware)[0][0])
    offer = world.require(hero_of(world), Build).offer
    assert [games.catalog.get(Boon, id).god for id in offer] == [god] * 3


def test_a_shop_takes_gold_and_refuses_the_poor(games):
    simulation = in_room(games, "shop")
    world = simulation.world
    heart, ware = next(each for each in world.query(Ware) if each[1].reward == "theseus:heart")
    health, before = world.require(hero_of(world), Health), 140
    for gold, gained in ((ware.price - 1, 0), (ware.price + 5, 15)):
        world.resource(Descent).gold = gold
        use(simulation, heart)
        assert health.maximum == before + gained
    assert (world.resource(Descent).gold, len(world.query(Ware))) == (5, 3)


def test_a_shrine_strikes_one_bargain_and_its_price_never_kills(games):
    simulation = in_room(games, "shrine")
    world, health = simulation.world, simulation.world.require(hero_of(simulation.world), Health)
    entity, ware = world.query(Ware)[0]
    ware.reward, health.current = "theseus:midas_bargain", 5
    use(simulation, entity)
    assert (health.current, world.resource(Descent).gold, world.query(Ware)) == (1, 150, ())


@pytest.mark.parametrize(
    ("room", "fault", "prizes"),
    [("race", "", 2), ("race", "slow", 1), ("flawless", "slow", 2), ("flawless", "hurt", 1)],
)
def test_a_challenge_that_is_met_gives_a_second_prize(games, room, fault, prizes):
    simulation = in_room(games, room, overrides={"descent.main.warning": 0})
    world = simulation.world
    world.resource(Descent).entered_at -= 3600 * (fault == "slow")
    if fault == "hurt":
        world.send(Damage(hero_of(world), 1))
    win_the_room(simulation)
    assert len(world.query(Ware)) == prizes


def test_a_struck_crack_opens_a_room_that_does_not_count_toward_the_depth(games):
    overrides = {"descent.main.secret_chance": 1, "descent.main.warning": 0}
    simulation = in_room(games, "fight", overrides=overrides)
    world = simulation.world
    win_the_room(simulation)
    use(simulation, world.query(Ware)[0][0])
    (at,) = [at for _, prop, at in world.query(Prop, Position) if prop.pieces == "theseus:door"]
    world.add(hero_of(world), Position(at.x, at.y + 14))
    simulation.step(Command.of(aim=(at.x, at.y), actions=["melee"]))
    use(simulation, world.query(Door)[-1][0])
    assert (world.resource(Descent).room, world.resource(Descent).depth) == ("theseus:secret", 0)


def test_a_save_on_a_choice_resumes_with_the_same_choices_and_the_run_replays(games):
    simulation = Simulation(games, Setup(MODE, 2), record=True)
    (bot,) = make_players(simulation.mode, "expert", 2)
    while not overlays_open(simulation.world):
        simulation.step(bot(simulation.world))
    loaded = Simulation.load(games, simulation.save())
    offers = [each.world.require(hero_of(each.world), Build).offer for each in (simulation, loaded)]
    assert offers[0] == offers[1] and overlays_open(loaded.world) == ["theseus:boon"]
    for each in (simulation, loaded):
        play_out(each, ticks=500)
    assert loaded.state_hash() == simulation.state_hash() and loaded.stats()["depth"] == 2
    replay = Replay(games, loaded.recording())
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None and replay.simulation.state_hash() == loaded.state_hash()


def test_hardships_add_up(games):
    def first_enemy(hardship):
        simulation = in_room(games, "lair", options={"hardship": hardship})
        run(simulation, 170)
        ((_, _, health, weapon),) = simulation.world.query(AI, Health, Weapon)
        return health.maximum, weapon.power

    (health, power), (more_health, more_power) = first_enemy(0), first_enemy(8)
    assert (more_health / health, more_power / power) == pytest.approx((1.2, 1.15 * 1.25))


def test_a_mod_adds_a_hero_a_piece_and_a_hardship(modded):
    app = modded("""
        [hero.jason]
        title = "Jason"
        text = "He has a boat."
        entity = "theseus:heracles"
        [hardship.more]
        text = "More."
        [piece.urns]
        tags = ["only"]
        plan = "uuuuuuuuu ......... ......... ......... ........."
        [room."theseus:threshold"]
        pieces = ["only"]
        """)
    world = Simulation(app, Setup(MODE, options={"hero": "mine:jason", "hardship": 9})).world
    assert world.require(hero_of(world), Kind).id == "theseus:heracles"
    assert len(world.rows(Prop)) == 36


def test_a_piece_of_the_wrong_size_is_refused(modded):
    with pytest.raises(InputError, match="5 lines of 9 characters"):
        modded('[piece.small]\ntags = ["common"]\nplan = "... ..."')


def end_a_run(games, *, won=False, hardship=0, killer="theseus:harpy", **figures):
    past = chronicle.PastRun(
        "2026-01-01", "theseus:medea", "easy", hardship, won=won, killer=killer
    )
    return chronicle.write_up(games.catalog, past, figures)


def barred(games, **options):
    setup = games.mode(MODE).prepare(Setup(MODE, 7, options=options))
    world = Simulation(games, setup).world
    return set(world.require(hero_of(world), Build).barred), setup.seed


def test_achievements_unlock_boons_but_not_in_the_daily_run(games):
    locked, _ = barred(games)
    assert end_a_run(games, slams=100).achievements == []
    assert end_a_run(games, slams=50).achievements == ["theseus:masonry"]
    assert end_a_run(games, slams=50).achievements == []
    assert (
        barred(games) == (locked - {"theseus:earthshaker"}, 7) and "theseus:earthshaker" in locked
    )
    assert barred(games, run="daily") == (locked, int(f"{datetime.now(UTC):%Y%m%d}"))


def test_each_win_opens_the_next_hardship(games):
    opened = []
    for won, hardship in ((False, 0), (True, 0), (False, 1), (True, 1), (True, 0)):
        end_a_run(games, won=won, hardship=hardship)
        opened.append(chronicle.chronicle_document().read().open_hardship)
    assert opened == [0, 1, 1, 2, 2]


def test_ariadne_and_daedalus_speak_of_what_happened_and_do_not_repeat_themselves(games):
    said = [end_a_run(games, killer="theseus:spikes").remarks for _ in range(3)]
    heard = {remark for remarks in said for remark in remarks}
    assert len(heard) == 6 and "theseus:daedalus_spikes" in said[0]
    assert "theseus:ariadne_won" not in heard
