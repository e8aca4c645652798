"""A world's entities and their components.

Every entity has one row, the same in each store's arrays, so a kernel joins components by index.
"""

import heapq
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Rows
from ecs_game.core.registry import Registry
from ecs_game.core.stores import Store

Entities = NDArray[np.int64]

_FEW = 4  # entities; for fewer, a loop is quicker than NumPy's calls
_MANY = 100  # rows; for more, NumPy sorts them quicker than a list does


class Storage:
    def __init__(self, registry: Registry, capacity: int) -> None:
        self.capacity = capacity
        self.stores: dict[type[Any], Store] = {}
        """Each is made on first use, so that a world pays only for the components that it has."""
        self.rows: dict[int, int] = {}
        """The row of each entity."""
        self.entities: Entities = np.zeros(capacity, np.int64)
        """The entity in each row, or 0."""
        self.row_count = 0
        """Rows from here on have never been used."""
        self.next_entity = 1
        self.despawned: set[int] = set()
        """Those that the next flush removes. This is esper's own set."""
        self.views: dict[object, Any] = {}
        """Slices up to `row_count`, which every system asks for on every tick."""
        self._registry = registry
        self._entity_in = self.entities.data
        self._free_rows: list[int] = []

    def store(self, cls: type[Any]) -> Store:
        """Raises UsageError if the class is not a registered component."""
        store = self.stores.get(cls) if isinstance(cls, type) else None
        if store is None:
            declared = self._registry.require(cls, "component")
            store = self.stores[cls] = Store(declared, self.capacity, self.rows)
            store.required = tuple(map(self.store, declared.requires))
            store.hooks = self._registry.add_hooks.get(cls, ())
        return store

    def row_of(self, entity: int) -> int:
        try:
            return self.rows[entity]
        except KeyError:
            raise no_such_entity(entity) from None

    def stores_of(self, row: int) -> list[Store]:
        return [store for store in self.stores.values() if store.flags[row]]

    def new_id(self) -> int:
        self.next_entity += 1
        return self.next_entity - 1

    # Components

    def spawn(self, components: Iterable[Any], entity: int = 0) -> int:
        """If it raises, there is no such entity, and the components are as they were."""
        if not entity:
            entity = self.next_entity
            self.next_entity = entity + 1
        row, stores = self.claim_row(entity), self.stores
        hooked: tuple[Store, ...] = ()
        incomplete: tuple[Store, ...] = ()
        try:
            for component in components:
                store = stores.get(type(component)) or self.store_for(component)
                store.add(entity, row, component)
                for required in store.required:
                    if not required.flags[row]:
                        incomplete += (store,)
                if store.hooks:
                    hooked += (store,)
            for store in incomplete:
                self.add_required(entity, row, store)
        except Exception:
            for store in self.stores_of(row):
                store.remove(entity, row)
            self.remove_entities((entity,))
            raise
        for store in hooked:
            self.run_hooks(store, np.array([row]))
        return entity

    def add(self, entity: int, component: Any) -> None:
        row = self.row_of(entity)
        store = self.stores.get(type(component)) or self.store_for(component)
        store.add(entity, row, component)
        if store.required:
            self.add_required(entity, row, store)
        if store.hooks:
            self.run_hooks(store, np.array([row]))

    def add_required(self, entity: int, row: int, store: Store) -> None:
        for required in store.required:
            if not required.flags[row]:
                self.add(entity, required.cls())

    def remove(self, entity: int, store: Store) -> Any:
        """Takes off a component that the entity has, and returns it."""
        row = self.rows[entity]
        for other in self.dependants(store):
            if other.flags[row]:
                raise still_required(store, other, "remove(entity")
        component = store.instances[entity]
        store.remove(entity, row)
        return component

    def dependants(self, store: Store) -> list[Store]:
        """The stores of the components that require this one."""
        return [other for other in self.stores.values() if store in other.required]

    def run_hooks(self, store: Store, rows: Rows) -> None:
        for hook in store.hooks:
            hook(self, rows)

    def store_for(self, component: Any) -> Store:
        if isinstance(component, type):
            raise UsageError(f"pass an instance, {component.__name__}(), and not the class")
        return self.store(type(component))

    # Rows. A new entity always takes the lowest free row, so the choice follows from the state.

    def claim_row(self, entity: int) -> int:
        if self._free_rows:
            row = heapq.heappop(self._free_rows)
        elif self.row_count < self.capacity:
            row = self.row_count
            self.row_count = row + 1
            if self.views:
                self.views.clear()
        else:
            raise self._full()
        self._entity_in[row] = entity
        self.rows[entity] = row
        return row

    def claim_rows(self, count: int) -> tuple[Entities, list[int], Rows]:
        """Makes so many entities with no components. Returns their ids, twice, and rows."""
        if count > self.capacity - len(self.rows):
            raise self._full()
        free = self._free_rows
        if 8 * count < len(free):
            taken = [heapq.heappop(free) for _ in range(count)]
        else:
            free.sort()  # a sorted list is a heap too
            taken = free[:count]
            del free[:count]
        rows = np.array(taken, np.intp)
        if fresh := count - len(taken):
            rows = np.concatenate((rows, np.arange(self.row_count, self.row_count + fresh)))
            taken += range(self.row_count, self.row_count + fresh)
            self.row_count += fresh
            self.views.clear()
        first, self.next_entity = self.next_entity, self.next_entity + count
        self.entities[rows] = ids = np.arange(first, self.next_entity, dtype=np.int64)
        entities = ids.tolist()
        self.rows.update(zip(entities, taken, strict=True))
        return ids, entities, rows

    def remove_entities(self, entities: Collection[int]) -> None:
        """Removes entities that exist, at once, and leaves their handles stale."""
        freed = list(map(self.rows.pop, entities))
        if len(freed) < _FEW:
            for entity, row in zip(entities, freed, strict=True):
                for store in self.stores_of(row):
                    store.remove(entity, row, despawning=True)
                self._entity_in[row] = 0
        else:
            rows = np.array(freed, np.intp)
            for store in self.stores.values():
                if store.owners and not store.owners.isdisjoint(entities):
                    store.remove_many(entities, rows, despawning=True)
            self.entities[rows] = 0
            if len(freed) > _MANY:
                freed = np.sort(rows).tolist()
        self._free(freed)

    def restore_rows(self, entities: Entities, next_entity: int) -> None:
        """Fills an empty storage with entities that have no components yet."""
        self.row_count, self.next_entity = len(entities), next_entity
        self.views.clear()
        self.entities[: self.row_count] = entities
        used = np.flatnonzero(entities)
        self.rows.update(zip(entities[used].tolist(), used.tolist(), strict=True))
        self._free_rows = np.flatnonzero(entities == 0).tolist()

    def _free(self, rows: list[int]) -> None:
        if 8 * len(rows) < len(self._free_rows):
            for row in rows:
                heapq.heappush(self._free_rows, row)
        else:
            self._free_rows += rows
            self._free_rows.sort()  # quick for two sorted runs, and `claim_rows` wants it so

    def _full(self) -> UsageError:
        return UsageError(f"the world is full at {self.capacity} entities; raise Mode.capacity")


def no_such_entity(entity: object) -> UsageError:
    return UsageError(f"entity {entity} does not exist; ask world.exists(entity) first")


def still_required(store: Store, dependant: Store, call: str) -> UsageError:
    name = dependant.cls.__name__
    return UsageError(f"{name} requires {store.cls.__name__}; call world.{call}, {name}) first")


def as_tuple(classes: type[Any] | Iterable[type[Any]]) -> tuple[type[Any], ...]:
    """Forgives `(Frozen)` for `(Frozen,)`."""
    return (classes,) if isinstance(classes, type) else tuple(classes)
