"""What esper sees of a world.

esper keeps a set of entities for each component type, and a dict of components for each entity.
The sets are the stores' own, and the dicts are views that change the stores, so
`esper.create_entity`, `add_component`, `get_components` and the rest work on a world.
"""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

import esper

from ecs_game.core.errors import UsageError
from ecs_game.core.hierarchy import descendants
from ecs_game.core.storage import Storage


def tables_for(storage: Storage) -> dict[str, Any]:
    """esper's globals for a world, by name."""
    return {
        "_entity_count": _Ids(storage),
        "_components": _Owners(storage),
        "_entities": _Entities(storage),
        "_dead_entities": storage.despawned,
        "_get_component_cache": _QueryCache(storage),
        "_get_components_cache": _QueryCache(storage),
    }


class _Ids(Iterator[int]):
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def __next__(self) -> int:
        return self._storage.new_id()


class _Owners(MutableMapping[type[Any], set[int]]):
    """esper makes and drops these sets as it needs them; a store's is there for good."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def __getitem__(self, cls: type[Any]) -> set[int]:
        with suppress(UsageError):  # raised again when the component itself arrives
            return self._storage.store(cls).owners
        return set()

    def __setitem__(self, cls: type[Any], owners: set[int]) -> None:
        pass

    def __delitem__(self, cls: type[Any]) -> None:
        pass

    def __iter__(self) -> Iterator[type[Any]]:
        return (cls for cls, store in self._storage.stores.items() if store.owners)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def clear(self) -> None:
        pass


class _Entities(MutableMapping[int, Any]):
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def __contains__(self, entity: object) -> bool:
        return entity in self._storage.rows

    def __getitem__(self, entity: int) -> "_Components":
        if entity not in self._storage.rows:
            _repair_owners(self._storage, entity)
            raise KeyError(entity)
        return _Components(self._storage, int(entity))

    def __setitem__(self, entity: int, components: dict[type[Any], Any]) -> None:
        try:
            self._storage.spawn(components.values(), entity)
        except Exception as error:
            _repair_owners(self._storage, entity)
            error.add_note('For entities that are no world\'s, call esper.switch_world("a name").')
            raise

    def __delitem__(self, entity: int) -> None:
        storage = self._storage
        # esper may be walking the despawned, and would raise on one that has gone.
        children = descendants(storage, (entity,)) - storage.despawned - {entity}
        storage.remove_entities((entity,))
        storage.remove_entities(children)

    def __iter__(self) -> Iterator[int]:
        return iter(self._storage.rows)

    def __len__(self) -> int:
        return len(self._storage.rows)

    def clear(self) -> None:
        self._storage.remove_entities(list(self._storage.rows))
        vars(esper)["_entity_count"] = _Ids(self._storage)  # `clear_database` has replaced it


class _Components(MutableMapping[type[Any], Any]):
    """One entity's components, by type."""

    __slots__ = ("_entity", "_storage")

    def __init__(self, storage: Storage, entity: int) -> None:
        self._storage, self._entity = storage, entity

    def __contains__(self, cls: Any) -> bool:
        store = self._storage.stores.get(cls)
        return store is not None and bool(store.flags[self._storage.rows[self._entity]])

    def __getitem__(self, cls: type[Any]) -> Any:
        store = self._storage.stores[cls]
        if not store.flags[self._storage.rows[self._entity]]:
            raise KeyError(cls)
        return store.instances[self._entity]

    def __setitem__(self, cls: type[Any], component: Any) -> None:
        try:
            if type(component) is not cls:
                raise UsageError("components have no aliases; call world.add(entity, component)")
            self._storage.add(self._entity, component)
        except Exception:
            _repair_owners(self._storage, self._entity)
            raise

    def __delitem__(self, cls: type[Any]) -> None:
        try:
            self._storage.remove(self._entity, self._storage.stores[cls])
        except Exception:
            _repair_owners(self._storage, self._entity)
            raise

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[type[Any]]:
        return (store.cls for store in self._storage.stores_of(self._storage.rows[self._entity]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _QueryCache(dict[Any, Any]):
    """esper empties its caches only for its own calls, so each entry notes its stores' versions."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def get(self, classes: Any, default: Any = None) -> Any:
        version, result = super().get(classes, (None, default))
        return result if version == self._version(classes) else default

    def __setitem__(self, classes: Any, result: Any) -> None:
        super().__setitem__(classes, (self._version(classes), result))

    def _version(self, classes: Any) -> int:
        stores = self._storage.stores
        classes = classes if isinstance(classes, tuple) else (classes,)
        return sum(stores[cls].version for cls in classes if cls in stores)


def _repair_owners(storage: Storage, entity: int) -> None:
    """esper changes a component's set first, so a call that fails has left it wrong."""
    row = storage.rows.get(entity)
    for store in storage.stores.values():
        if row is not None and store.flags[row]:
            store.owners.add(entity)
        else:
            store.owners.discard(entity)
