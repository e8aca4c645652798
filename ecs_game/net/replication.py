"""The actors, which are the entities with a `Body`, the shots and the events, as few bytes.

These are sent whole in every snapshot. `replicator` sends all else, as differences.
"""

import dataclasses
import math
import struct
from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

import msgspec
import numpy as np
from numpy.typing import NDArray

from ecs_game.core.app import App
from ecs_game.core.kernels import fixed_types, kernel, uncounted_kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.names import name_code
from ecs_game.core.schema import Entity
from ecs_game.core.world import World
from ecs_game.features.ai.attacks import WindUpStarted
from ecs_game.features.bodies.movement import Body, Condition, Movement
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.combat.shooting import Arced, ShotEnded
from ecs_game.features.combat.weapons import Weapon, WeaponType, WeaponUsed
from ecs_game.features.health.hits import Damaged, Died, Health
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.net.mode import OnlineMode
from ecs_game.net.replicated import ReplicatedTypes

STEPS_PER_PIXEL = 8  # so an arena may be 8192 px, or 512 tiles, across
STEPS_PER_RADIAN = 256 / math.tau
MOVING, SAFE = 1, 2

ACTOR = np.dtype([("x", "<u2"), ("y", "<u2"), ("facing", "u1"), ("health", "u1"), ("flags", "u1")])
SHOT = np.dtype([("x", "<u2"), ("y", "<u2"), ("weapon", "<u2"), ("heading", "u1")])

_OWN = struct.Struct("<6f2eB")
_ENGINE_EVENTS = (WeaponUsed, ShotEnded, Damaged, Died, WindUpStarted, Arced)
_ENTITY_FIELDS = ("entity", "target", "source", "killer")
_POINT = tuple[float, float]
_EVENT_STEPS = 32  # to a unit, for the floats of events


class Own(NamedTuple):
    """A player's own state, finely enough to predict from."""

    x: float
    y: float
    speed_x: float
    speed_y: float
    health: float
    mana: float
    bonus: float
    slow: float
    cooldown: int
    """Ticks."""

    @classmethod
    def unpack(cls, data: bytes) -> "Own":
        values = _OWN.unpack(data)
        if not math.isfinite(sum(values)) or max(map(abs, values[:4])) > 1e6:
            raise ValueError("an impossible state")
        return cls(*values)


_OWN_FIELDS = np.dtype(list(get_type_hints(Own).items()))


class IdTables:
    """The numbers that stand for components, weapons and events. Both sides work out the same."""

    def __init__(self, app: App, mode: OnlineMode) -> None:
        self.replicated, catalog = ReplicatedTypes(app), app.catalog
        self.weapons = sorted(catalog.all(WeaponType), key=name_code)
        self.weapon_codes = np.array([name_code(id) for id in self.weapons], np.int64)
        self.events: tuple[type[Any], ...] = (*_ENGINE_EVENTS, *mode.events)
        self._weapon_numbers = {id: number for number, id in enumerate(self.weapons)}
        self._fields = {
            cls: {field.name: get_type_hints(cls)[field.name] for field in dataclasses.fields(cls)}
            for cls in self.events
        }
        self._entity_fields = {
            cls: [
                name
                for name, hint in get_type_hints(cls, include_extras=True).items()
                if name in self._fields[cls] and (hint == Entity or name in _ENTITY_FIELDS)
            ]
            for cls in self.events
        }

    def entities_in(self, event: Any) -> list[int]:
        return [getattr(event, name) for name in self._entity_fields[type(event)]]

    def pack_event(self, event: Any) -> list[Any]:
        packed: list[Any] = [self.events.index(type(event))]
        for name, hint in self._fields[type(event)].items():
            value = getattr(event, name)
            packed.append(value if hint is int or hint is bool else self._pack(value, hint))
        return packed

    def unpack_event(self, packed: list[Any], local: Callable[[str, int], int]) -> Any:
        cls = self.events[packed[0]]
        entities = self._entity_fields[cls]
        values = {
            name: local(name, value) if name in entities else self._unpack(value, hint)
            for (name, hint), value in zip(self._fields[cls].items(), packed[1:], strict=True)
        }
        return msgspec.convert(values, cls)

    def _pack(self, value: Any, hint: Any) -> Any:
        if hint is float:
            return round(value * _EVENT_STEPS)
        if hint is str:
            return self._weapon_numbers.get(value, value)
        return [self._pack(part, float) for part in value] if hint == _POINT else value

    def _unpack(self, value: Any, hint: Any) -> Any:
        if hint is float:
            return int(value) / _EVENT_STEPS
        if hint == _POINT:
            return [self._unpack(part, float) for part in value]
        return self.weapons[value] if hint is str and isinstance(value, int) else value


