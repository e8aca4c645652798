"""The quick way to make many entities that start alike."""

import copy
from collections.abc import Iterable
from typing import Any

import esper
import numpy as np

from ecs_game.core.storage import Store
from ecs_game.core.world import World

_new, _put = object.__new__, dict.__setitem__


class Blueprint:
    """Does what `world.spawn` does with copies of some components.

    The checks, the required components and the packing of each row are done once, in advance.
    """

    def __init__(self, world: World, components: Iterable[Any]) -> None:
        parts = {type(part): part for part in components}
        waiting = list(parts)
        while waiting:
            for required in world._storage.store(waiting.pop()).declaration.requires:
                if required not in parts:
                    parts[required] = required()
                    waiting.append(required)
        self._packed: list[tuple[type[Any], Store, bytes]] = []
        self._objects: list[tuple[type[Any], Store, Any]] = []
        for cls, part in parts.items():
            store = world._storage.store(cls)
            if store.layout:
                record = np.array(store.layout.pack(part.__dict__), store.layout.dtype).tobytes()
                self._packed.append((cls, store, record))
            else:
                self._objects.append((cls, store, part))

    def build(self, world: World) -> int:
        link = world._link
        entity = link.new_entity()
        row = world._storage.claim_row(entity)
        components, owners = link.entities.open(entity, row), link.owners
        # `Store.attach` and `Components.adopt`, written out: their calls would double the cost.
        for cls, store, record in self._packed:
            store.bytes[row * store.size : (row + 1) * store.size] = record
            store.flags[row] = True
            store.changes += 1
            handle = _new(cls)
            handle.__dict__ = {"_fields": store.fields, "_row": row}
            _put(components, cls, handle)
            if cls in owners:
                owners[cls].add(entity)
            else:
                owners[cls] = {entity}
        for cls, store, template in self._objects:
            part = copy.deepcopy(template)
            store.attach(part, row)
            components.adopt(cls, part)
        esper.clear_cache()
        return entity
