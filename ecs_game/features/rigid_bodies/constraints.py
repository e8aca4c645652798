"""The pymunk constraints that a `Joint` stands for."""

import math
from typing import Any, get_args

import numba
import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from ecs_game.core import maths
from ecs_game.core.clock import TICK
from ecs_game.core.errors import suggest
from ecs_game.core.kernels import c_callback
from ecs_game.features.physics.space import OVERLAP_LEFT, per_second
from ecs_game.features.rigid_bodies.joints import Joint, JointKind
from ecs_game.features.rigid_bodies.structs import rotary_spring_at, spring_at

Constraints = list[pymunk.Constraint]

_ERROR_BIAS = per_second(OVERLAP_LEFT)


def make_constraints(joint: Joint, a: pymunk.Body, b: pymunk.Body) -> Constraints:
    """Raises ValueError if a field is impossible.

    One that could move neither body is left out, since Chipmunk would divide by zero.
    """
    if joint.kind in ("gear", "ratchet") and joint.ratio == 0:
        raise ValueError(f"the ratio of a {joint.kind} cannot be 0")
    if joint.kind == "groove" and not any(joint.groove):
        raise ValueError("a groove joint needs a groove")
    if joint.kind not in _KINDS:
        raise ValueError(f"there is no kind {joint.kind!r}{suggest(joint.kind, _KINDS)}")
    made = [
        _linear(joint, a, b) if math.isfinite(min(a.mass, b.mass)) else None,
        _angular(joint, a, b) if math.isfinite(min(a.moment, b.moment)) else None,
    ]
    constraints = [each for each in made if each]
    for constraint in constraints:
        constraint.error_bias, constraint.collide_bodies = _ERROR_BIAS, joint.collide
    set_drive(joint, constraints)
    return constraints


def set_drive(joint: Joint, constraints: Constraints) -> None:
    """Sets the fields that a game may change in every tick."""
    for constraint in constraints:
        constraint.max_force = joint.max_force or math.inf
        if isinstance(constraint, pymunk.SimpleMotor):
            constraint.rate = joint.rate


_KINDS: tuple[str, ...] = get_args(JointKind)


def _linear(joint: Joint, a: pymunk.Body, b: pymunk.Body) -> pymunk.Constraint | None:
    anchors, length = (joint.anchor_a, joint.anchor_b), joint.length  # portable: no Vec2d
    match joint.kind:
        case "pivot" | "weld":
            return pymunk.PivotJoint(a, b, *anchors)
        case "pin":
            pin = pymunk.PinJoint(a, b, *anchors)
            pin.distance = length
            return pin
        case "slide":
            return pymunk.SlideJoint(a, b, *anchors, joint.min_length, length)
        case "groove":
            end = anchors[0][0] + joint.groove[0], anchors[0][1] + joint.groove[1]
            return pymunk.GrooveJoint(a, b, anchors[0], end, anchors[1])
        case "spring":
            spring = pymunk.DampedSpring(a, b, *anchors, length, joint.stiffness, joint.damping)
            force = ffi.cast("cpDampedSpringForceFunc", _spring_force())
            lib.cpDampedSpringSetSpringForceFunc(struct_of(spring), force)
            return spring
    return None


def _angular(joint: Joint, a: pymunk.Body, b: pymunk.Body) -> pymunk.Constraint | None:
    angle = joint.angle  # portable: no Vec2d
    match joint.kind:
        case "weld":
            return pymunk.GearJoint(a, b, angle, 1)
        case "gear":
            return pymunk.GearJoint(a, b, angle, joint.ratio)
        case "rotary_limit":
            return pymunk.RotaryLimitJoint(a, b, *(angle + each for each in sorted(joint.limits)))
        case "ratchet":
            return pymunk.RatchetJoint(a, b, angle, joint.ratio)
        case "motor":
            return pymunk.SimpleMotor(a, b, joint.rate)
        case "rotary_spring":
            spring = pymunk.DampedRotarySpring(a, b, -angle, joint.stiffness, joint.damping)
            torque = ffi.cast("cpDampedRotarySpringTorqueFunc", _spring_torque())
            lib.cpDampedRotarySpringSetSpringTorqueFunc(struct_of(spring), torque)
            return spring
    return None


def struct_of(constraint: pymunk.Constraint) -> Any:
    return constraint._constraint  # noqa: SLF001 - its C struct


# Chipmunk calls these just after it has worked out a spring's damping with the system's `exp`.
@c_callback(numba.float64, numba.int64, numba.float64)
def _spring_force(address: int, length: float) -> float:
    spring = spring_at(address)
    spring.coefficient = 1 - maths.exp(-spring.damping * TICK / spring.inertia)
    return float((spring.rest - length) * spring.stiffness)


@c_callback(numba.float64, numba.int64, numba.float64)
def _spring_torque(address: int, angle: float) -> float:
    spring = rotary_spring_at(address)
    spring.coefficient = 1 - maths.exp(-spring.damping * TICK / spring.inertia)
    return float((angle - spring.rest) * spring.stiffness)
