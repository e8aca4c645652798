import copy
from dataclasses import dataclass, field

import esper
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import (
    Body,
    Health,
    Kind,
    Mode,
    Position,
    Setup,
    Simulation,
    UsageError,
    Velocity,
    component,
    create_app,
    name_code,
    resource,
    spawn,
    table,
)
from ecs_game.api.testing import sandbox, sandbox_app


@component("test:Label", columns=True)
@dataclass
class Label:
    text: str = "none"
    count: int = 0


@component("test:Bag", requires=(Label,))
@dataclass
class Bag:
    items: list[str] = field(default_factory=list)


@table("test:Spark")
@dataclass
class Spark:
    number: int = 0
    colour: str = "red"


@table("test:Heat", extends=Spark)
@dataclass
class Heat:
    degrees: float = 20.0


@resource("test:Weather")
@dataclass
class Weather:
    rain: float = 0.0


def plugin(app):
    app.add_component(Bag)
    app.add_table(Heat)
    app.add_resource(Weather)


@pytest.fixture(scope="module")
def modded():
    return sandbox_app({"test": plugin})


@pytest.fixture
def simulation(modded):
    return sandbox(modded)


@pytest.fixture
def world(simulation):
    return simulation.world


def test_a_handle_and_its_column_are_the_same_storage(world):
    entity = world.spawn(Position(1, 2), Label("a"))
    world.require(entity, Position).x += 4
    world.columns(Position)["y"] *= 10
    assert world.columns(Position)[world.row_of(entity)].item() == (5.0, 20.0)
    assert world.require(entity, Position) == Position(5, 20)
    assert world.columns(Label)["text"][world.row_of(entity)] == name_code("a")
    assert world.require(entity, Label).text == "a"


def test_a_column_fetched_earlier_stays_good_across_spawns(world):
    entity = world.spawn(Position(1, 1))
    column = world.columns(Position)
    for _ in range(3000):
        world.spawn(Position())
    column["x"][0] = 9
    assert world.require(entity, Position).x == 9


def test_required_components_come_with_their_defaults_and_cannot_be_removed(world):
    entity = world.spawn(Body())
    assert {type(part) for part in world.components(entity)} == {Body, Position, Velocity}
    with pytest.raises(UsageError, match="requires Position"):
        world.remove(entity, Position)
    assert [found for found, _ in world.query(Position)] == [entity]


def test_a_removed_component_keeps_its_values_and_can_go_to_another_entity(world):
    one, other = world.spawn(Label("mine", 3)), world.spawn()
    world.add(other, world.remove(one, Label))
    assert world.get(one, Label) is None
    assert world.get(other, Label) == Label("mine", 3)
    assert world.columns(Label)[world.row_of(one)].item() == (0, 0)


def test_a_stale_handle_raises_and_leaves_the_next_owner_of_its_row_alone(simulation, world):
    gone = world.spawn(Position(1, 1))
    handle = world.require(gone, Position)
    world.despawn(gone)
    simulation.step()
    heir = world.spawn(Position(7, 7))
    with pytest.raises(UsageError, match=r"world\.get"):
        handle.x = 0
    assert world.require(heir, Position).x == 7


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copied_handle_is_a_plain_value(world, duplicate):
    entity = world.spawn(Position(1, 2))
    twin = duplicate(world.require(entity, Position))
    twin.x = 50
    assert world.require(entity, Position).x == 1
    assert world.require(world.spawn(twin), Position) == Position(50, 2)


def test_a_field_that_is_not_set_yet_is_simply_missing():
    assert not hasattr(object.__new__(Position), "x")


def test_one_handle_cannot_serve_two_entities(world):
    shared = world.require(world.spawn(Position(1, 2)), Position)
    with pytest.raises(UsageError, match=r"copy\.copy"):
        world.spawn(Label(), shared)
    assert len(world.query(Position)) == 1
    assert world.query(Label) == ()
    assert np.count_nonzero(world.entities) == 1


def test_despawning_twice_is_harmless_in_the_same_tick_and_in_later_ones(simulation, world):
    entity, bystander = world.spawn(Position()), world.spawn(Position())
    for _ in range(3):
        world.despawn(entity)
        world.despawn(entity)
        esper.delete_entity(entity)
        assert not world.exists(entity)
        simulation.step()
    assert [found for found, _ in world.query(Position)] == [bystander]


def test_undeclared_and_unregistered_components_are_refused_by_name(world):
    @component("test:Stranger")
    @dataclass
    class Stranger:
        pass

    with pytest.raises(UsageError, match=r"app\.add_component\(Stranger\)"):
        world.spawn(Stranger())
    with pytest.raises(UsageError, match="@component"):
        world.spawn("just a string")


def test_a_field_that_cannot_lie_in_a_column_is_named():
    with pytest.raises(UsageError, match=r"Wrong\.items"):

        @component("test:Wrong", columns=True)
        @dataclass
        class Wrong:
            items: tuple[int, ...] = ()


def test_a_full_world_says_how_to_make_room():
    def tiny(app):
        app.add_mode(Mode(id="tiny:world", title="", start=lambda world: None, capacity=2))

    world = Simulation(create_app({"tiny": tiny}, games=()), Setup("tiny:world")).world
    world.spawn(Position()), world.spawn(Position())
    with pytest.raises(UsageError, match=r"Mode\.capacity"):
        world.spawn(Position())
    assert len(world.query(Position)) == 2


