"""The crowd's tick: move, find the contacts, and solve them for the next move, as pymunk does.

pymunk's own bodies take part in the solving too, so that the crowd feels all that stands behind
one. Of the result they get only what the crowd pushed them by, as an impulse in their next step.
"""

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.kernels import kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.parallel import prange
from ecs_game.core.prefetch import AHEAD, prefetch, prefetch_after
from ecs_game.core.world import World
from ecs_game.features.bodies.indexing import renew_shared_index
from ecs_game.features.bodies.movement import Body, Condition, Movement, Player, wanted_velocity
from ecs_game.features.crowds.contacts import (
    CONTACT,
    CONTACTS_PER_BODY,
    MAX_CROWD_RADIUS,
    MAX_STRIPS,
    MOTION,
    WALL_SPACING,
    cut_into_strips,
    list_contacts,
)
from ecs_game.features.crowds.solver import solve_contacts
from ecs_game.features.crowds.walls import Surroundings, out_of_walls, surroundings_of, walls_around
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.physics.stepping import MAX_DISTANCE, MIN_MASS, Physics, within_speed_limit
from ecs_game.features.spatial.grid import Floats, Indexes
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.features.tiles.terrain import Cells, Terrain, stop_at_walls

Mask = NDArray[np.bool_]

_LINGER = 8.0  # px that a body must go back out before it leaves pymunk, since that is slow


