"""Chipmunk's structs, so that compiled code can read and write them where they lie.

`space` checks these layouts against the pymunk that is installed.
"""

from typing import Any

import numba
import numpy as np

from ecs_game.core.kernels import subroutine
from ecs_game.features.physics.body_memory import pointer_to


def record_type(**fields: Any) -> np.dtype[Any]:
    """Returns the dtype with these fields, aligned as in C."""
    return np.dtype(list(fields.items()), align=True)


def floats(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), np.float64)


def ints(names: str) -> dict[str, Any]:
    """For pointers too."""
    return dict.fromkeys(names.split(), np.int64)


BODY = record_type(
    **ints("velocity_func position_func"),
    **floats("mass inverse_mass moment inverse_moment centre_x centre_y"),
    **floats("x y speed_x speed_y force_x force_y angle spin torque"),
    **floats("cos sin minus_sin cos_too origin_x origin_y"),
    **ints("user_data"),
    **floats("bias_x bias_y bias_spin"),
    **ints("space shapes arbiters constraints"),
)
"""`cpBody`. Its x and y are of the centre of mass. The biases move it out of overlaps."""
SHAPE = record_type(
    **ints("klass space body"),
    **floats("mass moment centre_x centre_y area left top right bottom"),
    sensor=np.bool_,
    **floats("bounce friction surface_x surface_y"),
    **ints("user_data collision_type"),
)
ARBITER = record_type(
    **floats("bounce friction surface_x surface_y"),
    **ints("data shape_a shape_b body_a body_b next_a previous_a next_b previous_b"),
    count=np.int32,
    **ints("contacts"),
    **floats("normal_x normal_y"),
)
"""`cpArbiter`: two shapes that touch. Its normal points from a to b."""
CONTACT_POINT = record_type(
    **floats("a_x a_y b_x b_y normal_mass tangent_mass bounce"),
    **floats("normal_impulse tangent_impulse bias_impulse bias"),
    **ints("hash"),
)
"""`cpContact`. Its two points are measured from the bodies' centres of mass."""
_CONSTRAINT = {
    **ints("klass space body_a body_b next_a next_b"),
    **floats("max_force error_bias max_bias"),
    "collide": np.bool_,
    **ints("pre_solve post_solve user_data"),
}
CONSTRAINT = record_type(**_CONSTRAINT)
SPRING = record_type(
    **_CONSTRAINT,
    **floats("a_x a_y b_x b_y rest stiffness damping"),
    **ints("function"),
    **floats("target coefficient r1_x r1_y r2_x r2_y inertia"),
)
ROTARY_SPRING = record_type(
    **_CONSTRAINT,
    **floats("rest stiffness damping"),
    **ints("function"),
    **floats("target coefficient inertia"),
)


def accessor(dtype: np.dtype[Any]) -> Any:
    """Returns a subroutine that gives the record at an address, to read or write."""

    def record_at(address: int) -> Any:
        return numba.carray(pointer_to(address), 1, dtype)[0]

    record_at.__qualname__ += f"_{'_'.join(dtype.names or ())}"
    return subroutine(record_at)


body_at = accessor(BODY)
shape_at = accessor(SHAPE)
arbiter_at = accessor(ARBITER)
contact_point_at = accessor(CONTACT_POINT)
constraint_at = accessor(CONSTRAINT)
spring_at = accessor(SPRING)
rotary_spring_at = accessor(ROTARY_SPRING)
