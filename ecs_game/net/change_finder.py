"""Finds the entities whose replicated components differ from those of the last look."""

import numba
import numpy as np
from numpy.typing import NDArray

from ecs_game.core import codec
from ecs_game.core.kernels import fixed_types, kernel
from ecs_game.core.layout import Rows
from ecs_game.core.world import World
from ecs_game.features.physics.body_memory import pointer_to
from ecs_game.net.replicated import ReplicatedTypes


class ChangeFinder:
    """One kernel compares all of the columns, since a call for each would cost more than a tick."""

    def __init__(self, world: World, types: ReplicatedTypes) -> None:
        self._storage = storage = world.internals.storage
        stores = [(each, storage.store(each.cls)) for each in types.components]
        self._plain = [(each, store) for each, store in stores if each.fields and not store.layout]
        arrays = [storage.entities, *(store.present for _, store in stores)]
        arrays += [
            store.fields[name] for each, store in stores if store.layout for name in each.fields
        ]
        # A store's arrays never move.
        self._spans = np.array(
            [(each.ctypes.data, each.strides[0], each[:1].nbytes) for each in arrays], np.int64
        )
        self._seen = np.zeros((storage.capacity, self._spans[:, 2].sum()), np.uint8)
        self._whole: list[tuple[int, bytes]] = [(0, b"")] * len(self._plain)
        self._values: list[dict[int, bytes]] = [{} for _ in self._plain]

    def rows(self) -> list[int]:
        """Those whose entity is new or gone, or has gained, lost or changed a component."""
        changed = _changed_rows(self._spans, self._seen, self._storage.row_count).tolist()
        for place, (kind, store) in enumerate(self._plain):
            if not store.owners:
                continue
            instances = list(store.instances.values())
            whole = store.version, codec.encode_state(kind.id, instances, None)
            if whole != self._whole[place]:
                before = self._values[place]
                now = {entity: codec.encode(each) for entity, each in store.instances.items()}
                rows = self._storage.rows
                changed += [rows[each] for each, data in now.items() if before.get(each) != data]
                self._whole[place], self._values[place] = whole, now
        return sorted(set(changed)) if changed else changed


@fixed_types
@kernel
def _changed_rows(spans: NDArray[np.int64], seen: NDArray[np.uint8], count: int) -> Rows:
    """Each span is the address of a column, the bytes from row to row, and those of one value."""
    differs, start = np.zeros(count, np.bool_), 0
    for span in range(len(spans)):
        stride, size = spans[span, 1], spans[span, 2]
        column = numba.carray(pointer_to(spans[span, 0]), count * stride, np.uint8)
        for row in range(count):
            for byte in range(size):
                if seen[row, start + byte] != column[row * stride + byte]:
                    seen[row, start + byte], differs[row] = column[row * stride + byte], True
        start += size
    return np.flatnonzero(differs)
