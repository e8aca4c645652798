"""Lists the pairs of bodies that touch or nearly touch, and the bodies against walls.

The sorted bodies are cut into strips, and each strip has its own part of the list. A strip's
contacts reach no further than into the next strip, so every other strip can be solved at once.
"""

import math
from typing import Any

import numpy as np

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import prefetch_after
from ecs_game.features.bodies.indexing import CONTACT_MARGIN
from ecs_game.features.crowds.walls import Surroundings, toward_wall, walls_around
from ecs_game.features.spatial.grid import Indexes, cell_of, cells_under, places_in, wrapped
from ecs_game.features.spatial.index import SpatialIndex

MAX_CROWD_RADIUS = 15.0
"""px. A larger body could touch a wall two cells away, so it stays in pymunk."""

MOTION = np.dtype(
    [("x", np.float32), ("y", np.float32), ("inverse_mass", np.float32), ("exact", np.int32)]
)
"""A body's velocity, at its place in the index. Those after the last body stand for the walls."""

CONTACT = np.dtype(
    [("first", np.uint32), ("second", np.uint32)]
    + [(name, np.float32) for name in ("normal_x", "normal_y", "bias", "mass", "impulse")]
)
"""The normal points at the second body, which must move away at `bias` px/s or more."""

CONTACTS_PER_BODY = 16
"""Room for each. A packed body lists three, since a pair is listed once."""

MAX_STRIPS = 32
WALL_SPACING = 8  # places: a cache line and more, since each strip's thread writes to its own
_STRIP = 2048  # bodies, at least
_MAX_TRIED = 96  # bodies in a run of cells; a heap of thousands on one point then spreads in time
_MAX_PARTING = 1.5  # px a tick, so that a deep overlap is undone with no explosion


