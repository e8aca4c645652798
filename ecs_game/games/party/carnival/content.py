"""The types of the Carnival's TOML tables."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.api import MusicId, SpriteId, World, ref
from ecs_game.games.party.content import MAIN, Px

SquareId = Annotated[str, ref("carnival_square")]
Tally = Literal["wins", "steps", "answers", "losses", "items"]

_Amount = Annotated[int, Meta(ge=0, le=100)]
_Spot = tuple[Px, Px]


@dataclass(frozen=True, kw_only=True)
class CarnivalSquare:
    """A `[carnival_square.NAME]` table."""

    title: str
    sprite: SpriteId
    figure: SpriteId = ""
    """Stands behind the square."""
    effect: Literal["coins", "question", "word", "gift", "reverse", "pass", "shop"] = "coins"
    """The last two act on whoever passes, and the others on whoever stops."""
    coins: Annotated[int, Meta(ge=-100, le=100)] = 0
    """What it pays; for a question or a word, if that is got right."""


@dataclass(frozen=True, kw_only=True)
class CarnivalItem:
    """A `[carnival_item.NAME]` table. docs/carnival.md says what each effect does."""

    title: str
    sprite: SpriteId
    text: str
    """{amount} stands for the amount."""
    price: _Amount
    effect: Literal[
        "boost", "third_die", "pick", "fly", "scatter", "trap", "double_prize",
        "swap", "steal_coins", "steal_item", "slow", "shield", "discount",
    ]  # fmt: skip
    amount: _Amount = 0

    @property
    def hinders(self) -> bool:
        """Whether it is aimed at a rival."""
        return self.effect in ("swap", "steal_coins", "steal_item", "slow")

    @property
    def description(self) -> str:
        return self.text.replace("{amount}", str(self.amount))


@dataclass(frozen=True, kw_only=True)
class Junction:
    at: _Spot
    square: SquareId


@dataclass(frozen=True, kw_only=True)
class Road:
    """One way, from a junction to a junction. Its squares lie evenly between the two."""

    start: str
    end: str
    via: Annotated[tuple[_Spot, ...], Meta(max_length=100)] = ()
    squares: Annotated[tuple[SquareId, ...], Meta(min_length=1, max_length=60)]
    tidal: bool = False
    """It is shut at high tide."""


@dataclass(frozen=True, kw_only=True)
class CarnivalBoard:
    """A `[carnival_board.NAME]` table. The unit is the px, on a picture of 640x360."""

    title: str
    text: str = ""
    """Tells the players of its mechanic."""
    mechanic: Literal["none", "tide", "wind", "eruption"] = "none"
    every: Annotated[int, Meta(ge=1, le=20)] = 2
    """The rounds from one change to the next."""
    junctions: Annotated[dict[str, Junction], Meta(min_length=1, max_length=30)]
    """The players start on the first."""
    roads: Annotated[tuple[Road, ...], Meta(min_length=1, max_length=40)]
    picture: SpriteId = ""
    """With none, the roads are drawn on a plain island."""
    flooded_picture: SpriteId = ""
    music: MusicId = "party:carnival"

    def __post_init__(self) -> None:
        ends = {name for road in self.roads for name in (road.start, road.end)}
        if unknown := sorted(ends - set(self.junctions)):
            raise ValueError(f"a road names {unknown[0]!r}, which is no junction")
        dry = [(road.start, road.end) for road in self.roads if not road.tidal]
        for start in self.junctions:
            reached = {start}
            for _ in self.junctions:
                reached |= {end for begin, end in dry if begin in reached}
            if lost := [name for name in self.junctions if name not in reached]:
                raise ValueError(f"no dry road leads from {start!r} to {lost[0]!r}")
        if not dry:
            raise ValueError("a board needs a road that is not tidal")

    def route_of(self, road: Road) -> tuple[tuple[float, float], ...]:
        return self.junctions[road.start].at, *road.via, self.junctions[road.end].at


@dataclass(frozen=True, kw_only=True)
class CarnivalRules:
    """The table `[carnival_rules.main]`."""

    starting_coins: _Amount
    trophy_price: _Amount
    trophy_distance: tuple[_Amount, _Amount]
    """The fewest and the most steps from the buyer to where the trophy goes next."""
    bag: _Amount
    """The most items that a player holds."""
    prizes: tuple[_Amount, _Amount, _Amount, _Amount]
    """The coins for each place in a mini game."""
    help_gap: _Amount
    """The trophies by which the last player must trail the first, to get a present each round."""
    help_coins: _Amount
    bonuses: Annotated[int, Meta(ge=0, le=5)]
    """How many of the five closing bonuses are drawn."""
    lava: SquareId
    cooled_lava: SquareId
    lava_squares: _Amount


def rules_of(world: World) -> CarnivalRules:
    return world.catalog.get(CarnivalRules, MAIN)
