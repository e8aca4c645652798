"""The quick way to make many entities that start alike."""

import copy
from collections.abc import Iterable
from typing import Any

import esper
import numpy as np

from ecs_game.core.storage import Store
from ecs_game.core.world import World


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
        adopt = link.entities.open(entity, row).adopt
        for cls, store, record in self._packed:
            adopt(cls, store.stamp(record, row))
        for cls, store, template in self._objects:
            part = copy.deepcopy(template)
            store.attach(part, row)
            adopt(cls, part)
        esper.clear_cache()
        return entity
