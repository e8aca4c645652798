"""What the Journey and the drills share: the question at hand, the messages, and the choices."""

from dataclasses import dataclass, field

from ecs_game.api import World, resource
from ecs_game.api.teaching import Question
from ecs_game.games.calcula.state import Cue


@resource("calcula:Desk")
@dataclass
class Desk:
    question: Question | None = None
    missed: bool = False
    """The first try was wrong, and this is the second."""
    hinted: bool = False
    messages: list[str] = field(default_factory=list)
    """What the last command brought."""
    asked: int = 0
    right: int = 0
    streak: int = 0

    def put(self, question: Question | None) -> None:
        self.question, self.missed, self.hinted = question, False, False

    def count(self, right: bool) -> None:
        self.asked += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0


@dataclass(frozen=True)
class Pick:
    """Something that can be chosen, and the command for it."""

    label: str
    command: str
    detail: str = ""
    sprite: str = ""


@dataclass(frozen=True)
class Settled:
    """A question is done with, after its last try."""

    question: Question
    given: int
    amount: int = 0
    """Of damage to the monster, or of hearts that the hero lost."""

    @property
    def right(self) -> bool:
        return self.given == self.question.answer


def tell(world: World, message: str, cue: str = "") -> None:
    world.resource(Desk).messages.append(message)
    if cue:
        world.send(Cue(cue))


def take_line(world: World) -> str | None:
    """The typed command, or None if the tick is for a mod's overlay, or is one to quit."""
    line = " ".join(world.commands[0].text.casefold().split())
    if world.commands[0].answer and not line:
        return None
    if line in ("q", "quit"):
        world.send(Cue("quit"))
        return None
    world.resource(Desk).messages = []
    return line