@kernel
def cut_into_strips(index: SpatialIndex) -> Indexes:
    """The first place of each strip, and the end. There is one, or an even number."""
    bodies, cells = len(index.rows), len(index.starts) - 1
    least = index.columns + 2  # cells: how far ahead a body's neighbours lie
    strips = max(1, min(bodies // _STRIP, cells // least, MAX_STRIPS) // 4 * 4)
    bounds = np.zeros(strips + 1, np.int32)
    cell = 0
    for strip in range(1, strips):
        middle = index.circles[bodies * strip // strips]
        cell = max(cell_of(index, middle[0], middle[1]), cell + least)
        cell = min(cell, cells - (strips - strip) * least)
        bounds[strip] = index.starts[cell]
    bounds[strips] = bodies
    return bounds


@uncounted_kernel
def _describe(
    contact: Any, motions: Columns, normal_x: float, normal_y: float, overlap: float
) -> None:
    first, second = motions[contact.first], motions[contact.second]
    # Between two of its own bodies, or one and a wall, pymunk undoes the overlap.
    most = 0.0 if first.exact & second.exact else _MAX_PARTING
    contact.normal_x, contact.normal_y, contact.impulse = normal_x, normal_y, 0.0
    contact.bias = min(overlap, most) * TICK_RATE
    contact.mass = 1 / (first.inverse_mass + second.inverse_mass)


@uncounted_kernel
def _describe_pair(contact: Any, index: SpatialIndex, motions: Columns) -> None:
    first, second, circles = contact.first, contact.second, index.circles
    dx, dy = circles[second, 0] - circles[first, 0], circles[second, 1] - circles[first, 1]
    distance = length = math.sqrt(dx * dx + dy * dy)
    if distance < 1e-9:  # on one point: any direction will do, but not the same for every pair
        mixed = (np.int64(first) * 40503 + np.int64(second) * 24593) % 65521
        dx, dy = mixed * mixed % 251 - 125.5, mixed * mixed % 241 - 120.5
        length = math.sqrt(dx * dx + dy * dy)
    overlap = circles[first, 2] + circles[second, 2] - distance
    _describe(contact, motions, dx * (1 / length), dy * (1 / length), overlap)


@uncounted_kernel
def _usual_radius(index: SpatialIndex) -> float:
    """A wider body can touch one that is two cells away."""
    return (index.cell_size - CONTACT_MARGIN) / 2 + 1e-9


@uncounted_kernel
def _list_pairs(index: SpatialIndex, start: int, stop: int, contacts: Columns) -> int:
    """Each usual body, with those after it in its own cell, the next, and the three below."""
    circles, usual, count = index.circles, _usual_radius(index), 0
    for place in range(start, stop):
        own = np.uint32(place)
        x, y, radius = circles[own, 0], circles[own, 1], circles[own, 2]
        if not 0 < radius <= usual:
            continue
        cell, most = cell_of(index, x, y), count + CONTACTS_PER_BODY // 2
        beside = places_in(index, cell, 2)[1] - place - 1
        first, end = places_in(index, cell + index.columns - 1, 3)
        beside = min(beside, _MAX_TRIED)
        # One loop with no branch in it, as guessing wrong costs more than the arithmetic does.
        for each in range(beside + min(end - first, _MAX_TRIED)):
            other = wrapped(index, each + (place + 1 if each < beside else first - beside))
            dx, dy, size = circles[other, 0] - x, circles[other, 1] - y, circles[other, 2]
            reach = radius + size + CONTACT_MARGIN
            contact = contacts[np.uintp(count)]
            contact.first, contact.second = own, other
            is_near = dx * dx + dy * dy < reach * reach
            count += is_near & (size > 0) & (size <= usual) & (count < most)
    return count


@uncounted_kernel
def _list_strip(
    index: SpatialIndex,
    start: int,
    stop: int,
    wall: int,
    surroundings: Surroundings,
    motions: Columns,
    contacts: Columns,
) -> tuple[int, bool]:
    """Returns how many contacts it listed, and whether the strip has a wide body."""
    count, usual, has_wide = _list_pairs(index, start, stop, contacts), _usual_radius(index), False
    for contact in contacts[:count]:
        prefetch_after(motions, contact.second)
        _describe_pair(contact, index, motions)
    motion = motions[wall]
    motion.x, motion.y, motion.inverse_mass, motion.exact = 0.0, 0.0, 0.0, 1
    for place in range(start, stop):
        x, y, radius = index.circles[place, 0], index.circles[place, 1], index.circles[place, 2]
        has_wide |= radius > usual
        walls = walls_around(surroundings, x, y, radius + CONTACT_MARGIN)
        if walls and 0 < radius <= MAX_CROWD_RADIUS:
            for bit in range(8):
                if walls >> bit & 1:
                    normal_x, normal_y, distance = toward_wall(bit, x, y)
                    if distance < radius + CONTACT_MARGIN:
                        contact = contacts[count]
                        contact.first, contact.second = place, wall
                        _describe(contact, motions, normal_x, normal_y, radius - distance)
                        count += 1
    return count, has_wide


@uncounted_kernel
def _list_wide(
    index: SpatialIndex, start: int, stop: int, motions: Columns, contacts: Columns
) -> int:
    """The pairs of each wide body with the smaller ones, as far as there is room."""
    circles, usual, count = index.circles, _usual_radius(index), 0
    for place in range(start, stop):
        x, y, radius = circles[place, 0], circles[place, 1], circles[place, 2]
        if not radius > usual:
            continue
        far = radius + min(radius, MAX_CROWD_RADIUS) + CONTACT_MARGIN
        cell, columns, lines = cells_under(index, x - far, y - far, x + far, y + far)
        for line in range(lines):
            first, end = places_in(index, cell + line * index.columns, columns)
            for each in range(first, end):
                other = wrapped(index, each)
                dx, dy, size = circles[other, 0] - x, circles[other, 1] - y, circles[other, 2]
                reach = radius + size + CONTACT_MARGIN
                is_smaller = 0 < size < radius or (size == radius and other > place)
                if is_smaller and dx * dx + dy * dy < reach * reach:
                    if count == len(contacts):
                        return count
                    contacts[count].first, contacts[count].second = place, other
                    _describe_pair(contacts[count], index, motions)
                    count += 1
    return count


@kernel(parallel=True)
def list_contacts(
    motions: Columns,
    index: SpatialIndex,
    bounds: Indexes,
    surroundings: Surroundings,
    contacts: Columns,
) -> Indexes:
    """Returns the first contact and the end for each strip, and then for all wide bodies."""
    strips, bodies = len(bounds) - 1, len(index.rows)
    spans, has_wide = np.empty((strips + 1, 2), np.int32), np.empty(strips, np.bool_)
    for strip in prange(strips):
        first = bounds[strip] * CONTACTS_PER_BODY
        wall = bodies + WALL_SPACING * int(np.int64(strip))
        count, has_wide[strip] = _list_strip(
            index, bounds[strip], bounds[strip + 1], wall, surroundings, motions, contacts[first:]
        )
        spans[strip, 0], spans[strip, 1] = first, first + count
    end = spans[strips, 0] = bodies * CONTACTS_PER_BODY
    for each in range(strips):
        if has_wide[each]:
            room = contacts[end : 2 * bodies * CONTACTS_PER_BODY]
            end += _list_wide(index, bounds[each], bounds[each + 1], motions, room)
    spans[strips, 1] = end
    return spans
