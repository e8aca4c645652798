import gc

import pymunk

from ecs_game.api import Collider, Position, RigidBody
from ecs_game.api.testing import run, sandbox


def live_shapes():
    gc.collect()
    return sum(type(each) is pymunk.Circle for each in gc.get_objects())


def test_the_shapes_of_despawned_bodies_are_freed():
    simulation = sandbox()
    before = live_shapes()
    for _ in range(50):
        ball = simulation.world.spawn(Position(), RigidBody(), Collider(shape="circle"))
        run(simulation, 1)
        simulation.world.despawn(ball)
    run(simulation, 2)
    assert live_shapes() - before < 5
