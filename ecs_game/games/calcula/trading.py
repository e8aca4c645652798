"""Buying items, and using them up."""

from ecs_game.api import Health, World
from ecs_game.games.calcula.rules import rules_of
from ecs_game.games.calcula.state import Quest, carried, health_of, say, wares, wizard_of


def buy(world: World, index: int) -> None:
    """The index counts from 1, as the list shows it."""
    goods, wizard = list(world.cache(wares).items()), wizard_of(world)
    if not 1 <= index <= len(goods):
        say(world, f"There is no such item. Choose from 1 to {len(goods)}, or exit.", "no")
        return
    id, ware = goods[index - 1]
    if wizard.gold < ware.price:
        short = ware.price - wizard.gold
        say(world, f"{ware.title} costs {ware.price} gold. You need {short} more.", "no")
    elif len(wizard.satchel) >= rules_of(world).satchel_size:
        say(world, "Your inventory is full. Use something first.", "no")
    else:
        wizard.gold -= ware.price
        wizard.satchel.append(id)
        say(world, f"You buy {ware.title} for {ware.price} gold. It is in your inventory.", "buy")


def use(world: World, index: int | None) -> None:
    items, wizard, hero = carried(world), wizard_of(world), world.resource(Quest).hero
    if not items:
        say(world, "You have nothing to use. The shop sells items.", "no")
    elif index is None or not 1 <= index <= len(items):
        say(world, f"Give an item's number from 1 to {len(items)}, such as: use 1.", "no")
    else:
        _, ware = items.pop(index - 1)
        wizard.satchel = [id for id, _ in items]
        say(world, f"You use {ware.title}.", "potion")
        if ware.heal:
            world.require(hero, Health).current += ware.heal
            say(world, f"Your health is now {health_of(world, hero)}.")
        if ware.boost:
            wizard.boost += ware.boost
            say(world, f"Your next hit will do {wizard.damage + wizard.boost} damage.")
