"""Fills an empty world from a snapshot, which may come from anyone's file."""

import msgspec
import numpy as np

from ecs_game.core import codec
from ecs_game.core.declarations import Declaration
from ecs_game.core.errors import IncompatibleError, InputError, UsageError
from ecs_game.core.layout import Columns, Layout
from ecs_game.core.names import name_code, name_of
from ecs_game.core.snapshot import Part, Snapshot
from ecs_game.core.storage import Storage
from ecs_game.core.stores import Store
from ecs_game.core.world import World


def restore(world: World, snapshot: Snapshot) -> None:
    registry, storage = world.internals.app.registry, world.internals.storage
    declarations = registry.declarations
    if missing := sorted((snapshot.parts.keys() | snapshot.resources.keys()) - declarations.keys()):
        hint = registry.feature_hint(missing[0])
        raise IncompatibleError(
            f"the snapshot needs {', '.join(missing)}, which no plugin has added{hint}"
        )
    try:
        _check_arrays(snapshot)
        for name in snapshot.names:
            name_code(name)
        storage.restore_rows(snapshot.entities, snapshot.next_entity)
        components = {}
        for id, declared in declarations.items():
            if id in snapshot.parts and declared.kind == "table":
                _restore_table(world, declared, snapshot.parts[id])
            elif id in snapshot.parts and declared.kind == "component":
                components[storage.store(declared.cls)] = snapshot.parts[id]
        _restore_components(storage, components)
        for id, state in snapshot.resources.items():
            world.set_resource(codec.decode(state, declarations[id].cls))
        for name, state in snapshot.streams.items():
            world.random(name).bit_generator.state = msgspec.json.decode(state)
    except (ValueError, TypeError, LookupError, OverflowError, UsageError) as error:
        raise InputError(f"the snapshot does not fit this game: {error}") from None
    world.internals.changes.baselines = dict(snapshot.baselines)
    world.tick = snapshot.tick
    world.outcome = snapshot.outcome


def _check_arrays(snapshot: Snapshot) -> None:
    """Kernels check no bounds, so nothing doubtful may reach them."""
    owners = [baseline.owners for baseline in snapshot.baselines.values()]
    for numbers in (snapshot.entities, *owners, *(part.rows for part in snapshot.parts.values())):
        if numbers.ndim != 1 or numbers.dtype.kind != "i" or numbers.min(initial=0) < 0:
            raise ValueError("its entities and rows are not lists of whole numbers")
    if max(map(len, owners), default=0) > len(snapshot.entities):
        raise ValueError("a system has seen more rows than there are")
    for id, part in snapshot.parts.items():
        if (np.diff(part.rows) <= 0).any():
            raise ValueError(f"the rows of {id} are not in order")
        if any(field.shape[:1] != part.rows.shape for field in part.fields.values()):
            raise ValueError(f"the fields of {id} differ in length")
    living = snapshot.entities[snapshot.entities != 0]
    if len(np.unique(living)) < len(living) or living.max(initial=0) >= snapshot.next_entity:
        raise ValueError("its entities are not distinct")


def _restore_components(storage: Storage, parts: dict[Store, Part]) -> None:
    for store, part in parts.items():
        entities = storage.entities[part.rows].tolist()
        if not all(entities):
            raise ValueError(f"{store.declaration.id} is on a row that has no entity")
        if store.layout:
            store.array[part.rows] = _columns(store.layout, part)
        elif not store.declaration.is_marker:
            objects = codec.decode(part.objects, list[store.cls])  # type: ignore[name-defined]
            store.instances.update(zip(entities, objects, strict=True))
        store.present[part.rows] = True
        store.owners.update(entities)
        store.version += 1
    for store, part in parts.items():
        # A component may have come to require another since the snapshot was taken.
        if any(not other.present[part.rows].all() for other in store.required):
            for row in part.rows.tolist():
                storage.add_required(storage.entities.item(row), row, store)


def _restore_table(world: World, declared: Declaration, part: Part) -> None:
    table = world.table(declared.extends or declared.cls)
    if not declared.extends:
        table.add(len(part.rows))
    if declared.layout:
        table.columns(declared.cls)[:] = _columns(declared.layout, part)


def _columns(layout: Layout, part: Part) -> Columns:
    columns = np.empty(len(part.rows), layout.dtype)
    columns[:] = layout.defaults
    for name in part.fields.keys() & layout.names:
        if part.fields[name].shape != columns[name].shape:
            raise ValueError(f"{layout.class_name}.{name} has another number of values")
        columns[name] = part.fields[name]
        if name in layout.text_names:
            for code in np.unique(columns[name]).tolist():
                name_of(code)
    return columns
