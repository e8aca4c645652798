"""Turns a Tiled map into a level: which cells block, and which objects become entities."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.checking import Checker, qualified
from ecs_game.content.loading import find_component
from ecs_game.content.map_colliders import Changes, StaticColliders, drawn_fields
from ecs_game.content.map_scenery import scenery_of
from ecs_game.content.tiled import ID_MASK, MapObject, TiledMap, read_tiled_map
from ecs_game.content.tiled.context import listed, quoted, within
from ecs_game.content.tiled.documents import confined_to
from ecs_game.content.walls import Walls, find_walls
from ecs_game.core.app import App
from ecs_game.core.catalog import Prototype
from ecs_game.core.errors import InputError
from ecs_game.core.world import World
from ecs_game.features.levels.level import Level, Placement, changed_components
from ecs_game.features.levels.scenery import Scenery, SceneryLayer
from ecs_game.features.tiles.terrain import OPEN, TILE, Cells

MAX_PLAYABLE_CELLS = 1024 * 1024

_MAX_HINTS = 100  # each is a search of every prototype


@dataclass(frozen=True)
class LoadedMap:
    """A map that `load_map` has read, ready for `enter_level`."""

    level: Level
    scenery: Scenery
    warnings: tuple[str, ...]
    """What the map holds that was left out."""
    tiled: TiledMap | None = field(default=None, repr=False, compare=False)
    """Engine only. The map as it was read, with the exact shape, class and properties of every
    object and of every tile's collision shapes."""
    wall_sources: tuple[str, ...] = ()
    """Engine only. What the walls came from, in words."""


def load_map(
    world: World, source: str | Path, namespace: str, *, colliders: bool = False
) -> LoadedMap:
    """Reads a Tiled map from an asset id or a Path. Raises InputError if it cannot be used.

    An object's type with no namespace is looked up among the prototypes of `namespace`. With
    `colliders`, what is solid becomes static `Collider`s of its exact shape, and not terrain cells.
    """
    path = source if isinstance(source, Path) else world.catalog.asset(source)
    tiled = read_tiled_map(source) if isinstance(source, Path) else read_asset_map(world, source)
    try:
        return level_of(world, tiled, path.stem, namespace, colliders=colliders)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_asset_map(world: World, id: str, more_tiles: Iterable[int] = ()) -> TiledMap:
    with confined_to_owner(world.internals.app, id):
        return read_tiled_map(world.catalog.asset(id), more_tiles)


def confined_to_owner(app: App, asset_id: str) -> AbstractContextManager[None]:
    """While it lasts, a mod's map may link only to files of that mod."""
    owner = asset_id.partition(":")[0]
    return confined_to(app.catalog.data.folders.get(owner, ()) if owner in dict(app.mods) else ())


def level_of(
    world: World, tiled: TiledMap, name: str, namespace: str, *, colliders: bool = False
) -> LoadedMap:
    if tiled.width * tiled.height > MAX_PLAYABLE_CELLS:
        raise InputError(f"has more than the {MAX_PLAYABLE_CELLS:,} cells that can be played")
    prototypes = world.catalog.all(Prototype)

    def is_entity(thing: MapObject) -> bool:
        return qualified(thing.type or thing.name, namespace) in prototypes

    placements = []
    for thing in filter(is_entity, tiled.objects):
        with within(f"object {thing.id}"):
            kind = qualified(thing.type or thing.name, namespace)
            placements.append(_placement(world, tiled, thing, kind, namespace))
    if colliders:
        solids = StaticColliders(tiled, is_entity, partial(_changes, world, namespace))
        placements[:0] = statics = list(solids.placements())
        for each in statics:
            changed_components(world, each)
        walls = Walls(np.full((tiled.height, tiled.width), OPEN, np.uint8), [], [], solids.objects)
    else:
        walls = find_walls(tiled, is_entity)
    unused = [each for each in tiled.objects if not (is_entity(each) or id(each) in walls.objects)]
    warnings = (*tiled.warnings, *walls.warnings, *_unused_warnings(unused, namespace, prototypes))
    level = Level(str(tiled.properties.get("title", name))[:60], walls.ground, placements)
    scenery = scenery_of(world.catalog, tiled, is_entity)
    return LoadedMap(level, scenery, warnings, tiled, tuple(walls.sources))


