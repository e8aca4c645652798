"""An entity as plain data, to put back later: after a change of level, or for an undo."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import inspect

from ecs_game.core import codec
from ecs_game.core.declarations import Declaration, declaration_of
from ecs_game.core.entity_fields import renumbered
from ecs_game.core.errors import InputError, UsageError
from ecs_game.core.handles import values_of
from ecs_game.core.hierarchy import ChildOf, descendants
from ecs_game.core.world import World


@dataclass
class CapturedEntity:
    """The values of an entity's components and its descendants', from `capture_entity`.

    It can be a field of a resource or a component, and is then saved with the world.
    """

    entities: list[tuple[int, dict[str, dict[str, Any]]]] = field(default_factory=list)
    """Engine only. The entity and then its descendants, each with its fields by component id."""


def capture_entity(world: World, entity: int) -> CapturedEntity:
    """Returns a copy of every saved component of an entity, of its children, and of theirs.

    Raises UsageError if the entity is gone, or a field holds what could not be saved.

    >>> ball = world.spawn(Position(1, 2))
    >>> before = capture_entity(world, ball)
    >>> world.add(ball, Velocity(5, 0))
    >>> world.require(ball, Position).x = 9
    >>> restore_entity(world, ball, before)
    {1: 1}
    >>> world.components(ball)
    (Position(x=1.0, y=2.0),)
    """
    storage = world.internals.storage
    leaving = storage.despawned - {entity}
    family = descendants(storage, [entity]) - {entity} - leaving - descendants(storage, leaving)
    return CapturedEntity([(int(each), _fields(world, each)) for each in (entity, *sorted(family))])


def restore_entity(world: World, entity: int, captured: CapturedEntity) -> dict[int, int]:
    """Makes an entity, which need not be the captured one, as that was. Returns new ids by old.

    Its saved components are replaced by the captured ones; those with `saved=False` stay. Its
    children are despawned, and the captured ones are made anew, with no `Spawned` event. A field
    of type `Entity` that named a captured entity names its successor.

    Raises UsageError if the entity is gone. Raises InputError, and changes nothing, if a component
    is no longer registered or its values no longer fit.
    """
    storage, entity = world.internals.storage, int(entity)
    storage.row_of(entity)
    if not captured.entities:
        raise UsageError("this CapturedEntity is empty; call capture_entity to make one")
    ids = {old: storage.next_entity + place for place, (old, _) in enumerate(captured.entities[1:])}
    ids = {captured.entities[0][0]: entity, **ids}
    made = {
        ids[old]: [_component(world, id, values, ids) for id, values in parts.items()]
        for old, parts in captured.entities
    }
    world.despawn_batch(world.children(entity))
    world.spawn_batch(len(ids) - 1)
    _remove_others(world, entity, made[entity])
    # ChildOf goes last, since adding it notes where the parent is.
    for is_link in (False, True):
        for owner, parts in made.items():
            for part in parts:
                if isinstance(part, ChildOf) == is_link:
                    world.add(owner, part)
    return ids


def _fields(world: World, entity: int) -> dict[str, dict[str, Any]]:
    found = {}
    for part in world.components(entity):
        declared = declaration_of(type(part), "component")
        if declared.saved and declared.layout:
            found[declared.id] = _plain(values_of(part, declared.layout))
        elif declared.saved:
            # As a load would give it, so that a save in between changes nothing.
            data = codec.encode_checked(declared.id, part, declared.cls)
            found[declared.id] = _plain(codec.decode(data, declared.cls))
    return found


def _plain(value: Any) -> Any:
    """A deep copy, in the types that MessagePack gives back."""
    if dataclasses.is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name)) for each in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):  # their order differs between processes
        return sorted(map(_plain, value), key=codec.encode)
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return codec.decode(codec.encode(value), Any)


def _component(world: World, id: str, values: dict[str, Any], ids: Mapping[int, int]) -> Any:
    declared = world.internals.app.registry.declarations.get(id)
    if declared is None or declared.kind != "component":
        raise InputError(f"a captured entity needs the component {id}, which no plugin has added")
    info = inspect.type_info(declared.cls)
    try:
        return _decode(declared, renumbered(values, info, lambda old: ids.get(old, old)))
    except (ValueError, TypeError, OverflowError, AttributeError, UsageError) as error:
        raise InputError(f"a captured {id} does not fit this game: {error}") from None


def _decode(declared: Declaration, values: dict[str, Any]) -> Any:
    if declared.layout is None:
        return codec.decode(codec.encode(values), declared.cls)
    # As in a snapshot, columns are held to no range and skip `__post_init__`.
    part = object.__new__(declared.cls)
    for each in dataclasses.fields(part):
        setattr(part, each.name, values.get(each.name, each.default))
    declared.layout.pack(vars(part))
    return part


def _remove_others(world: World, entity: int, parts: list[Any]) -> None:
    """Removes the saved components that are not among these, unless one that stays needs them."""
    held = [declaration_of(type(part), "component") for part in world.components(entity)]
    wanted = {type(part) for part in parts}
    staying = [each for each in held if each.cls in wanted or not each.saved]
    for declared in staying:  # it grows, to take in what the required ones require
        staying += [each for each in held if each.cls in declared.requires and each not in staying]
    world.remove_batch([entity], *(each.cls for each in held if each not in staying))