class Packer:
    """The server's side, for one world."""

    def __init__(self, world: World, id_tables: IdTables) -> None:
        self.cast: list[int] = []
        """As of the last `actors`. It is a new list whenever it has changed."""
        self._world, self._id_tables = world, id_tables
        self._known: object = None
        self._rows: Rows = np.zeros(0, np.intp)

    def actors(self) -> bytes:
        world = self._world
        if (everyone := world.query(Body)) is not self._known:
            self._known, self.cast = everyone, [entity for entity, _ in everyone]
            self._rows = np.array([world.row_of(entity) for entity in self.cast], np.intp)
        packed = np.empty(len(self._rows), ACTOR)
        positions, movements = world.columns(Position), world.columns(Movement)
        _pack_actors(packed, self._rows, positions, movements, world.columns(Health), world.tick)
        return packed.tobytes()

    def shots(self) -> bytes:
        shots = self._world.table(Projectile).columns()
        packed = np.empty(len(shots), SHOT)
        _pack_shots(packed, shots, self._id_tables.weapon_codes)
        return packed.tobytes()

    def own(self, entities: list[int]) -> list[bytes]:
        """For each player, an `Own`; or nothing, if the mode has despawned them."""
        world = self._world
        rows = [world.row_of(entity) if world.exists(entity) else -1 for entity in entities]
        columns = map(
            world.columns, (Position, Velocity, Health, Mana, Movement, Condition, Weapon)
        )
        states = np.empty(len(rows), _OWN_FIELDS)
        _gather_own(states, np.array(rows, np.intp), world.tick, *columns)
        pairs = zip(rows, states.tolist(), strict=True)
        return [_OWN.pack(*state) if row >= 0 else b"" for row, state in pairs]


@kernel
def _steps(pixels: float) -> int:
    return round(max(0.0, min(65535.0, pixels * STEPS_PER_PIXEL)))


@fixed_types
@uncounted_kernel
def _pack_actors(
    out: Columns, rows: Rows, positions: Columns, movements: Columns, healths: Columns, tick: int
) -> None:
    for index, row in enumerate(rows):
        actor, movement, health = out[index], movements[row], healths[row]
        actor.x, actor.y = _steps(positions[row].x), _steps(positions[row].y)
        facing = math.atan2(movement.facing_y, movement.facing_x)
        actor.facing = round(facing * STEPS_PER_RADIAN) % 256
        share = min(1.0, health.current / health.maximum) if health.maximum > 0 else 0.0
        actor.health = math.ceil(255 * share)
        moving = movement.x != 0 or movement.y != 0
        actor.flags = MOVING * moving + SAFE * (health.shielded or tick < health.safe_until)


@fixed_types
@uncounted_kernel
def _gather_own(
    out: Columns,
    rows: Rows,
    tick: int,
    positions: Columns,
    velocities: Columns,
    healths: Columns,
    manas: Columns,
    movements: Columns,
    conditions: Columns,
    weapons: Columns,
) -> None:
    for index in range(len(rows)):
        own, row = out[index], rows[index]
        if row >= 0:
            own.x, own.y = positions[row].x, positions[row].y
            own.speed_x, own.speed_y = velocities[row].x, velocities[row].y
            own.health, own.mana = healths[row].current, manas[row].current
            own.bonus, own.slow = movements[row].bonus, conditions[row].slow
            own.cooldown = max(0, min(255, weapons[row].ready_at - tick))


@fixed_types
@uncounted_kernel
def _pack_shots(out: Columns, shots: Columns, weapon_codes: NDArray[np.int64]) -> None:
    for index in range(len(shots)):
        packed, shot = out[index], shots[index]
        packed.x, packed.y = _steps(shot.x), _steps(shot.y)
        packed.heading = round(math.atan2(shot.speed_y, shot.speed_x) * STEPS_PER_RADIAN) % 256
        packed.weapon = len(weapon_codes)  # no weapon's, so it is not shown
        for number, code in enumerate(weapon_codes):
            if code == shot.weapon:
                packed.weapon = number