def test_entities_from_one_prototype_share_nothing(world):
    one, other = (spawn(world, "theseus:hero", x, 0) for x in (1, 2))
    for part in world.components(one):
        assert all(part is not theirs for theirs in world.components(other))
    world.require(one, Health).current = 1
    assert world.require(other, Health).current == 100
    assert esper.component_for_entity(other, Kind).id == "theseus:hero"
    assert {found for found, _ in esper.get_component(Position)} == {one, other}


OPERATIONS = st.lists(
    st.tuples(
        st.sampled_from(["create", "add", "remove", "delete", "delete_now", "tick"]),
        st.booleans(),
        st.integers(0, 99),
    ),
    max_size=40,
)


@given(OPERATIONS)
def test_esper_the_columns_and_queries_always_agree(modded, operations):
    """Each change is made at random through the world or straight through esper."""
    simulation = sandbox(modded)
    world = simulation.world
    counts = {}
    for operation, directly, number in operations:
        entity = list(counts)[number % len(counts)] if counts else None
        if operation == "create" or entity is None:
            counts[(esper.create_entity if directly else world.spawn)(Label(count=number))] = number
        elif operation == "add":
            (esper.add_component if directly else world.add)(entity, Label(count=number))
            counts[entity] = number
        elif operation == "remove":
            (esper.try_remove_component if directly else world.remove)(entity, Label)
            counts[entity] = None
        elif operation != "tick":
            if directly:
                esper.delete_entity(entity, immediate=operation == "delete_now")
            else:
                world.despawn(entity)
            del counts[entity]
        simulation.step()
        expected = {entity: count for entity, count in counts.items() if count is not None}
        rows = world.rows(Label)
        in_columns = zip(world.entities[rows], world.columns(Label)["count"][rows], strict=True)
        assert dict(in_columns) == expected
        assert [(e, label.count) for e, label in world.query(Label)] == sorted(expected.items())
        assert {e: label.count for e, label in esper.get_component(Label)} == expected
        assert not world.columns(Label)["count"][~world.mask(Label)].any()


def test_a_processor_given_to_esper_itself_is_refused(world):
    with pytest.raises(UsageError, match=r"app\.add_system"):
        esper.add_processor(esper.Processor())


def test_clearing_espers_database_clears_the_columns(world):
    world.spawn(Position(3, 3))
    esper.clear_database()
    assert len(world.rows(Position)) == 0
    assert not world.entities.any()


@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=90), max_size=6))
def test_a_table_and_its_extension_keep_their_rows_together(modded, rounds):
    sparks = sandbox(modded).world.table(Spark)
    alive, made = set(), 0
    for doomed in rounds:
        numbers = np.arange(made, made + len(doomed))
        made += len(doomed)
        sparks.add(len(doomed), number=numbers)
        assert (sparks.columns(Heat)["degrees"][-len(doomed) :] == 20).all()
        sparks.columns(Heat)["degrees"][-len(doomed) :] = numbers
        sparks.remove(np.isin(sparks.columns()["number"], numbers[doomed]))
        alive |= set(numbers[~np.array(doomed)].tolist())
        assert sorted(sparks.columns()["number"]) == sorted(alive)
        assert (sparks.columns(Heat)["degrees"] == sparks.columns()["number"]).all()


def test_a_mods_state_is_saved_and_hashed_with_no_more_code(modded, simulation, world):
    entity = world.spawn(Bag(["rope"]), Label("καλημέρα"))
    world.table(Spark).add(2, colour="blue")
    hashes = {simulation.state_hash()}
    for change in (
        lambda: world.require(entity, Bag).items.append("lamp"),
        lambda: setattr(world.require(entity, Label), "count", 1),
        lambda: world.table(Spark).columns(Heat)["degrees"].fill(5),
        lambda: setattr(world.resource(Weather), "rain", 1),
        lambda: world.random("test:dice").random(),
    ):
        change()
        hashes.add(simulation.state_hash())
    assert len(hashes) == 6

    loaded = Simulation.load(modded, simulation.save())
    assert loaded.state_hash() == simulation.state_hash()
    assert loaded.world.get(entity, Bag) == Bag(["rope", "lamp"])
    assert loaded.world.get(entity, Label) == Label("καλημέρα", 1)
    assert loaded.world.random("test:dice").random() == world.random("test:dice").random()
    assert loaded.world.spawn() == world.spawn()


def test_reading_a_resource_leaves_no_trace_in_the_hash(simulation, world):
    before = simulation.state_hash()
    assert world.resource(Weather) == Weather()
    assert simulation.state_hash() == before


def test_drawing_from_one_stream_shifts_no_other(modded):
    quiet, busy = sandbox(modded, seed=5).world, sandbox(modded, seed=5).world
    busy.random("test:other").random(100)
    assert quiet.random("test:dice").random() == busy.random("test:dice").random()
    assert quiet.random("test:a").random() != quiet.random("test:b").random()


def test_a_save_opens_after_a_component_has_gained_and_lost_fields(simulation, world):
    entity = world.spawn(Label("kept", 4))

    @component("test:Label", columns=True, requires=(Position,))
    @dataclass
    class NewLabel:
        size: float = 1.5
        text: str = ""

    later = sandbox_app({"test": lambda app: app.add_component(NewLabel)})
    loaded = Simulation.load(later, simulation.save()).world
    assert loaded.get(entity, NewLabel) == NewLabel(1.5, "kept")
    assert loaded.get(entity, Position) == Position()
