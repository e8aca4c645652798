"""Balloon Sums: everyone answers at once, each at their own difficulty."""

from dataclasses import dataclass, field

from ecs_game.api import App, Kinematic, Position, Velocity, World, component, to_ticks
from ecs_game.api.teaching import Operation
from ecs_game.games.party.api import (
    Contestant,
    Cue,
    MiniGameBot,
    add_mini_game,
    keep_inside,
    question_for,
    spawn_contestants,
    steer,
)

BALLOON_GAP = 29.0  # px
_LANES = (-144.0, -48.0, 48.0, 144.0)
_SPEED = 110.0  # px/s
_AFTER_RIGHT, _AFTER_WRONG = to_ticks(0.5), to_ticks(1.6)
_OPERATIONS: tuple[Operation, ...] = ("add", "subtract", "add", "multiply", "subtract", "divide")


@component("party:Balloons")
@dataclass
class Balloons:
    """A contestant's question, and its three answers."""

    lane: float = 0.0
    asked: int = 0
    text: str = ""
    answers: list[int] = field(default_factory=list)
    right: int = 0
    popped: int | None = None

    def x_of(self, index: int) -> float:
        return self.lane + (index - 1) * BALLOON_GAP

    def above(self, x: float) -> int:
        return min(2, max(0, round((x - self.lane) / BALLOON_GAP) + 1))


def start(world: World) -> None:
    spawn_contestants(world, [(0, 72)] * 4, lambda each: (Kinematic(), Balloons(_LANES[each.seat])))
    for _, at, own in world.query(Position, Balloons):
        at.x = own.lane


def play(world: World) -> None:
    for _, each, at, velocity, own in world.query(Contestant, Position, Velocity, Balloons):
        steer(velocity, (each.move[0], 0), _SPEED, 24)
        keep_inside(at, own.x_of(0), at.y, own.x_of(2), at.y)
        if not each.cooldown and (own.popped is not None or not own.asked):
            _ask(world, each.seat, own)
        elif each.pressed and own.popped is None:
            own.popped = own.above(at.x)
            right = own.popped == own.right
            # A wrong answer costs a point, or guessing would pay.
            each.score = max(0, each.score + (1 if right else -1))
            each.cooldown = _AFTER_RIGHT if right else _AFTER_WRONG
            sound, text = ("party:pop", "+1") if right else ("party:wrong", "-1")
            world.send(Cue(sound, own.x_of(own.popped), 0, text))


def _ask(world: World, seat: int, own: Balloons) -> None:
    question = question_for(world, seat, _OPERATIONS[own.asked % len(_OPERATIONS)])
    random, answer = world.random(f"party:balloons:{seat}"), question.answer
    # Evenly spaced, with the right one at any place, so that their sizes give no clue.
    gap = int(random.choice((1, 2, 10) if answer > 30 else (1, 2)))
    below = min(int(random.integers(3)), answer // gap)
    own.answers = random.permutation([answer + (n - below) * gap for n in range(3)]).tolist()
    own.text, own.right = question.text.removesuffix(" = ?"), own.answers.index(answer)
    own.asked, own.popped = own.asked + 1, None


class Bot(MiniGameBot):
    _asked = _pick = _ready_at = 0

    def plan(self, world: World) -> tuple[float, float]:
        own = world.require(self.entity, Balloons)
        if self._asked != own.asked:
            slip = 0 if self.random.random() < self.accuracy else int(self.random.integers(1, 3))
            thinking = (0.7 + 3.5 * self.reaction) * self.random.uniform(0.6, 1.4)
            self._asked, self._pick = own.asked, (own.right + slip) % 3
            self._ready_at = world.tick + to_ticks(thinking)
        return own.x_of(
            self._pick
        ) if world.tick >= self._ready_at else self.position.x, self.position.y

    def wants_button(self, world: World) -> bool:
        own = world.require(self.entity, Balloons)
        decided = self._asked == own.asked and world.tick >= self._ready_at
        return decided and not self.contestant.held and own.above(self.position.x) == self._pick


def plugin(app: App) -> None:
    app.add_component(Balloons)
    add_mini_game(
        app,
        "party:balloons",
        title="Balloon Sums",
        description="Pop the balloon that has the answer to your sum.",
        start=start,
        play=play,
        bot=Bot,
        view="ecs_game.games.party.view.mini_games.balloons:View",
    )
