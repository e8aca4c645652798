"""Making entities from prototypes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecs_game.core.batches import Blueprint
from ecs_game.core.catalog import Catalog, Prototype
from ecs_game.core.declarations import component
from ecs_game.core.errors import UsageError
from ecs_game.core.schema import EntityId
from ecs_game.core.world import World
from ecs_game.features.spatial.position import Position

C = TypeVar("C")

_BATCH_FROM = 6  # entities; fewer are quicker one by one


@component("daedalus:Kind", columns=True, replicated=True)
@dataclass
class Kind:
    """The id of the prototype that an entity was spawned from."""

    id: EntityId = ""


@dataclass(frozen=True)
class Spawned:
    """An event: an entity has been spawned from the prototype `kind`."""

    entity: int
    kind: str


def spawn(world: World, kind: str, x: float, y: float, *components: Any) -> int:
    """Makes an entity from the prototype `kind` at a point, sends `Spawned`, and returns its id.

    `components` add to the prototype's, or replace them. Raises InputError for an unknown kind.
    """
    entity = _blueprint(world, kind).spawn(world.internals.storage)
    world.columns(Position)[world.row_of(entity)] = x, y
    for part in components:
        world.add(entity, part)
    world.send(Spawned(entity, kind))
    return entity


def spawn_batch(
    world: World, kind: str, xs: ArrayLike, ys: ArrayLike, *components: Any
) -> NDArray[np.int64]:
    """Does what `spawn` does for each point (x, y), and returns the ids as an array.

    Either of `xs` and `ys` may be one number for all. Each entity gets a copy of the `components`.
    """
    try:
        xs, ys = np.asarray(xs, float).ravel(), np.asarray(ys, float).ravel()
        if len(xs) != len(ys):
            xs, ys = np.broadcast_arrays(xs, ys)
    except ValueError:
        raise UsageError("spawn_batch takes numbers: as many xs as ys, or one of either") from None
    entities, rows = _blueprint(world, kind).spawn_many(world.internals.storage, len(xs))
    positions = world.columns(Position)
    positions["x"][rows], positions["y"][rows] = xs, ys
    if components:
        world.add_batch(entities, *components)
    if world.wants(Spawned):
        for entity in entities.tolist():
            world.send(Spawned(entity, kind))
    return entities


def spawn_mixed(world: World, things: Sequence[tuple[str, float, float]]) -> list[int]:
    """Spawns each (kind, x, y), in a batch for each kind that there are many of."""
    entities, places = [0] * len(things), defaultdict(list)
    for place, (kind, _, _) in enumerate(things):
        places[kind].append(place)
    for kind, group in places.items():
        if len(group) < _BATCH_FROM:
            made = [spawn(world, *things[place]) for place in group]
        else:
            xs, ys = ([things[place][axis] for place in group] for axis in (1, 2))
            made = spawn_batch(world, kind, xs, ys).tolist()
        for place, entity in zip(group, made, strict=True):
            entities[place] = entity
    return entities


def _blueprint(world: World, kind: str) -> Blueprint:
    blueprints = world.cache(_no_blueprints)
    if kind not in blueprints:
        parts = world.catalog.get(Prototype, kind), Kind(kind), Position()
        blueprints[kind] = Blueprint(world.internals.storage, parts)
    return blueprints[kind]


def _no_blueprints(world: World) -> dict[str, Blueprint]:
    return {}


def kinds_with(catalog: Catalog, cls: type[C]) -> dict[str, C]:
    """Returns, by prototype id, the component of this class in each prototype that lists one.

    The components are the prototypes' own, and must not be changed.
    """
    return {
        id: part
        for id, prototype in catalog.all(Prototype).items()
        for part in prototype.components
        if isinstance(part, cls)
    }
