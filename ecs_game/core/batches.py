"""Changing many entities at once. Each function checks everything before it changes anything."""

from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np

from ecs_game.core.catalog import Prototype
from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Rows
from ecs_game.core.storage import Entities, Storage, no_such_entity, still_required
from ecs_game.core.stores import Store

EntityIds = Entities | Iterable[int]
Templates = dict[Store, Any]

_WHOLE = (int, np.integer)


class Blueprint:
    """Some components and those that they require, checked and packed once for many spawns."""

    def __init__(self, storage: Storage, components: Iterable[Any]) -> None:
        self._templates = templates = _templates(storage, components)
        for store in templates:
            for required in store.required:
                if required not in templates:
                    self._templates = templates | _required(templates)
                    return

    def spawn(self, storage: Storage) -> int:
        entity = storage.new_id()
        row = storage.claim_row(entity)
        for store, template in self._templates.items():
            store.add_copy(entity, row, template)
        for store in self._templates:
            if store.hooks:
                storage.run_hooks(store, np.array([row]))
        return entity

    def spawn_many(self, storage: Storage, count: int) -> tuple[Entities, Rows]:
        if not isinstance(count, _WHOLE) or count < 0:
            raise UsageError(f"a batch needs a whole number of entities first, not {count!r}")
        ids, entities, rows = storage.claim_rows(int(count))
        try:
            for store, template in self._templates.items():
                store.add_copies(entities, rows, template)
        except Exception:  # a component could not be copied
            storage.remove_entities(entities)
            raise
        for store in self._templates:
            if store.hooks:
                storage.run_hooks(store, rows)
        return ids, rows


def add_batch(storage: Storage, ids: EntityIds, components: Iterable[Any]) -> None:
    entities = as_list(ids)
    rows, given = rows_of(storage, entities), _templates(storage, components)
    required = _required(given)
    changed = dict.fromkeys(given, rows)
    for store, template in given.items():
        store.add_copies(entities, rows, template)
    for store, template in required.items():
        lacking = changed[store] = rows[~store.present[rows]]
        if len(lacking):
            store.add_copies(storage.entities[lacking].tolist(), lacking, template)
    for store, changed_rows in changed.items():
        storage.run_hooks(store, changed_rows)


def remove_batch(storage: Storage, ids: EntityIds, classes: Iterable[type[Any]]) -> None:
    stores, entities = list(map(storage.store, classes)), as_list(ids)
    try:
        rows = rows_of(storage, entities)
    except UsageError:
        entities = list(storage.rows.keys() & entities)
        rows = rows_of(storage, entities)
    for store in stores:
        for other in storage.dependants(store):
            if other not in stores and other.present[rows].any():
                raise still_required(store, other, "remove_batch(entities")
    for store in stores:
        store.remove_many(entities, rows)


def rows_of(storage: Storage, entities: list[int]) -> Rows:
    try:
        return np.fromiter(map(storage.rows.__getitem__, entities), np.intp, len(entities))
    except KeyError as error:
        raise no_such_entity(error.args[0]) from None


def as_list(ids: EntityIds) -> list[int]:
    try:
        if not isinstance(ids, np.ndarray):
            return list(map(index, ids))
        if ids.ndim == 1 and (ids.dtype.kind in "iu" or not len(ids)):
            entities: list[int] = ids.tolist()
            return entities
    except TypeError:
        pass
    raise UsageError(
        "a batch takes a list or array of entity ids; for a mask or rows, pass world.entities[mask]"
    )


def _templates(storage: Storage, components: Iterable[Any]) -> Templates:
    """A later component takes the place of an earlier one of its type."""
    templates: Templates = {}
    for component in components:
        if store := storage.stores.get(type(component)):
            templates[store] = store.template_of(component)
        elif isinstance(component, Prototype):
            templates |= _templates(storage, component.components)
        elif isinstance(component, str):
            raise UsageError(f"for a prototype, call spawn_batch(world, {component!r}, xs, ys)")
        else:
            store = storage.store_for(component)
            templates[store] = store.template_of(component)
    return templates


def _required(given: Templates) -> Templates:
    """The defaults of all else that these components need."""
    required, waiting = {}, list(given)
    while waiting:
        for store in waiting.pop().required:
            if store not in given and store not in required:
                required[store] = store.template_of(store.cls())
                waiting.append(store)
    return required
