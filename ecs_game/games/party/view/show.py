"""What is on show of a board game. It lags behind the world while events are acted out."""

from dataclasses import dataclass

from ecs_game.api.view import Banner, Play
from ecs_game.games.party.content import SEATS, Point
from ecs_game.games.party.quiz import Turns
from ecs_game.games.party.view.timeline import Timeline


@dataclass
class Token:
    """A pawn as it is shown, which lags behind the world."""

    x: float = 0.0
    y: float = 0.0
    path: int = 0
    step: int = 0
    lost_turns: int = 0
    place: int = 0
    home: bool = False
    lift: float = 0.0
    size: float = 1.0
    clip: str = "idle"


@dataclass
class Attempt:
    """A question or a word that is being acted out."""

    asked: str
    typed: str = ""
    right: bool | None = None
    note: str = ""
    seconds: float | None = None
    """Left on a word's clock."""


class Show:
    def __init__(self, play: Play) -> None:
        self.tokens = [Token() for _ in range(SEATS)]
        self.seat = 0
        self.message = ""
        self.banner = Banner()
        self.tag = ""
        """A few letters above the pawn."""
        self.dice: list[str] = []
        """The clip of each."""
        self.toss = 0.0
        """Their px above where they rest."""
        self.attempt: Attempt | None = None
        self.trail: tuple[Point, Point, float] | None = None
        """A warp's ends, and how far it has come."""
        self.looking_at: Point | None = None
        """What the camera keeps in view, instead of the pawn in play."""
        self._play = play
        self.timeline = Timeline()
        self._catch_up()

    @property
    def game(self) -> Turns:
        """As it is in the world."""
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        return self.timeline.busy

    @property
    def only_bots_left(self) -> bool:
        return False

    def update(self, seconds: float) -> None:
        self.banner.update(seconds)
        self.timeline.update(seconds)
        if not self.busy:
            self._catch_up()

    def _catch_up(self) -> None:
        """Shows the world as it is."""
        raise NotImplementedError
