"""Which of a hero's spells a bot casts."""

import math

from ecs_game.api import (
    TICK,
    Body,
    Health,
    Mana,
    Minion,
    Position,
    StatusType,
    WeaponType,
    World,
    enemies_near,
)
from ecs_game.games.theseus.areas import Area
from ecs_game.games.theseus.hero import Hero, distance_between

_CROWD_WITHIN = 45.0  # px


def best_slot(world: World, hero: int, enemy: int) -> int:
    """The slot, from 1, of the spell to save up for and cast at this enemy; 0 if none would do."""
    gap = distance_between(world.require(hero, Position), world.require(enemy, Position))
    gap -= (world.get(enemy, Body) or Body()).radius
    spells = world.require(hero, Hero).spells
    usable = {
        slot: spell
        for slot, id in enumerate(spells, 1)
        if (spell := world.catalog.get(WeaponType, id)).mana <= world.require(hero, Mana).maximum
    }
    for slot, spell in usable.items():
        if spell.summon and spell.minion_limit and not _has_minions(world, hero):
            return slot
    usable = {
        slot: spell for slot, spell in usable.items() if gap <= _reach(world, spells[slot - 1])
    }
    if world.in_mode("theseus:horde"):  # only the cheapest can be kept up
        return min(usable, key=lambda slot: usable[slot].mana, default=0)
    mana, there = world.require(hero, Mana), world.require(enemy, Position)
    team = world.require(hero, Health).team
    crowd = len(enemies_near(world, there.x, there.y, _CROWD_WITHIN, team)) or 1
    harm = {slot: _harm(world, spells[slot - 1], crowd) for slot in usable}
    if any(not spell.mana for spell in usable.values()):  # mana is then for extras
        ready = [slot for slot, spell in usable.items() if spell.mana <= mana.current]
        return max(ready, key=harm.__getitem__)
    return max(usable, key=lambda slot: harm[slot] / usable[slot].mana, default=0)


def _harm(world: World, id: str, crowd: int) -> float:
    """Of one cast, on an enemy that stands among so many."""
    spell, area = world.catalog.get(WeaponType, id), world.catalog.all(Area).get(id)
    damage = spell.damage
    if spell.status:
        status = world.catalog.get(StatusType, spell.status)
        damage += status.damage * status.seconds / status.interval
    if area:
        return damage * crowd * (1 + area.seconds / area.interval / 2)
    return damage * min(crowd, 1 + spell.shot.jumps) if spell.shot else damage


def prefers_range(world: World, hero: int) -> bool:
    """Whether his first spell, as fast as his mana allows, does half of what his sword does."""
    arms = world.require(hero, Hero)
    if not arms.spells or not arms.sword:
        return not arms.sword
    spell, sword = (world.catalog.get(WeaponType, id) for id in (arms.spells[0], arms.sword))
    pause = max(spell.cooldown, spell.mana / (world.require(hero, Mana).regeneration or 1), TICK)
    return 2 * spell.damage / pause > sword.damage / max(sword.cooldown, TICK)


def _reach(world: World, id: str) -> float:
    spell = world.catalog.get(WeaponType, id)
    if area := world.catalog.all(Area).get(id):
        lengths = {"aim": area.range, "scatter": area.range, "line": area.spacing * area.count}
        return lengths.get(area.at, area.spacing + area.radius)
    return max(
        spell.shot.range if spell.shot else -math.inf,
        spell.swing.reach if spell.swing else -math.inf,
        spell.dash.speed * spell.dash.seconds if spell.dash else -math.inf,
    )


def _has_minions(world: World, hero: int) -> bool:
    return any(minion.master == hero for _, minion in world.query(Minion))
