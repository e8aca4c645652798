"""The types of Dice Party's TOML tables."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.api import DIFFICULTIES, Colour, Count, MusicId, Positive, Share, SpriteId, World, ref
from ecs_game.api.teaching import Operation

SEATS = 4
MAIN = "party:main"
"""The id of the one `party_rules` table, and of the one `floor`."""

BoardId = Annotated[str, ref("board")]
SquareId = Annotated[str, ref("square")]
StageRules = Literal["teleport", "math", "words"]
Point = tuple[float, float]

_Tier = Annotated[int, Meta(ge=1, le=5)]
Px = Annotated[float, Meta(ge=0, le=1024)]


@dataclass(frozen=True, kw_only=True)
class SquareKind:
    """A `[square.NAME]` table. For any other effect, handle the event `Landed`."""

    sprite: SpriteId
    colour: str = ""
    """Warps join squares of one colour."""
    figure: SpriteId = ""
    """Stands beside the square."""
    warps: bool = False
    """Sends whoever lands here to the nearest other square of its colour."""
    push: Annotated[int, Meta(ge=-100, le=100)] = 0
    """Squares that whoever lands here is moved on, or back."""
    lose_turns: Annotated[int, Meta(ge=0, le=10)] = 0
    """The cost of ending a move here."""


@dataclass(frozen=True, kw_only=True)
class BoardPath:
    """Its squares, from start to finish, lie evenly along a curve through the `route`."""

    route: Annotated[tuple[tuple[Px, Px], ...], Meta(min_length=2, max_length=100)]
    squares: Annotated[tuple[SquareId, ...], Meta(min_length=2, max_length=120)]
    title: str = ""
    operations: Annotated[tuple[Operation, ...], Meta(min_length=1)] = ("add",)
    """What it asks, on a math board."""

    @property
    def steps(self) -> int:
        return len(self.squares) - 1

    @property
    def hard(self) -> bool:
        return bool({"multiply", "divide"} & {*self.operations})


@dataclass(frozen=True, kw_only=True)
class Board:
    """A `[board.NAME]` table. The unit is the px, on a picture of 640x360."""

    title: str
    rules: StageRules
    paths: Annotated[tuple[BoardPath, ...], Meta(min_length=1, max_length=3)]
    picture: SpriteId = ""
    """With none, the road is drawn on a plain island."""
    music: MusicId = "party:board"
    practice: bool = False
    """It is offered under Help, and not for an adventure."""

    def __post_init__(self) -> None:
        if self.rules != "math" and len(self.paths) > 1:
            raise ValueError("only a math board can have several paths")


@dataclass(frozen=True, kw_only=True)
class PartyRules:
    """The table `[party_rules.main]`."""

    stages: Annotated[tuple[BoardId, ...], Meta(min_length=1, max_length=5)]
    points: tuple[Count, Count, Count, Count]
    word_seconds: Positive
    sudden_death_questions: Count
    closing_rounds: Count = 5
    """A stage goes on for at most so many after the first finish."""


@dataclass(frozen=True, kw_only=True)
class Level:
    """A `[party_level.NAME]` table: what a difficulty means."""

    easy_tier: _Tier
    hard_tier: _Tier
    """The size of the numbers on the side paths, and on the middle one."""
    word_lengths: tuple[Count, Count]
    waves: Annotated[int, Meta(ge=2, le=100)]
    """How many times squares vanish before the last one shrinks. Fewer is a faster pace."""
    easy_accuracy: Share
    hard_accuracy: Share
    letters_a_second: Positive
    typos: Share
    """Of a bot's keystrokes."""
    reaction: Positive
    """A bot's usual seconds before it sees a change in a mini game."""
    blunders: Share = 0.0
    """Of a bot's choices in the Carnival, those that it makes at random."""


@dataclass(frozen=True, kw_only=True)
class WordList:
    """A `[word_list.NAME]` table. The words of all lists are drawn from."""

    words: str
    """Separated by spaces or lines."""


@dataclass(frozen=True, kw_only=True)
class FloorSquare:
    sprite: SpriteId
    at: Point
    """In widths of a square, from the middle of the floor."""


@dataclass(frozen=True, kw_only=True)
class Floor:
    """The table `[floor.main]`: Disappearing Squares. Times are in seconds, lengths in px."""

    squares: Annotated[dict[str, FloorSquare], Meta(min_length=2, max_length=30)]
    side: Positive
    smallest_side: Positive
    """Too small for two, so that the game must end."""
    first_warning: Positive
    last_warning: Positive
    countdown: Positive
    rest: Positive
    gone: Positive
    shrinking: Positive
    speed: Positive
    radius: Annotated[float, Meta(gt=0, le=100)]
    grip: Positive
    bump: Positive
    """The px/s that two players who run into each other fly apart at."""


@dataclass(frozen=True, kw_only=True)
class MiniGame:
    """A `[mini_game.NAME]` table puts a mode in Dice Party's menus."""

    mode: str
    """Such as "my_mod:tag". It gets the players if it has `SEAT_OPTIONS` among its options."""
    teams: Literal["", "free_for_all", "two_against_two", "one_against_three"] = ""
    """With any, it comes up in the Carnival and the Cup. It needs `add_mini_game` for that."""
    seconds: Annotated[float, Meta(ge=1, le=600)] = 45
    rules: str = ""
    """The text of its card, where {goal} stands for the goal."""
    goal: dict[str, Count] = field(default_factory=dict)
    """Of one against three: the points that win, by the game's difficulty."""
    scorers: Literal["one", "three"] = "one"
    """The side that has to reach the goal. The other wins if the time runs out."""
    picture: SpriteId = ""
    """Anchored at the middle of the field."""
    music: MusicId = "party:squares"
    practice: str = ""
    """The mode to practise in, if `mode` has saves or scores."""

    def __post_init__(self) -> None:
        if self.teams == "one_against_three" and set(self.goal) != set(DIFFICULTIES):
            raise ValueError(f"one against three needs a goal for {', '.join(DIFFICULTIES)}")


@dataclass(frozen=True, kw_only=True)
class Character:
    """A `[character.COLOUR]` table: who a player of that colour is."""

    name: str
    sprite: SpriteId
    colour: Colour


def rules_of(world: World) -> PartyRules:
    return world.catalog.get(PartyRules, MAIN)


def level_of(world: World, difficulty: str) -> Level:
    return world.catalog.get(Level, f"party:{difficulty}")
