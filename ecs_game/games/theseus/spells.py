"""The hero's spell slots, and the action of each."""

from functools import cache

from ecs_game.api import Catalog, WeaponType

FIXED_SLOTS = 9
"""The slots that have an action whatever the content: those of the keys 1 to 9."""


@cache
def spell_action(slot: int) -> str:
    """Returns the action, for a `Command`, that chooses the spell in a slot. Slots count from 1."""
    return f"spell_{slot}"


def spell_actions(slots: int = FIXED_SLOTS) -> tuple[str, ...]:
    return tuple(spell_action(slot) for slot in range(1, slots + 1))


def spell_title(catalog: Catalog, spell: str) -> str:
    title = catalog.get(WeaponType, spell).title
    return title or spell.partition(":")[2].replace("_", " ").capitalize()
