"""A level: its ground, what stands on it, and how it looks."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from ecs_game.core.catalog import Prototype
from ecs_game.core.declarations import resource
from ecs_game.core.errors import InputError
from ecs_game.core.world import World
from ecs_game.features.levels.scenery import Scenery
from ecs_game.features.spatial.position import Position
from ecs_game.features.spawning.prototypes import spawn
from ecs_game.features.tiles.terrain import Terrain, TerrainCleared, stamp_tiles


@dataclass(frozen=True)
class Placement:
    """An entity that a level starts with: its prototype and where it stands."""

    kind: str
    """With "", it has only the components in `changes`."""
    x: float
    y: float
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Fields that differ from the prototype's, by component id."""


@resource("daedalus:Level")
@dataclass
class Level:
    """A level's terrain and starting entities. The world keeps it, so a retry needs no file."""

    title: str = ""
    ground: NDArray[np.uint8] = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    """`OPEN`, `LOW` or `WALL` for each cell, indexed [y, x]."""
    placements: list[Placement] = field(default_factory=list)


def enter_level(world: World, level: Level, scenery: Scenery | None = None) -> None:
    """Despawns every entity, and then builds a level's terrain and spawns its placements.

    If no `scenery` is given, the present one stays.
    """
    world.despawn_batch(world.entities)
    # At once, so that the new level neither sees the old entities nor is blocked by their tiles.
    world.internals.remove_despawned()
    world.internals.events.trigger(world, TerrainCleared())
    world.set_resource(level)
    world.set_resource(Terrain(level.ground))
    if scenery is not None:
        world.set_resource(scenery)
    for placement in level.placements:
        parts = changed_components(world, placement)
        if placement.kind:
            spawn(world, placement.kind, placement.x, placement.y, *parts)
        else:
            world.spawn(Position(placement.x, placement.y), *parts)
    stamp_tiles(world)


def changed_components(world: World, placement: Placement) -> list[Any]:
    parts = world.catalog.get(Prototype, placement.kind).components if placement.kind else ()
    held = {type(part): part for part in parts}
    changed = []
    for id, fields in placement.changes.items():
        declared = world.internals.app.registry.declarations.get(id)
        if declared is None:
            raise InputError(f"the level needs the component {id}, which no plugin has added")
        values = dataclasses.asdict(held[declared.cls]) if declared.cls in held else {}
        if "maximum" in fields:  # Health and Mana start full, whatever their maximum
            values.pop("current", None)
        try:
            changed.append(msgspec.convert(values | fields, declared.cls))
        except msgspec.ValidationError as error:
            raise InputError(f"{declared.cls.__name__}: {error}") from None
    return changed
