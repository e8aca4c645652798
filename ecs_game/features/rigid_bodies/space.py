"""The pymunk objects of the rigid bodies and their joints."""

from typing import Any

import numba
import numpy as np
import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from ecs_game.core.kernels import c_callback
from ecs_game.features.rigid_bodies.components import Collider, RigidBody, moment_of
from ecs_game.features.rigid_bodies.constraints import Constraints, struct_of
from ecs_game.features.rigid_bodies.contacts import before_solving
from ecs_game.features.rigid_bodies.geometry import Geometry
from ecs_game.features.rigid_bodies.scene import LAYER_BITS
from ecs_game.features.rigid_bodies.structs import ARBITER, BODY, ROTARY_SPRING, SHAPE, SPRING

# px round each polygon. Without it, boxes that are placed edge to edge touch at one corner or the
# other as rounding has it, and a stack rocks itself over.
_SKIN = 0.02
_TYPES = {
    "dynamic": pymunk.Body.DYNAMIC,
    "kinematic": pymunk.Body.KINEMATIC,
    "static": pymunk.Body.STATIC,
}


def _c_body(body: pymunk.Body) -> Any:
    return body._body  # noqa: SLF001 - its C struct


def _record(pointer: Any, dtype: np.dtype[Any]) -> Any:
    return np.frombuffer(ffi.buffer(ffi.cast("char*", pointer), dtype.itemsize), dtype)[0]


def _address(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))


def _check_layouts() -> None:
    space, body = pymunk.Space(), pymunk.Body(2, 3)
    body.position, body.torque = (4, 5), 6
    shape = pymunk.Circle(body, 1)
    shape.friction, shape.collision_type = 7, 8
    spring = pymunk.DampedSpring(body, space.static_body, (0, 0), (0, 0), 1, 1, 9)
    rotary = pymunk.DampedRotarySpring(body, space.static_body, 1, 1, 10)
    space.add(body, shape, spring)
    found = (
        *_record(_c_body(body), BODY)[["moment", "origin_y", "torque", "constraints"]].item(),
        *_record(shape._shape, SHAPE)[["friction", "collision_type"]].item(),  # noqa: SLF001
        _record(struct_of(spring), SPRING)["damping"],
        _record(struct_of(rotary), ROTARY_SPRING)["damping"],
        ffi.offsetof("cpArbiter", "n"),
    )
    normal = dict(ARBITER.fields or ())["normal_x"][1]
    if found != (3, 5, 6, _address(struct_of(spring)), 7, 8, 9, 10, normal):
        raise RuntimeError(f"pymunk {pymunk.version} is not supported; install pymunk 6.9")


_check_layouts()


@c_callback(numba.void, numba.int64, numba.float64)
def _stay(body: int, seconds: float) -> None:
    """In place of Chipmunk's moving of a body, which takes the system's sine and cosine."""


class RigidSpace:
    """Adds rigid bodies, each known by the row of its entity, to a space."""

    def __init__(self, space: pymunk.Space, step_address: int) -> None:
        self._space = space
        self.bodies: dict[int, pymunk.Body] = {}
        self._shapes: dict[int, list[pymunk.Shape]] = {}
        self._stay = ffi.cast("cpBodyPositionFunc", _stay())
        handler = lib.cpSpaceAddDefaultCollisionHandler(space._space)  # noqa: SLF001
        handler.preSolveFunc = ffi.cast("cpCollisionPreSolveFunc", before_solving())
        handler.userData = ffi.cast("void*", step_address)

    @property
    def world_body(self) -> pymunk.Body:
        return self._space.static_body

    def make_body(self, row: int, rigid: RigidBody, geometry: Geometry | None) -> int:
        """Returns the address of a new body, which is to be placed before `add` is called."""
        moment = moment_of(rigid, geometry)
        body = self.bodies[row] = pymunk.Body(rigid.mass, moment, _TYPES[rigid.kind])
        if geometry and rigid.kind == "dynamic":
            body.center_of_gravity = geometry.centre
        lib.cpBodySetPositionUpdateFunc(_c_body(body), self._stay)
        return _address(_c_body(body))

    def add(self, row: int, collider: Collider | None) -> None:
        body = self.bodies[row]
        shapes = self._shapes[row] = _shapes_of(body, collider.geometry()) if collider else []
        for shape in shapes:
            assert collider
            shape.collision_type, shape.sensor = row + 1, bool(collider.sensor)
            shape.friction = collider.friction
            shape.elasticity = 1 if collider.bounce is None else collider.bounce
            shape.filter = pymunk.ShapeFilter(
                0, collider.layer & LAYER_BITS, collider.mask & LAYER_BITS
            )
        self._space.add(body, *shapes)

    def remove(self, row: int) -> None:
        self._space.remove(*self._shapes.pop(row), self.bodies.pop(row))

    def reindex(self, row: int) -> None:
        """After a static body has been moved."""
        self._space.reindex_shapes_for_body(self.bodies[row])

    def add_constraints(self, constraints: Constraints) -> None:
        self._space.add(*constraints)

    def remove_constraints(self, constraints: Constraints) -> None:
        self._space.remove(*constraints)


def _shapes_of(body: pymunk.Body, geometry: Geometry) -> list[pymunk.Shape]:
    shapes: list[pymunk.Shape] = []
    pieces, radius = geometry.pieces, geometry.radius
    for place, piece in enumerate(pieces):
        if len(piece) == 1:
            shapes.append(pymunk.Circle(body, radius, piece[0]))
        elif len(piece) == 2:
            segment = pymunk.Segment(body, piece[0], piece[1], radius)
            before, after = pieces[place - 1], pieces[(place + 1) % len(pieces)]
            # So that what slides along a chain does not catch on its joins.
            segment.set_neighbors(
                before[0] if before[1] == piece[0] else piece[0],
                after[1] if after[0] == piece[1] else piece[1],
            )
            shapes.append(segment)
        else:
            shapes.append(pymunk.Poly(body, piece, radius=radius + _SKIN))
    return shapes
