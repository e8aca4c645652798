"""The storage of one type of component."""

import copy
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from ecs_game.core import handles
from ecs_game.core.declarations import Declaration
from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Columns, Layout, Rows
from ecs_game.core.registry import AddHook

_IMMUTABLE = frozenset((int, float, bool, str, bytes, type(None)))
_TRUE, _FALSE = np.array(True), np.array(False)  # converting one costs more than a small batch


class Instances(dict[int, Any]):
    """Components by entity. A handle or marker that a batch left out is made on first use."""

    def __init__(self, cls: type[Any], fields: dict[str, Any], rows: Mapping[int, int]) -> None:
        self._cls, self._fields, self._rows = cls, fields, rows

    def __missing__(self, entity: int) -> Any:
        if self._fields:
            instance = object.__new__(self._cls)
            handles.bind(instance, self._fields, self._rows[entity])
        else:
            instance = self._cls()
        self[int(entity)] = instance
        return instance


class Store:
    """Which entities have one type of component, and its values.

    The arrays are reserved once and never move, so a view of one stays good across spawns.
    """

    def __init__(self, declaration: Declaration, capacity: int, rows: Mapping[int, int]) -> None:
        self.declaration = declaration
        self.cls = declaration.cls
        self.layout = layout = declaration.layout
        self.present = np.zeros(capacity, np.bool_)
        self.array: Columns = np.zeros(capacity, layout.dtype if layout else np.dtype([]))
        self.fields = {name: self.array[name] for name in layout.names} if layout else {}
        # Python reaches one element through a memoryview several times faster than through NumPy.
        self._elements = {
            name: column if column.ndim > 1 else column.data for name, column in self.fields.items()
        }
        self.required: tuple[Store, ...] = ()
        self.hooks: Sequence[AddHook] = ()
        self.owners: set[int] = set()
        """The entities that have it. This is esper's own set."""
        self.instances = Instances(self.cls, self._elements, rows)
        self.version = 0
        """Counts additions and removals, so that a query knows when it is out of date."""
        self.flags = self.present.data
        self._bytes = (self.array.view(np.uint8) if layout else np.zeros(0, np.uint8)).data
        self._raw = self.array.view(layout.raw_dtype) if layout else self.array
        self._size = self.array.itemsize
        self._blank, self._blank_row = bytes(self._size), np.zeros((), self._raw.dtype)
        has_only_numbers = layout and not layout.text_names and not layout.vector_names
        self._numbers = tuple(self._elements.items()) if has_only_numbers else ()

    # One entity

    def add(self, entity: int, row: int, component: Any) -> None:
        """Takes this very instance, in place of any other. If it raises, nothing has changed."""
        if self.layout:
            values = component.__dict__
            if self.flags[row] or not self._numbers or "_row" in values:
                self._replace(entity, row, component, self.layout)
                return
            # The usual case, with `pack` and `bind` written out: calls are most of a spawn's cost.
            try:
                for name, column in self._numbers:
                    column[row] = values[name]
            except (TypeError, ValueError):  # NumPy converts more, such as a float for an int
                self._bytes[row * self._size : (row + 1) * self._size] = self._blank
                self._replace(entity, row, component, self.layout)
                return
            values.clear()
            values["_fields"] = self._elements
            values["_row"] = row
        self.instances[entity] = component
        self.flags[row] = True
        self.owners.add(entity)
        self.version += 1

    def _replace(self, entity: int, row: int, component: Any, layout: Layout) -> None:
        if self.instances.get(entity) is component:
            return
        if not handles.is_detached(component):
            raise UsageError(
                f"this {self.cls.__name__} is another entity's; pass copy.copy(component) instead"
            )
        record = layout.pack(component.__dict__)
        if entity in self.instances:
            handles.detach(self.instances[entity], layout)
        self.add_copy(entity, row, record)
        handles.bind(component, self._elements, row)
        self.instances[entity] = component

    def remove(self, entity: int, row: int, *, despawning: bool = False) -> None:
        """An instance that someone holds keeps its values, unless the entity is despawning."""
        instance = self.instances.pop(entity, None)
        if self.layout:
            if instance is not None and despawning:
                handles.make_stale(instance)
            elif instance is not None:
                handles.detach(instance, self.layout)
            start = row * self._size
            self._bytes[start : start + self._size] = self._blank
        self.flags[row] = False
        self.owners.discard(entity)
        self.version += 1

    # Copies of a template

    def template_of(self, component: Any) -> Any:
        """What `add_copy` and `add_copies` take: a packed row, or else the component itself."""
        if not self.layout:
            return component
        values = component.__dict__
        return self.layout.pack(
            handles.values_of(component, self.layout) if "_row" in values else values
        )

    def add_copy(self, entity: int, row: int, template: Any) -> None:
        if self.layout:
            start = row * self._size
            self._bytes[start : start + self._size] = template
        elif not self.declaration.is_marker:
            self.instances[entity] = _copy(template)
        self.flags[row] = True
        self.owners.add(entity)
        self.version += 1

    def add_copies(self, entities: Sequence[int], rows: Rows, template: Any) -> None:
        if self.layout or self.declaration.is_marker:
            if self.instances:
                self._drop_instances(entities, despawning=False)
        else:
            self.instances.update([(entity, _copy(template)) for entity in entities])
        if self.layout:
            self._raw[rows] = template
        self.present[rows] = _TRUE
        self.owners.update(entities)
        self.version += 1

    def remove_many(
        self, entities: Collection[int], rows: Rows, *, despawning: bool = False
    ) -> None:
        """Some of the entities may lack the component."""
        if self.instances:
            self._drop_instances(entities, despawning=despawning)
        if self.layout:
            self._raw[rows] = self._blank_row
        self.present[rows] = _FALSE
        self.owners.difference_update(entities)
        self.version += 1

    def _drop_instances(self, entities: Collection[int], *, despawning: bool) -> None:
        for entity in self.instances.keys() & entities:
            instance = self.instances.pop(entity)
            if self.layout and despawning:
                handles.make_stale(instance)
            elif self.layout:
                handles.detach(instance, self.layout)


def _copy(component: Any) -> Any:
    """A deep copy. Most components hold only numbers and text, and those take a tenth as long."""
    values = getattr(component, "__dict__", None)
    if not values or not _IMMUTABLE.issuperset(map(type, values.values())):
        return copy.deepcopy(component)
    twin = object.__new__(type(component))
    twin.__dict__.update(values)
    return twin
