"""Collision and knockback: the columns go into pymunk before each step, and come back after it.

Bodies are steered by force. Setting their velocity instead would undo what the solver did in the
last step, and a crowd would walk through walls.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import (
    MAX_RADIUS,
    Body,
    Condition,
    Movement,
    wanted_velocity,
)
from ecs_game.features.physics.body_memory import state_at
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.physics.walls import outline
from ecs_game.features.spatial.motion import Kinematic
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.features.tiles.terrain import Cells, Terrain, nearest_open, stop_at_walls

# What the space holds for a row. Where the columns differ from it, a system has changed them.
_MIRROR = np.dtype(
    [("entity", np.int64), ("address", np.int64)]
    + [(name, np.float64) for name in ("radius", "mass", "x", "y", "speed_x", "speed_y")]
)
# Past these, the index of a cell in pymunk's grid can overflow, and its step then never ends.
MAX_DISTANCE = 1e9  # px
_MAX_SPEED = 1e7  # px/s
MIN_MASS = 1e-9


class Physics:
    """The world's pymunk space, which is a cache."""

    def __init__(self, world: World) -> None:
        self.subset: tuple[Rows, NDArray[np.bool_]] | None = None
        """With a crowd: the rows that are or just were in pymunk, and a mask of those that are."""
        self.start_space(world, is_tree=False)

    def start_space(self, world: World, *, is_tree: bool) -> None:
        """Makes an empty space, which the next `push_bodies` fills."""
        # Here, so that a program with no bodies never imports pymunk.
        from ecs_game.features.physics.space import CircleSpace

        settings = world.resource(PhysicsSettings)
        self.space = CircleSpace(settings.iterations, settings.cell_size, settings.buckets, is_tree)
        self.mirror = np.zeros(world.internals.storage.capacity, _MIRROR)
        self.cells: Cells | None = None
        self.rows: Rows = np.arange(0)
        """Those that the last push looked at."""

    def apply(self, changed: Rows) -> None:
        """Makes the space match these rows of the mirror."""
        space, mirror = self.space, self.mirror
        for row in changed.tolist():
            entity, _, radius, mass, x, y, speed_x, speed_y = mirror.item(row)
            is_in_reach = abs(x) + abs(y) + mass < MAX_DISTANCE
            if not entity:
                space.remove(row)
            elif 0 < radius <= MAX_RADIUS and mass >= MIN_MASS and is_in_reach:
                mirror["address"][row] = space.shape(row, radius, mass)
                space.place(row, *space.apart_from_others(row, x, y), speed_x, speed_y)
            else:
                raise UsageError(f"entity {entity} has an impossible Position or Body")
        space.size_broad_phase()


def push_bodies(world: World) -> None:
    if Physics not in world.internals.caches and not len(world.rows(Body)):
        return
    if len(both := world.rows(Kinematic, Body)):
        raise UsageError(f"entity {world.entities[both[0]]} has a Body, so remove its Kinematic")
    physics, cells, columns = world.cache(Physics), world.resource(Terrain).cells, world.columns
    if physics.cells is not cells:
        physics.cells = cells
        physics.space.set_walls(outline(cells))
    if physics.subset:
        physics.rows, is_member = physics.subset
    elif len(is_member := world.mask(Body)) != len(physics.rows):
        physics.rows = np.arange(len(is_member))
    steering = columns(Body), columns(Velocity), columns(Movement), columns(Condition)
    rows, mirror = physics.rows, physics.mirror
    changed = _push(rows, mirror, is_member, world.entities, cells, columns(Position), *steering)
    if len(changed):
        try:
            physics.apply(changed)
        except BaseException:
            del world.internals.caches[Physics]  # it no longer matches its mirror
            raise
        _set_forces(changed, mirror, *steering)


def step_physics(world: World) -> None:
    if physics := world.internals.caches.get(Physics):
        physics.space.step(TICK)


def read_bodies(world: World) -> None:
    if physics := world.internals.caches.get(Physics):
        cells, columns = world.resource(Terrain).cells, world.columns
        _read_back(physics.rows, physics.mirror, cells, columns(Position), columns(Velocity))


