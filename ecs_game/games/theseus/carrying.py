"""The hero goes from stage to stage, and back to a stage's start, with all that he has."""

import copy
from dataclasses import dataclass
from typing import Any

from ecs_game.api import (
    Body,
    CapturedEntity,
    ChildOf,
    Condition,
    Dashing,
    Health,
    Mana,
    Minion,
    Movement,
    Position,
    Seek,
    Sprite,
    Terrain,
    Velocity,
    Weapon,
    World,
    capture_entity,
    resource,
    restore_entity,
)
from ecs_game.games.theseus.hero import Hero

# What belongs to the place or the moment, and so starts afresh with each stage.
_LEFT_BEHIND: dict[type[Any], tuple[str, ...]] = {
    Velocity: ("x", "y"),
    Movement: ("x", "y", "dash_x", "dash_y", "facing_x", "facing_y"),
    Health: ("safe_until", "hurt_at", "last_attacker"),
    Condition: ("slow", "disabled", "status"),
    Weapon: ("ready_at",),
    Sprite: ("clip", "since", "until"),
    Hero: ("reading", "interacting", "fizzled_at"),
}


# Not hashed: it is a copy of state that was hashed while it was live.
@resource("theseus:Arrival", hashed=False)
@dataclass
class Arrival:
    hero: CapturedEntity | None = None
    """As he came to this stage. A save of release 0.1 has only `Story.attainments`."""


def remember_hero(world: World, hero: int) -> None:
    world.set_resource(Arrival(capture_entity(world, hero)))


def restore_hero(world: World, hero: int) -> None:
    """Makes a newly spawned hero the remembered one, where he now stands."""
    captured = world.resource(Arrival).hero
    if captured is None:
        return
    start = copy.copy(world.require(hero, Position))
    ids = restore_entity(world, hero, captured)
    was = copy.copy(world.require(hero, Position))
    for entity in ids.values():
        _start_afresh(world, entity)
        _rejoin(world, entity, ids)
        if at := world.get(entity, Position):
            at.x, at.y = start.x + (at.x - was.x), start.y + (at.y - was.y)
            is_solid = entity != hero and world.get(entity, Body) is not None
            if is_solid and not world.resource(Terrain).can_walk(start.x, start.y, at.x, at.y):
                at.x, at.y = start.x, start.y
    for entity in ids.values():  # added anew, or each would follow its parent's move as well
        if link := world.get(entity, ChildOf):
            world.add(entity, ChildOf(link.parent))
    mana = world.require(hero, Mana)
    mana.current = mana.maximum


def _start_afresh(world: World, entity: int) -> None:
    world.remove(entity, Dashing)
    for cls, names in _LEFT_BEHIND.items():
        if part := world.get(entity, cls):
            fresh = cls()
            for name in names:
                setattr(part, name, getattr(fresh, name))


def _rejoin(world: World, entity: int, ids: dict[int, int]) -> None:
    """A companion goes on following and serving the hero, who has a new id."""
    if seek := world.get(entity, Seek):
        seek.target = ids.get(seek.target, seek.target)
    if minion := world.get(entity, Minion):
        minion.master = ids.get(minion.master, minion.master)
