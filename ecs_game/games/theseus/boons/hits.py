"""What a build does to this tick's hits before they land: those dealt, and those taken."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import AI, Columns, Condition, Health, Hit, Mood, World, name_code, to_ticks
from ecs_game.games.theseus.boons.build import Build
from ecs_game.games.theseus.boons.content import Boon, DamageBonus, power_of
from ecs_game.games.theseus.boons.effects import trigger
from ecs_game.games.theseus.dodging import Dodge
from ecs_game.games.theseus.hero import Hero

_MAX_TRIGGERS = 6  # for one hero in a tick; in a crowd, he lands hundreds of hits
_DESPERATE_BELOW = 0.5
_SAFE_AFTER_RESCUE = 1.5  # seconds
_CANCELLED = -1.0  # a hit of a negative amount does not land


@dataclass(frozen=True)
class Rescued:
    """A ward has taken a hit, or a boon has kept the hero from dying."""

    entity: int
    from_death: bool


def apply_builds(world: World) -> None:
    table = world.table(Hit)
    if not len(table):
        return
    for hero, build in world.query(Build):
        hits = table.columns()  # anew, since a trigger may add rows
        for index in (hits["target"] == hero).nonzero()[0].tolist():
            _take(world, hero, build, index)
        if build.boons or build.knockback:
            hits = table.columns()
            dealt = ((hits["source"] == hero) & ~hits["lingering"]).nonzero()[0]
            if len(dealt):
                _strengthen(world, hero, build, hits, dealt)
                _trigger_on_hits(world, hero, hits[dealt])


def _take(world: World, hero: int, build: Build, index: int) -> None:
    hit, health = world.table(Hit).columns()[index], world.require(hero, Health)
    source, is_blow = int(hit["source"]), not hit["lingering"]
    if health.current <= 0 or health.shielded or hit["amount"] < 0:
        return
    if is_blow and world.tick < health.safe_until:
        dodge = world.get(hero, Dodge)
        if dodge and world.tick < dodge.safe_until:
            trigger(world, hero, "near_miss", source)
        return
    if is_blow and build.ward:
        hit["amount"], build.ward = _CANCELLED, False
        health.safe_until = world.tick + to_ticks(health.grace)
        _restart_wards(world, build)
        world.send(Rescued(hero, from_death=False))
        trigger(world, hero, "block", source)
        return
    hit["amount"] *= 1 - build.armour
    if hit["amount"] >= health.current and (share := _revival(world, build)):
        hit["amount"], build.revived = _CANCELLED, True
        health.current = health.maximum * min(1.0, share)
        health.safe_until = world.tick + to_ticks(_SAFE_AFTER_RESCUE)
        world.send(Rescued(hero, from_death=True))
    elif is_blow:
        trigger(world, hero, "hurt", source)


def _held(world: World, build: Build) -> list[tuple[str, Boon, float]]:
    """With its power. A saved boon that its mod no longer has does nothing."""
    boons = world.catalog.all(Boon)
    return [(id, boons[id], power_of(rank)) for id, rank in build.boons.items() if id in boons]


def _restart_wards(world: World, build: Build) -> None:
    """A ward's timer counts from when the last one broke."""
    for id, boon, _ in _held(world, build):
        if boon.ward:
            build.ready_at[id] = world.tick + to_ticks(boon.cooldown)


def _revival(world: World, build: Build) -> float:
    shares = (boon.revives * power for _, boon, power in _held(world, build))
    return 0.0 if build.revived else max(shares, default=0.0)


def _strengthen(
    world: World, hero: int, build: Build, hits: Columns, dealt: NDArray[np.intp]
) -> None:
    """Bonuses add, as power-ups do."""
    if bonuses := [(boon.bonus, power) for _, boon, power in _held(world, build) if boon.bonus]:
        rows, factor = hits["row"][dealt], np.ones(len(dealt))
        for bonus, power in bonuses:
            factor += bonus.amount * power * _applies(world, hero, bonus, rows)
        hits["amount"][dealt] *= factor
    if build.knockback:
        hits["push_x"][dealt] *= 1 + build.knockback
        hits["push_y"][dealt] *= 1 + build.knockback


def _applies(
    world: World, hero: int, bonus: DamageBonus, rows: NDArray[np.intp]
) -> NDArray[np.bool_] | bool:
    met: NDArray[np.bool_] | bool = True
    healths = world.columns(Health)
    if bonus.when == "unhurt":
        met = healths["current"][rows] >= healths["maximum"][rows]
    elif bonus.when == "slowed":
        met = world.columns(Condition)["slow"][rows] > 0
    elif bonus.when == "attacking":
        moods = world.columns(AI)["mood"][rows]
        met = (moods == Mood.WINDING_UP) | (moods == Mood.RECOVERING)
    elif bonus.when == "desperate":
        health = world.require(hero, Health)
        met = health.current < _DESPERATE_BELOW * health.maximum
    if bonus.chance < 1:
        met &= world.random("theseus:triggers").random(len(rows)) < bonus.chance
    return met


def _trigger_on_hits(world: World, hero: int, hits: Columns) -> None:
    """Only the hero's own weapons count, or one boon's hit could set off another's for ever."""
    arms = world.require(hero, Hero)
    sword, spells = name_code(arms.sword), set(map(name_code, arms.spells))
    own = [
        (target, weapon)
        for target, weapon, amount in hits[["target", "weapon", "amount"]].tolist()
        if amount > 0 and (weapon in spells or weapon == sword != 0)
    ]
    for target, weapon in own[:_MAX_TRIGGERS]:
        trigger(world, hero, "melee_hit" if weapon == sword else "spell_hit", target)
        trigger(world, hero, "hit", target)
