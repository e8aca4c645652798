"""What happens in a turn, in the order that it happens. The view plays these back at leisure."""

from dataclasses import dataclass
from typing import Literal

from ecs_game.api.teaching import Question

How = Literal["hop", "bounce", "warp", "warp_back", "push"]


@dataclass(frozen=True)
class PathChosen:
    seat: int
    path: int


@dataclass(frozen=True)
class Rolled:
    seat: int
    value: int
    play_off: bool = False


@dataclass(frozen=True)
class Answered:
    seat: int
    question: Question
    given: int
    play_off: bool = False

    @property
    def right(self) -> bool:
        return self.given == self.question.answer


@dataclass(frozen=True)
class WordEnded:
    seat: int
    word: str
    typed: str
    right: bool


@dataclass(frozen=True)
class Moved:
    """One leg of a move."""

    seat: int
    start: int
    end: int
    how: How


@dataclass(frozen=True)
class Landed:
    """A move has ended on a square of this kind. A handler may move the pawn again."""

    seat: int
    kind: str


@dataclass(frozen=True)
class Caught:
    seat: int
    turns: int


@dataclass(frozen=True)
class TurnMissed:
    seat: int
    left: int


@dataclass(frozen=True)
class CameHome:
    seat: int


@dataclass(frozen=True)
class PlayOffBegan:
    seats: tuple[int, ...]
    place: int
    by_question: bool


@dataclass(frozen=True)
class Placed:
    seat: int
    place: int
