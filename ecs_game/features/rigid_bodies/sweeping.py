"""Continuous collision: shortens each move that would carry a body through something.

Chipmunk looks for contacts only where a step ends. So a fast body is stopped a little way inside
the first thing in its path, and the step then finds that contact and solves it as any other.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK
from ecs_game.core.kernels import fixed_types, kernel, subroutine
from ecs_game.core.layout import Columns
from ecs_game.features.physics.body_memory import STATE_OFFSET
from ecs_game.features.rigid_bodies.contacts import CONTACT, ONE_WAY_MARGIN, set_pair
from ecs_game.features.rigid_bodies.convex import MISS, Measure, Points, cast, distance
from ecs_game.features.rigid_bodies.mirror import DYNAMIC, KINEMATIC, STATIC
from ecs_game.features.rigid_bodies.scene import (
    MIN_ONE_WAY_FACING,
    TERRAIN,
    Box,
    Scene,
    can_touch,
    pieces_in,
)
from ecs_game.features.rigid_bodies.structs import body_at, constraint_at, floats, ints, record_type

_MAX_SAFE_MOVE = 4.0  # px
_BITE = 0.25  # px that it is stopped inside; more than the overlap that Chipmunk leaves at rest
_MAX_SINKING = 0.75  # of the depth at which two pieces would be pushed out on the wrong sides
_NO_HIT = (MISS, 0.0, 0.0, 0.0, 0.0)

_MOVER = record_type(
    **ints("address kind"),
    **floats("x y share normal_x normal_y carry"),
    is_fast=np.bool_,
    slides=np.bool_,
    is_circle=np.bool_,
    is_dropping=np.bool_,
)
"""A row's move, and the first hit on it: when, which way, and how far that thing moves that way."""


@subroutine
def _safe_move(inner: float) -> float:
    """How far a piece may move in a step with no sweep."""
    return min(inner / 2, _MAX_SAFE_MOVE)


@subroutine
def _is_fast(x: float, y: float, inner: float, slides: bool) -> bool:
    safe = 0.0 if slides else _safe_move(inner)
    return x * x + y * y > safe * safe


@subroutine
def _grown(box: Box, at: Any, reach: float, x: float, y: float) -> Box:
    reach += _MAX_SAFE_MOVE
    return (
        min(box[0], at.x + min(x, 0.0) - reach),
        min(box[1], at.y + min(y, 0.0) - reach),
        max(box[2], at.x + max(x, 0.0) + reach),
        max(box[3], at.y + max(y, 0.0) + reach),
    )


@subroutine
def _movers(scene: Scene, mirror: Columns, circles: Columns) -> tuple[Columns, Box]:
    """Returns a `_MOVER` for each row and then one for the terrain, and the fast ones' box."""
    movers = np.zeros(len(scene.entities) + 1, _MOVER)
    movers[TERRAIN].kind = STATIC
    box = (math.inf, math.inf, -math.inf, -math.inf)
    for row in scene.rows:
        held, mover, collider = mirror[row], movers[row], scene.colliders[row]
        mover.address, mover.kind, mover.x, mover.y = (
            held.address,
            held.kind,
            held.move_x,
            held.move_y,
        )
        mover.slides, mover.is_dropping = held.is_character or held.is_squeezed, held.is_dropping
        mover.is_fast, mover.share = _is_fast(mover.x, mover.y, collider.inner, mover.slides), MISS
        if mover.is_fast:
            box = _grown(box, scene.positions[row], collider.outer, mover.x, mover.y)
    for row in scene.body_rows:
        if circles[row].address:  # or else it is the crowd solver's
            mover, radius = movers[row], scene.bodies[row].radius
            mover.address, mover.kind = circles[row].address - STATE_OFFSET, DYNAMIC
            body = body_at(mover.address)
            mover.x, mover.y = (
                (body.speed_x + body.bias_x) * TICK,
                (body.speed_y + body.bias_y) * TICK,
            )
            mover.is_fast, mover.share = _is_fast(mover.x, mover.y, radius, False), MISS
            mover.is_circle = True
            if mover.is_fast:
                box = _grown(box, scene.positions[row], radius, mover.x, mover.y)
    return movers, box


@subroutine
def _are_joined(one: int, other: int) -> bool:
    """Whether a joint keeps the bodies at two addresses from colliding."""
    address = body_at(one).constraints if one and other else 0
    while address:
        joint = constraint_at(address)
        if not joint.collide and (joint.body_a == other or joint.body_b == other):
            return True
        address = joint.next_a if joint.body_a == one else joint.next_b
    return False


@subroutine
def _hit(one: Any, other: Any, points: Points, mover: Any, target: Any) -> Measure:
    """Where the first piece would have bitten into the other, as the two move."""
    x, y = mover.x - target.x, mover.y - target.y
    is_always = (mover.slides and target.kind != DYNAMIC) or (
        target.slides and mover.kind != DYNAMIC
    )
    safe = 0.0 if is_always else _safe_move(one.inner) + _safe_move(other.inner)
    if x * x + y * y <= safe * safe or _are_joined(mover.address, target.address):
        return _NO_HIT
    own, others = points[one.first : one.end], points[other.first : other.end]
    radii, thickness = one.radius + other.radius, one.inner + other.inner
    gap = distance(own, others, 0.0, 0.0)[0] - radii
    if one.sensor or other.sensor:
        return cast(own, others, x, y, radii) if gap > 0 else _NO_HIT
    hit = cast(own, others, x, y, radii + max(min(gap, 0.0) - _BITE, -_MAX_SINKING * thickness))
    if one.one_way or other.one_way:
        platform, sign = (other, 1.0) if other.one_way else (one, -1.0)
        facing = sign * (hit[1] * platform.up_x + hit[2] * platform.up_y)
        is_dropping = mover.is_dropping or target.is_dropping
        if is_dropping or gap < -ONE_WAY_MARGIN or facing <= MIN_ONE_WAY_FACING:
            return _NO_HIT
    return hit


