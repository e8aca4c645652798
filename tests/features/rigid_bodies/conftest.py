import pytest

from ecs_game.api import Collider, PhysicsSettings, Position, RigidBody
from ecs_game.api.testing import sandbox


@pytest.fixture
def falling(app):
    """Makes a run with a gravity of 900 px/s², and a floor whose top is at y = 200."""

    def make(floor=True, plan=()):
        simulation = sandbox(app, plan)
        simulation.world.set_resource(PhysicsSettings(gravity=(0, 900)))
        if floor:
            shape = Collider(width=4000, height=16)
            simulation.world.spawn(Position(0, 208), RigidBody(kind="static"), shape)
        return simulation

    return make
