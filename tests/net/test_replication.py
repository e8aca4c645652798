"""Any game online: replicated state, interest, co-operation, rigid bodies and overlays."""

import math
import random
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pytest

from ecs_game.api import (
    Body,
    CharacterController,
    ChildOf,
    Collider,
    Command,
    Entity,
    Outcome,
    Owner,
    PhysicsSettings,
    Player,
    Position,
    Projectile,
    RigidBody,
    Rotation,
    UsageError,
    Velocity,
    component,
    create_app,
    name_code,
    open_overlay,
    resource,
    table,
)
from ecs_game.api.online import OnlineMode, Stage, add_online_mode
from ecs_game.api.testing import events_of
from ecs_game.net.protocol import Enter


@component("yard:Flag", replicated=("name", "friends"))
@dataclass
class Flag:
    name: str = ""
    friends: list[Entity] = field(default_factory=list)
    secret: int = 0


@component("yard:Fuel", columns=True, replicated=True)
@dataclass
class Fuel:
    litres: float = 0.0
    grade: str = ""
    pump: Entity = 0


@component("yard:Marked", replicated=True)
class Marked:
    pass


@resource("yard:Purse", replicated=True)
@dataclass
class Purse:
    coins: int = 0
    keeper: Entity = 0


@table("yard:Spark", replicated=True)
@dataclass
class Spark:
    at: tuple[float, float] = (0.0, 0.0)
    colour: str = ""


@dataclass(frozen=True)
class Greeted:
    friend: Entity


@dataclass(frozen=True)
class Bang:
    x: float
    y: float


def start(world):
    world.set_resource(PhysicsSettings(gravity=(0, 900)))
    world.spawn(Position(0, 508), Collider(width=4000))
    world.spawn(Position(900, 0), Flag("post"))


YARD = OnlineMode(
    id="yard:yard",
    title="Yard",
    seats=2,
    start=start,
    join=lambda world, seat: world.spawn(Position(100 + 20 * seat, 100), Player(seat)),
    act=lambda world, entity, command: None,
    standing=lambda world, entity: (0, 0),
    events=(Greeted, Bang),
    capacity=4096,
)


def pay(world, seat, answer):
    world.resource(Purse).coins += int(answer)


@pytest.fixture
def yard(make_network):
    """Returns a network with one player, in a match of her own."""

    def make(delay=0.0, jitter=0.0, **changes):
        def plugin(app):
            app.add_component(Flag, Fuel, Marked)
            app.add_resource(Purse)
            app.add_table(Spark)
            app.add_overlay("tip", "ecs_game.api.view:Overlay", on_answer=pay)
            add_online_mode(app, replace(YARD, min_players=1, **changes))

        network = make_network(create_app({"yard": plugin}, games=()), mode=YARD.id)
        return network, network.join(delay=delay, jitter=jitter)

    return make


def flags(world):
    return {flag.name: entity for entity, flag in world.query(Flag)}


def test_what_is_declared_arrives_changes_and_goes(yard):
    network, ann = yard()
    world = ann.room.world
    thing = world.spawn(Flag("a", secret=7), Fuel(1.5, "red"), Marked())
    world.resource(Purse).coins = 3
    world.table(Spark).add(2, at=[(1, 2), (3, 4)], colour="blue")
    network.run(10)
    seen = ann.mirror.world
    own = flags(seen)["a"]
    assert set(map(repr, seen.components(own))) == {
        *map(repr, (Flag("a"), Fuel(1.5, "red"), Marked()))
    }
    assert seen.resource(Purse).coins == 3
    assert seen.table(Spark).columns()["at"].tolist() == [[1, 2], [3, 4]]
    assert (seen.table(Spark).columns()["colour"] == name_code("blue")).all()
    world.columns(Fuel)["litres"] *= 2
    world.require(thing, Flag).name = "b"
    world.remove(thing, Marked)
    world.table(Spark).clear()
    network.run(10)
    assert (flags(seen)["b"], seen.require(own, Fuel).litres) == (own, 3)
    assert (seen.get(own, Marked), len(seen.table(Spark))) == (None, 0)
    world.despawn_batch([thing, flags(world)["post"]])
    network.run(10)
    assert not flags(seen)


def test_nothing_is_sent_of_what_does_not_change(yard):
    network, ann = yard()

    def traffic():
        network.run(120)
        before = ann.cable.bytes_down
        network.run(60)
        return ann.cable.bytes_down - before

    quiet = traffic()
    for place in range(100):
        ann.room.world.spawn(Position(20 * place, 492), RigidBody(), Collider(), Fuel(place))
    assert traffic() < 1.1 * quiet