@kernel
def within_speed_limit(speed_x: float, speed_y: float) -> tuple[float, float]:
    """The velocity cut to `_MAX_SPEED`, or none if it is no number."""
    if abs(speed_x) + abs(speed_y) <= _MAX_SPEED:
        return speed_x, speed_y
    if not math.isfinite(speed_x + speed_y):
        return 0.0, 0.0
    share = _MAX_SPEED / max(abs(speed_x), abs(speed_y), _MAX_SPEED)
    return speed_x * share, speed_y * share


@fixed_types
@kernel
def _push(
    rows: Rows,
    mirror: Columns,
    is_member: NDArray[np.bool_],
    entities: NDArray[np.int64],
    cells: Cells,
    positions: Columns,
    bodies: Columns,
    velocities: Columns,
    movements: Columns,
    conditions: Columns,
) -> Rows:
    """Sets the forces, and returns the rows whose body is new, gone, resized or teleported.

    For those it updates the mirror.
    """
    changed = np.empty(len(rows), np.intp)
    count = 0
    for row in rows:
        entity = entities[row] if is_member[row] else 0
        held, at, body = mirror[row], positions[row], bodies[row]
        in_reach = abs(at.x) + abs(at.y) < MAX_DISTANCE
        same = (
            in_reach
            and at.x == held.x
            and at.y == held.y
            and body.radius == held.radius
            and body.mass == held.mass
        )
        if entity == held.entity and (same or not entity):
            continue
        if entity and in_reach:
            at.x, at.y = nearest_open(cells, at.x, at.y)
        held.entity, held.address, held.radius, held.mass = entity, 0, body.radius, body.mass
        held.x, held.y = at.x, at.y
        held.speed_x, held.speed_y = within_speed_limit(velocities[row].x, velocities[row].y)
        changed[count] = row
        count += 1
    _set_forces(rows, mirror, bodies, velocities, movements, conditions)
    return changed[:count]


@uncounted_kernel
def _set_forces(
    rows: Rows,
    mirror: Columns,
    bodies: Columns,
    velocities: Columns,
    movements: Columns,
    conditions: Columns,
) -> None:
    for row in rows:
        held, body, velocity = mirror[row], bodies[row], velocities[row]
        if not held.address:
            continue
        wanted_x, wanted_y = wanted_velocity(movements[row], conditions[row].slow)
        grip = min(body.grip, TICK_RATE)  # more would overshoot within one tick
        # What was added to Velocity since the last step is an impulse: a force for one tick.
        speed_x, speed_y = held.speed_x, held.speed_y
        gain_x = (velocity.x - speed_x) * TICK_RATE + (wanted_x - speed_x) * grip  # px/s²
        gain_y = (velocity.y - speed_y) * TICK_RATE + (wanted_y - speed_y) * grip
        next_x, next_y = speed_x + gain_x * TICK, speed_y + gain_y * TICK
        # This stops a NaN too, which in the solver would spread to every body that it touches.
        if not abs(next_x) + abs(next_y) <= _MAX_SPEED:
            next_x, next_y = within_speed_limit(next_x, next_y)
            gain_x, gain_y = (next_x - speed_x) * TICK_RATE, (next_y - speed_y) * TICK_RATE
        state = state_at(held.address)
        state[4], state[5] = body.mass * gain_x, body.mass * gain_y


@fixed_types
@uncounted_kernel
def _read_back(
    rows: Rows, mirror: Columns, cells: Cells, positions: Columns, velocities: Columns
) -> None:
    """pymunk does not sweep, so a body that is fast or squeezed is stopped at a wall here."""
    # First on its own, so that the processor can wait for many bodies' memory at once.
    for row in rows:
        if mirror[row].address:
            state, at, velocity = state_at(mirror[row].address), positions[row], velocities[row]
            at.x, at.y, velocity.x, velocity.y = state[0], state[1], state[2], state[3]
    for row in rows:
        held, at, velocity = mirror[row], positions[row], velocities[row]
        if held.address:
            x, y, is_stopped = stop_at_walls(cells, held.x, held.y, at.x, at.y, held.radius)
            if is_stopped:
                state = state_at(held.address)
                at.x, at.y, velocity.x, velocity.y = x, y, 0.0, 0.0
                state[0], state[1], state[2], state[3] = x, y, 0.0, 0.0
            held.x, held.y, held.speed_x, held.speed_y = x, y, velocity.x, velocity.y
