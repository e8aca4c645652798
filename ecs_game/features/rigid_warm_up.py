"""Compiles the rigid bodies' kernels, which only an app that uses them needs."""

from ecs_game.core.app import App, run_plugin
from ecs_game.core.modes import Mode, Setup
from ecs_game.core.simulation import Simulation
from ecs_game.features.rigid_bodies import queries
from ecs_game.features.rigid_bodies.characters import CharacterController
from ecs_game.features.rigid_bodies.components import Collider
from ecs_game.features.rigid_bodies.contacts import Collided
from ecs_game.features.rigid_bodies.joints import Joint
from ecs_game.features.selection import add_features


def warm_up_rigid_bodies() -> None:
    """Takes a quarter of a minute the first time on a machine."""
    app = App()
    run_plugin(app, "daedalus", _plugin)
    simulation = Simulation(app, Setup("daedalus:warm_up"))
    simulation.watch(Collided, lambda world, event: None)
    world = simulation.world
    body = world.spawn(CharacterController(), Collider())
    world.require(body, CharacterController).move = 1
    for kind in ("spring", "rotary_spring"):
        world.spawn(Joint(kind, a=body))
    simulation.step()
    queries.ray_cast(world, 0, 0, 1, 1)
    queries.point_query(world, 0, 0)
    queries.placed_pieces(world)


def _plugin(app: App) -> None:
    add_features(app, ["rigid_bodies"])
    app.add_mode(Mode(id="daedalus:warm_up", title="", start=lambda world: None, capacity=4))