def paint_scenery(world: World, art: str, layers: Sequence[NDArray[np.uint32]]) -> Scenery:
    """Returns the `Scenery` of a generated level, from layers of tile ids.

    The ids refer to the tile sets of the map whose asset id is `art`.
    """
    ids = np.unique([layer & ID_MASK for layer in layers])
    tiled = read_asset_map(world, art, ids[ids != 0].tolist())
    painted = [SceneryLayer(cells) for cells in layers]
    return replace(scenery_of(world.catalog, tiled), layers=painted)


def ground_of(tiled: TiledMap) -> Cells:
    """Returns `OPEN`, `LOW` or `WALL` for each cell of a map, whatever entities there are."""
    return find_walls(tiled).ground


def _unused_warnings(
    things: list[MapObject], namespace: str, prototypes: Collection[str]
) -> Iterator[str]:
    """Names the objects that became neither an entity nor a wall, those of a kind together."""
    by_type: dict[str, list[int]] = {}
    by_fault: dict[tuple[str, str], list[int]] = {}
    for thing in things:
        if thing.type:
            by_type.setdefault(thing.type, []).append(thing.id)
        if thing.shape == "text":
            by_fault.setdefault((thing.layer, "text is not drawn"), []).append(thing.id)
        elif not thing.type and thing.shape != "tile":
            by_fault.setdefault((thing.layer, "left out, for lack of a type"), []).append(thing.id)
    own_last = sorted(prototypes, key=lambda id: id.startswith(f"{namespace}:"))
    by_name = {id.rpartition(":")[2]: id for id in own_last}
    for number, (kind, ids) in enumerate(by_type.items()):
        # By the name alone, since a shared namespace makes any two ids look alike.
        name = kind.rpartition(":")[2].lower()[:100]
        close = get_close_matches(name, by_name, 1, 0.75) if number < _MAX_HINTS else []
        hint = f"; did you mean {by_name[close[0]]!r}?" if close else ""
        verb = "is" if len(ids) == 1 else "are"
        yield f"{listed('object', ids)} {verb} of the unknown type {quoted(kind)}{hint}"
    for (layer, fault), ids in by_fault.items():
        yield f"layer {quoted(layer)}: {listed('object', ids)}: {fault}"


def _placement(
    world: World, tiled: TiledMap, thing: MapObject, kind: str, namespace: str
) -> Placement:
    x = (thing.left + thing.width / 2) * TILE / tiled.tile_width
    y = (thing.top + thing.height / 2) * TILE / tiled.tile_height
    if not (0 <= x <= tiled.width * TILE and 0 <= y <= tiled.height * TILE):
        raise InputError("lies outside the map")
    parts = set(map(type, world.catalog.get(Prototype, kind).components))
    changes = drawn_fields(tiled, thing, (x, y), parts)
    for id, fields in _changes(world, namespace, thing.properties).items():
        changes.setdefault(id, {}).update(fields)
    placement = Placement(kind, x, y, changes)
    changed_components(world, placement)
    return placement


def _changes(world: World, namespace: str, properties: dict[str, Any]) -> Changes:
    """A property named "Component.field" changes that field. Others are the mapper's own."""
    changes: Changes = {}
    checker = Checker(namespace)
    for name, value in properties.items():
        component, dot, member = name.partition(".")
        if dot:
            declared = find_component(world.internals.app, component, namespace, name)
            changes.setdefault(declared.id, {}).update(
                checker.tidy({member: value}, declared.cls, component)
            )
    for reference in checker.references:
        if reference.section == "asset":
            world.catalog.asset(reference.id)
        else:
            world.catalog.get(world.catalog.data.sections[reference.section], reference.id)
    return changes
