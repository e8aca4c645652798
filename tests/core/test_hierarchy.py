import itertools

import esper
import pytest

from ecs_game.api import ChildOf, Kinematic, Position, Simulation, UsageError, Velocity
from ecs_game.api.testing import run


def chain(world, length):
    """Each is the child of the next, so that children lie in earlier rows than their parents."""
    ids = [world.spawn(Position(10 * index, 0)) for index in range(length)]
    for child, parent in itertools.pairwise(ids):
        world.add(child, ChildOf(parent))
    return ids


@pytest.mark.parametrize(
    "despawn",
    [
        lambda world, entity: world.despawn(entity),
        lambda world, entity: world.despawn_batch([entity]),
        lambda world, entity: esper.delete_entity(entity),
        lambda world, entity: esper.delete_entity(entity, immediate=True),
    ],
)
def test_descendants_go_with_their_parent_in_the_bare_ecs_too(bare, despawn):
    world = bare()[1].world
    ids = chain(world, 2000)
    with world.esper_context():
        despawn(world, ids[-2])
    world.flush()
    assert [entity for entity, _ in world.query(Position)] == ids[-1:]


def test_a_child_that_was_set_free_lives_on_and_one_of_the_dead_does_not(bare):
    world = bare()[1].world
    child, parent = chain(world, 2)
    world.remove(child, ChildOf)
    world.despawn(parent)
    world.flush()
    late = world.spawn(ChildOf(parent))
    world.flush()
    assert (world.exists(child), world.exists(late)) == (True, False)


def test_descendants_follow_within_the_tick_and_after_a_load(bare):
    app, simulation = bare(features=["spatial"])
    ids = chain(simulation.world, 4)
    simulation.world.add_batch(ids[-1:], Velocity(60, 120), Kinematic())
    simulation.world.add_batch(ids[:1], Velocity(-60, 0), Kinematic())
    run(simulation, 2)
    simulation = Simulation.load(app, simulation.save())
    simulation.step()
    places = [(p.x, p.y) for _, p in simulation.world.query(Position)]
    assert places == [(0, 6), (13, 6), (23, 6), (33, 6)]


def test_a_child_follows_its_new_parent_from_where_it_stands(bare):
    _, simulation = bare(features=["spatial"])
    world = simulation.world
    child, first = chain(world, 2)
    second = world.spawn(Position(500, 500))
    world.add(child, ChildOf(second))
    world.get(first, Position).x += 100
    world.get(second, Position).y += 5
    simulation.step()
    assert world.get(child, Position) == Position(0, 5)
    assert (world.children(first), world.children(second)) == ([], [child])


def test_a_cycle_is_named(bare):
    _, simulation = bare(features=["spatial"])
    ids = chain(simulation.world, 3)
    simulation.world.add(ids[-1], ChildOf(ids[0]))
    with pytest.raises(UsageError, match="its own ancestor"):
        simulation.step()
