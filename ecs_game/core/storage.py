"""The arrays behind a world's column components.

Every entity has one row, the same in each array, so a kernel joins components by index alone.
The arrays are reserved once and never move: a view of one stays good across spawns.
"""

import heapq
from collections.abc import Iterable
from typing import Any

import numpy as np

from ecs_game.core import handles
from ecs_game.core.declarations import Declaration, declaration_of
from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Columns


class Store:
    """Who has one type of component and, if it lies in columns, its values."""

    def __init__(self, declaration: Declaration, capacity: int) -> None:
        self.declaration = declaration
        self.layout = layout = declaration.layout
        self.present = np.zeros(capacity, np.bool_)
        self.array: Columns = np.zeros(capacity, layout.dtype if layout else np.dtype([]))
        self.fields = {name: self.array[name] for name in layout.names} if layout else {}
        # Python writes one element through a memoryview several times faster than through NumPy.
        self.flags = self.present.data
        self.bytes = (self.array.view(np.uint8) if layout else np.zeros(0, np.uint8)).data
        self.size = self.array.itemsize
        self.blank = bytes(self.size)
        self.changes = 0
        """Counts additions and removals, so that a query knows when it is out of date."""

    def attach(self, component: Any, row: int) -> None:
        if self.layout:
            self.array[row] = self.layout.pack(component.__dict__)
            handles.bind(component, self.fields, row)
        self.flags[row] = True
        self.changes += 1

    def detach(self, component: Any, row: int) -> None:
        """The component keeps its values."""
        if self.layout:
            handles.loosen(component, self.layout)
            self.bytes[row * self.size : (row + 1) * self.size] = self.blank
        self.flags[row] = False
        self.changes += 1


class Storage:
    def __init__(self, components: Iterable[Declaration], capacity: int) -> None:
        self.stores = {declared.cls: Store(declared, capacity) for declared in components}
        self.entities = np.zeros(capacity, np.int64)
        """The entity in each row, or 0."""
        self.row_count = 0
        self.views: dict[object, Any] = {}
        """Slices up to `row_count`, which every system asks for on every tick."""
        self._free_rows: list[int] = []

    def store(self, cls: type[Any]) -> Store:
        store = self.stores.get(cls)
        if store is None:
            declaration_of(cls, "component")
            raise UsageError(f"{cls.__name__} is unknown; call app.add_component({cls.__name__})")
        return store

    def claim_row(self, entity: int) -> int:
        # Always the lowest free row, so that the choice follows from the state alone.
        if self._free_rows:
            row = heapq.heappop(self._free_rows)
        elif self.row_count < len(self.entities):
            row = self.row_count
            self.row_count += 1
            self.views.clear()
        else:
            raise UsageError(f"the world is full at {self.row_count} entities; raise Mode.capacity")
        self.entities[row] = entity
        return row

    def release_row(self, row: int, components: dict[type[Any], Any]) -> None:
        """Empties a despawned entity's row, and leaves its handles stale."""
        for cls, component in components.items():
            store = self.stores[cls]
            store.flags[row] = False
            store.changes += 1
            if size := store.size:
                component._row = handles.STALE
                store.bytes[row * size : (row + 1) * size] = store.blank
        self.entities[row] = 0
        heapq.heappush(self._free_rows, row)

    def restore_rows(self, entities: Any) -> None:
        self.row_count = len(entities)
        self.views.clear()
        self.entities[: self.row_count] = entities
        self._free_rows = np.flatnonzero(entities == 0).tolist()
