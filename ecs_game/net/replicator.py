"""The server's side of replication: what each client has been told, and what it is yet to hear.

The transport is reliable, so a client is sent only differences. One that is skipped for a while
gets them all at once later.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import fixed_types, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.overlays import overlay_types, overlays_open
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Sprite
from ecs_game.features.bodies.movement import Body, Player
from ecs_game.features.combat.weapons import Weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.spatial.position import Position, Rotation
from ecs_game.net.change_finder import ChangeFinder
from ecs_game.net.protocol import Changes
from ecs_game.net.replicated import ReplicatedTypes

POSE = np.dtype([("entity", "<u4"), ("x", "<i4"), ("y", "<i4"), ("angle", "<u2")])
POSE_STEPS_PER_PIXEL, POSE_STEPS_PER_RADIAN = 32, 2**13 / (2 * np.pi)

_MAX_POSES = 1024  # in a snapshot; those that are furthest out go first
_MAX_NEW_BYTES = 16 * 1024  # of components in a snapshot, past which the rest wait
_LEAVES_AT = 1.2  # times the radius of interest, so that one on the edge does not come and go

State = dict[int, bytes]
"""An entity's replicated components, by number. It is replaced, and never changed."""

_NOTHING: State = {}


def hidden_fields(world: World, entity: int, cls: type) -> tuple[str, ...]:
    """Those that a client has by other means: from the actors' bytes, or from `WeaponUsed`."""
    if cls is Health and world.get(entity, Body) is not None:
        return "current", "dead"
    if cls is Sprite and None not in (world.get(entity, Player), world.get(entity, Weapon)):
        return "clip", "since", "until"
    return ()


@dataclass
class Audience:
    """What one client knows of one world."""

    known: dict[int, State]
    poses: NDArray[np.int64]
    """By row, as in `Replicator`."""
    waiting: set[int]
    """Entities that it may have to be told about."""
    is_new: bool = True
    poses_revision: int = -1
    cast: list[int] | None = None
    shared: dict[int, bytes] = field(default_factory=dict)
    overlays: list[str] = field(default_factory=list)
    centre: tuple[float, float] | None = None
    near: set[int] = field(default_factory=set)
    left: list[int] = field(default_factory=list)
    """Those that the latest changes took away."""


