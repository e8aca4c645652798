"""Markers, vectors, components that are not saved, and values that cannot be."""

import threading
from dataclasses import dataclass

import pytest

from ecs_game.api import Position, Simulation, UsageError, component, resource


def test_a_marker_filters_queries_and_is_saved(bare, parts):
    app, simulation = bare()
    ids = simulation.world.spawn_batch(4, Position())
    simulation.world.add_batch(ids[:2], parts.Frozen())
    world = Simulation.load(app, simulation.save()).world
    assert world.entities[world.rows(Position, without=(parts.Frozen,))].tolist() == [3, 4]
    assert world.get(1, parts.Frozen) == parts.Frozen()
    with pytest.raises(UsageError, match=r"world\.mask"):
        world.columns(parts.Frozen)


def test_a_cached_query_follows_its_excluded_and_optional_components(bare, parts):
    world = bare()[1].world
    entity = world.spawn(Position())

    def ask():
        thawed = world.query(Position, without=(parts.Frozen,))
        return len(thawed), world.query(Position, optional=(parts.Heat,))[0][2]

    assert ask() == (1, None)
    world.add_batch([entity], parts.Frozen(), parts.Heat(5))
    assert ask() == (0, parts.Heat(5))
    world.remove_batch([entity], parts.Frozen, parts.Heat)
    assert ask() == (1, None)


def test_a_vector_is_a_tuple_on_its_handle_and_a_matrix_in_its_column(bare, parts):
    app, simulation = bare()
    world = simulation.world
    one, other = world.spawn(parts.Tint((0.5, 0, 1))), world.spawn_batch(1, parts.Tint())[0]
    world.columns(parts.Tint)["colour"][:, 1] += 0.25
    world.require(other, parts.Tint).colour = [0, 0, 2]
    loaded = Simulation.load(app, simulation.save())
    assert loaded.world.get(one, parts.Tint) == parts.Tint((0.5, 0.25, 1.0))
    assert loaded.world.get(other, parts.Tint).colour == (0, 0, 2)
    assert loaded.state_hash() == simulation.state_hash()
    with pytest.raises(UsageError, match=r"Tint\.colour takes 3 values"):
        world.require(one, parts.Tint).colour = (1, 2)


def test_an_unsaved_component_holds_any_object_and_leaves_no_trace(bare, parts):
    app, simulation = bare()
    entity = simulation.world.spawn(Position())
    before = simulation.state_hash()
    simulation.world.add(entity, parts.Handle(lock := threading.Lock()))
    assert simulation.state_hash() == before
    for copy in (Simulation.load(app, simulation.save()), simulation.clone()):
        assert copy.world.components(entity) == (Position(),)
    assert simulation.world.require(entity, parts.Handle).target is lock


@resource("ecs:Purse")
@dataclass
class Purse:
    coins: int = 0


@component("ecs:Nest")
@dataclass
class Nest:
    eggs: tuple[int, ...] = ()


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda world, parts: world.spawn(parts.Pack(coins=1.5)), "ecs:Pack.*coins"),
        (lambda world, parts: world.spawn(parts.Pack(items=[3])), "ecs:Pack.*items"),
        (lambda world, parts: world.spawn(Nest((1, 2.5))), "ecs:Nest.*eggs"),
        (lambda world, parts: world.set_resource(Purse(0.5)), "ecs:Purse.*coins"),
    ],
)
def test_save_names_the_field_that_could_not_be_loaded(bare, parts, spoil, field):
    _, simulation = bare(lambda app: (app.add_resource(Purse), app.add_component(Nest)))
    spoil(simulation.world, parts)
    with pytest.raises(UsageError, match=field):
        simulation.save()


def test_a_float_in_an_int_column_is_cut_to_an_int(bare, parts):
    app, simulation = bare()
    entity = simulation.world.spawn(parts.Heat(fuel=2.7))
    assert Simulation.load(app, simulation.save()).world.get(entity, parts.Heat).fuel == 2
