"""The mode "calcula:drill": a short round of one table of facts."""

from dataclasses import dataclass, field
from typing import Any

from ecs_game.api import Checkpoint, Command, InputError, Outcome, World, resource
from ecs_game.api.teaching import Question, parse_answer
from ecs_game.games.calcula.desk import Desk, Settled, take_line, tell
from ecs_game.games.calcula.learning.estimate import FACT, Estimate
from ecs_game.games.calcula.learning.tutor import Pupil, mark_answer, seat_pupil

DRILL = "calcula:drill"
ROUND = 20  # questions
SIGNS = {"times": "×", "divide": "÷", "add": "+", "subtract": "−"}
STATES = ("not met", "missed", "right", "known")

_COMES_BACK_AFTER = 2  # questions


@resource("calcula:Round")
@dataclass
class Round:
    waiting: list[tuple[int, int]] = field(default_factory=list)
    """The row and column of each fact that is still to come, the one at hand first."""


def numbers_of(kind: str) -> range:
    return range(1, 13 if kind in ("times", "divide") else 11)


def fact(kind: str, row: int, column: int) -> Question:
    is_product = kind in ("times", "divide")
    whole = row * column if is_product else row + column
    forward = f"{row} {'×' if is_product else '+'} {column} = {whole}"
    if kind in ("times", "add"):
        return Question(f"{row} {SIGNS[kind]} {column} = ?", whole, forward, FACT, 0)
    shown = f"{whole} {SIGNS[kind]} {row}"
    return Question(f"{shown} = ?", column, f"{forward}, so {shown} = {column}", FACT, 0)


def grid(estimate: Estimate, kind: str) -> list[list[int]]:
    """Each fact's place in `STATES`."""
    numbers = numbers_of(kind)
    return [[estimate.facts.get(fact(kind, r, c).text, -1) + 1 for c in numbers] for r in numbers]


def round_title(world: World) -> str:
    kind, table = world.option("kind"), world.option("table")
    if not table:
        return f"Mixed facts: {SIGNS[kind]}"
    titles = ("The {} times table", "Dividing by {}", "Adding to {}", "Taking away {}")
    return dict(zip(SIGNS, titles, strict=True))[kind].format(table)


def start_drill(world: World) -> None:
    """Facts that were missed come first, and those that are known come least."""
    kind, table, random = world.option("kind"), world.option("table"), world.random(DRILL)
    if table and table not in numbers_of(kind):
        raise InputError(f"the tables to {kind} go up to {numbers_of(kind)[-1]}")
    known = seat_pupil(world).estimate.facts
    rows = [table] if table else numbers_of(kind)[1:]
    facts = [(row, column) for row in rows for column in numbers_of(kind)]
    ranks = {each: known.get(fact(kind, *each).text, 0.6) + 1.2 * random.random() for each in facts}
    facts.sort(key=ranks.__getitem__)
    world.resource(Round).waiting = (facts * ROUND)[:ROUND]
    world.resource(Desk).put(fact(kind, *facts[0]))
    tell(world, f"{round_title(world)}: {ROUND} questions. Be right first, and then be quick.")


def obey_in_drill(world: World) -> None:
    desk, waiting = world.resource(Desk), world.resource(Round).waiting
    if (question := desk.question) is None or (line := take_line(world)) is None:
        return
    world.send(Checkpoint())
    if (given := parse_answer(line)) is None:
        cue = "help" if line in ("h", "help") else "no"
        tell(world, "Type your answer as a whole number, or q to quit.", cue)
        return
    settled, done = Settled(question, given), waiting.pop(0)
    mark_answer(world, question, given)
    desk.count(settled.right)
    world.send(settled)
    tell(world, "Right!" if settled.right else f"Not quite: {question.worked}.")
    if not settled.right and len(waiting) > _COMES_BACK_AFTER:
        waiting[:] = [*waiting[:_COMES_BACK_AFTER], done, *waiting[_COMES_BACK_AFTER:-1]]
    desk.put(fact(world.option("kind"), *waiting[0]) if waiting else None)
    if not waiting:
        world.outcome = Outcome.WON
        tell(world, f"The round is done: {desk.right} of {desk.asked} right.")


def drill_stats(world: World) -> dict[str, Any]:
    desk, states = world.resource(Desk), grid(world.resource(Pupil).estimate, world.option("kind"))
    known = sum(row.count(STATES.index("known")) for row in states)
    return {"questions": desk.asked, "right_answers": desk.right, "facts_known": known}


def drill_well(world: World) -> Command:
    question = world.resource(Desk).question
    return Command.of(text=str(question.answer) if question else "")
