from dataclasses import dataclass, field

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.typing import NDArray

from ecs_game.api import (
    CapturedEntity,
    ChildOf,
    Entity,
    InputError,
    Position,
    Simulation,
    UsageError,
    Velocity,
    capture_entity,
    component,
    resource,
    restore_entity,
)
from ecs_game.api.testing import run, sandbox, sandbox_app


@dataclass
class Pocket:
    owner: Entity = 0


@component("mine:Bag")
@dataclass
class Bag:
    items: dict[str, int] = field(default_factory=dict)
    tags: set[str] = field(default_factory=set)
    grid: NDArray[np.float64] = field(default_factory=lambda: np.zeros(2))
    friends: list[Entity] = field(default_factory=list)
    debts: dict[Entity, int] = field(default_factory=dict)
    pocket: Pocket | None = None
    coins: int = 0


@component("mine:Stats", columns=True)
@dataclass
class Stats:
    level: int = 1
    name: str = ""
    tint: tuple[float, float] = (0.0, 0.0)
    friend: Entity = 0


@component("mine:Cursed")
class Cursed:
    pass


@component("mine:Drawn", saved=False, requires=(Velocity,))
@dataclass
class Drawn:
    sprite: object = None


@resource("mine:Undo")
@dataclass
class Undo:
    captured: CapturedEntity | None = None


def plugin(app):
    app.add_component(Bag, Stats, Cursed, Drawn)
    app.add_resource(Undo)


APP = sandbox_app({"mine": plugin}, features=("spatial",))


@given(
    st.dictionaries(st.text(max_size=4), st.integers(-9, 9), max_size=3),
    st.sets(st.text(max_size=3), max_size=4),
    st.floats(allow_nan=False),
)
def test_an_entity_comes_back_as_it_was_even_through_a_save(items, tags, number):
    simulation = sandbox(APP)
    world = simulation.world
    bag = Bag(dict(items), set(tags), np.array([number, 1]))
    entity = world.spawn(bag, Stats(3, "Ann", (number, 2)), Cursed())
    world.set_resource(Undo(capture_entity(world, entity)))
    bag.items["later"], bag.grid[1] = 1, 7
    world.remove_batch([entity], Stats, Cursed)
    world.add(entity, Velocity())
    loaded = Simulation.load(APP, simulation.save())
    assert loaded.state_hash() == simulation.state_hash()
    for each in (world, loaded.world):
        restore_entity(each, entity, each.resource(Undo).captured)
        bag, *others = each.components(entity)
        assert (list(bag.items.items()), bag.tags) == (list(items.items()), tags)
        assert bag.grid.tolist() == [number, 1]
        assert others == [Cursed(), Stats(3, "Ann", (number, 2))]


def test_one_capture_can_be_restored_again_and_again():
    world = sandbox(APP).world
    entity = world.spawn(Bag({"key": 1}))
    captured = capture_entity(world, entity)
    for _ in range(2):
        restore_entity(world, entity, captured)
        assert world.require(entity, Bag).items.pop("key") == 1


def test_descendants_are_made_anew_and_entity_fields_follow_them():
    simulation = sandbox(APP)
    world = simulation.world
    stranger, gun = world.spawn(), world.spawn(Position(7, 0))
    tank = world.spawn(Position(5, 0))
    turret = world.spawn(Position(6, 0), ChildOf(tank), Stats(friend=tank))
    world.add(gun, ChildOf(turret))
    world.add(tank, Bag(friends=[gun, stranger], debts={turret: 2}, pocket=Pocket(gun), coins=gun))
    world.despawn(world.spawn(ChildOf(tank)))
    captured = capture_entity(world, tank)
    world.despawn(tank)
    heir = world.spawn(Position(100, 100))
    replaced = world.spawn(ChildOf(heir))

    ids = restore_entity(world, heir, captured)
    run(simulation, 2)
    assert (ids.keys(), ids[tank], world.exists(replaced)) == ({tank, turret, gun}, heir, False)
    assert (world.children(heir), world.children(ids[turret])) == ([ids[turret]], [ids[gun]])
    assert [world.require(ids[old], Position).x for old in (tank, turret, gun)] == [5, 6, 7]
    bag = world.require(heir, Bag)
    assert (bag.friends, bag.debts) == ([ids[gun], stranger], {ids[turret]: 2})
    assert (bag.pocket.owner, bag.coins) == (ids[gun], gun)
    assert world.require(ids[turret], Stats).friend == heir


def test_an_unsaved_component_stays_with_what_it_requires():
    world = sandbox(APP).world
    entity = world.spawn(Stats())
    captured, drawn = capture_entity(world, entity), Drawn(object())
    world.add(entity, drawn)
    restore_entity(world, entity, captured)
    assert world.components(entity) == (Position(), Velocity(), drawn, Stats())
    other = world.spawn()
    restore_entity(world, other, capture_entity(world, entity))
    assert world.get(other, Drawn) is None


def test_misuse_is_named():
    world = sandbox(APP).world
    entity = world.spawn(Bag(coins=1.5))
    with pytest.raises(UsageError, match=r"mine:Bag\.coins"):
        capture_entity(world, entity)
    with pytest.raises(UsageError, match="does not exist"):
        capture_entity(world, 99)
    with pytest.raises(UsageError, match="call capture_entity"):
        restore_entity(world, entity, CapturedEntity())


def test_a_capture_outlives_new_fields_and_is_refused_whole_if_it_no_longer_fits():
    world = sandbox(APP).world
    captured = capture_entity(world, world.spawn(Position(1, 1), Stats(level=4, name="Ann")))

    @component("mine:Stats", columns=True)
    @dataclass
    class Grown:
        level: int = 1
        luck: float = 0.5

    @component("mine:Stats", columns=True)
    @dataclass
    class Changed:
        name: float = 0.0

    def world_with(*classes):
        app = sandbox_app({"mine": lambda app: app.add_component(*classes)}, features=())
        return sandbox(app).world

    later = world_with(Grown)
    restore_entity(later, entity := later.spawn(), captured)
    assert later.require(entity, Grown) == Grown(4, 0.5)
    for later, cause in ((world_with(Changed), "does not fit"), (world_with(), "no plugin")):
        entity = later.spawn(Position(9, 9))
        with pytest.raises(InputError, match=f"mine:Stats.*{cause}"):
            restore_entity(later, entity, captured)
        assert later.components(entity) == (Position(9, 9),)
