"""The client's side of replication: makes its world's entities what the server says."""

import math
from typing import Any

import numpy as np

from ecs_game.core.catalog import Prototype
from ecs_game.core.clock import TICK_RATE
from ecs_game.core.declarations import declaration_of
from ecs_game.core.layout import Columns
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Sprite, SpriteType
from ecs_game.features.bodies.movement import Body
from ecs_game.features.spatial.position import Position, Rotation, Velocity
from ecs_game.features.spawning.prototypes import Kind, spawn
from ecs_game.net.protocol import Changes
from ecs_game.net.replicated import ReplicatedTypes
from ecs_game.net.replicator import (
    POSE,
    POSE_STEPS_PER_PIXEL,
    POSE_STEPS_PER_RADIAN,
    hidden_fields,
)

_MAX_GLIDE = 200.0  # px a tick; a longer move is shown as a jump

Pose = tuple[float, float, float]


class Replica:
    """Of a world that is as `start` left it, so that its entities have the server's ids.

    Its methods raise ValueError, TypeError, LookupError, InputError or UsageError for changes that
    do not fit.
    """

    def __init__(self, world: World, types: ReplicatedTypes) -> None:
        self._world, self._types = world, types
        self.entities: dict[int, int] = {
            entity: entity for entity in world.entities.tolist() if entity
        }
        """This side's id of each, by the server's."""
        self.overlays: list[str] = []
        self._links: dict[tuple[int, int], bytes] = {}
        """The values that name entities, by entity and component; the entity 0 has the shared."""
        self._poses: dict[int, Pose] = {}
        """As of the latest changes."""
        self._gliding: set[int] = set()
        for entity in self.entities:
            for kind in types.components:
                if kind.entity_fields and (part := world.get(entity, kind.cls)):
                    self._links[entity, types.numbers[kind.cls]] = kind.encode(part)
            if at := world.get(entity, Position):
                self._poses[entity] = at.x, at.y, (world.get(entity, Rotation) or Rotation()).angle

    def local(self, entity: int) -> int:
        return self.entities.get(entity, 0)

    def apply(self, changes: Changes) -> None:
        world = self._world
        leaving = [self.entities.pop(entity) for entity in changes.gone]
        new = [entity for entity in changes.entities if entity not in self.entities]
        if leaving or new:
            self._links = {
                key: data for key, data in self._links.items() if not key[0] or self.local(key[0])
            }
            self._renumber_links()  # first, or a child would be despawned with its parent
            world.despawn_batch(leaving)
            world.flush()
            for entity in changes.gone:
                self._poses.pop(entity, None)
            for entity in new:
                self.entities[entity] = self._spawn(changes.entities[entity])
            self._renumber_links()
        for entity, parts in changes.entities.items():
            self._remove(entity, [number for number, data in parts.items() if data is None])
            for number, data in parts.items():
                if data is not None:
                    self._set(entity, number, data)
        for number, data in changes.shared.items():
            self._set(0, number, data)
        for entity, pose in _unpacked(changes.poses).items():
            self._poses[entity] = pose
            self._place(entity, pose, (0.0, 0.0))
        if changes.overlays is not None:
            self.overlays = changes.overlays

    def glide(self, coming: Changes | None, share: float, ticks: int) -> None:
        """Shows each entity `share` of the way to its pose in the changes that come next."""
        targets = _unpacked(coming.poses) if coming and coming.world_tick is None else {}
        for entity in (self._gliding & self._poses.keys()) - targets.keys():
            self._place(entity, self._poses[entity], (0.0, 0.0))
        self._gliding = targets.keys() & self._poses.keys()
        for entity in self._gliding:
            (x, y, angle), (to_x, to_y, to_angle) = self._poses[entity], targets[entity]
            across, down = to_x - x, to_y - y
            if math.hypot(across, down) <= _MAX_GLIDE * ticks:
                turn = math.remainder(to_angle - angle, math.tau)
                pose = x + across * share, y + down * share, angle + turn * share
                self._place(entity, pose, (across * TICK_RATE / ticks, down * TICK_RATE / ticks))

    def _spawn(self, parts: dict[int, bytes | None]) -> int:
        """From its prototype, if it has one, so that it has the components that are not sent."""
        world, number = self._world, self._types.numbers.get(Kind, -1)
        if not (data := parts.get(number)):
            return world.spawn()
        kind = self._types.components[number].decode(data, self.local).id
        if kind not in world.catalog.all(Prototype):
            return world.spawn()
        entity = spawn(world, kind, 0, 0)
        lacking = [each.cls for n, each in enumerate(self._types.components) if n not in parts]
        self._take_off(entity, lacking)
        return entity

    def _remove(self, entity: int, numbers: list[int]) -> None:
        for number in numbers:
            self._links.pop((entity, number), None)
        self._take_off(self.entities[entity], [self._types.components[n].cls for n in numbers])

    def _take_off(self, entity: int, classes: list[type[Any]]) -> None:
        """With whatever requires them, which the server must have taken off too."""
        held = list(map(type, self._world.components(entity))) if classes else []
        going = [cls for cls in classes if cls in held]
        for cls in going:  # it grows
            needing = (each for each in held if cls in declaration_of(each, "component").requires)
            going += [each for each in needing if each not in going]
        if going:
            self._world.remove_batch([entity], *going)

    def _set(self, entity: int, number: int, data: bytes) -> None:
        world, kind = (
            self._world,
            (self._types.components if entity else self._types.shared)[number],
        )
        if any(each.entity_fields for each in (kind, *kind.extensions)):
            self._links[entity, number] = data
        if not entity:
            kind.apply_shared(world, data, self.local)
            return
        own, value = self.entities[entity], kind.decode(data, self.local)
        if isinstance(value, Sprite) and value.name:
            world.catalog.get(SpriteType, value.name)
        if (part := world.get(own, kind.cls)) is None or kind.cls.__dataclass_params__.frozen:
            world.add(own, value)
        else:
            kind.copy_fields(value, part, hidden_fields(world, own, kind.cls))

    def _renumber_links(self) -> None:
        for (entity, number), data in list(self._links.items()):
            self._set(entity, number, data)

    def _place(self, entity: int, pose: Pose, speed: tuple[float, float]) -> None:
        world, own = self._world, self.entities[entity]
        if rotation := world.get(own, Rotation):
            rotation.angle = pose[2]
        elif pose[2]:
            world.add(own, Rotation(pose[2]))
        if world.get(own, Body):
            return
        if not world.get(own, Position):
            world.add(own, Position())
        at = world.require(own, Position)
        at.x, at.y = pose[:2]
        if velocity := world.get(own, Velocity):
            velocity.x, velocity.y = speed


def _unpacked(data: bytes) -> dict[int, Pose]:
    poses: Columns = np.frombuffer(data, POSE)
    return {
        entity: (x / POSE_STEPS_PER_PIXEL, y / POSE_STEPS_PER_PIXEL, angle / POSE_STEPS_PER_RADIAN)
        for entity, x, y, angle in poses.tolist()
    }
