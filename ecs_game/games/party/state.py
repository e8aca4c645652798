"""The state of an adventure. A decision takes one tick; only a word's countdown takes more."""

from dataclasses import dataclass, field
from enum import StrEnum

from ecs_game.api import Position, Tile, World, component, resource
from ecs_game.api.teaching import Question
from ecs_game.games.party.content import Board


@component("party:Square", requires=(Tile,))
@dataclass
class Square:
    """One square of the board."""

    path: int = 0
    step: int = 0
    kind: str = ""


@component("party:Pawn", requires=(Position,))
@dataclass
class Pawn:
    """A player's piece, for the length of one stage."""

    seat: int = 0
    path: int = 0
    step: int = 0
    lost_turns: int = 0
    """Still to sit out."""
    turns: int = 0
    """Taken or sat out so far."""
    home: bool = False


class Waiting(StrEnum):
    """What the game waits for."""

    INTRO = "intro"
    PATH = "path"
    ROLL = "roll"
    ANSWER = "answer"
    READY = "ready"
    WORD = "word"
    STUCK = "stuck"
    TURN_OVER = "turn_over"
    """Only within a tick, so that handlers of `Landed` act before the turn is judged."""
    STANDINGS = "standings"
    CHOICE = "choice"
    MINI_GAME = "mini_game"


@dataclass
class Tie:
    """Players who came home in one round, or just one."""

    seats: list[int]
    questions_left: int = 0
    marks: list[int] = field(default_factory=list)
    """What each has rolled in this bout of the play-off; for a question, 1 or 0."""


@dataclass
class StageResult:
    """Each list has one entry for each seat."""

    board: str
    places: list[int]
    points: list[int]
    turns: list[int]


@resource("party:Adventure")
@dataclass
class Adventure:
    """Where the game stands."""

    boards: list[str] = field(default_factory=list)
    stage: int = 0
    waiting: Waiting = Waiting.INTRO
    order: list[int] = field(default_factory=list)
    round: int = 0
    """0 while paths are being picked."""
    to_play: list[int] = field(default_factory=list)
    """The seats whose turn in this round is still to come."""
    seat: int = 0
    turn: int = 0
    """Counts the turns of the whole game."""
    question: Question | None = None
    word: str = ""
    typed: str = ""
    ticks_left: int = 0
    used_words: list[str] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    """Best first. While there are any, the first is being played off."""
    ranking: list[int] = field(default_factory=list)
    """The seats whose place in this stage is settled, best first."""
    results: list[StageResult] = field(default_factory=list)


def board_of(world: World) -> Board:
    """The board of the present stage."""
    game = world.resource(Adventure)
    return world.catalog.get(Board, game.boards[game.stage])


def pawn_of(world: World, seat: int) -> Pawn:
    """A seat's piece."""
    return next(pawn for _, pawn in world.query(Pawn) if pawn.seat == seat)


def squares_of(world: World, path: int) -> list[tuple[int, Square]]:
    """A path's entities and squares, from start to finish."""
    return [found for found in world.query(Square) if found[1].path == path]
