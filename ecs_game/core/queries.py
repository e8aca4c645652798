"""Queries, each cached until one of its own component types is added or removed."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Rows
from ecs_game.core.storage import Storage
from ecs_game.core.stores import Store

R = TypeVar("R")
Classes = tuple[type[Any], ...]
Matches = tuple[tuple[Any, ...], ...]


class CachedQuery(Generic[R]):
    def __init__(
        self,
        storage: Storage,
        find: Callable[["CachedQuery[R]"], R],
        classes: Classes,
        without: Classes = (),
        optional: Classes = (),
    ) -> None:
        if not classes:
            raise UsageError("a query needs at least one component class")
        self.storage = storage
        self.required, self.without, self.optional = (
            list(map(storage.store, each)) for each in (classes, without, optional)
        )
        self._stores = [*self.required, *self.without, *self.optional]
        self._find = find
        self._version = -1
        self._result: R

    def result(self) -> R:
        version = 0
        for store in self._stores:
            version += store.version
        if version != self._version:
            self._result = self._find(self)
            self._version = version
        return self._result


def find_components(query: CachedQuery[Matches]) -> Matches:
    rarest, *others = sorted((store.owners for store in query.required), key=len)
    found = rarest.intersection(*others) if others else rarest
    for store in query.without:
        found = found - store.owners
    entities = sorted(found)
    columns = [map(store.instances.__getitem__, entities) for store in query.required]
    optional = [_or_none(store, entities) for store in query.optional]
    return tuple(zip(entities, *columns, *optional, strict=True))


def find_rows(query: CachedQuery[Rows]) -> Rows:
    count = query.storage.row_count
    mask = query.required[0].present[:count]
    for store in query.required[1:]:
        mask = mask & store.present[:count]
    for store in query.without:
        mask = mask & ~store.present[:count]
    rows = mask.nonzero()[0]
    rows.flags.writeable = False
    return rows


def _or_none(store: Store, entities: list[int]) -> Iterable[Any]:
    return (store.instances[entity] if entity in store.owners else None for entity in entities)
