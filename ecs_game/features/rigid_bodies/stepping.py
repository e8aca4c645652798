"""Keeps the space in step with the `RigidBody` and `Collider` components."""

import math
from typing import Any

import numpy as np

from ecs_game.core.errors import UsageError, suggest
from ecs_game.core.layout import Rows
from ecs_game.core.names import name_code
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.physics.stepping import MAX_DISTANCE, Physics, push_bodies
from ecs_game.features.rigid_bodies import motion
from ecs_game.features.rigid_bodies.characters import CharacterController
from ecs_game.features.rigid_bodies.components import MAX_MASS, MIN_MASS, Collider, RigidBody
from ecs_game.features.rigid_bodies.contacts import (
    CONTACT,
    STEP,
    Contact,
    list_contacts,
    publish_contacts,
)
from ecs_game.features.rigid_bodies.joints import Joint
from ecs_game.features.rigid_bodies.mirror import MIRROR
from ecs_game.features.rigid_bodies.scene import ColliderIndex, Scene, scene_of
from ecs_game.features.rigid_bodies.sweeping import sweep
from ecs_game.features.spatial.motion import Kinematic
from ecs_game.features.spatial.position import Position, Rotation, Velocity

INCOMPATIBLE = ((RigidBody, Body), (Collider, Body), (RigidBody, Kinematic))

_KINDS = ("dynamic", "kinematic", "static")
_STATIC = RigidBody("static")


class RigidBodies:
    """The rigid bodies' part of the world's pymunk space, which is a cache."""

    def __init__(self, world: World) -> None:
        # Here, so that a program with no bodies never imports pymunk.
        from ecs_game.features.rigid_bodies.joint_set import JointSet
        from ecs_game.features.rigid_bodies.space import RigidSpace

        self.physics = world.cache(Physics)
        self.physics.start_space(world, is_tree=True)
        settings = world.resource(PhysicsSettings)
        self.physics.space.pymunk.iterations = max(settings.iterations, settings.rigid_iterations)
        push_bodies(world)
        self._with_walls = np.zeros(world.internals.storage.capacity + 1, MIRROR)
        self.mirror = self._with_walls[1:]
        self.step = np.zeros(1, STEP)
        self.step["mirror"] = self._with_walls.ctypes.data
        self.crossings = self.earlier = np.zeros(0, CONTACT)
        self.space = RigidSpace(self.physics.space.pymunk, self.step.ctypes.data)
        self.joints = JointSet(self.space)
        self._built_from: dict[int, dict[str, Any] | None] = {}

    def apply(self, world: World, scene: Scene, changed: Rows) -> None:
        """Makes the space match these rows."""
        index, mirror, new, moved = world.cache(ColliderIndex), self.mirror, [], []
        for row in changed.tolist():
            entity, held = int(world.entities[row]), mirror[row]
            rigid, collider = world.get(entity, RigidBody), world.get(entity, Collider)
            if rigid or collider:
                _check(world, entity, rigid or _STATIC)
            key = _key(entity, rigid) if rigid or collider else None
            values = index.values_of(entity) if collider else None
            revision = scene.colliders["revision"][row] if collider else 0
            # By value, since a query may have seen a collider that was changed and changed back.
            if held[_KEY_FIELDS].item() == key and self._built_from[row] == values:
                held["revision"] = revision
                if not rigid or rigid.kind == "static":
                    moved.append(row)
                continue
            if held["entity"]:
                self.joints.release(int(held["entity"]))
                self.space.remove(row)
                del self._built_from[row]
                mirror[row] = 0
            if key:
                geometry = collider.geometry() if collider else None
                mirror[_KEY_FIELDS][row] = key
                held["address"] = self.space.make_body(row, rigid or _STATIC, geometry)
                held["revision"], self._built_from[row] = revision, values
                if collider:
                    held["one_way"], held["has_bounce"] = (
                        collider.one_way,
                        collider.bounce is not None,
                    )
                new.append((row, collider))
        moved = [row for row in moved if _has_moved(scene, mirror[row], row)]
        motion.place(np.array(moved + [row for row, _ in new], np.intp), scene, mirror)
        for row in moved:
            self.space.reindex(row)
        for row, collider in new:
            self.space.add(row, collider)


