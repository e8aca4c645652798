"""A rigid body, and the shape that it collides with."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from ecs_game.core.declarations import component
from ecs_game.core.schema import NonNegative, Positive, Share
from ecs_game.features.rigid_bodies.geometry import Geometry, Point, geometry_of
from ecs_game.features.spatial.position import Position, Rotation, Velocity

ALL_LAYERS = -1
MIN_MASS, MAX_MASS = 1e-6, 1e9

Layers = Annotated[int, Meta(ge=-(2**31), lt=2**32)]


@component(
    "daedalus:RigidBody",
    columns=True,
    requires=(Position, Velocity, Rotation),
    replicated=("kind", "mass"),
)
@dataclass
class RigidBody:
    """Moves an entity by gravity, forces, joints and its `Collider`'s contacts.

    Writing to its `Position` or `Rotation` teleports it, and writing to its `Velocity` is an
    impulse. Its `Velocity` is that of its centre of mass.
    """

    kind: Literal["dynamic", "kinematic", "static"] = "dynamic"
    """A kinematic body moves by its velocity alone, and nothing stops it. A static one stays."""
    mass: Annotated[float, Meta(ge=MIN_MASS, le=MAX_MASS)] = 1.0
    moment: NonNegative = 0.0
    """Of inertia. 0 works it out from the mass and the collider."""
    fixed_rotation: bool = False
    """Contacts and joints do not turn it."""
    angular_velocity: float = 0.0
    """Radians a second, clockwise."""
    gravity_scale: float = 1.0
    damping: NonNegative = 0.0
    """How fast it loses speed, per second."""
    angular_damping: NonNegative = 0.0
    force: tuple[float, float] = (0.0, 0.0)
    """Acts on its centre of mass in the next step, and is then cleared."""
    torque: float = 0.0
    """Acts in the next step, and is then cleared."""


@component("daedalus:Collider", requires=(Position,), replicated=True)
@dataclass
class Collider:
    """The shape that an entity collides with, in px from its `Position`, turned by its `Rotation`.

    With no `RigidBody`, it is static. Raises ValueError if the sizes or points make no such shape.
    """

    shape: Literal["box", "circle", "polygon", "segment"] = "box"
    width: Positive = 16.0
    height: Positive = 16.0
    radius: NonNegative = 0.0
    """A circle's, where 0 means half the width. It rounds off a box, and thickens the others."""
    points: tuple[Point, ...] = ()
    """A polygon's corners, which may be concave, or the ends of a chain of segments."""
    offset: Point = (0.0, 0.0)
    friction: NonNegative = 0.7
    """A contact has the product of the two colliders'."""
    bounce: Share | None = None
    """The share of its speed that it keeps. A contact has the product of those that are given."""
    sensor: bool = False
    """It reports contacts, and stops nothing."""
    one_way: bool = False
    """It stops only what lands on its upper side."""
    layer: Layers = 1
    """The layers that it is on, one to a bit. The terrain and every `Body` are on layer 1."""
    mask: Layers = ALL_LAYERS
    """The layers that it collides with. Two touch only if each is on a layer of the other's."""

    edits: ClassVar[int] = 0
    """Engine only. Counts the writes to all colliders, so that none need be read while it stays."""

    def __post_init__(self) -> None:
        self.geometry()

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self):
            Collider.edits += 1
        if name == "points":  # as tuples, so that nothing changes unseen
            value = tuple((float(x), float(y)) for x, y in value)
        vars(self)[name] = tuple(value) if name == "offset" else value

    def geometry(self) -> Geometry:
        """Engine only. Raises ValueError if a field is impossible."""
        if not (self.friction >= 0 and 0 <= (self.bounce or 0) <= 1):
            raise ValueError("a collider's friction is 0 or more, and its bounce from 0 to 1")
        size = self.width, self.height, self.radius
        return geometry_of(self.shape, *size, self.points, self.offset)


def moment_of(body: RigidBody, geometry: Geometry | None) -> float:
    if body.fixed_rotation:
        return math.inf
    return body.moment or body.mass * (geometry.unit_moment if geometry else 1.0)
