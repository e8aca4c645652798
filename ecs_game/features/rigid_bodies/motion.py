"""The kernels that carry rigid bodies' state from the columns into Chipmunk, and back."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core import maths
from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.kernels import fixed_types, kernel, subroutine
from ecs_game.core.layout import Columns, Rows
from ecs_game.features.physics.stepping import MAX_DISTANCE, within_speed_limit
from ecs_game.features.rigid_bodies.mirror import DYNAMIC, KINEMATIC, STATIC
from ecs_game.features.rigid_bodies.scene import Scene
from ecs_game.features.rigid_bodies.structs import arbiter_at, body_at

Mask = NDArray[np.bool_]

_EDGE = MAX_DISTANCE / 4  # px; what falls for ever stops here
_MAX_SPIN = 1e4  # radians a second


@subroutine
def _set_transform(body: Any, cos: float, sin: float) -> None:
    body.cos, body.sin, body.minus_sin, body.cos_too = cos, sin, -sin, cos
    body.origin_x = body.x - (body.centre_x * cos - body.centre_y * sin)
    body.origin_y = body.y - (body.centre_x * sin + body.centre_y * cos)


@subroutine
def _teleport(held: Any, at: Any, angle: float) -> None:
    body, cos, sin = body_at(held.address), maths.cos(angle), maths.sin(angle)
    body.x = at.x + (body.centre_x * cos - body.centre_y * sin)
    body.y = at.y + (body.centre_x * sin + body.centre_y * cos)
    body.angle, held.x, held.y, held.angle = angle, at.x, at.y, angle
    _set_transform(body, cos, sin)


@fixed_types
@kernel
def find_changes(
    scene: Scene, mirror: Columns, has_collider: Mask, has_rigid: Mask, rigids: Columns
) -> Rows:
    """Returns the rows whose body is new, gone, changed, impossibly placed, or static and moved."""
    changed, count = np.empty(len(has_rigid), np.intp), 0
    for row in range(len(has_rigid)):
        held, rigid, at = mirror[row], rigids[row], scene.positions[row]
        entity = scene.entities[row] if has_rigid[row] or has_collider[row] else 0
        if not entity and not held.entity:
            continue
        angle = scene.rotations[row].angle
        is_same = (
            entity == held.entity
            and held.revision == (scene.colliders[row].revision if has_collider[row] else 0)
            and held.kind == (rigid.kind if has_rigid[row] else STATIC)
            and (held.mass, held.moment) == (rigid.mass, rigid.moment)
            and held.fixed_rotation == rigid.fixed_rotation
            and abs(at.x) + abs(at.y) + abs(angle) < MAX_DISTANCE
            and (held.kind != STATIC or (at.x, at.y, angle) == (held.x, held.y, held.angle))
        )
        if not is_same:
            changed[count] = row
            count += 1
    return changed[:count]


@fixed_types
@kernel
def place(rows: Rows, scene: Scene, mirror: Columns) -> None:
    for row in rows:
        _teleport(mirror[row], scene.positions[row], scene.rotations[row].angle)


@subroutine
def _not_into_contacts(address: int, x: float, y: float) -> tuple[float, float]:
    """A change of velocity, less the part that would press the body into what it touches."""
    body = body_at(address)
    for _ in range(2):  # twice, for a corner
        link = body.arbiters
        while link:
            arbiter = arbiter_at(link)
            is_first = arbiter.body_a == address
            other = body_at(arbiter.body_b if is_first else arbiter.body_a)
            sign = 1.0 if is_first else -1.0
            to_x, to_y = sign * arbiter.normal_x, sign * arbiter.normal_y
            parting = (other.speed_x - body.speed_x) * to_x + (other.speed_y - body.speed_y) * to_y
            pressing = x * to_x + y * to_y - max(parting, 0.0)
            if pressing > 0:
                x, y = x - pressing * to_x, y - pressing * to_y
            link = arbiter.next_a if is_first else arbiter.next_b
    return x, y


@subroutine
def _finite(value: float, limit: float) -> float:
    return min(max(value, -limit), limit) if math.isfinite(value) else 0.0


@subroutine
def _accelerate(held: Any, rigid: Any, velocity: Any, gravity: tuple[float, float]) -> None:
    """Chipmunk moves a body before it solves the contacts, so a velocity that is set in every tick
    would walk it through a wall. The part that presses into a contact goes in as a force instead.
    """
    body = body_at(held.address)
    gain_x = gain_y = 0.0  # px/s²
    wanted_x, wanted_y = within_speed_limit(velocity.x, velocity.y)
    if wanted_x != held.speed_x or wanted_y != held.speed_y:
        x, y = wanted_x - held.speed_x, wanted_y - held.speed_y
        free_x, free_y = _not_into_contacts(held.address, x, y)
        gain_x, gain_y = (x - free_x) * TICK_RATE, (y - free_y) * TICK_RATE
        wanted_x, wanted_y = wanted_x - (x - free_x), wanted_y - (y - free_y)
    body.speed_x, body.speed_y = wanted_x, wanted_y
    drag = rigid.damping / (1 + rigid.damping * TICK)  # so that no damping can overshoot
    gain_x += gravity[0] * rigid.gravity_scale - drag * wanted_x + rigid.force[0] / rigid.mass
    gain_y += gravity[1] * rigid.gravity_scale - drag * wanted_y + rigid.force[1] / rigid.mass
    body.force_x, body.force_y = (
        _finite(gain_x, 1e12) * rigid.mass,
        _finite(gain_y, 1e12) * rigid.mass,
    )
    if not rigid.fixed_rotation:
        drag = rigid.angular_damping / (1 + rigid.angular_damping * TICK)
        body.torque = _finite(rigid.torque - drag * body.spin * body.moment, 1e30)


@fixed_types
@kernel
def push(
    rows: Rows,
    scene: Scene,
    mirror: Columns,
    rigids: Columns,
    velocities: Columns,
    characters: Columns,
    is_character: Mask,
    gravity: tuple[float, float],
) -> None:
    """Gives Chipmunk what systems have written, and notes how far each body is about to move."""
    for row in rows:  # first, so that what rides on one can follow its change of speed
        if mirror[row].kind == KINEMATIC:
            body = body_at(mirror[row].address)
            body.speed_x, body.speed_y = within_speed_limit(velocities[row].x, velocities[row].y)
    for row in rows:
        held, rigid, at = mirror[row], rigids[row], scene.positions[row]
        if held.kind != STATIC:
            body, angle = body_at(held.address), scene.rotations[row].angle
            if (at.x, at.y, angle) != (held.x, held.y, held.angle):
                _teleport(held, at, angle)
            body.spin = _finite(rigid.angular_velocity, _MAX_SPIN)
            if held.kind == DYNAMIC:
                _accelerate(held, rigid, velocities[row], gravity)
            held.move_x = (body.speed_x + _finite(body.bias_x, _EDGE)) * TICK
            held.move_y = (body.speed_y + _finite(body.bias_y, _EDGE)) * TICK
            held.is_character = is_character[row] and held.kind == DYNAMIC
            held.is_dropping = characters[row].drop_ticks > 0
        rigid.force[0] = rigid.force[1] = rigid.torque = 0.0


@fixed_types
@kernel
def advance(rows: Rows, mirror: Columns) -> None:
    """Moves and turns the bodies as Chipmunk would, but with the portable sine and cosine."""
    for row in rows:
        held = mirror[row]
        if held.kind != STATIC:
            body = body_at(held.address)
            body.x, body.y = (
                _finite(body.x + held.move_x, _EDGE),
                _finite(body.y + held.move_y, _EDGE),
            )
            turn = (body.spin + _finite(body.bias_spin, _MAX_SPIN)) * TICK
            if turn:
                body.angle += turn
                _set_transform(body, maths.cos(body.angle), maths.sin(body.angle))
            else:
                _set_transform(body, body.cos, body.sin)
            body.bias_x = body.bias_y = body.bias_spin = 0.0
            held.is_squeezed = False


@fixed_types
@kernel
def read_back(
    rows: Rows,
    mirror: Columns,
    positions: Columns,
    rotations: Columns,
    velocities: Columns,
    rigids: Columns,
) -> None:
    for row in rows:
        held, at, velocity = mirror[row], positions[row], velocities[row]
        if held.address and held.kind != STATIC:
            body = body_at(held.address)
            at.x, at.y = held.x, held.y = body.origin_x, body.origin_y
            rotations[row].angle = held.angle = body.angle
            held.speed_x, held.speed_y = within_speed_limit(body.speed_x, body.speed_y)
            velocity.x, velocity.y = held.speed_x, held.speed_y
            rigids[row].angular_velocity = _finite(body.spin, _MAX_SPIN)
