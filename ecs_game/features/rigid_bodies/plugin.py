"""The feature "rigid_bodies"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features.rigid_bodies.characters import CharacterController, move_characters
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_bodies.contacts import Contact
from ecs_game.features.rigid_bodies.joints import Joint
from ecs_game.features.rigid_bodies.stepping import (
    INCOMPATIBLE,
    push_rigid_bodies,
    read_rigid_bodies,
)

NEEDS = ("physics",)


def plugin(app: App) -> None:
    app.add_component(RigidBody, Collider, Joint, CharacterController)
    app.registry.incompatible += INCOMPATIBLE
    app.add_table(Contact)
    app.add_system(move_characters, Phase.MOVE, before="daedalus:push_rigid_bodies")
    app.add_system(
        push_rigid_bodies, Phase.MOVE, after="daedalus:push_bodies", before="daedalus:step_physics"
    )
    app.add_system(read_rigid_bodies, Phase.MOVE)
