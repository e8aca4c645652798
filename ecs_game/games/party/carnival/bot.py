"""The Carnival's bot. It weighs each choice in coins, and looks no further than its own turn."""

from functools import cache
from itertools import product

import numpy as np

from ecs_game.api import App, Command, World
from ecs_game.games.party.bots import attempt
from ecs_game.games.party.carnival import items
from ecs_game.games.party.carnival.content import rules_of
from ecs_game.games.party.carnival.layout import layout_of
from ecs_game.games.party.carnival.rounds import rounds_of
from ecs_game.games.party.carnival.state import (
    COINS,
    LEAVE,
    ROLL,
    Carnival,
    Decision,
    item_of,
    kind_of,
)
from ecs_game.games.party.content import level_of
from ecs_game.games.party.hosting import HostedBot
from ecs_game.games.party.quiz import CONFIRM
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Waiting

_NOTHING, _CONFIRM = Command(), Command.of(actions=[CONFIRM])
_TROPHY = 30.0  # coins that one is worth, beyond its price
_GIFT = 4.0
_WORTH = {"fly": 24, "swap": 9, "third_die": 7, "pick": 6, "steal_item": 4, "shield": 3}
"""In coins. An item whose effect is not here is worth its amount and a little."""


class CarnivalBot:
    """`blunders` is the share of its choices that are random; by default, that of its level."""

    def __init__(self, app: App, seat: int, blunders: float | None = None) -> None:
        self._seat, self._blunders = seat, blunders
        self._in_mini_game = HostedBot(app, seat)

    def __call__(self, world: World) -> Command:
        game = world.resource(Carnival)
        if game.waiting is Waiting.MINI_GAME:
            return self._in_mini_game(world)
        if game.seat != self._seat:
            return _NOTHING
        level = level_of(world, seats_of(world)[self._seat].level)
        random = np.random.default_rng([world.setup.seed, game.decisions, self._seat])
        if game.waiting in (Waiting.ANSWER, Waiting.WORD):
            return attempt(world, game, level, random)
        if game.waiting is not Waiting.CHOICE:
            return _CONFIRM
        if random.random() < (level.blunders if self._blunders is None else self._blunders):
            return Command.of(text=game.choices[random.integers(len(game.choices))])
        return Command.of(text=max(game.choices, key=_Judgement(world, game).worth))


class _Judgement:
    def __init__(self, world: World, game: Carnival) -> None:
        self._world, self._game, self._layout = world, game, layout_of(world)
        self._to_trophy = self._layout.distances(game, game.trophy, backward=True)
        self._spare = game.player.coins - items.trophy_price(world, game.player)
        self._walk = cache(self._best_walk)

    def worth(self, choice: str) -> float:
        game = self._game
        if game.decision is Decision.DICE:
            return self._walk(game.player.square, int(choice), False)
        if game.decision is Decision.FORK:
            return self._enter(int(choice), game.steps_left - 1, False)
        if game.decision is Decision.RIVAL:
            return self._of_hindering(game.item, int(choice))
        if choice in (ROLL, LEAVE, COINS):
            return rules_of(self._world).help_coins if choice == COINS else 0
        if game.decision is Decision.TURN:
            return self._of_using(choice)
        item = item_of(self._world, choice)
        worth = _WORTH.get(item.effect, item.amount + 1) / (1 + game.player.items.count(choice))
        if game.decision is Decision.HELP:
            return worth
        needed = item.price > self._spare and self._to_trophy[game.player.square] < 14
        return -1 if needed or game.round == rounds_of(self._world) else worth - item.price

    def _best_walk(self, square: int, steps: int, bought: bool) -> float:
        if steps:
            ways = self._layout.exits(self._game, square)
            return max(self._enter(way, steps - 1, bought) for way in ways)
        kind = kind_of(self._world, self._game, square)
        pays = {"pass": 0, "gift": _GIFT}.get(kind.effect, kind.coins)
        urgency = 0 if bought else 1.0 if self._spare > -8 else 0.2  # coins for a step nearer
        return pays - urgency * self._to_trophy[square]

    def _enter(self, square: int, steps: int, bought: bool) -> float:
        game, kind = self._game, kind_of(self._world, self._game, square)
        gain = float(kind.coins) if kind.effect == "pass" else 0.0
        if square == game.trophy and self._spare >= 0 and not bought:
            gain, bought = gain + _TROPHY, True
        for trap in game.traps:
            if trap.square == square and trap.owner != game.seat:
                gain, steps = gain - item_of(self._world, trap.item).amount, 0
        return gain + self._walk(square, steps, bought)

    def _of_rolling(self, square: int, boost: int = 0) -> float:
        best = (
            max(self._walk(square, steps + boost, False) for steps in (a, b, a + b))
            for a, b in product(range(1, 7), repeat=2)
        )
        return sum(best) / 36

    def _of_using(self, id: str) -> float:
        """What it adds to this turn, less what it is worth to keep it."""
        game, item, here = self._game, item_of(self._world, id), self._game.player.square
        keeping = 0 if game.round == rounds_of(self._world) else item.price * 0.7
        if item.hinders:
            return (
                max(self._of_hindering(id, seat) for seat in items.rivals_for(game, item)) - keeping
            )
        if item.effect in ("boost", "third_die"):
            return self._of_rolling(here, item.amount or 3) - self._of_rolling(here) - keeping
        if item.effect == "pick":
            picks = (self._walk(here, steps, False) for steps in range(1, item.amount + 1))
            return max(picks, default=0) - self._of_rolling(here) - keeping
        if item.effect == "fly":
            return _TROPHY if self._spare >= 0 and self._to_trophy[here] > 7 else -1
        if item.effect == "scatter":
            return self._to_trophy[here] - 14
        return 1

    def _of_hindering(self, id: str, seat: int) -> float:
        game, item = self._game, item_of(self._world, id)
        rival, lead = game.players[seat], -0.5 * game.ranking().index(seat)
        if item.effect == "swap":
            return self._of_rolling(rival.square) - self._of_rolling(game.player.square)
        if item.effect == "slow":
            rich = rival.coins >= items.trophy_price(self._world, rival)
            return lead + (12 if rich and self._to_trophy[rival.square] < 11 else 0)
        return lead + (min(item.amount, rival.coins) if item.effect == "steal_coins" else 6)
