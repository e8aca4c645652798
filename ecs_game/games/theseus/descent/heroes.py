"""Who goes down: a hero that was named before the run, or one that is chosen in its first room."""

import copy
from dataclasses import dataclass

from ecs_game.api import InputError, Kind, Player, Prototype, World, component
from ecs_game.games.theseus.boons.build import Build, offer_boons
from ecs_game.games.theseus.coop import join_party
from ecs_game.games.theseus.descent.chronicle import barred_boons
from ecs_game.games.theseus.descent.rules import HeroType
from ecs_game.games.theseus.hero import Hero, hero_of


@component("theseus:Undecided", requires=(Hero,), replicated=True)
@dataclass
class Undecided:
    """Its player is yet to choose a hero."""


def hero_id(name: str) -> str:
    """From the option "hero", where Theseus's own go by their bare names."""
    return name if ":" in name else f"theseus:{name}"


def add_hero(world: World, seat: int, id: str = "") -> int:
    """With no id, the seat is asked to choose."""
    heroes = world.catalog.all(HeroType)
    if not heroes:
        raise InputError("the Descent needs a [hero] table")
    kind = world.catalog.get(HeroType, id) if id else next(iter(heroes.values()))
    hero = join_party(world, seat, kind.entity)
    world.add(hero, Build(pool="descent", barred=barred_boons(world)))
    if not id:
        world.add(hero, Undecided())
    return hero


def is_undecided(world: World, seat: int) -> bool:
    return world.get(hero_of(world, seat), Undecided) is not None


def choose_hero(world: World, seat: int, answer: str) -> None:
    """The entity stays, as an online room needs. One who comes late makes up the party's boons."""
    kind, hero = world.catalog.all(HeroType).get(answer), hero_of(world, seat)
    if kind is None:
        return
    for part in world.catalog.get(Prototype, kind.entity).components:
        if not isinstance(part, Player):
            world.add(hero, copy.deepcopy(part))
    world.add(hero, Kind(kind.entity))
    world.remove(hero, Undecided)
    world.add(hero, Build(pool="descent", barred=barred_boons(world)))
    for _ in range(max(len(build.boons) for _, build in world.query(Build))):
        offer_boons(world, hero)


def bots_hero(world: World, seat: int) -> str:
    heroes = list(world.catalog.all(HeroType))
    return heroes[seat % len(heroes)]
