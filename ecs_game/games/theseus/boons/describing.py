"""A boon in words. Every figure is read from the content that the rules use."""

import dataclasses
import re

from ecs_game.api import Catalog, InputError, StatusType, WeaponType, suggest
from ecs_game.games.theseus.areas import Area
from ecs_game.games.theseus.boons.content import Boon, Stats, power_of

_WHOLE = {"shots": "shot", "pierce": "pierce", "dodges": "dodge"}
_AMOUNTS = {"health": "max health", "mana": "max mana", "regeneration": "mana a second"}
_SHARES = {
    "speed": "speed",
    "melee": "melee damage",
    "ranged": "ranged damage",
    "haste": "attack speed",
    "armour": "armour",
    "knockback": "knockback",
    "area": "area",
}


def describe(catalog: Catalog, id: str, rank: int = 1) -> str:
    """Raises InputError if the boon's text asks for a figure that it does not have."""
    boon = catalog.get(Boon, id)
    figures = _figures(catalog, boon, power_of(rank))

    def fill(found: re.Match[str]) -> str:
        if found[1] not in figures:
            raise InputError(f"boon {id}: it has no figure {found[0]}{suggest(found[1], figures)}")
        return figures[found[1]]

    sentences = re.sub(r"\{(\w+)\}", fill, boon.text), describe_stats(boon.gives, power_of(rank))
    return " ".join(filter(None, sentences))


def describe_stats(stats: Stats, power: float = 1.0) -> str:
    parts = []
    for name, value in dataclasses.asdict(stats).items():
        if value and name in _WHOLE:
            parts.append(f"{value:+} {_WHOLE[name]}")
        elif value and name in _AMOUNTS:
            parts.append(f"{round(value * power, 1):+g} {_AMOUNTS[name]}")
        elif value:
            parts.append(f"{value * power:+.0%} {_SHARES[name]}")
    return ", ".join(parts) + "." if parts else ""


def _figures(catalog: Catalog, boon: Boon, power: float) -> dict[str, str]:
    numbers = {
        "cooldown": boon.cooldown,
        "every": boon.every,
        "heal": boon.heal * power,
        "mana": boon.mana * power,
        "gold": round(boon.gold * power),
    }
    shares = {"chance": boon.chance, "revives": min(1.0, boon.revives * power)}
    status = boon.status
    if boon.bonus:
        shares |= {"bonus": boon.bonus.amount * power, "chance": boon.bonus.chance}
    if boon.weapon:
        weapon = catalog.get(WeaponType, boon.weapon)
        numbers["damage"], status = weapon.damage * power, status or weapon.status
        if weapon.shot:
            numbers["count"] = weapon.shot.jumps or weapon.shot.count
        if area := catalog.all(Area).get(boon.weapon):
            numbers |= {"count": area.count, "seconds": area.seconds, "interval": area.interval}
    if status:
        effect = catalog.get(StatusType, status)
        numbers["status_seconds"] = effect.seconds
        numbers["status_damage"] = effect.damage * power / effect.interval
        shares["slow"] = effect.slow
    return {name: f"{round(value, 2):g}" for name, value in numbers.items()} | {
        name: f"{value:.0%}" for name, value in shares.items()
    }
