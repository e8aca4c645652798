"""Joints, springs and motors between two rigid bodies."""

import math
from dataclasses import dataclass
from typing import Literal

from ecs_game.core import maths
from ecs_game.core.declarations import component
from ecs_game.core.errors import UsageError
from ecs_game.core.schema import Entity, NonNegative
from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_bodies.geometry import Point
from ecs_game.features.rigid_bodies.queries import point_query
from ecs_game.features.spatial.position import Position, Rotation

JointKind = Literal[
    "pivot",
    "pin",
    "slide",
    "groove",
    "spring",
    "weld",
    "rotary_spring",
    "rotary_limit",
    "ratchet",
    "gear",
    "motor",
]


@component("daedalus:Joint", columns=True, replicated=("kind", "a", "b", "anchor_a", "anchor_b"))
@dataclass
class Joint:
    """Ties two bodies together. It is despawned with either, unless it is on a body's own entity.

    With no `a`, it finds its bodies in the next step. Its anchors are then measured from its own
    `Position`; `a` becomes its own entity if that has a `RigidBody`, or else the newest body under
    `anchor_a`; and `b` becomes another under `anchor_b`, or else the world.
    """

    kind: JointKind = "pivot"
    a: Entity = 0
    b: Entity = 0
    """0 is the world."""
    anchor_a: tuple[float, float] = (0.0, 0.0)
    """In px from the `Position` of `a`, turning with it."""
    anchor_b: tuple[float, float] = (0.0, 0.0)
    """Likewise for `b`. For the world, it is a point of the world."""
    length: float = -1.0
    """Of a pin, a spring at rest, or a slide at most. Below 0, it is set to what it is at first."""
    min_length: NonNegative = 0.0
    """Of a slide."""
    groove: tuple[float, float] = (0.0, 0.0)
    """From `anchor_a` to the other end of the groove in `a` that `anchor_b` runs in."""
    angle: float = 0.0
    """Of `b` less that of `a`, in radians: where a weld, gear or rotary spring holds them."""
    limits: tuple[float, float] = (0.0, 0.0)
    """How far a rotary limit lets them turn from `angle`: the least and the most."""
    stiffness: NonNegative = 100.0
    damping: NonNegative = 1.0
    """Of a spring or rotary spring."""
    ratio: float = 1.0
    """A gear's turns of `a` for one of `b`, or the radians between a ratchet's teeth."""
    rate: float = 0.0
    """How much faster a motor turns `a` than `b`, in radians a second, clockwise."""
    max_force: NonNegative = 0.0
    """The most force or torque that it uses. 0 is no limit."""
    break_force: NonNegative = 0.0
    """Past this force or torque it breaks, and sends `JointBroke`. 0 is never."""
    collide: bool = False
    """Whether the two bodies still collide with each other."""


@dataclass(frozen=True)
class JointBroke:
    """An event: a joint has passed its `break_force`, and is gone."""

    joint: Entity
    a: Entity
    b: Entity


def joint_anchors(world: World, joint: Joint) -> tuple[Point, Point]:
    """Returns the points of the world at which a joint's two ends are, to draw it by."""
    return to_world(world, joint.a, joint.anchor_a), to_world(world, joint.b, joint.anchor_b)


def to_world(world: World, entity: int, point: Point) -> Point:
    x, y, angle = _pose(world, entity)
    across, down = _turned(point, angle)
    return x + across, y + down


def discard_joint(world: World, entity: int) -> None:
    if world.get(entity, RigidBody) or world.get(entity, Collider):
        world.remove(entity, Joint)
    else:
        world.despawn(entity)


def attach(world: World, entity: int, joint: Joint) -> None:
    """Fills in the bodies and the length of a new joint. Raises UsageError if it finds no body."""
    if not joint.a:
        ends = to_world(world, entity, joint.anchor_a), to_world(world, entity, joint.anchor_b)
        a = entity if world.get(entity, RigidBody) else _body_under(world, ends[0], joint.b)
        b = joint.b or _body_under(world, ends[1], a)
        if not a and not b:
            raise UsageError(
                f"the {joint.kind} joint at ({ends[0][0]:g}, {ends[0][1]:g}) has no RigidBody "
                "under it; move it, or set its a"
            )
        if not a and joint.kind == "groove":
            raise UsageError("a groove needs a RigidBody under its start; it can be a static one")
        if not a:
            a, b, ends = b, a, ends[::-1]
        angle_a, angle_b = _pose(world, a)[2], _pose(world, b)[2]
        joint.a, joint.b = a, b
        joint.anchor_a, joint.anchor_b = _to_local(world, a, ends[0]), _to_local(world, b, ends[1])
        joint.groove = _turned(joint.groove, _pose(world, entity)[2] - angle_a)
        joint.angle += angle_b * (joint.ratio if joint.kind == "gear" else 1) - angle_a
    if joint.length < 0:
        (x, y), (to_x, to_y) = joint_anchors(world, joint)
        joint.length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))


def _body_under(world: World, point: Point, taken: int) -> int:
    bodies = [
        entity
        for entity in point_query(world, *point)
        if entity != taken and world.get(entity, RigidBody) is not None
    ]
    return max(bodies, default=0)


def _pose(world: World, entity: int) -> tuple[float, float, float]:
    at, rotation = world.get(entity, Position), world.get(entity, Rotation)
    return (at.x, at.y, rotation.angle if rotation else 0.0) if at else (0.0, 0.0, 0.0)


def _to_local(world: World, entity: int, point: Point) -> Point:
    x, y, angle = _pose(world, entity)
    return _turned((point[0] - x, point[1] - y), -angle)


def _turned(point: Point, angle: float) -> Point:
    cos, sin = maths.cos(angle), maths.sin(angle)
    return cos * point[0] - sin * point[1], sin * point[0] + cos * point[1]
