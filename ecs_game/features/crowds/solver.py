"""Solves the contacts for the next move's velocities: sequential impulses, with no friction."""

from typing import Any

import numpy as np

from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import prefetch_after
from ecs_game.features.spatial.grid import Indexes

_LANES = 4
_TURNS_IN_A_STRIP = 4  # iterations before the other strips get theirs; each change wakes threads


@uncounted_kernel
def _solve(contact: Any, motions: Columns) -> None:
    first, second = motions[contact.first], motions[contact.second]
    normal_x, normal_y = contact.normal_x, contact.normal_y
    parting = (second.x - first.x) * normal_x + (second.y - first.y) * normal_y
    impulse = max((contact.bias - parting) * contact.mass, -contact.impulse)
    contact.impulse += impulse
    first_share, second_share = impulse * first.inverse_mass, impulse * second.inverse_mass
    first.x, first.y = first.x - normal_x * first_share, first.y - normal_y * first_share
    second.x, second.y = second.x + normal_x * second_share, second.y + normal_y * second_share


@uncounted_kernel
def _iterate(contacts: Columns, motions: Columns, iterations: int) -> None:
    """Neighbours in the list share a body, and each would wait for the last: so it takes turns
    among four parts of the list."""
    length = len(contacts) // _LANES
    for _ in range(iterations):
        for step in range(length):
            for lane in range(_LANES):
                prefetch_after(contacts, lane * length + step)
                _solve(contacts[np.uintp(lane * length + step)], motions)
        for contact in contacts[_LANES * length :]:
            _solve(contact, motions)


@kernel(parallel=True)
def solve_contacts(motions: Columns, contacts: Columns, spans: Indexes, iterations: int) -> None:
    """The even strips, the odd ones, and the wide bodies: one order, for any number of threads."""
    strips = len(spans) - 1
    at_once = _TURNS_IN_A_STRIP if strips > 1 else 1
    for done in range(0, iterations, at_once):
        turns = min(at_once, iterations - done)
        for parity in range(min(2, strips)):
            for half in prange((strips + 1) // 2):
                strip = 2 * np.int64(half) + parity
                _iterate(contacts[spans[strip, 0] : spans[strip, 1]], motions, turns)
        _iterate(contacts[spans[strips, 0] : spans[strips, 1]], motions, turns)