@subroutine
def _note_hit(mover: Any, target: Any, share: float, normal_x: float, normal_y: float) -> None:
    is_moved = mover.kind == DYNAMIC and (mover.is_fast or target.kind == KINEMATIC)
    if is_moved and share < mover.share:
        mover.share, mover.normal_x, mover.normal_y = share, normal_x, normal_y
        mover.carry = target.x * normal_x + target.y * normal_y if target.kind == KINEMATIC else 0.0


@subroutine
def _by_left_edge(placed: Columns, movers: Columns) -> NDArray[np.intp]:
    """Stretches each piece's box along its move, and sorts them. Shell's sort compiles quickly."""
    order = np.empty(len(placed), np.intp)
    for index in range(len(placed)):
        piece = placed[index]
        x, y, order[index] = movers[piece.row].x, movers[piece.row].y, index
        piece.left, piece.right = piece.left + min(x, 0.0), piece.right + max(x, 0.0)
        piece.top, piece.bottom = piece.top + min(y, 0.0), piece.bottom + max(y, 0.0)
    gap = len(order)
    while gap > 1:
        gap = max(1, gap * 3 // 8)
        for start in range(gap, len(order)):
            index, place = order[start], start
            while place >= gap and placed[order[place - gap]].left > placed[index].left:
                order[place] = order[place - gap]
                place -= gap
            order[place] = index
    return order


@subroutine
def _shorten(mover: Any, inner: float) -> tuple[float, float]:
    """The move up to the hit. For the rest of the step, a kinematic body pushes it along."""
    rest, normal_x, normal_y = 1 - mover.share, mover.normal_x, mover.normal_y
    x = mover.share * mover.x + rest * mover.carry * normal_x
    y = mover.share * mover.y + rest * mover.carry * normal_y
    if mover.slides:
        safe = _safe_move(inner)
        along = min(max(rest * (mover.y * normal_x - mover.x * normal_y), -safe), safe)
        x, y = x - along * normal_y, y + along * normal_x
    return x, y


@fixed_types
@kernel
def sweep(scene: Scene, mirror: Columns, circles: Columns) -> Columns:
    """Shortens the moves in `mirror`, and those of the `Body`s in `circles`.

    Returns a `Contact` for each sensor that a fast body reaches on its way.
    """
    movers, box = _movers(scene, mirror, circles)
    crossings, count = np.empty(0, CONTACT), 0
    if box[0] > box[2]:
        return crossings
    placed, points = pieces_in(scene, box)
    order = _by_left_edge(placed, movers)
    bounds = np.empty((3, len(order)))  # side by side, for the inner loop
    for place in range(len(order)):
        piece = placed[order[place]]
        bounds[0, place], bounds[1, place], bounds[2, place] = piece.left, piece.top, piece.bottom
    has_sensors = False
    for sensing in range(2):  # the solid things first, since a sensor beyond one is not reached
        for place in range(len(order) if has_sensors or not sensing else 0):
            one = placed[order[place]]
            has_sensors |= one.sensor
            mover, right, top, bottom = movers[one.row], one.right, one.top, one.bottom
            for later in range(place + 1, len(order)):
                if bounds[0, later] > right:
                    break
                if (bounds[1, later] > bottom) | (bounds[2, later] < top):
                    continue
                other = placed[order[later]]
                target = movers[other.row]
                if (one.sensor or other.sensor) != sensing or not (mover.is_fast or target.is_fast):
                    continue
                has_collider = (mover.address and not mover.is_circle) or (
                    target.address and not target.is_circle
                )
                if not (has_collider and mover.kind and target.kind and can_touch(one, other)):
                    continue
                share, normal_x, normal_y, x, y = _hit(one, other, points, mover, target)
                if not sensing:
                    _note_hit(mover, target, share, normal_x, normal_y)
                    _note_hit(target, mover, share, -normal_x, -normal_y)
                elif share < min(
                    mover.share if mover.address else MISS, target.share if target.address else MISS
                ):
                    if count == len(crossings):
                        earlier, crossings = crossings, np.zeros(2 * count + 8, CONTACT)
                        for index in range(count):
                            crossings[index] = earlier[index]
                    ones = scene.entities[one.row] if mover.address else 0
                    others = scene.entities[other.row] if target.address else 0
                    set_pair(crossings[count], others, ones, normal_x, normal_y)
                    crossings[count].point[0] = x + normal_x * other.radius + share * target.x
                    crossings[count].point[1] = y + normal_y * other.radius + share * target.y
                    count += 1
    for row in range(len(movers) - 1):
        mover = movers[row]
        if mover.address and mover.share <= 1:
            x, y = _shorten(mover, scene.colliders[row].inner)
            if mover.is_circle:  # Chipmunk is yet to add the whole move
                body = body_at(mover.address)
                body.x, body.y = body.x + x - mover.x, body.y + y - mover.y
            else:
                mirror[row].move_x, mirror[row].move_y = x, y
    return crossings[:count]