_KEY_FIELDS = ["entity", "kind", "mass", "moment", "fixed_rotation"]


def _key(entity: int, rigid: RigidBody | None) -> tuple[Any, ...]:
    if rigid is None:
        return entity, name_code("static"), 0.0, 0.0, False
    return entity, name_code(rigid.kind), rigid.mass, rigid.moment, rigid.fixed_rotation


def _has_moved(scene: Scene, held: Any, row: int) -> bool:
    pose = *scene.positions[row].item(), *scene.rotations[row].item()
    return bool(held[["x", "y", "angle"]].item() != pose)


def _check(world: World, entity: int, rigid: RigidBody) -> None:
    at, rotation = world.require(entity, Position), world.get(entity, Rotation)
    if not abs(at.x) + abs(at.y) + abs(rotation.angle if rotation else 0) < MAX_DISTANCE:
        raise UsageError(f"entity {entity} has an impossible Position or Rotation")
    if rigid.kind not in _KINDS:
        raise UsageError(
            f"there is no kind of RigidBody {rigid.kind!r}{suggest(rigid.kind, _KINDS)}"
        )
    if not (MIN_MASS <= rigid.mass <= MAX_MASS and 0 <= rigid.moment < math.inf):
        raise UsageError(
            f"entity {entity} has an impossible RigidBody: its mass must be from {MIN_MASS:g} to "
            f"{MAX_MASS:g}, and its moment 0 or more"
        )


def _refuse_clashes(world: World) -> None:
    for one, other in INCOMPATIBLE:
        if len(both := world.rows(one, other)):
            raise UsageError(
                f"entity {world.entities[both[0]]} has a {one.__name__}, "
                f"so remove its {other.__name__}"
            )


def _is_in_use(world: World) -> bool:
    owners = (world.internals.storage.store(cls).owners for cls in (Collider, RigidBody, Joint))
    return any(owners) or len(world.table(Contact)) > 0


def push_rigid_bodies(world: World) -> None:
    caches = world.internals.caches
    if RigidBodies not in caches and not _is_in_use(world):
        return
    _refuse_clashes(world)
    if RigidBodies in caches and caches[RigidBodies].physics is not caches.get(Physics):
        del caches[RigidBodies]
    bodies, scene, rigids = world.cache(RigidBodies), scene_of(world), world.columns(RigidBody)
    rows, mirror = world.rows(RigidBody), bodies.mirror
    try:
        changed = motion.find_changes(
            scene, mirror, world.mask(Collider), world.mask(RigidBody), rigids
        )
        if len(changed):
            bodies.apply(world, scene, changed)
        bodies.joints.update(world)
    except BaseException:
        del caches[RigidBodies], caches[Physics]  # they no longer match their mirrors
        raise
    across, down = world.resource(PhysicsSettings).gravity
    characters = world.columns(CharacterController), world.mask(CharacterController)
    gravity = float(across), float(down)
    motion.push(rows, scene, mirror, rigids, world.columns(Velocity), *characters, gravity)
    bodies.crossings = sweep(scene, mirror, bodies.physics.mirror)
    motion.advance(rows, mirror)
    bodies.earlier = earlier = world.table(Contact).columns()  # held, for the callback reads it
    bodies.step[0] = bodies.step["mirror"][0], earlier.ctypes.data, len(earlier), 0, 0


def read_rigid_bodies(world: World) -> None:
    if bodies := world.internals.caches.get(RigidBodies):
        state = (world.columns(cls) for cls in (Position, Rotation, Velocity, RigidBody))
        motion.read_back(world.rows(RigidBody), bodies.mirror, *state)
        colliders = world.cache(ColliderIndex).colliders
        publish_contacts(
            world,
            list_contacts(bodies.step, bodies.crossings, bodies.mirror, colliders, world.entities),
        )
        bodies.joints.break_overloaded(world)
