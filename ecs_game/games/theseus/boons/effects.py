"""Sets off the boons that have a trigger."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ecs_game.api import (
    AI,
    Died,
    Health,
    Hit,
    Mana,
    Position,
    Projectile,
    Weapon,
    WeaponUsed,
    World,
    enemies_near,
    statuses,
    to_ticks,
)
from ecs_game.games.theseus.areas import use_freely
from ecs_game.games.theseus.boons.build import Build, heal
from ecs_game.games.theseus.boons.content import Boon, Trigger, power_of
from ecs_game.games.theseus.dodging import Dodged
from ecs_game.games.theseus.hero import Hero, ahead_of

_SEEK_WITHIN = 170.0  # px, for an enemy to aim at
_REFLECTED_POWER = 2.0


@dataclass(frozen=True)
class GoldFound:
    amount: int
    x: float
    y: float


def trigger(world: World, hero: int, on: Trigger, target: int = 0) -> None:
    """`target` is the enemy that was hit or killed, or that attacked."""
    build = world.get(hero, Build)
    if build is None or not build.boons:
        return
    for id, boon in world.cache(_by_trigger).get(on, ()):
        if id in build.boons and world.tick >= build.ready_at.get(id, 0):
            _try(world, hero, build, id, boon, target)


def _by_trigger(world: World) -> dict[str, list[tuple[str, Boon]]]:
    found: dict[str, list[tuple[str, Boon]]] = defaultdict(list)
    for id, boon in world.catalog.all(Boon).items():
        found[boon.on].append((id, boon))
    return dict(found)


def _try(world: World, hero: int, build: Build, id: str, boon: Boon, target: int) -> None:
    if (boon.against and boon.against not in statuses(world, target)) or (boon.ward and build.ward):
        return
    if boon.chance < 1 and world.random("theseus:triggers").random() >= boon.chance:
        return
    if boon.every > 1:
        build.counts[id] = (build.counts.get(id, 0) + 1) % boon.every
        if build.counts[id]:
            return
    power = power_of(build.boons[id])
    if boon.weapon and not _fire(world, hero, boon, target, power):
        return
    if boon.cooldown:
        haste = world.require(hero, Weapon).haste
        build.ready_at[id] = world.tick + to_ticks(boon.cooldown / (1 + haste))
    _grant(world, hero, boon, target, power)
    build.ward |= boon.ward


def _grant(world: World, hero: int, boon: Boon, target: int, power: float) -> None:
    if boon.status and world.get(target, Health) is not None:
        world.table(Hit).add(
            target=target,
            row=world.row_of(target),
            source=hero,
            status=boon.status,
            potency=power,
            lingering=True,
        )
    if boon.heal:
        heal(world, hero, boon.heal * power)
    if boon.mana:
        mana = world.require(hero, Mana)
        mana.current = min(mana.maximum, mana.current + boon.mana * power)
    if boon.gold:
        at = world.get(target, Position) or world.require(hero, Position)
        world.send(GoldFound(round(boon.gold * power), at.x, at.y))
    if boon.reflects:
        _reflect(world, hero, boon.reflects, power)


def _fire(world: World, hero: int, boon: Boon, target: int, power: float) -> bool:
    """Returns False if a timer has no one to fire at, and so is to wait."""
    there = world.get(target, Position)
    origin = there if boon.from_target and there else world.require(hero, Position)
    if there is None or boon.on == "kill":
        team = world.require(hero, Health).team
        near = enemies_near(world, origin.x, origin.y, _SEEK_WITHIN, team)
        if not near and boon.on == "timer":
            return False
        there = world.require(near[0], Position) if near else None
    aim = (there.x, there.y) if there else ahead_of(world, hero)
    use_freely(world, hero, boon.weapon, (origin.x, origin.y), aim, power)
    return True


def _reflect(world: World, hero: int, reach: float, power: float) -> None:
    shots, at = world.table(Projectile).columns(), world.require(hero, Position)
    team, dx, dy = world.require(hero, Health).team, shots["x"] - at.x, shots["y"] - at.y
    turned = (shots["team"] != team) & (dx * dx + dy * dy <= reach * reach)
    shots["speed_x"][turned] *= -1
    shots["speed_y"][turned] *= -1
    shots["damage"][turned] *= _REFLECTED_POWER * power
    shots["range"][turned] = _SEEK_WITHIN * math.sqrt(2)
    shots["team"][turned], shots["source"][turned], shots["last_hit"][turned] = team, hero, 0


def run_timers(world: World) -> None:
    if len(world.rows(AI)):
        for hero, _, health in world.query(Build, Health):
            if not health.dead:
                trigger(world, hero, "timer")


def on_attack(world: World, used: WeaponUsed) -> None:
    hero = world.get(used.entity, Hero)
    if hero and (used.weapon == hero.sword or used.weapon in hero.spells):
        trigger(world, used.entity, "swing" if used.weapon == hero.sword else "cast")
        trigger(world, used.entity, "attack")


def on_dodge(world: World, dodged: Dodged) -> None:
    trigger(world, dodged.entity, "dodge")


def on_death(world: World, died: Died) -> None:
    if world.get(died.entity, AI):
        trigger(world, died.killer, "kill", died.entity)
