"""Puts each choice into words and a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ecs_game.api import World
from ecs_game.games.party.carnival.content import CarnivalItem, rules_of
from ecs_game.games.party.carnival.items import trophy_price
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.state import (
    COINS,
    LEAVE,
    ROLL,
    Carnival,
    Decision,
    item_of,
    kind_of,
)
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.view.wording import counted

_ARROWS = "→↓←↑"


@dataclass(frozen=True)
class Option:
    choice: str
    label: str
    hint: str
    icon: str = ""
    lit: Sequence[int] = ()
    """The squares that it leads to."""


def heading(game: Carnival) -> str:
    return {
        Decision.TURN: "roll, or use an item first" if len(game.choices) > 1 else "roll the dice",
        Decision.RIVAL: "pick a rival",
        Decision.DICE: "move by one die, or by all" if len(game.choices) > 1 else "move on",
        Decision.FORK: "pick a way",
        Decision.SHOP: f"buy one thing with your {counted(game.player.coins, 'coin')}",
        Decision.HELP: "you are last, so pick a present",
    }[game.decision]


def options_of(world: World, game: Carnival) -> list[Option]:
    """In the shop, these include what the player cannot afford."""
    if game.decision is Decision.DICE:
        return [
            _move(world, game, steps, steps, game.player.square, int(steps))
            for steps in game.choices
        ]
    if game.decision is Decision.FORK:
        spots = layout_of(world).spots
        return [
            _way(world, game, way) for way in sorted(map(int, game.choices), key=spots.__getitem__)
        ]
    if game.decision is Decision.RIVAL:
        return [_rival(world, game, int(seat)) for seat in game.choices]
    shopping = game.decision is Decision.SHOP
    choices = [LEAVE, *world.catalog.all(CarnivalItem)] if shopping else game.choices
    return [_thing(world, game, choice) for choice in choices]


def _thing(world: World, game: Carnival, choice: str) -> Option:
    if choice == ROLL:
        away = layout_of(world).distances(game, game.player.square)[game.trophy]
        price = counted(trophy_price(world, game.player), "coin")
        return Option(
            ROLL, "Roll", f"The trophy is {counted(away, 'step')} away, and costs {price}."
        )
    if choice == LEAVE:
        return Option(LEAVE, "No", "Buy nothing.")
    if choice == COINS:
        coins = counted(rules_of(world).help_coins, "coin")
        return Option(COINS, coins, f"Take {coins}.", "party:coin")
    item = item_of(world, choice)
    if game.decision is Decision.SHOP:
        hint = f"{item.title}, {counted(item.price, 'coin')}: {item.description}"
        return Option(choice, "", hint, item.sprite)
    return Option(choice, item.title, item.description, item.sprite)


def _rival(world: World, game: Carnival, number: int) -> Option:
    seat, rival = seats_of(world)[number], game.players[number]
    away = layout_of(world).distances(game, rival.square)[game.trophy]
    has = f"{counted(rival.coins, 'coin')} and {counted(len(rival.items), 'item')}"
    hint = f"Has {has}, {counted(away, 'step')} from the trophy."
    return Option(str(number), seat.name, hint, lit=[rival.square])


def _way(world: World, game: Carnival, way: int) -> Option:
    layout = layout_of(world)
    (x, y), (to_x, to_y) = layout.spots[game.player.square], layout.spots[way]
    arrow = _ARROWS[round(math.atan2(to_y - y, to_x - x) / (math.pi / 2)) % 4]
    move = _move(world, game, str(way), arrow, way, game.steps_left - 1)
    return Option(move.choice, move.label, move.hint, lit=[way, *move.lit])


def _move(world: World, game: Carnival, choice: str, label: str, start: int, steps: int) -> Option:
    layout = layout_of(world)
    ends = layout.ends(game, start, steps)
    kinds = dict.fromkeys(kind_of(world, game, end) for end in ends)
    names = [
        f"{kind.title} {kind.coins:+}" if kind.coins and kind.effect != "gift" else kind.title
        for kind in kinds
    ]
    to_trophy = layout.distances(game, game.trophy, backward=True)
    # A fork's first step is not in `steps`, and may be onto the trophy.
    reaches = to_trophy[start] <= steps and (to_trophy[start] > 0 or start != game.player.square)
    left = counted(min(to_trophy[end] for end in ends), "step")
    trophy = "Can reach the trophy!" if reaches else f"Then {left} to the trophy."
    return Option(
        choice, label, f"{' or '.join(names[:2])}{'…' if names[2:] else '.'}  {trophy}", lit=ends
    )