class Replicator:
    """Make it while the world is as `start` left it, which is what a client begins with too."""

    def __init__(self, world: World, types: ReplicatedTypes, radius: float | None) -> None:
        self._world, self._types, self._radius = world, types, radius
        self._finder = ChangeFinder(world, types)
        self._states: dict[int, State] = {}
        self._entities: dict[int, int] = {}
        """By row."""
        self._poses = np.zeros((world.internals.storage.capacity, 4), np.int64)
        """By row: the entity, x, y and the angle; or 0s for one with no pose of this kind."""
        self._poses_revision = 0
        self._shared: list[bytes] = []
        self._audiences: dict[object, Audience] = {}
        self._has_overlays = bool(overlay_types(world))
        self.update()
        self._first_states, self._first_poses = dict(self._states), self._poses.copy()

    def update(self) -> None:
        """Call it before a round of `changes_for`."""
        world, changed = self._world, set()
        for row in self._finder.rows():
            entity, state = int(world.entities[row]), self._state_in(row)
            if (before := self._entities.get(row, entity)) != entity and before in self._states:
                del self._states[before]
                changed.add(before)
            self._entities[row] = entity
            if state != self._states.get(entity, _NOTHING):
                self._states[entity] = state
                changed.add(entity)
                if not state:
                    del self._states[entity]
        for audience in self._audiences.values() if changed else ():
            audience.waiting |= changed
        masks = world.mask(Position), world.mask(Body), world.mask(Rotation)
        columns = world.columns(Position), world.columns(Rotation)
        self._poses_revision += _update_poses(self._poses, world.entities, *masks, *columns)
        self._shared = [each.encode_shared(world) for each in self._types.shared]

    def audience(self, key: object) -> Audience:
        if key not in self._audiences:
            known, poses = dict(self._first_states), self._first_poses.copy()
            self._audiences[key] = Audience(known, poses, {*known, *self._states})
        return self._audiences[key]

    def forget(self, key: object) -> None:
        """Its next `Changes` will tell it to start afresh."""
        self._audiences.pop(key, None)

    def changes_for(self, audience: Audience, seat: int, player: int) -> Changes | None:
        """Returns what it is yet to hear, and counts that as told."""
        world = self._world
        if self._radius is not None:
            self._look_around(audience, player, self._radius)
        changes = Changes()
        audience.left = changes.gone
        if audience.is_new:
            changes.world_tick, audience.is_new = world.tick, False
        if audience.waiting:
            self._add_entities(audience, changes, player)
        if audience.poses_revision != self._poses_revision or changes.entities:
            changes.poses = self._new_poses(audience)
        for number, data in enumerate(self._shared):
            if audience.shared.get(number) != data:
                changes.shared[number] = audience.shared[number] = data
        if self._has_overlays and audience.overlays != (now := overlays_open(world, seat)):
            changes.overlays = audience.overlays = now
        return None if changes == _NO_CHANGES else changes

    def is_near(self, audience: Audience, xs: float | Columns, ys: float | Columns) -> Columns:
        """Whether points are within a client's radius of interest."""
        x, y = audience.centre or (np.inf, np.inf)
        near: Columns = np.hypot(xs - x, ys - y) <= (self._radius or np.inf) * _LEAVES_AT
        return near

    def _state_in(self, row: int) -> State:
        world, entity = self._world, int(self._world.entities[row])
        stores = world.internals.storage.stores
        return {
            number: kind.encode(
                stores[kind.cls].instances[entity], hidden_fields(world, entity, kind.cls)
            )
            for number, kind in enumerate(self._types.components)
            if stores[kind.cls].flags[row]
        }

    def _look_around(self, audience: Audience, player: int, radius: float) -> None:
        """A player who is despawned goes on hearing of the place where they were."""
        world = self._world
        if at := world.get(player, Position):
            audience.centre = at.x, at.y
        x, y = audience.centre or (np.inf, np.inf)
        rows, before = world.rows(Position), audience.near
        entities, places = world.entities[rows], world.columns(Position)[rows]
        gaps = np.hypot(places["x"] - x, places["y"] - y)
        audience.near = set(entities[gaps <= radius].tolist())
        audience.near |= before.intersection(entities[gaps <= radius * _LEAVES_AT].tolist())
        audience.waiting |= audience.near ^ before
        if audience.poses_revision != self._poses_revision:
            audience.waiting.update(self._poses[self._stale_rows(audience), 0].tolist())

    def _is_shown(self, audience: Audience, entity: int) -> bool:
        """What is still as `start` left it costs nothing, so a client keeps it at any distance."""
        world = self._world
        if self._radius is None or entity in audience.near or not world.get(entity, Position):
            return True
        row, first = world.row_of(entity), self._first_states.get(entity)
        is_untouched = self._states[entity] is first and audience.known.get(entity) is first
        is_still = self._poses[row, 0] and (self._poses[row] == self._first_poses[row]).all()
        return bool(is_untouched and is_still)

    def _add_entities(self, audience: Audience, changes: Changes, player: int) -> None:
        size = 0
        for entity in sorted(audience.waiting, key=lambda each: (each != player, each)):
            old = audience.known.get(entity)
            if entity not in self._states or not self._is_shown(audience, entity):
                if old is not None:
                    del audience.known[entity]
                    changes.gone.append(entity)
                    audience.cast = None
            elif (new := self._states[entity]) is not old:
                if size > _MAX_NEW_BYTES:
                    continue
                if old is None:
                    audience.poses[self._world.row_of(entity)] = 0
                old = old or _NOTHING
                parts: dict[int, bytes | None] = dict.fromkeys(old.keys() - new.keys())
                parts |= {number: data for number, data in new.items() if old.get(number) != data}
                changes.entities[entity], audience.known[entity] = parts, new
                size += sum(len(data or b"") + 4 for data in parts.values())
                if old.keys() != new.keys():
                    audience.cast = None
            audience.waiting.remove(entity)

    def _stale_rows(self, audience: Audience) -> Rows:
        count = len(self._world.entities)
        poses = self._poses[:count]
        return np.flatnonzero((poses != audience.poses[:count]).any(axis=1) & (poses[:, 0] != 0))

    def _new_poses(self, audience: Audience) -> bytes:
        rows = self._stale_rows(audience)
        rows = rows[
            np.array([each in audience.known for each in self._poses[rows, 0].tolist()], bool)
        ]
        if len(rows) > _MAX_POSES:
            errors = np.abs(self._poses[rows] - audience.poses[rows]).sum(axis=1)
            rows = rows[np.argsort(-errors, kind="stable")[:_MAX_POSES]]
        else:
            audience.poses_revision = self._poses_revision
        audience.poses[rows] = poses = self._poses[rows]
        packed = np.empty(len(rows), POSE)
        packed["entity"], packed["x"], packed["y"], packed["angle"] = poses.T
        return packed.tobytes()


_NO_CHANGES = Changes()


@uncounted_kernel
def _steps(value: float, limit: float) -> int:
    return round(max(-limit, min(limit, value))) if value == value else 0


@fixed_types
@uncounted_kernel
def _update_poses(
    poses: NDArray[np.int64],
    entities: NDArray[np.int64],
    has_position: NDArray[np.bool_],
    has_body: NDArray[np.bool_],
    has_rotation: NDArray[np.bool_],
    positions: Columns,
    rotations: Columns,
) -> bool:
    """Returns whether any differs. A `Body` is an actor, and has a pose only for a `Rotation`."""
    differs = False
    for row in range(len(entities)):
        entity = x = y = angle = 0
        if has_position[row] and (has_rotation[row] or not has_body[row]):
            entity = entities[row]
            x = _steps(positions[row].x * POSE_STEPS_PER_PIXEL, 2.0**31 - 1)
            y = _steps(positions[row].y * POSE_STEPS_PER_PIXEL, 2.0**31 - 1)
            angle = _steps(rotations[row].angle * POSE_STEPS_PER_RADIAN, 2.0**62) % 2**13
        if (poses[row, 0], poses[row, 1], poses[row, 2], poses[row, 3]) != (entity, x, y, angle):
            poses[row, 0], poses[row, 1], poses[row, 2], poses[row, 3] = entity, x, y, angle
            differs = True
    return differs
