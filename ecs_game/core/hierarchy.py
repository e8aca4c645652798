"""Parents and children."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.declarations import component
from ecs_game.core.layout import Rows
from ecs_game.core.schema import Entity
from ecs_game.core.storage import Storage


@component("daedalus:ChildOf", columns=True, replicated=True)
@dataclass
class ChildOf:
    """Makes an entity the child of another: it is despawned when its parent is.

    With the feature "spatial", it also moves as far as its parent does from now on, on top of any
    movement of its own. Its `Position` stays a point of the world, and is not relative.
    """

    parent: Entity = 0
    """0 is none."""


def plugin(app: App) -> None:
    app.add_component(ChildOf)
    app.registry.add_hooks.setdefault(ChildOf, []).append(_despawn_orphans)


def descendants(storage: Storage, entities: Collection[int]) -> set[int]:
    """The children of these entities, their children, and so on."""
    store = storage.stores.get(ChildOf)
    if store is None or not store.owners or not entities:
        return set()
    parents = store.fields["parent"][: storage.row_count]
    waiting = storage.entities[np.flatnonzero(np.isin(parents, list(entities)))].tolist()
    if not waiting:
        return set()
    # Sorted by parent, each generation costs a search and not another pass over every row.
    rows = np.flatnonzero(parents)
    rows = rows[parents[rows].argsort()]  # portable: the result is a set
    parents, children = parents[rows], storage.entities[rows]
    found = set(waiting)
    while waiting:
        starts, ends = parents.searchsorted(waiting), parents.searchsorted(waiting, "right")
        spans = zip(starts[starts < ends].tolist(), ends[starts < ends].tolist(), strict=True)
        generation = {child for start, end in spans for child in children[start:end].tolist()}
        waiting = list(generation - found)
        found |= generation
    return found


def _despawn_orphans(storage: Storage, rows: Rows) -> None:
    """The child of an entity that is gone already goes at the next flush."""
    parents = storage.stores[ChildOf].fields["parent"][rows].tolist()
    for child, parent in zip(storage.entities[rows].tolist(), parents, strict=True):
        if parent and parent not in storage.rows:
            storage.despawned.add(child)
