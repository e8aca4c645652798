"""Keeps the space's constraints in step with the `Joint` components."""

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pymunk

from ecs_game.core.clock import TICK_RATE
from ecs_game.core.errors import UsageError
from ecs_game.core.world import World
from ecs_game.features.rigid_bodies.constraints import Constraints, make_constraints, set_drive
from ecs_game.features.rigid_bodies.joints import Joint, JointBroke, attach, discard_joint
from ecs_game.features.rigid_bodies.space import RigidSpace

_DRIVE = ("rate", "max_force", "break_force")
"""The fields that can change with no new constraints."""


@dataclass
class _Built:
    a: int
    b: int
    values: dict[str, Any]
    constraints: Constraints


class JointSet:
    def __init__(self, space: RigidSpace) -> None:
        self._space = space
        self._built: dict[int, _Built] = {}
        self._on_body: dict[int, dict[int, None]] = {}
        """The joints of each entity."""
        self._entities = np.zeros(0, np.int64)
        self._bytes = np.zeros((0, 0), np.uint8)
        """What the joints' rows held at the last update."""

    def release(self, body: int) -> None:
        """Takes a body's constraints out of the space, before the body itself goes."""
        for entity in list(self._on_body.get(body, ())):
            self._remove(entity)

    def update(self, world: World) -> None:
        rows = world.rows(Joint)
        if not len(rows) and not self._built:
            return
        entities, now = world.entities[rows], self._row_bytes(world)
        if len(self._built) == len(rows) and np.array_equal(entities, self._entities):
            suspects = entities[(now != self._bytes).any(axis=1)].tolist()
        else:
            for entity in sorted(self._built.keys() - set(entities.tolist())):
                self._remove(entity)
            before = dict(zip(self._entities.tolist(), map(bytes, self._bytes), strict=True))
            suspects = [
                entity
                for entity, values in zip(entities.tolist(), map(bytes, now), strict=True)
                if entity not in self._built or before.get(entity) != values
            ]
        for entity in suspects:
            self._match(world, entity, world.require(entity, Joint))
        self._entities = world.entities[world.rows(Joint)]
        self._bytes = self._row_bytes(world) if suspects else now

    def break_overloaded(self, world: World) -> None:
        if not self._built:
            return
        rows = world.rows(Joint)
        limits = world.columns(Joint)["break_force"][rows]
        breakable = zip(
            world.entities[rows[limits > 0]].tolist(), limits[limits > 0].tolist(), strict=True
        )
        for entity, limit in sorted(breakable):
            built = self._built.get(entity)
            # A weld's first constraint bears the force, and its second the torque.
            if (
                built
                and built.constraints
                and abs(built.constraints[0].impulse) * TICK_RATE > limit
            ):
                self._remove(entity)
                discard_joint(world, entity)
                world.send(JointBroke(entity, built.a, built.b))

    def _row_bytes(self, world: World) -> Any:
        joints = world.columns(Joint)
        return joints.view(np.uint8).reshape(len(joints), joints.itemsize)[world.rows(Joint)]

    def _match(self, world: World, entity: int, joint: Joint) -> None:
        if any(end and not world.exists(end) for end in (joint.a, joint.b)):
            self._remove(entity)
            discard_joint(world, entity)
            return
        values = _values_of(joint)
        numbers = [
            each for name, value in values.items() if name != "kind" for each in np.ravel(value)
        ]
        if not all(map(math.isfinite, numbers)) or joint.max_force < 0:
            raise UsageError(f"entity {entity} has an impossible Joint: a number is out of range")
        attach(world, entity, joint)
        values = {name: value for name, value in _values_of(joint).items() if name not in _DRIVE}
        if (built := self._built.get(entity)) and built.values == values:
            set_drive(joint, built.constraints)
            return
        self._remove(entity)
        try:
            if joint.a == joint.b:
                raise ValueError("it joins a body to itself")
            constraints = make_constraints(
                joint, self._body(world, joint.a), self._body(world, joint.b)
            )
        except ValueError as error:
            raise UsageError(f"entity {entity} has an impossible Joint: {error}") from None
        self._space.add_constraints(constraints)
        self._built[entity] = _Built(joint.a, joint.b, values, constraints)
        for end in (joint.a, joint.b):
            self._on_body.setdefault(end, {})[entity] = None

    def _body(self, world: World, entity: int) -> pymunk.Body:
        body = self._space.bodies.get(world.row_of(entity)) if entity else self._space.world_body
        if body is None:
            raise ValueError(f"entity {entity} has no RigidBody or Collider")
        return body

    def _remove(self, entity: int) -> None:
        if built := self._built.pop(entity, None):
            self._space.remove_constraints(built.constraints)
            for end in (built.a, built.b):
                del self._on_body[end][entity]
                if not self._on_body[end]:
                    del self._on_body[end]


def _values_of(joint: Joint) -> dict[str, Any]:
    return {field.name: getattr(joint, field.name) for field in fields(joint)}
