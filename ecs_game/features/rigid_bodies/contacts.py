"""What touches what: listed during the step by a compiled callback, and compared after it.

The list is a table, so it is saved. A space that has been rebuilt takes every contact for a new
one, and the events must not.
"""

import math
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK
from ecs_game.core.declarations import table
from ecs_game.core.kernels import c_callback, fixed_types, kernel, subroutine
from ecs_game.core.layout import Columns, Layout
from ecs_game.core.schema import Entity
from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.mirror import DYNAMIC, MIRROR
from ecs_game.features.rigid_bodies.scene import MIN_ONE_WAY_FACING
from ecs_game.features.rigid_bodies.structs import (
    CONTACT_POINT,
    accessor,
    arbiter_at,
    body_at,
    contact_point_at,
    ints,
    record_type,
    shape_at,
)

ONE_WAY_MARGIN = 1.0
"""px that a body may already be sunk into a one-way collider, and still land on it."""
_SQUEEZED_FROM = 0.25  # of its inner radius
_RADIX_BITS = 11


@table("daedalus:Contact")
@dataclass
class Contact:
    """A row for each pair that touched in the last step, in order of `a` and then `b`.

    Its fields are as in `Collided`. Two `Body`s, or one and the terrain, have none.
    """

    a: Entity = 0
    b: Entity = 0
    point: tuple[float, float] = (0.0, 0.0)
    normal: tuple[float, float] = (0.0, 0.0)
    impulse: float = 0.0


@dataclass(frozen=True)
class Collided:
    """An event: two entities have begun to touch, or one has entered a sensor.

    Those of one step are sent in order of `a` and then `b`, after its `Separated` events.
    """

    a: Entity
    """The older of the two."""
    b: Entity
    """The newer, or 0 for the terrain."""
    point: tuple[float, float]
    normal: tuple[float, float]
    """The direction from `a` to `b`, of length 1."""
    impulse: float
    """What pushed them apart in this step, in mass × px/s. It is 0 for a sensor."""


@dataclass(frozen=True)
class Separated:
    """An event: two entities that `Collided` no longer touch. Either may have been despawned."""

    a: Entity
    b: Entity


CONTACT = Layout(Contact).dtype
STEP = record_type(**ints("mirror earlier earlier_count latest count"))
"""What the callback is given: the addresses of the mirror and of the last step's contacts, and a
list of this step's arbiters that is linked through their own `data`, so it cannot overflow."""

_step_at, _mirror_at, _contact_at = accessor(STEP), accessor(MIRROR), accessor(CONTACT)
_MIRROR_SIZE, _CONTACT_SIZE, _POINT_SIZE = MIRROR.itemsize, CONTACT.itemsize, CONTACT_POINT.itemsize


@subroutine
def set_pair(contact: Any, one: int, other: int, normal_x: float, normal_y: float) -> None:
    """Puts two entities in their order. The normal points from `one` to `other`."""
    sign = -1.0 if one == 0 or 0 < other < one else 1.0
    contact.a, contact.b = (one, other) if sign > 0 else (other, one)
    contact.normal[0], contact.normal[1] = sign * normal_x, sign * normal_y


@subroutine
def _touched_earlier(step: Any, one: int, other: int) -> bool:
    pair, low, high = (min(one, other), max(one, other)), 0, step.earlier_count
    while low < high:
        middle = (low + high) // 2
        contact = _contact_at(step.earlier + middle * _CONTACT_SIZE)
        if (contact.a, contact.b) == pair:
            return True
        low, high = (middle + 1, high) if (contact.a, contact.b) < pair else (low, middle)
    return False


@subroutine
def _depth(arbiter: Any) -> float:
    a, b, depth = body_at(arbiter.body_a), body_at(arbiter.body_b), 0.0
    for index in range(arbiter.count):
        point = contact_point_at(arbiter.contacts + index * _POINT_SIZE)
        across, down = a.x + point.a_x - b.x - point.b_x, a.y + point.a_y - b.y - point.b_y
        depth = max(depth, across * arbiter.normal_x + down * arbiter.normal_y)
    return depth