class _Crowd:
    def __init__(self, world: World) -> None:
        settings = world.resource(PhysicsSettings)
        self.exact_within, self.iterations = settings.exact_within, settings.iterations
        self.exact = np.zeros(
            world.internals.storage.capacity if self.exact_within else 0, np.bool_
        )
        """For each row, whether its body is in pymunk."""
        self.motions, self.contacts = np.empty(0, MOTION), np.empty(0, CONTACT)
        self.cells: Cells | None = None
        self.surroundings: Surroundings

    def make_room(self, bodies: int) -> Columns:
        """Returns the motions. Room for contacts that is never used takes no memory."""
        needed = bodies + WALL_SPACING * MAX_STRIPS
        if len(self.motions) < needed:
            self.motions = np.empty(needed + needed // 2, MOTION)
            self.contacts = np.empty(2 * len(self.motions) * CONTACTS_PER_BODY, CONTACT)
        return self.motions[:needed]


def count_bodies(world: World) -> int:
    """How many bodies the last step moved, in pymunk or in the crowd: one for each `Body`."""
    crowd = world.cache(_Crowd)
    in_crowd = np.count_nonzero(~crowd.exact[world.rows(Body)]) if crowd.exact_within else 0
    return world.cache(Physics).space.body_count + int(in_crowd)


def choose_solvers(world: World) -> None:
    if _Crowd not in world.internals.caches and not len(world.rows(Body)):
        return
    crowd = world.cache(_Crowd)
    if crowd.exact_within:
        has_body, positions = world.mask(Body), world.columns(Position)
        exact, (across, down) = crowd.exact[: len(has_body)], map(float, crowd.exact_within)
        players = world.rows(Player)
        points = np.column_stack((positions["x"][players], positions["y"][players]))
        concerned = _choose(has_body, positions, world.columns(Body), points, across, down, exact)
        exact.flags.writeable = False  # as a mask is, or pymunk's kernel would be compiled twice
        world.cache(Physics).subset = concerned.nonzero()[0], exact


def step_crowd(world: World) -> None:
    crowd = world.internals.caches.get(_Crowd)
    if crowd is None or not crowd.exact_within:
        return
    cells = world.resource(Terrain).cells
    if crowd.cells is not cells:
        crowd.cells, crowd.surroundings = cells, surroundings_of(cells)
    rows, exact, bodies = world.rows(Body), crowd.exact, world.columns(Body)
    velocities, positions = world.columns(Velocity), world.columns(Position)
    _move(rows, exact, cells, crowd.surroundings, bodies, positions, velocities)
    index = renew_shared_index(world)
    motions = crowd.make_room(len(index.rows))
    steering = world.columns(Movement), world.columns(Condition)
    _steer(rows, exact, index.places, bodies, velocities, *steering, motions)
    bounds = cut_into_strips(index)
    spans = list_contacts(motions, index, bounds, crowd.surroundings, crowd.contacts)
    solve_contacts(motions, crowd.contacts, spans, crowd.iterations)
    _write_back(rows, exact, index.places, motions, velocities)
    near = _spans_near(world.cache(Physics).rows, index.places, bounds, spans)
    _push_exact_bodies(crowd.contacts, near, motions, index.rows, velocities)


@kernel(parallel=True)
def _choose(
    has_body: Mask,
    positions: Columns,
    bodies: Columns,
    players: Floats,
    across: float,
    down: float,
    exact: Mask,
) -> Mask:
    """Updates `exact`, and returns the rows that are in pymunk now or were before."""
    concerned = np.empty(len(has_body), np.bool_)
    for row in prange(len(has_body)):
        x, y, radius, mass = (
            positions[row].x,
            positions[row].y,
            bodies[row].radius,
            bodies[row].mass,
        )
        # pymunk also gets what is impossible, and refuses it.
        is_possible = (mass >= MIN_MASS) & (abs(x) + abs(y) + mass < MAX_DISTANCE)
        chosen = not (is_possible & (radius > 0) & (radius <= MAX_CROWD_RADIUS))
        slack = _LINGER * exact[row]
        for player in range(len(players)):
            is_across = abs(x - players[player, 0]) <= across + slack
            chosen |= is_across & (abs(y - players[player, 1]) <= down + slack)
        concerned[row] = exact[row] | (has_body[row] & chosen)
        exact[row] = has_body[row] & chosen
    return concerned


@kernel(parallel=True)
def _move(
    rows: Rows,
    exact: Mask,
    cells: Cells,
    surroundings: Surroundings,
    bodies: Columns,
    positions: Columns,
    velocities: Columns,
) -> None:
    for each in prange(len(rows)):
        row = np.uintp(rows[each])
        if exact[row]:
            continue
        prefetch_after(bodies, row)
        at, velocity, radius = positions[row], velocities[row], bodies[row].radius
        speed_x, speed_y = within_speed_limit(velocity.x, velocity.y)
        x, y, is_stopped = stop_at_walls(
            cells, at.x, at.y, at.x + speed_x * TICK, at.y + speed_y * TICK, radius
        )
        walls = walls_around(surroundings, x, y, radius)
        if walls:  # a push since the last tick has not been through the solver
            x, y = out_of_walls(walls, x, y, radius)
        at.x, at.y = x, y
        velocity.x, velocity.y = (0.0, 0.0) if is_stopped else (speed_x, speed_y)


@kernel(parallel=True)
def _steer(
    rows: Rows,
    exact: Mask,
    places: Indexes,
    bodies: Columns,
    velocities: Columns,
    movements: Columns,
    conditions: Columns,
    motions: Columns,
) -> None:
    """Fills `motions` with the velocities that the bodies would have if nothing were in the way."""
    for each in prange(len(rows)):
        row = np.uintp(rows[each])
        prefetch_after(movements, row)
        prefetch(motions, places[min(rows[each] + AHEAD, len(places) - 1)])
        if places[row] < 0:
            continue
        motion, x, y = motions[np.uintp(places[row])], velocities[row].x, velocities[row].y
        if not exact[row]:
            wanted_x, wanted_y = wanted_velocity(movements[row], conditions[row].slow)
            grip = min(bodies[row].grip, TICK_RATE) * TICK  # more would overshoot within one tick
            x, y = x + (wanted_x - x) * grip, y + (wanted_y - y) * grip
        motion.x, motion.y = within_speed_limit(x, y)
        motion.inverse_mass, motion.exact = 1 / max(bodies[row].mass, MIN_MASS), exact[row]


@kernel(parallel=True)
def _write_back(
    rows: Rows, exact: Mask, places: Indexes, motions: Columns, velocities: Columns
) -> None:
    for each in prange(len(rows)):
        row = np.uintp(rows[each])
        prefetch(motions, places[min(rows[each] + AHEAD, len(places) - 1)])
        if not exact[row] and places[row] >= 0:
            motion = motions[np.uintp(places[row])]
            velocities[row].x, velocities[row].y = motion.x, motion.y


@kernel
def _spans_near(rows: Rows, places: Indexes, bounds: Indexes, spans: Indexes) -> Indexes:
    """Empties the spans of the strips that can have no contact with any of these rows."""
    strips, near = len(bounds) - 1, np.zeros_like(spans)
    for row in rows:
        strip = 0
        while strip < strips - 1 and bounds[strip + 1] <= places[row]:
            strip += 1
        for each in (strip, (strip - 1) % strips, strips):
            near[each, 0], near[each, 1] = spans[each, 0], spans[each, 1]
    return near


@uncounted_kernel
def _push_exact_bodies(
    contacts: Columns, spans: Indexes, motions: Columns, rows: Indexes, velocities: Columns
) -> None:
    for span in spans:
        for contact in contacts[span[0] : span[1]]:
            first_is_exact = motions[contact.first].exact
            if first_is_exact != motions[contact.second].exact and contact.second < len(rows):
                place = contact.first if first_is_exact else contact.second
                gain = contact.impulse * motions[place].inverse_mass * (1 - 2 * first_is_exact)
                velocities[rows[place]].x += contact.normal_x * gain
                velocities[rows[place]].y += contact.normal_y * gain
