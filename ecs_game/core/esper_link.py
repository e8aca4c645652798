"""Keeps esper and the columns in step, whoever makes the change.

esper stores entities in plain dicts. Each world gives it dicts that also update the arrays, so
`esper.create_entity`, `add_component`, `remove_component` and `delete_entity` simply work.
This is the only module that touches esper's private tables.
"""

import itertools
import weakref
from typing import Any

import esper

from ecs_game.core.errors import UsageError
from ecs_game.core.handles import LOOSE
from ecs_game.core.storage import Storage

_context_numbers = itertools.count()
_abandoned_contexts: list[tuple[str, "Entities"]] = []


def drop_abandoned_contexts() -> None:
    """Frees what esper still holds of worlds that are gone."""
    while _abandoned_contexts:
        context, entities = _abandoned_contexts.pop()
        if esper.current_world == context:
            esper.switch_world("default")
        esper.delete_world(context)
        dict.clear(entities)  # breaks its cycle, so that the arrays need not wait for the collector


class EsperLink:
    """One of esper's contexts. esper has a single current one, so writers `activate` first."""

    def __init__(self, storage: Storage) -> None:
        self._context = f"daedalus-{next(_context_numbers)}"
        self.activate()
        drop_abandoned_contexts()
        self.entities = esper._entities = Entities(storage, esper._components)
        # The collector may run in the middle of an esper call, so it only leaves a note.
        weakref.finalize(self, _abandoned_contexts.append, (self._context, self.entities))
        esper._processors = _NoProcessors()
        self.owners = esper._components
        self.dead = esper._dead_entities

    def activate(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)

    @property
    def next_entity(self) -> int:
        self.activate()
        upcoming = next(esper._entity_count)
        esper._entity_count = itertools.count(upcoming)
        return upcoming

    @next_entity.setter
    def next_entity(self, entity: int) -> None:
        self.activate()
        esper._entity_count = itertools.count(entity)

    def new_entity(self) -> int:
        self.activate()
        return next(esper._entity_count)

    def remove_dead(self) -> None:
        self.activate()
        # esper's own sweep takes them in set order, and raises on one that is already gone.
        for entity in sorted(self.dead):
            if entity in self.entities:
                esper.delete_entity(entity, immediate=True)
        self.dead.clear()


class _NoProcessors(list[Any]):
    """The schedule runs systems, so one given to esper itself would silently never run."""

    def append(self, processor: Any) -> None:
        raise UsageError("esper.add_processor has no effect here; call app.add_system(processor)")


class Entities(dict[int, Any]):
    """esper's table of entities: each one's `Components`, by id."""

    def __init__(self, storage: Storage, owners: dict[type[Any], set[int]]) -> None:
        self.storage = storage
        self.owners = owners

    def __setitem__(self, entity: int, given: dict[type[Any], Any]) -> None:
        try:
            components = self.open(entity, self.storage.claim_row(entity))
            for cls, component in given.items():
                components.put(cls, component)
            for cls in given:
                components.add_required(cls)
        except Exception:
            self._undo_creation(entity, given)
            raise

    def __delitem__(self, entity: int) -> None:
        components = super().pop(entity)
        self.storage.release_row(components.row, components)

    def clear(self) -> None:
        for entity in list(self):
            del self[entity]

    def open(self, entity: int, row: int) -> "Components":
        components = Components(self, entity, row)
        super().__setitem__(entity, components)
        return components

    def _undo_creation(self, entity: int, given: dict[type[Any], Any]) -> None:
        for cls in (*given, *self.get(entity, ())):
            self.owners[cls].discard(entity)
        if (components := super().pop(entity, None)) is not None:
            for cls, component in components.items():
                self.storage.stores[cls].detach(component, components.row)
            self.storage.release_row(components.row, {})


class Components(dict[type[Any], Any]):
    """One entity's components, by type."""

    __slots__ = ("_table", "entity", "row")

    def __init__(self, table: Entities, entity: int, row: int) -> None:
        self._table = table
        self.entity = entity
        self.row = row

    def __setitem__(self, cls: type[Any], component: Any) -> None:
        try:
            self.put(cls, component)
        except Exception:
            if cls not in self:
                self._table.owners[cls].discard(self.entity)
            raise
        self.add_required(cls)

    def pop(self, cls: type[Any], *default: Any) -> Any:
        if cls in self:
            stores = self._table.storage.stores
            for other in self:
                if cls in stores[other].declaration.requires:
                    self._table.owners.setdefault(cls, set()).add(self.entity)
                    raise UsageError(
                        f"{other.__name__} requires {cls.__name__}; "
                        f"call world.remove(entity, {other.__name__}) first"
                    )
            stores[cls].detach(self[cls], self.row)
        return super().pop(cls, *default)

    def put(self, cls: type[Any], component: Any) -> None:
        store = self._table.storage.store(cls)
        previous = self.get(cls)
        if previous is component:
            return
        if type(component) is not cls:
            raise UsageError("components have no aliases; call world.add(entity, component)")
        if store.layout and component._row != LOOSE:
            raise UsageError(
                f"this {cls.__name__} is another entity's; pass copy.copy(component) instead"
            )
        if previous is not None:
            store.detach(previous, self.row)
        try:
            store.attach(component, self.row)
        except Exception:
            if previous is not None:
                store.attach(previous, self.row)
            elif store.layout:
                store.array[self.row] = store.layout.zeros
            raise
        dict.__setitem__(self, cls, component)

    def adopt(self, cls: type[Any], component: Any) -> None:
        """Records a component whose store is already up to date."""
        dict.__setitem__(self, cls, component)
        try:
            self._table.owners[cls].add(self.entity)
        except KeyError:  # esper drops a set when it empties
            self._table.owners[cls] = {self.entity}

    def add_required(self, cls: type[Any]) -> None:
        for required in self._table.storage.stores[cls].declaration.requires:
            if required not in self:
                self._table.owners.setdefault(required, set()).add(self.entity)
                self[required] = required()