def test_fields_and_events_name_the_clients_own_entities(yard):
    network, ann = yard()
    world, greeted = ann.room.world, events_of(ann.mirror.simulation, Greeted)
    world.spawn_batch(5, Velocity())  # not replicated, so the two sides' ids part
    first = world.spawn(Flag("first"))
    second = world.spawn(Flag("second", [first]), Fuel(pump=first), ChildOf(first))
    world.require(first, Flag).friends.append(second)
    world.resource(Purse).keeper = second
    world.send(Greeted(second))
    network.run(10)
    seen, ids = ann.mirror.world, flags(ann.mirror.world)
    assert ids["second"] != second
    assert (
        seen.require(ids["first"], Flag).friends == [ids["second"]] == seen.children(ids["first"])
    )
    assert seen.require(ids["second"], Fuel).pump == ids["first"]
    assert [Greeted(seen.resource(Purse).keeper)] == greeted == [Greeted(ids["second"])]


def test_a_client_hears_only_of_what_is_near(yard):
    network, ann = yard(interest_radius=200)
    world, seen = ann.room.world, ann.mirror.world
    bangs = events_of(ann.mirror.simulation, Bang)
    far = world.spawn(Position(800, 100), Flag("far"), Body())
    world.spawn(Position(150, 100), Flag("near", [far]), ChildOf(far))
    world.spawn(Flag("nowhere"))
    world.table(Projectile).add(2, x=[120, 700], y=300, range=1e6)
    for x in (120, 800):
        world.send(Bang(x, 100))
    network.run(10)
    assert flags(seen).keys() == {"post", "near", "nowhere"}
    assert seen.require(flags(seen)["near"], Flag).friends == [0]
    assert bangs == [Bang(120, 100)]
    assert len(ann.mirror.timeline.newest.shots) == 1
    ann.put_at(300, 100)
    world.require(flags(world)["near"], ChildOf).parent = 0
    world.require(far, Position).x = 450
    world.require(flags(world)["post"], Flag).name = "renamed"
    network.run(10)
    assert flags(seen).keys() == {"far", "near", "nowhere"}
    assert seen.require(flags(seen)["near"], Flag).friends == [flags(seen)["far"]]
    ann.put_at(850, 100)
    network.run(10)
    assert flags(seen).keys() == {"renamed", "nowhere"}
    assert seen.require(flags(seen)["renamed"], Position) == Position(900, 0)


