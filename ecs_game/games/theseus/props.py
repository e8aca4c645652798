"""The things in a maze that are not creatures: chests, signs, gates and the way out."""

from dataclasses import dataclass

from ecs_game.api import (
    EntityId,
    Health,
    Light,
    LootId,
    Player,
    Position,
    Sprite,
    Tile,
    World,
    component,
    drop_loot,
    play_clip,
)
from ecs_game.games.theseus.hero import Hero, distance_between

HAND_REACH = 26.0  # px
_READING_REACH = 44.0  # px


@component("theseus:Chest", requires=(Position,))
@dataclass
class Chest:
    """A component: the hero can open the entity once, and it drops a roll of `loot`."""

    loot: LootId = "theseus:chest"
    opened: bool = False


@component("theseus:Sign", requires=(Position,))
@dataclass
class Sign:
    """A component: the hero can read the entity. `{NAME}` in its text is that action's key."""

    text: str = ""


@component("theseus:Gate", requires=(Tile,))
@dataclass
class Gate:
    """An entry gate shuts behind the hero for the boss fight. All open when the boss dies."""

    entry: bool = False


@component("theseus:Exit", requires=(Position,))
@dataclass
class Exit:
    """A component: the stairs, which end the stage once its bosses are dead."""


@component("theseus:Shrine", requires=(Position,))
@dataclass
class Shrine:
    """Where spirits of one kind gather."""

    spirit: EntityId = "theseus:spirit_green"


@dataclass(frozen=True)
class Interacted:
    """A chest was opened, or a sign read."""

    entity: int


@dataclass(frozen=True)
class ChestOpened:
    """An event: a hero has opened a chest."""

    chest: int
    hero: int
    items: tuple[int, ...]
    """The entities that it dropped. None has been picked up yet."""


@dataclass(frozen=True)
class SignRead:
    """An event: a hero has begun to read a sign."""

    sign: int
    hero: int


@dataclass(frozen=True)
class GatesMoved:
    shut: bool


def within_reach(world: World, hero: int) -> int:
    """The nearest chest or sign that the hero could use now, or 0."""
    here, reading = world.require(hero, Position), world.require(hero, Hero).reading
    usable = [
        (entity, at) for entity, chest, at in world.query(Chest, Position) if not chest.opened
    ]
    usable += [(entity, at) for entity, _, at in world.query(Sign, Position) if entity != reading]
    distance, nearest = min(
        ((distance_between(here, at), entity) for entity, at in usable), default=(0.0, 0)
    )
    return nearest if distance <= HAND_REACH else 0


def use_props(world: World) -> None:
    for entity, hero, player, position, health in world.query(Hero, Player, Position, Health):
        sign = world.get(hero.reading, Position)
        if sign is None or distance_between(position, sign) > _READING_REACH:
            hero.reading = 0
        was_held = hero.interacting
        hero.interacting = not health.dead and "interact" in world.commands[player.seat].actions
        if not hero.interacting:
            continue
        prop = within_reach(world, entity)
        if chest := world.get(prop, Chest):
            world.send(Interacted(prop))
            world.send(ChestOpened(prop, entity, _open(world, prop, chest)))
        elif not was_held:  # with no other sign in reach, this closes the open one
            hero.reading = prop
            if prop:
                world.send(Interacted(prop))
                world.send(SignRead(prop, entity))


def _open(world: World, entity: int, chest: Chest) -> tuple[int, ...]:
    chest.opened = True
    play_clip(world, entity, "open")
    world.remove(entity, Light)
    position = world.require(entity, Position)
    return tuple(drop_loot(world, chest.loot, position.x, position.y))


def set_gates(world: World, *, entry_shut: bool, exit_shut: bool) -> None:
    for entity, gate, tile in world.query(Gate, Tile):
        shut = entry_shut if gate.entry else exit_shut
        if tile.solid != shut or not shut:
            play_clip(world, entity, "" if shut else "open")
        if sprite := world.get(entity, Sprite):
            sprite.flat = not shut
        tile.solid = shut
