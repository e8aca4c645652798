"""The parts of a world that the engine's packages share, and that are no part of the API."""

from typing import Any

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.changes import ChangeTracker
from ecs_game.core.esper_context import EsperContext
from ecs_game.core.esper_tables import tables_for
from ecs_game.core.events import EventQueue
from ecs_game.core.hierarchy import ChildOf, descendants
from ecs_game.core.storage import Storage


class WorldInternals:
    def __init__(self, app: App, capacity: int) -> None:
        self.app = app
        self.storage = Storage(app.registry, capacity)
        self.esper = EsperContext(tables_for(self.storage), app.registry.esper_handlers)
        self.events = EventQueue()
        self.changes = ChangeTracker(self.storage)
        self.resources: dict[type[Any], Any] = {}
        self.streams: dict[str, np.random.Generator] = {}
        self.caches: dict[Any, Any] = {}

    def remove_despawned(self) -> None:
        storage = self.storage
        gone = storage.rows.keys() & storage.despawned  # `esper.delete_entity` takes any number
        storage.despawned.clear()
        if ChildOf in storage.stores:
            gone |= descendants(storage, gone)
        storage.remove_entities(gone)
