"""The state of a carnival, and the reports of what happens in it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum

from ecs_game.api import World, resource
from ecs_game.api.teaching import Question
from ecs_game.games.party.carnival.content import CarnivalBoard, CarnivalItem, CarnivalSquare
from ecs_game.games.party.state import Waiting

ROLL, LEAVE, COINS = "roll", "leave", "coins"
"""The choices that are neither an item's id nor a number."""


class Decision(StrEnum):
    """What is chosen among. A command's text names the choice."""

    TURN = "turn"
    """`ROLL`, or an item to use first."""
    RIVAL = "rival"
    """A seat."""
    DICE = "dice"
    """A number of steps."""
    FORK = "fork"
    """The next square."""
    SHOP = "shop"
    """`LEAVE`, or an item."""
    HELP = "help"
    """`COINS`, or an item."""


@dataclass
class Visitor:
    """What one player has."""

    square: int = 0
    coins: int = 0
    trophies: int = 0
    items: list[str] = field(default_factory=list)
    slowed: bool = False
    """Their next roll gives only the lowest die."""
    prize_doubled: bool = False
    tallies: dict[str, int] = field(default_factory=dict)
    """What the closing bonuses are given for."""

    def count(self, tally: str, amount: int = 1) -> None:
        self.tallies[tally] = self.tallies.get(tally, 0) + amount


@dataclass
class Trap:
    square: int
    owner: int
    item: str


@resource("party:Carnival")
@dataclass
class Carnival:
    board: str = ""
    squares: list[str] = field(default_factory=list)
    """The kind of each square, as it is now."""
    flooded: bool = False
    reversed: bool = False
    trophy: int = 0
    """The square that it is sold on."""
    traps: list[Trap] = field(default_factory=list)
    players: list[Visitor] = field(default_factory=list)
    order: list[int] = field(default_factory=list)
    round: int = 0
    to_play: list[int] = field(default_factory=list)
    half_time: list[int] = field(default_factory=list)
    """The ranking after half of the rounds."""
    waiting: Waiting = Waiting.INTRO
    seat: int = 0
    turn: int = 0
    """Counts the turns of the whole game."""
    decision: Decision = Decision.TURN
    choices: list[str] = field(default_factory=list)
    decisions: int = 0
    """Counts those that have been asked for."""
    item: str = ""
    """The one that is used in this turn."""
    dice: list[int] = field(default_factory=list)
    steps_left: int = 0
    question: Question | None = None
    word: str = ""
    typed: str = ""
    ticks_left: int = 0
    used_words: list[str] = field(default_factory=list)

    @property
    def player(self) -> Visitor:
        """The one whose turn it is."""
        return self.players[self.seat]

    def ranking(self) -> list[int]:
        """The seats, best first: by trophies, coins, mini games won, and then the later turn."""
        marks = [(p.trophies, p.coins, p.tallies.get("wins", 0)) for p in self.players]
        return sorted(self.order, key=marks.__getitem__)[::-1]

    def offer(self, decision: Decision, choices: Iterable[object]) -> None:
        self.waiting, self.decision = Waiting.CHOICE, decision
        self.choices, self.decisions = [str(each) for each in choices], self.decisions + 1


@dataclass(frozen=True)
class Report:
    """Something has happened. The view acts these out in turn, long after the tick."""

    what: str
    after: Carnival
    """A copy of the state just after it."""
    seat: int
    amount: int = 0
    other: int = 0
    """A second seat."""
    thing: str = ""
    """The id of an item or a mini game, or the name of a tally."""


def report(
    world: World, what: str, seat: int, amount: int = 0, other: int = 0, thing: str = ""
) -> None:
    if world.wants(Report):
        world.send(Report(what, deepcopy(world.resource(Carnival)), seat, amount, other, thing))


def board_of(world: World) -> CarnivalBoard:
    return world.catalog.get(CarnivalBoard, world.resource(Carnival).board)


def kind_of(world: World, game: Carnival, square: int) -> CarnivalSquare:
    return world.catalog.get(CarnivalSquare, game.squares[square])


def item_of(world: World, id: str) -> CarnivalItem:
    return world.catalog.get(CarnivalItem, id)


def pay(player: Visitor, coins: int) -> int:
    """Gives coins, or takes as many as there are. Returns the change."""
    change = max(coins, -player.coins)
    player.coins += change
    player.count("losses", max(0, -change))
    return change