@pytest.mark.parametrize("radius", [None, 150])
def test_any_changes_leave_the_client_in_step_through_jams_and_rejoins(yard, radius):
    network, ann = yard(delay=0.03, jitter=0.02, interest_radius=radius)
    world, dice = ann.room.world, random.Random(3)

    def state(world):
        return sorted(
            (fuel.grade, fuel.litres, round(at.x), bool(world.get(entity, Marked)))
            for entity, fuel, at in world.query(Fuel, Position)
            if abs(at.x - 100) < (radius or 1e9)
        )

    for turn in range(400):
        things = [entity for entity, _ in world.query(Fuel)]
        thing, chance = dice.choice(things or [0]), dice.random()
        if chance < 0.3 or not thing:
            parts = [Body(radius=0.1)] * (chance < 0.1)
            world.spawn(Position(turn + 1, 130), Fuel(0, str(turn), thing), *parts)
        elif chance < 0.45:
            world.despawn(thing)
        elif chance < 0.6:
            world.remove(thing, Marked) if world.get(thing, Marked) else world.add(thing, Marked())
        else:
            world.require(thing, Fuel).litres += 1
            world.require(thing, Position).x = dice.choice((turn / 4 // 1, 900 + turn))
        world.flush()
        ann.cable.is_blocked = 100 < turn < 200
        if turn == 250:
            ann.cable.failure = "cut"
        network.run(1)
    for _, _, at in world.query(Fuel, Position):
        at.x = at.x if at.x < 150 else 2000
    network.run(60)
    assert ann.client.failure is None
    assert len(state(world)) > 5
    assert state(ann.mirror.world) == state(world)


def test_a_crowd_that_appears_at_once_arrives_over_a_few_snapshots(yard):
    network, ann = yard()
    things = ann.room.world.spawn_batch(3000, Position(), Fuel(1, "x" * 20))
    ann.room.world.columns(Position)["x"][ann.room.world.rows_of(things)] = np.arange(3000)
    sizes = []
    for _ in range(40):
        before = ann.cable.bytes_down
        network.run(1)
        sizes.append(ann.cable.bytes_down - before)
    seen = ann.mirror.world
    assert sorted(seen.columns(Position)["x"][seen.rows(Fuel)]) == list(range(3000))
    assert max(sizes) < 40_000


def test_rigid_bodies_glide_and_turn_between_snapshots(yard):
    network, ann = yard(delay=0.04, jitter=0.015)
    network.run(120)
    spinning = RigidBody("kinematic", angular_velocity=6)
    ann.room.world.spawn(Position(-50, -50), Velocity(-120, 0), spinning, Collider(width=30))
    network.run(30)
    ((_, _, at, turn, shape),) = ann.mirror.world.query(RigidBody, Position, Rotation, Collider)
    poses = []
    for _ in range(120):
        network.run(1)
        poses.append((at.x, turn.angle))
    for (x, angle), (next_x, next_angle) in pairwise(poses):
        assert next_x - x == pytest.approx(-2, abs=0.3)
        assert math.remainder(next_angle - angle, math.tau) == pytest.approx(0.1, abs=0.015)
    assert (shape.width, at.y) == (30, -50)


def test_a_platformers_character_is_played_through_act(yard):
    def act(world, entity, command):
        world.require(entity, CharacterController).move = command.move[0]

    network, ann = yard(
        join=lambda world, seat: world.spawn(Position(0, 490), CharacterController()), act=act
    )
    ann.command = Command.of((1, 0))
    network.run(70)
    ((_, owner, me, at),) = ann.mirror.world.query(Owner, CharacterController, Position)
    assert (owner.seat, me.on_ground, at.x) == (0, True, pytest.approx(110, abs=15))


@pytest.mark.parametrize("outcome", [Outcome.WON, Outcome.LOST])
def test_a_match_is_won_or_lost_together_and_the_next_starts_afresh(yard, outcome):
    network, ann = yard(cooperative=True)
    bob = network.join("Bob")
    world = ann.room.world
    world.despawn(flags(world)["post"])
    world.spawn(Flag("litter"))
    world.outcome = outcome
    network.run(20)
    for player in (ann, bob):
        board = player.client.board
        assert (board.stage, board.outcome, board.winner) == (Stage.OVER, outcome, "")
        assert board.is_won_by(player.mirror.seat) == (outcome is Outcome.WON)
        assert flags(player.mirror.world).keys() == {"litter"}
        player.client.ask_for_rematch()
    network.run(30)
    assert flags(bob.mirror.world).keys() == {"post"}
    assert len(bob.mirror.world.query(Player)) == 2
    assert bob.mirror.world.tick == pytest.approx(bob.room.world.tick, abs=6)


def test_an_overlay_opens_for_its_seat_and_its_answer_counts_once(yard):
    network, ann = yard()
    bob = network.join("Bob")
    open_overlay(ann.room.world, "yard:tip", bob.mirror.seat)
    network.run(10)
    assert (ann.mirror.overlays, bob.mirror.overlays) == ([], ["yard:tip"])
    for player in (ann, bob):
        player.command = Command.of(answer=("yard:tip", "5"))
    network.run(20)
    assert (bob.mirror.world.resource(Purse).coins, bob.mirror.overlays) == (5, [])


def test_the_window_shows_an_overlay_and_a_shared_victory(yard, open_window):
    from ecs_game.api.view import Button
    from ecs_game.frontend.online.play import OnlinePlay

    network, ann = yard(cooperative=True)
    window = open_window(network.app)
    window.shell.push(play := OnlinePlay(window.shell, ann.mirror, lambda: None))
    network.players.clear()

    def frames(count):
        for _ in range(count):
            network.run(1)
            window.frames(1)

    open_overlay(ann.room.world, "yard:tip")
    frames(10)
    overlay = play.internals.overlays.on_keyboard
    overlay.menu.items = [Button("Tip two", lambda: overlay.answer("2"))]
    frames(40)
    window.click("Tip two")
    frames(20)
    assert play.world.resource(Purse).coins == 2
    ann.room.world.outcome = Outcome.WON
    frames(100)
    assert window.shows("You won together")


def test_what_cannot_be_replicated_is_named(yard, caplog):
    with pytest.raises(UsageError, match="no field 'nmae'"):
        component("yard:Bad", replicated=("nmae",))(dataclass(type("Bad", (), {})))
    network, ann = yard()
    ann.room.world.spawn(Flag("x" * 40_000))
    network.run(10)
    assert "the room failed" in ann.client.failure
    assert "yard:Flag takes 40,005 bytes" in caplog.text
    assert network.join("Bob", Enter("private")).mirror
