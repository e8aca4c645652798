"""A hero's build: the boons that he has, and the choices that he is offered."""

from dataclasses import dataclass, field

import numpy as np

from ecs_game.api import Health, Mana, Movement, Weapon, World, component
from ecs_game.games.theseus.boons.content import Boon, Stats, power_of
from ecs_game.games.theseus.dodging import Dodge
from ecs_game.games.theseus.hero import Hero, hero_of

CHOICES = 3
ANY, RANK_UP = "any", "rank_up"
"""What may be owed besides a boon of one god: any boon at all, or a rank of one that he has."""

_MAX_ARMOUR = 0.6
# How much likelier than the rest a boon is to be offered.
_UNLOCKED_BY_A_PAIR, _COMPLETES_A_PAIR, _HORDE_WEAPON = 8.0, 3.0, 4.0


@component(
    "theseus:Build",
    requires=(Hero,),
    replicated=("boons", "offer", "pool", "ward", "armour", "knockback", "area"),
)
@dataclass
class Build:
    """A component of a hero who can take boons."""

    boons: dict[str, int] = field(default_factory=dict)
    """The rank of each, by id, in the order of taking."""
    offer: tuple[str, ...] = ()
    """The boons that he is to choose among now."""
    pool: str = ""
    """Engine only. "descent" or "horde", for `Boon.only_in`."""
    barred: tuple[str, ...] = ()
    """Engine only. Boons that are never offered to him."""
    owed: list[str] = field(default_factory=list)
    """Engine only. The choices that follow this one."""
    armour: float = 0.0
    """Engine only."""
    knockback: float = 0.0
    """Engine only."""
    area: float = 0.0
    """Engine only."""
    ward: bool = False
    """Engine only."""
    revived: bool = False
    """Engine only."""
    ready_at: dict[str, int] = field(default_factory=dict)
    """Engine only. A tick, for each boon with a cooldown."""
    counts: dict[str, int] = field(default_factory=dict)
    """Engine only. For `Boon.every`."""


@dataclass(frozen=True)
class BoonTaken:
    """An event: a hero has gained a boon, or a rank of one."""

    entity: int
    boon: str
    rank: int


def give_boon(world: World, hero: int, boon: str) -> None:
    """Gives a hero a boon, or its next rank, whatever it needs.

    Raises InputError if there is no such boon, and UsageError if the hero has no `Build`.
    """
    build, given = world.require(hero, Build), world.catalog.get(Boon, boon)
    rank = build.boons[boon] = build.boons.get(boon, 0) + 1
    build.boons.pop(given.evolves, None)
    add_stats(world, hero, given.gives, power_of(rank) - (power_of(rank - 1) if rank > 1 else 0))
    world.send(BoonTaken(hero, boon, rank))


def add_stats(world: World, hero: int, stats: Stats, times: float = 1.0) -> None:
    """What comes in whole numbers is given only for a whole `times`."""
    health, mana = world.require(hero, Health), world.require(hero, Mana)
    weapon, build = world.require(hero, Weapon), world.require(hero, Build)
    health.maximum = max(1.0, health.maximum + stats.health * times)
    if not health.dead:
        health.current = min(health.maximum, health.current + max(0.0, stats.health * times))
    mana.maximum = max(0.0, mana.maximum + stats.mana * times)
    mana.regeneration = max(0.0, mana.regeneration + stats.regeneration * times)
    world.require(hero, Movement).bonus += stats.speed * times
    weapon.melee_bonus += stats.melee * times
    weapon.ranged_bonus += stats.ranged * times
    weapon.haste = max(0.0, weapon.haste + stats.haste * times)
    weapon.extra_shots = max(0, weapon.extra_shots + stats.shots * int(times))
    weapon.extra_pierce = max(0, weapon.extra_pierce + stats.pierce * int(times))
    build.armour = min(_MAX_ARMOUR, build.armour + stats.armour * times)
    build.knockback += stats.knockback * times
    build.area += stats.area * times
    if dodge := world.get(hero, Dodge):
        dodge.charges = max(1, dodge.charges + stats.dodges * int(times))


def heal(world: World, hero: int, amount: float) -> None:
    health = world.require(hero, Health)
    if health.current > 0:
        health.current = min(health.maximum, health.current + amount)


def offer_boons(world: World, hero: int, god: str = ANY) -> None:
    """Has a hero choose one of three boons, of a god if one is named, after any earlier choice.

    Raises UsageError if the hero has no `Build`.
    """
    build = world.require(hero, Build)
    build.owed.append(god)
    _make_next_offer(world, build)


def offer_of(world: World, seat: int) -> tuple[str, ...]:
    build = world.get(hero_of(world, seat), Build)
    return build.offer if build else ()


def take_offer(world: World, seat: int, answer: str) -> None:
    if answer in offer_of(world, seat):
        hero = hero_of(world, seat)
        build = world.require(hero, Build)
        build.offer = ()
        give_boon(world, hero, answer)
        _make_next_offer(world, build)


def _make_next_offer(world: World, build: Build) -> None:
    while build.owed and not build.offer:
        build.offer = _roll(world, build, build.owed.pop(0))


def _roll(world: World, build: Build, source: str) -> tuple[str, ...]:
    """Those that fit the source come first, and others fill what room is left."""
    boons = world.catalog.all(Boon)
    open_to = [id for id, boon in boons.items() if _can_take(world, build, id, boon)]
    completing = {
        lacking[0]
        for boon in boons.values()
        if len(boon.needs) > 1 and boon.only_in in ("", build.pool)
        if len(lacking := [id for id in boon.needs if id not in build.boons]) == 1
    }

    def fits(id: str) -> bool:
        if source == RANK_UP:
            return id in build.boons
        gods = {boons[each].god for each in (id, *boons[id].needs)}
        return source == ANY or (source in gods and id not in build.boons)

    def weight(id: str) -> float:
        if boons[id].needs and id not in build.boons:
            return _UNLOCKED_BY_A_PAIR
        if build.pool == "horde" and boons[id].on == "timer" and boons[id].weapon:
            return _HORDE_WEAPON * (2 if id in build.boons else 1)
        return _COMPLETES_A_PAIR if id in completing else 1.0

    random, offer = world.random("theseus:boons"), list[str]()
    for group in ([id for id in open_to if fits(id)], [id for id in open_to if not fits(id)]):
        while group and len(offer) < CHOICES:
            bounds = np.cumsum([weight(id) for id in group])
            offer.append(group.pop(int(bounds.searchsorted(random.random() * bounds[-1]))))
    return tuple(offer)


def _can_take(world: World, build: Build, id: str, boon: Boon) -> bool:
    if id in build.barred or boon.only_in not in ("", build.pool):
        return False
    if id in build.boons:
        return build.boons[id] < boon.ranks
    boons = world.catalog.all(Boon)
    if any(boons[held].evolves == id for held in build.boons if held in boons):
        return False
    is_ripe = not boon.evolves or build.boons.get(boon.evolves, 0) >= boons[boon.evolves].ranks
    return is_ripe and all(each in build.boons for each in boon.needs)


def boons_taken(world: World) -> list[str]:
    """Of every hero, each once."""
    return list(dict.fromkeys(id for _, build in world.query(Build) for id in build.boons))