@subroutine
def _lands(step: Any, arbiter: Any, platform: Any, other: Any, sign: float) -> bool:
    """Whether a body rests on a one-way platform, or has come down on it in this step."""
    under = body_at(platform.address)
    over = body_at(arbiter.body_b if sign > 0 else arbiter.body_a)
    up_x, up_y = under.sin, -under.cos
    facing = sign * (arbiter.normal_x * up_x + arbiter.normal_y * up_y)
    if other.is_dropping or facing <= MIN_ONE_WAY_FACING:
        return False
    closing_x, closing_y = under.speed_x - over.speed_x, under.speed_y - over.speed_y
    approach = sign * (closing_x * arbiter.normal_x + closing_y * arbiter.normal_y) * TICK
    has_landed = approach >= -1e-6 and _depth(arbiter) <= approach + ONE_WAY_MARGIN
    return has_landed or _touched_earlier(step, platform.entity, other.entity)


@c_callback(numba.uint8, numba.int64, numba.int64, numba.int64)
def before_solving(address: int, space: int, step_address: int) -> bool:
    """Chipmunk calls this for each two shapes that touch, and solves them if it returns true."""
    step, arbiter = _step_at(step_address), arbiter_at(address)
    # The mirror's first record is a blank one, for the walls.
    a = _mirror_at(step.mirror + shape_at(arbiter.shape_a).collision_type * _MIRROR_SIZE)
    b = _mirror_at(step.mirror + shape_at(arbiter.shape_b).collision_type * _MIRROR_SIZE)
    if not a.address and not b.address:
        return True
    is_sensed = shape_at(arbiter.shape_a).sensor or shape_at(arbiter.shape_b).sensor
    if a.one_way and not is_sensed and not _lands(step, arbiter, a, b, 1.0):
        return False
    if b.one_way and not is_sensed and not _lands(step, arbiter, b, a, -1.0):
        return False
    if not a.has_bounce and not b.has_bounce:
        arbiter.bounce = 0.0
    if a.is_character or b.is_character:
        arbiter.friction = 0.0
    if is_sensed or math.isinf(min(body_at(arbiter.body_a).mass, body_at(arbiter.body_b).mass)):
        # Chipmunk drops the points of what it does not solve, and has no use for this field.
        arbiter.surface_x, arbiter.surface_y = _middle(arbiter)
    arbiter.data, step.latest = step.latest, address
    step.count += 1
    return True


@subroutine
def _middle(arbiter: Any) -> tuple[float, float]:
    a, b, x, y = body_at(arbiter.body_a), body_at(arbiter.body_b), 0.0, 0.0
    for index in range(arbiter.count):
        point = contact_point_at(arbiter.contacts + index * _POINT_SIZE)
        x, y = x + point.a_x + point.b_x, y + point.a_y + point.b_y
    return (a.x + b.x + x / arbiter.count) / 2, (a.y + b.y + y / arbiter.count) / 2


@fixed_types
@kernel
def list_contacts(
    steps: Columns,
    crossings: Columns,
    mirror: Columns,
    colliders: Columns,
    entities: NDArray[np.int64],
) -> Columns:
    """Returns this step's `Contact`s, with the sensors that were crossed within it."""
    found, address = np.empty(steps[0].count + len(crossings), CONTACT), steps[0].latest
    for index in range(steps[0].count):
        arbiter, contact = arbiter_at(address), found[index]
        row_a = shape_at(arbiter.shape_a).collision_type - 1
        row_b = shape_at(arbiter.shape_b).collision_type - 1
        one, other = entities[row_a] if row_a >= 0 else 0, entities[row_b] if row_b >= 0 else 0
        set_pair(contact, one, other, arbiter.normal_x, arbiter.normal_y)
        push = rub = 0.0
        for number in range(arbiter.count):
            point = contact_point_at(arbiter.contacts + number * _POINT_SIZE)
            push, rub = push + point.normal_impulse, rub + point.tangent_impulse
        contact.impulse = math.sqrt(push * push + rub * rub)
        if arbiter.count:
            contact.point[0], contact.point[1] = _middle(arbiter)
            if math.isinf(body_at(arbiter.body_a).mass) or math.isinf(body_at(arbiter.body_b).mass):
                row = row_b if math.isinf(body_at(arbiter.body_a).mass) else row_a
                if (
                    mirror[row].kind == DYNAMIC
                    and _depth(arbiter) > _SQUEEZED_FROM * colliders[row].inner
                ):
                    mirror[row].is_squeezed = True
        else:
            contact.point[0], contact.point[1] = arbiter.surface_x, arbiter.surface_y
        address = arbiter.data
    for index in range(len(crossings)):
        found[steps[0].count + index] = crossings[index]
    return _one_for_each_pair(found)


