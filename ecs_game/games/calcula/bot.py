"""A player who knows every answer, and types the same commands as anyone."""

from ecs_game.api import Command, World
from ecs_game.games.calcula.exploring import as_commands, others, routes_from_hero
from ecs_game.games.calcula.state import (
    Quest,
    Screen,
    Shop,
    is_shielded,
    question_of,
    wares,
    wizard_of,
)

_SAVINGS = 100  # gold that is worth a trip to the shop


def play_well(world: World) -> Command:
    return Command.of(text=_next_line(world))


def _next_line(world: World) -> str:
    screen, wizard = world.resource(Quest).screen, wizard_of(world)
    if question := question_of(world):
        return str(question.answer)
    if screen is Screen.ENCOUNTER:
        return "fight"
    if screen is Screen.SHOP:
        return str(_best_buy(world) or "exit")
    if screen is Screen.INVENTORY:
        return "use 1" if wizard.satchel else "close"
    if screen is Screen.CHOICE:
        return "back"
    if wizard.satchel:
        return "i"
    shopping = wizard.gold >= _SAVINGS and bool(_best_buy(world))
    goals = {
        cell
        for cell, entity in others(world).items()
        if bool(world.get(entity, Shop)) == shopping and not is_shielded(world, entity)
    }
    route = next((route for cell, route in routes_from_hero(world).items() if cell in goals), "")
    return as_commands(world, route[:-1])[0] if len(route) > 1 else f"e {route}"


def _best_buy(world: World) -> int:
    """The number of the strongest boost that it can pay for, or 0. It buys one at a time."""
    wizard = wizard_of(world)
    offers = [
        (ware.boost, number)
        for number, ware in enumerate(world.cache(wares).values(), 1)
        if ware.boost and ware.price <= wizard.gold and not wizard.satchel
    ]
    return max(offers, default=(0, 0))[1]
