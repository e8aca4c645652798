"""Change detection: which entities gained, lost or changed a component since a system last ran.

A write to a column leaves no trace, so nothing is tracked as it happens. Instead, a system that
asks keeps a copy of what it saw, and the next answer is the difference.
"""

from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ecs_game.core import codec
from ecs_game.core.errors import UsageError
from ecs_game.core.storage import Entities, Storage
from ecs_game.core.stores import Store

Kind = Literal["added", "removed", "changed"]


class Baseline(Struct):
    """What one system last saw of one component, by row."""

    owners: NDArray[Any]
    """The entity that had the component, or 0."""
    fields: dict[str, NDArray[Any]] = {}
    objects: dict[int, bytes] = {}
    """For a component that has no columns."""


_NOTHING = Baseline(np.zeros(0, np.int64))


class ChangeTracker:
    def __init__(self, storage: Storage) -> None:
        self.system = ""
        """The one that is running."""
        self.baselines: dict[str, Baseline] = {}
        """Saved with the world, so that a loaded run gets the answers that the original does."""
        self.asked: dict[str, tuple[Store, Kind, Entities]] = {}
        """By the running system, with the owners at the time."""
        self._unsaved: dict[str, Baseline] = {}
        self._storage = storage

    def ask(self, store: Store, kind: Kind) -> Entities:
        declared, count = store.declaration, self._storage.row_count
        if kind == "changed" and not (declared.saved or declared.layout or declared.is_marker):
            raise UsageError(f"{declared.id} is not saved, so its values cannot be compared")
        key = f"{self.system} {kind} {declared.id}"
        baseline = self._baselines_for(store).get(key, _NOTHING)
        now = self._storage.entities[:count] * store.present[:count]
        before = np.zeros(count, np.int64)
        before[: len(baseline.owners)] = baseline.owners
        differs = now != before
        if kind == "changed":
            differs |= _changed_values(store, baseline, now)
        found: Entities = (before if kind == "removed" else now)[differs]
        self.asked[key] = store, kind, now
        if not self.system:
            self.commit()
        in_order: Entities = np.sort(found[found != 0])
        return in_order

    def commit(self) -> None:
        """When a system has run. Values are taken now, so that it is not told of its own writes."""
        for key, (store, kind, owners) in self.asked.items():
            baseline = self._baselines_for(store)[key] = Baseline(owners)
            if kind == "changed":
                count = len(owners)
                baseline.fields = {name: all[:count].copy() for name, all in store.fields.items()}
                baseline.objects = _encoded(store, self._storage.entities[:count])
        self.asked.clear()

    def _baselines_for(self, store: Store) -> dict[str, Baseline]:
        """What a view or a script asks from outside a system must not get into a save."""
        return self.baselines if self.system and store.declaration.saved else self._unsaved


def _changed_values(store: Store, baseline: Baseline, owners: Entities) -> NDArray[np.bool_]:
    changed, count = np.zeros(len(owners), np.bool_), len(baseline.owners)
    for name, column in store.fields.items():
        new, old = column[:count], baseline.fields.get(name)
        if old is None or old.shape != new.shape:  # the save is from before the field was
            changed[:] = True
            break
        differs = new != old
        if new.dtype.kind == "f" and differs.any():
            differs &= (new == new) | (old == old)  # a NaN that stays one is no change
        changed[:count] |= differs.any(axis=1) if differs.ndim > 1 else differs
    for row, data in _encoded(store, owners).items():
        changed[row] = baseline.objects.get(row) != data
    return changed


def _encoded(store: Store, entities: Entities) -> dict[int, bytes]:
    if store.layout or store.declaration.is_marker:
        return {}
    rows, id = np.flatnonzero(store.present[: len(entities)]), store.declaration.id
    return {
        row: codec.canonical(id, store.instances[entity], store.cls)
        for row, entity in zip(rows.tolist(), entities[rows].tolist(), strict=True)
    }
