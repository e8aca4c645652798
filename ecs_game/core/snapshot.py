"""The whole state of a world as plain data, and its hash.

Everything is stored under its id and each field under its name, so a snapshot still loads after
a field has been added (it takes its default) or removed.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from ecs_game.core import codec
from ecs_game.core.changes import Baseline
from ecs_game.core.modes import Outcome, Setup
from ecs_game.core.names import name_of
from ecs_game.core.world import World

_Encode = Callable[[str, Any, Any], bytes]


class Part(Struct):
    """One type of component, or one table."""

    rows: NDArray[Any]
    fields: dict[str, NDArray[Any]] = {}
    objects: bytes = b""
    """The instances of a component that has no columns."""


class Snapshot(Struct):
    setup: Setup
    tick: Annotated[int, Meta(ge=0)]
    outcome: Outcome
    next_entity: Annotated[int, Meta(ge=1, le=2**62)]
    entities: NDArray[Any]
    parts: dict[str, Part]
    resources: dict[str, bytes]
    streams: dict[str, bytes]
    names: list[str]
    """The text that the numbers in str columns stand for."""
    baselines: dict[str, Baseline] = {}
    """For change detection."""


def take_snapshot(world: World, encode: _Encode = codec.encode_state) -> Snapshot:
    internals, parts = world.internals, _parts(world, encode)
    registry = internals.app.registry
    codes: set[int] = set()
    for id, part in parts.items():
        if layout := registry.declarations[id].layout:
            for name in layout.text_names:
                codes.update(np.unique(part.fields[name]).tolist())
    resources = {}
    for cls, value in internals.resources.items():
        id = registry.require(cls, "resource").id
        resources[id] = encode(id, value, cls)
    return Snapshot(
        world.setup,
        world.tick,
        world.outcome,
        internals.storage.next_entity,
        world.entities.copy(),
        parts,
        resources,
        _stream_states(world),
        sorted(map(name_of, codes)),
        dict(internals.changes.baselines),
    )


def checked_snapshot(world: World) -> Snapshot:
    """Raises UsageError, naming the field, if the snapshot could not be loaded."""
    codec.encode_checked("Setup", world.setup, Setup)
    codec.encode_checked("world.tick", world.tick, Annotated[int, Meta(ge=0)])
    codec.encode_checked("world.outcome", world.outcome, Outcome)
    return take_snapshot(world, codec.encode_checked)


def hash_state(world: World) -> str:
    """Covers all that can change the play. What is merely registered or read leaves no trace."""
    internals, resources = world.internals, {}
    for declared in internals.app.registry.declared("resource"):
        id, cls = declared.id, declared.cls
        if declared.hashed and cls in internals.resources:
            state = codec.canonical(id, internals.resources[cls], cls)
            if state != codec.canonical(id, cls(), cls):
                resources[id] = state
    state = codec.encode(
        (
            (world.setup.seed, world.tick, world.outcome, internals.storage.next_entity),
            world.entities,
            sorted(_parts(world, codec.canonical).items()),
            sorted(resources.items()),
            sorted(_stream_states(world).items()),
        )
    )
    return sha256(state).hexdigest()[:16]


def _parts(world: World, encode: _Encode) -> dict[str, Part]:
    parts, stores = {}, world.internals.storage.stores
    for id, declared in world.internals.app.registry.declarations.items():
        cls, store = declared.cls, stores.get(declared.cls)
        if store and store.owners and declared.saved:
            rows = world.rows(cls)
            if store.layout:
                parts[id] = Part(rows, {name: field[rows] for name, field in store.fields.items()})
                continue
            if declared.is_marker:
                objects = [cls()] * len(rows)
            else:
                objects = list(map(store.instances.__getitem__, world.entities[rows].tolist()))
            parts[id] = Part(rows, objects=encode(id, objects, list[cls]))  # type: ignore[valid-type]
        elif declared.kind == "table" and declared.layout:
            columns = world.table(declared.extends or cls).columns(cls)
            if len(columns):
                fields = {name: columns[name].copy() for name in declared.layout.names}
                parts[id] = Part(np.arange(len(columns)), fields)
    return parts


def _stream_states(world: World) -> dict[str, bytes]:
    # As JSON, because the state has 128-bit numbers and MessagePack has not.
    return {
        name: msgspec.json.encode(stream.bit_generator.state)
        for name, stream in world.internals.streams.items()
    }
