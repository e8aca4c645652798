"""Which of a hero's spells a bot casts."""

import math

from ecs_game.api import Body, Mana, Minion, Position, Weapon, WeaponType, World
from ecs_game.games.theseus.hero import Hero, distance_between


def best_slot(world: World, hero: int, enemy: int) -> int:
    """The slot, from 1, of the spell to save up for and cast at this enemy; 0 if none would do."""
    gap = distance_between(world.require(hero, Position), world.require(enemy, Position))
    gap -= (world.get(enemy, Body) or Body()).radius
    usable = {
        slot: spell
        for slot, id in enumerate(world.require(hero, Hero).spells, 1)
        if (spell := world.catalog.get(WeaponType, id)).mana <= world.require(hero, Mana).maximum
    }
    for slot, spell in usable.items():
        if spell.summon and spell.minion_limit and not _has_minions(world, hero):
            return slot
    usable = {slot: spell for slot, spell in usable.items() if gap <= _reach(spell)}
    if world.require(hero, Weapon).extra_pierce:  # only the cheapest can be kept up
        return min(usable, key=lambda slot: usable[slot].mana, default=0)
    return max(usable, key=lambda slot: usable[slot].damage / max(usable[slot].mana, 1), default=0)


def _reach(spell: WeaponType) -> float:
    return max(
        spell.shot.range if spell.shot else -math.inf,
        spell.swing.reach if spell.swing else -math.inf,
        spell.dash.speed * spell.dash.seconds if spell.dash else -math.inf,
    )


def _has_minions(world: World, hero: int) -> bool:
    return any(minion.master == hero for _, minion in world.query(Minion))
