"""Striking a rigid body."""

from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.components import Collider, RigidBody, moment_of
from ecs_game.features.rigid_bodies.joints import to_world
from ecs_game.features.spatial.position import Velocity


def apply_impulse(
    world: World, entity: int, x: float, y: float, at: tuple[float, float] | None = None
) -> None:
    """Strikes a dynamic body, in mass × px/s, at a point of the world or at its centre of mass.

    Does nothing to a body of another kind. Raises UsageError if the entity has no `RigidBody`.
    """
    body, velocity = world.require(entity, RigidBody), world.require(entity, Velocity)
    if body.kind != "dynamic":
        return
    velocity.x += x / body.mass
    velocity.y += y / body.mass
    if at is not None:
        collider = world.get(entity, Collider)
        geometry = collider.geometry() if collider else None
        centre = to_world(world, entity, geometry.centre if geometry else (0.0, 0.0))
        turn = (at[0] - centre[0]) * y - (at[1] - centre[1]) * x
        body.angular_velocity += turn / moment_of(body, geometry)
