import esper
import numpy as np
import pytest

from ecs_game.api import (
    Body,
    Health,
    Kind,
    Mode,
    Position,
    Prototype,
    Setup,
    Simulation,
    Spawned,
    UsageError,
    Velocity,
    create_app,
    spawn,
    spawn_batch,
)
from ecs_game.api.testing import events_of, run, sandbox


@pytest.fixture
def world(bare):
    return bare()[1].world


def test_a_batch_gives_each_entity_its_own_copy_and_esper_holds_them_all(world, parts):
    ids = world.spawn_batch(4, Velocity(1, 0), parts.Pack(["rope"]))
    assert (ids.dtype, ids.tolist()) == (np.int64, [1, 2, 3, 4])
    world.require(ids[0], parts.Pack).items.append("lamp")
    world.require(ids[0], Velocity).x = 5
    assert world.components(ids[3]) == (
        Position(),
        Velocity(1, 0),
        parts.Heat(),
        parts.Pack(["rope"]),
    )
    with world.esper_context():
        assert sorted(e for e, _ in esper.get_components(Position, parts.Pack)) == [1, 2, 3, 4]
        assert esper.component_for_entity(1, Velocity) is world.get(1, Velocity)


def test_rows_come_in_the_order_asked(world):
    ids = world.spawn_batch(5, Position())
    world.columns(Position)["x"][world.rows_of(ids[::-1])] = range(5)
    assert [position.x for _, position in world.query(Position)] == [4, 3, 2, 1, 0]


def test_a_batch_from_a_prototype_plays_like_single_spawns(app):
    singly, at_once = sandbox(app), sandbox(app)
    spawned = events_of(at_once, Spawned)
    xs = [10.0, 14.0, 18.0]
    for x in xs:
        spawn(singly.world, "theseus:slime", x, 7, Health(maximum=9))
    ids = spawn_batch(at_once.world, "theseus:slime", xs, 7, Health(maximum=9))
    run(singly, 10)
    run(at_once, 10)
    assert at_once.state_hash() == singly.state_hash()
    assert spawned == [Spawned(entity, "theseus:slime") for entity in ids.tolist()]
    assert at_once.world.require(ids[2], Kind).id == "theseus:slime"


def test_a_prototype_stands_for_its_components(app):
    world = sandbox(app).world
    slime = world.catalog.get(Prototype, "theseus:slime")
    ids = world.spawn_batch(2, slime, Body(radius=9))
    assert world.require(ids[1], Health).maximum == 30
    assert world.require(ids[1], Body).radius == 9


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.spawn_batch(9, Position()), "raise Mode.capacity"),
        (lambda world: world.spawn_batch(-1, Position()), "whole number"),
        (lambda world: world.spawn_batch(Position(), Velocity()), "whole number"),
        (lambda world: world.spawn_batch(2, Position), "instance"),
        (lambda world: world.spawn_batch(2, "a:slime"), r"spawn_batch\(world, 'a:slime'"),
        (lambda world: world.add_batch([1, 99], Position(5, 5)), "entity 99 does not exist"),
        (lambda world: world.remove_batch([1, 2], Position), "Velocity requires Position"),
        (lambda world: world.despawn_batch(np.array([True, False])), r"world.entities\[mask\]"),
        (lambda world: world.rows_of([1.5]), "entity ids"),
    ],
)
def test_a_batch_that_is_refused_changes_nothing(call, message):
    def plugin(app):
        app.add_mode(Mode(id="a:small", title="", start=lambda world: None, capacity=10))

    simulation = Simulation(create_app({"a": plugin}, features=()), Setup("a:small"))
    simulation.world.spawn(Position())
    simulation.world.spawn(Velocity())
    before = simulation.state_hash()
    with pytest.raises(UsageError, match=message):
        call(simulation.world)
    assert simulation.state_hash() == before


def test_empty_batches_repeated_ids_and_gone_entities_do_no_harm(world):
    assert world.spawn_batch(0, Position()).tolist() == []
    ids = world.spawn_batch(3, Position())
    world.add_batch([], Velocity())
    world.add_batch([2, 2], Velocity(1, 1))
    world.despawn_batch([1, 1, 77])
    world.flush()
    world.remove_batch(ids, Velocity)
    assert [entity for entity, _ in world.query(Position, without=(Velocity,))] == [2, 3]


def test_handles_go_stale_or_keep_their_values_as_after_single_calls(world):
    ids = world.spawn_batch(6, Velocity(3, 4))
    removed, despawned = world.get(ids[0], Velocity), world.get(ids[1], Velocity)
    world.remove_batch(ids[:1], Velocity)
    world.despawn_batch(ids[1:])
    world.flush()
    assert removed == Velocity(3, 4)
    with pytest.raises(UsageError, match="despawned"):
        _ = despawned.x
