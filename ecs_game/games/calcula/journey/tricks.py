"""What a spell does to a monster, with the bosses' tricks."""

from ecs_game.api import World
from ecs_game.games.calcula.desk import Desk, tell
from ecs_game.games.calcula.journey.content import Gear, Spell
from ecs_game.games.calcula.journey.state import Fight, companion_of, earned, foe_of

_SHIELD_RUN = 3  # right answers in a row that break one
_SHIELD_EVERY = 8  # turns
_CHARGE_EVERY, _STEAL_EVERY = 3, 3  # turns
_REGROWTH = 3


def weakness(world: World, fight: Fight) -> str:
    foe, spells = foe_of(world, fight), list(earned(world, Spell))
    return spells[fight.turns % len(spells)] if foe.trick == "shifts" else foe.weak_to


def stolen_spell(world: World, fight: Fight) -> str:
    spells = list(earned(world, Spell))
    steals = foe_of(world, fight).trick == "steals" and len(spells) > 1
    return spells[fight.turns // _STEAL_EVERY % len(spells)] if steals else ""


def is_charged(world: World, fight: Fight) -> bool:
    return foe_of(world, fight).trick == "charges" and (fight.turns + 1) % _CHARGE_EVERY == 0


def damage_of(world: World, fight: Fight, id: str) -> int:
    """What a right answer with this spell would do now. Both faces show it."""
    desk, spell, friend = world.resource(Desk), world.catalog.get(Spell, id), companion_of(world)
    trick = foe_of(world, fight).trick
    if id == stolen_spell(world, fight) or (trick == "mirror" and id == fight.last_spell):
        return 0
    if trick == "exact" and fight.health <= 3 * spell.damage:  # bonuses would get in the way
        return spell.damage if spell.damage <= fight.health else 0
    damage = spell.damage + min(spell.streak_bonus, desk.streak)
    damage += sum(gear.strengthens == id for gear in earned(world, Gear).values())
    damage += (id == weakness(world, fight)) * (5 if trick == "shifts" else 1)
    damage += friend.every_third if friend and desk.streak % 3 == 2 else 0
    if (desk.missed or desk.hinted) and not (friend and friend.full_second_try):
        damage = (damage + 1) // 2
    if fight.shielded:
        return 1
    if trick == "exact":
        return min(damage, fight.health - 1)
    return damage * (1 + is_charged(world, fight))


def end_turn(world: World, fight: Fight, *, right: bool) -> None:
    foe = foe_of(world, fight)
    fight.turns += 1
    fight.run = fight.run + 1 if right else 0
    if foe.trick == "regrows" and not right and 0 < fight.health < fight.most:
        fight.health = min(fight.most, fight.health + _REGROWTH)
        tell(world, f"{foe.title} grows back.")
    if fight.shielded and fight.run >= _SHIELD_RUN:
        fight.shielded, fight.turns = False, 0
        tell(world, "The shield shatters!")
    elif foe.trick == "shield" and fight.turns == _SHIELD_EVERY and not fight.shielded:
        fight.shielded, fight.run = True, 0
        tell(world, f"{foe.title} raises the shield again.")


def reminder(world: World, fight: Fight) -> str:
    """What to know for the question at hand."""
    foe, weak_to, stolen = foe_of(world, fight), weakness(world, fight), stolen_spell(world, fight)
    notes = [foe.rule]
    if weak_to in earned(world, Spell):
        notes.append(f"Weak to {world.catalog.get(Spell, weak_to).title}.")
    if stolen:
        notes.append(f"Stolen for now: {world.catalog.get(Spell, stolen).title}.")
    if fight.shielded:
        notes.append(f"To go: {_SHIELD_RUN - fight.run}.")
    if is_charged(world, fight):
        notes.append("This is the one!")
    return " ".join(filter(None, notes))
