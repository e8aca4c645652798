"""A platformer's character: a dynamic body whose velocity is set from a direction and a button."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from ecs_game.core import maths
from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.declarations import component
from ecs_game.core.kernels import fixed_types, kernel, subroutine
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import Entity, NonNegative, Share
from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_bodies.contacts import ONE_WAY_MARGIN
from ecs_game.features.rigid_bodies.convex import MISS, cast, distance
from ecs_game.features.rigid_bodies.mirror import STATIC
from ecs_game.features.rigid_bodies.scene import TERRAIN, Scene, can_touch, pieces_in, scene_of
from ecs_game.features.spatial.position import Velocity

_SKIN = 0.05  # px that it stands inside the ground, so that the two touch
_PROBE = 0.5  # px below a character in the air at which it lands
_LEAVING = 5.0  # px/s away from the ground, past which something has launched it
_DROP_TICKS = 10


@component(
    "daedalus:CharacterController",
    columns=True,
    requires=(RigidBody, Collider),
    replicated=("move", "on_ground", "facing"),
)
@dataclass
class CharacterController:
    """Walks and jumps a dynamic body under a gravity that points down.

    Set `move`, `jump` and `drop` in each tick. It keeps to slopes, rides what it stands on, and
    pushes loose bodies. It has no friction, and contacts do not turn it.
    """

    speed: NonNegative = 110.0
    """px/s, across."""
    acceleration: NonNegative = 1400.0
    """px/s², on the ground."""
    air_acceleration: NonNegative = 900.0
    jump_speed: NonNegative = 300.0
    """px/s. A jump rises by its square over twice the gravity."""
    jump_cut: Share = 0.45
    """The share of its rise that it keeps when `jump` is let go early."""
    max_fall_speed: NonNegative = 420.0
    max_slope: Annotated[float, Meta(ge=0, le=1.4)] = 0.87
    """The steepest ground that it can stand on, in radians: 50° by default."""
    coyote_time: NonNegative = 0.1
    """Seconds after leaving a ledge in which it can still jump."""
    jump_buffer: NonNegative = 0.1
    """Seconds before landing in which a press of `jump` counts."""
    move: float = 0.0
    """From -1 for left to 1 for right."""
    jump: bool = False
    """Whether the button is held."""
    drop: bool = False
    """Whether to fall through one-way colliders."""
    on_ground: bool = False
    """The engine sets this and the next three."""
    ground: Entity = 0
    """What it stands on. It is 0 for the terrain, and in the air."""
    facing: int = 1
    """The way that it last walked: -1 or 1."""
    jumped: bool = False
    """Whether it took off in this tick."""
    ground_velocity: tuple[float, float] = (0.0, 0.0)
    """Engine only."""
    ground_normal: tuple[float, float] = (0.0, -1.0)
    """Engine only."""
    coyote_ticks: int = 0
    """Engine only."""
    buffer_ticks: int = 0
    """Engine only."""
    drop_ticks: int = 0
    """Engine only."""
    was_held: bool = False
    """Engine only."""
    is_rising: bool = False
    """Engine only."""


@only_with(CharacterController)
def move_characters(world: World) -> None:
    _move(
        world.rows(CharacterController),
        scene_of(world),
        world.columns(CharacterController),
        world.columns(Velocity),
        world.columns(RigidBody),
    )


@subroutine
def _find_ground(
    scene: Scene, row: int, character: Any, reach: float
) -> tuple[int, float, float, float]:
    """The row of the nearest ground within `reach` below, how far below it is, and its normal."""
    at, outer = scene.positions[row], scene.colliders[row].outer
    placed, points = pieces_in(
        scene, (at.x - outer, at.y - outer, at.x + outer, at.y + outer + reach)
    )
    found, best, flattest = (TERRAIN, math.inf, 0.0, -1.0), MISS, maths.cos(character.max_slope)
    for first in range(len(placed)):
        own = placed[first]
        for second in range(len(placed) if own.row == row else 0):
            other = placed[second]
            if other.sensor or not can_touch(own, other):
                continue
            feet, floor = points[own.first : own.end], points[other.first : other.end]
            radii = own.radius + other.radius
            if other.one_way and (
                character.drop_ticks > 0
                or distance(feet, floor, 0.0, 0.0)[0] < radii - ONE_WAY_MARGIN
            ):
                continue
            share, normal_x, normal_y, _, _ = cast(feet, floor, 0.0, reach, radii - _SKIN)
            # Where two meet, the one that rises ahead counts.
            is_ahead = share == best != MISS and (normal_x - found[2]) * character.move < 0
            if -normal_y >= flattest and (share < best or is_ahead):
                found, best = (other.row, share * reach, normal_x, normal_y), share
    return found


@subroutine
def _velocity_under(
    scene: Scene, at: Any, row: int, velocities: Columns, rigids: Columns
) -> tuple[float, float]:
    if row == TERRAIN or rigids[row].kind == STATIC or not rigids[row].kind:
        return 0.0, 0.0
    spin, centre = rigids[row].angular_velocity, scene.positions[row]
    return velocities[row].x - spin * (at.y - centre.y), velocities[row].y + spin * (
        at.x - centre.x
    )


@subroutine
def _towards(value: float, target: float, step: float) -> float:
    return min(max(target, value - step), value + step)


@fixed_types
@kernel
def _move(
    rows: Rows, scene: Scene, characters: Columns, velocities: Columns, rigids: Columns
) -> None:
    for row in rows:
        me, at, velocity = characters[row], scene.positions[row], velocities[row]
        rigids[row].fixed_rotation, rigids[row].angular_velocity = True, 0.0
        move = min(max(me.move, -1.0), 1.0) if math.isfinite(me.move) else 0.0
        me.facing = me.facing if move == 0 else 1 if move > 0 else -1
        me.drop_ticks = _DROP_TICKS if me.drop else max(me.drop_ticks - 1, 0)
        is_pressed, me.was_held = me.jump and not me.was_held, me.jump
        me.buffer_ticks = (
            round(me.jump_buffer * TICK_RATE) + 1 if is_pressed else max(me.buffer_ticks - 1, 0)
        )

        # Measured against the ground as it was, so that neither a crest nor a lift throws it off.
        own_x, own_y = velocity.x - me.ground_velocity[0], velocity.y - me.ground_velocity[1]
        rising = min(own_x * me.ground_normal[0] + own_y * me.ground_normal[1], -own_y)
        keeps_to_ground = me.on_ground and rising < _LEAVING
        reach = _PROBE + (
            1 + 2 * abs(own_x) * TICK * maths.tan(me.max_slope) if keeps_to_ground else 0.0
        )
        under, gap, normal_x, normal_y = _find_ground(scene, row, me, min(reach, 1e3))
        ground_x, ground_y = _velocity_under(scene, at, under, velocities, rigids)
        away = (velocity.x - ground_x) * normal_x + (velocity.y - ground_y) * normal_y
        stays = me.on_ground
        me.on_ground = gap < math.inf and (keeps_to_ground or away < _LEAVING)
        me.ground = scene.entities[under] if me.on_ground and under != TERRAIN else 0
        if me.on_ground:
            along = own_x if stays else velocity.x - ground_x
            along = _towards(along, move * me.speed, me.acceleration * TICK)
            at.y += gap
            velocity.x, velocity.y = ground_x + along, ground_y - along * normal_x / normal_y
            me.ground_velocity[0], me.ground_velocity[1] = ground_x, ground_y
            me.ground_normal[0], me.ground_normal[1] = normal_x, normal_y
            me.coyote_ticks, me.is_rising = round(me.coyote_time * TICK_RATE) + 1, False
        else:  # it keeps the speed across of what it left
            along = _towards(own_x, move * me.speed, me.air_acceleration * TICK)
            velocity.x = me.ground_velocity[0] + along
            velocity.y = min(velocity.y, me.max_fall_speed)
            me.coyote_ticks = 0 if velocity.y < -me.jump_speed else max(me.coyote_ticks - 1, 0)

        me.jumped = me.buffer_ticks > 0 and me.coyote_ticks > 0
        if me.jumped:
            velocity.y = min(me.ground_velocity[1], 0.0) - me.jump_speed
            me.on_ground, me.ground, me.is_rising = False, 0, True
            me.buffer_ticks = me.coyote_ticks = 0
        elif me.is_rising and (velocity.y >= 0 or not me.jump):
            velocity.y *= me.jump_cut if velocity.y < 0 else 1.0
            me.is_rising = False