@subroutine
def _sorted_by(keys: NDArray[np.int64], order: NDArray[np.intp]) -> NDArray[np.intp]:
    """A stable radix sort, which is several times as fast here as one that compares."""
    largest, shift, digits = 0, 0, (1 << _RADIX_BITS) - 1
    for key in keys:
        largest = max(largest, key)
    while shift < 63 and largest >> shift:
        starts, result = np.zeros(min(digits, largest >> shift) + 2, np.intp), np.empty_like(order)
        for key in keys:
            starts[(key >> shift & digits) + 1] += 1
        for digit in range(1, len(starts)):
            starts[digit] += starts[digit - 1]
        for index in order:
            digit = keys[index] >> shift & digits
            result[starts[digit]] = index
            starts[digit] += 1
        order, shift = result, shift + _RADIX_BITS
    return order


@subroutine
def _one_for_each_pair(found: Columns) -> Columns:
    """In order. Where several pieces touch, the impulses add up, and the hardest gives the rest."""
    firsts, seconds = np.empty(len(found), np.int64), np.empty(len(found), np.int64)
    order = np.empty(len(found), np.intp)
    for index in range(len(found)):
        firsts[index], seconds[index], order[index] = found[index].a, found[index].b, index
    merged, count, hardest = np.empty(len(found), CONTACT), 0, 0.0
    for index in _sorted_by(firsts, _sorted_by(seconds, order)):
        contact = found[index]
        if count and merged[count - 1].a == contact.a and merged[count - 1].b == contact.b:
            total = merged[count - 1].impulse + contact.impulse
            if contact.impulse > hardest:
                merged[count - 1], hardest = contact, contact.impulse
            merged[count - 1].impulse = total
        else:
            merged[count], hardest = contact, contact.impulse
            count += 1
    return merged[:count]


@fixed_types
@kernel
def _missing_from(others: Columns, contacts: Columns) -> NDArray[np.intp]:
    """The places of the contacts whose pair is not among the others. Both are in order."""
    missing, count, place = np.empty(len(contacts), np.intp), 0, 0
    for index in range(len(contacts)):
        pair = contacts[index].a, contacts[index].b
        while place < len(others) and (others[place].a, others[place].b) < pair:
            place += 1
        if place == len(others) or (others[place].a, others[place].b) != pair:
            missing[count] = index
            count += 1
    return missing[:count]


def publish_contacts(world: World, contacts: Columns) -> None:
    """Makes these the world's `Contact`s, and sends the events for the difference."""
    rows = world.table(Contact)
    earlier = rows.columns()
    if not len(earlier) and not len(contacts):
        return
    if world.wants(Separated):
        for a, b in earlier[["a", "b"]][_missing_from(contacts, earlier)].tolist():
            world.send(Separated(a, b))
    if world.wants(Collided) and len(places := _missing_from(earlier, contacts)):
        new = contacts[places]
        for a, b, point, normal, impulse in zip(
            *(new[name].tolist() for name in _FIELDS), strict=True
        ):
            world.send(Collided(a, b, tuple(point), tuple(normal), impulse))
    rows.clear()
    rows.add(len(contacts)).view(np.uint8)[:] = contacts.view(np.uint8)


_FIELDS = CONTACT.names or ()
