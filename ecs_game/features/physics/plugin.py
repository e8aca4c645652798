"""The feature "physics"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.bodies.movement import Body
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.physics.stepping import push_bodies, read_bodies, step_physics
from ecs_game.features.spatial.motion import Kinematic

NEEDS = ("bodies", "tiles")


def plugin(app: App) -> None:
    app.add_resource(PhysicsSettings)
    app.registry.incompatible.append((Body, Kinematic))
    app.add_system(push_bodies, Phase.MOVE)
    app.add_system(step_physics, Phase.MOVE)
    app.add_system(read_bodies, Phase.MOVE)
