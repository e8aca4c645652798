"""Chooses a learner's next question, inside a run, and marks the answer."""

from dataclasses import dataclass, field

import msgspec

from ecs_game.api import InputError, World, resource
from ecs_game.api.teaching import Question
from ecs_game.games.calcula.learning.estimate import Estimate, Mark
from ecs_game.games.calcula.skills.curriculum import (
    GRADES,
    LEVELS,
    Curriculum,
    curriculum_of,
    level_of,
)
from ecs_game.games.calcula.skills.pictures import picture_of
from ecs_game.games.calcula.topics.writing import signed

PUPIL = "pupil"
"""The key of `Setup.extras` that holds a `Pupil`, as JSON."""
AIMS = {"beginner": 0.83, "easy": 0.78, "hard": 0.75, "insane": 0.72}
"""The share of right answers that questions are chosen for."""

_ASSIGNED_SHARE = 0.75  # of the questions, while anything is assigned
_PLACEMENT_AIM = 0.65
_REMEMBERED = 6  # questions


@dataclass
class Task:
    """What is left of an assignment."""

    id: int
    title: str
    left: int
    """Right answers."""
    skills: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


@resource("calcula:Pupil")
@dataclass
class Pupil:
    """The learner, as a run knows them. A face keeps the same answers in the records."""

    estimate: Estimate = field(default_factory=Estimate)
    day: int = 1
    tasks: list[Task] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    lately: list[str] = field(default_factory=list)
    """The skills of the last few questions."""
    task: int = 0
    """The assignment that the last question was for."""


@dataclass(frozen=True)
class Marked:
    mark: Mark


@dataclass(frozen=True)
class SettingChanged:
    name: str
    value: str


def seat_pupil(world: World) -> Pupil:
    try:
        pupil = msgspec.json.decode(world.setup.extras.get(PUPIL, "{}"), type=Pupil)
    except msgspec.DecodeError as error:
        raise InputError(f"the learner's record cannot be read: {error}") from None
    if pupil.estimate.grade and pupil.estimate.grade not in GRADES:
        raise InputError(f"the learner's grade is not from {GRADES[0]} to {GRADES[-1]}")
    world.set_resource(pupil)
    return pupil


def change_setting(world: World, name: str, value: str) -> None:
    world.resource(Pupil).settings[name] = value
    world.send(SettingChanged(name, value))


def placement_question(world: World) -> Question:
    """Of a skill that builds only on earlier grades which seem to be known."""
    pupil, curriculum = world.resource(Pupil), curriculum_of(world)
    estimate, random = pupil.estimate, world.random("calcula:tutor")
    aim = _PLACEMENT_AIM if estimate.placement_answers else AIMS["beginner"]
    misfits = {
        id: abs(estimate.chance(curriculum, id) - aim)
        + 0.08 * estimate.standing(id).asked
        + 0.1 * random.random()
        for id in curriculum.skills
        if is_open(estimate, curriculum, id)
    }
    pupil.task = 0
    return curriculum.question(min(misfits, key=misfits.__getitem__), 2, random)


def next_question(world: World, *, easier_by: float = 0.0, strand: str = "") -> Question:
    """`easier_by` is added to the chance of a right answer that is aimed for."""
    pupil, curriculum = world.resource(Pupil), curriculum_of(world)
    estimate, random = pupil.estimate, world.random("calcula:tutor")
    task = pupil.tasks[0] if pupil.tasks and random.random() < _ASSIGNED_SHARE else None
    pupil.task = task.id if task else 0
    if task and task.questions:
        return task.questions[0]
    assigned = [id for id in task.skills if id in curriculum.skills] if task else []
    skills = _steps_toward(estimate, curriculum, assigned) or [
        id for id in curriculum.skills if is_open(estimate, curriculum, id)
    ]
    aim = AIMS.get(world.setup.difficulty, AIMS["easy"])
    aim += 0.8 * (aim - estimate.recent) + easier_by  # a bad patch brings easier questions
    worths = {}
    for id in skills:
        priority = _priority(pupil, curriculum, id) + 0.35 * random.random()
        priority += 0.25 * (curriculum.skills[id].strand == strand)
        for level in LEVELS:
            worths[id, level] = priority - 5 * abs(estimate.chance(curriculum, id, level) - aim)
    id, level = max(worths, key=worths.__getitem__)
    pupil.lately = [*pupil.lately, id][-_REMEMBERED:]
    return curriculum.question(id, level, random)


def is_open(estimate: Estimate, curriculum: Curriculum, skill: str) -> bool:
    return all(estimate.is_ready(curriculum, each) for each in curriculum.skills[skill].needs)


def _steps_toward(estimate: Estimate, curriculum: Curriculum, skills: list[str]) -> list[str]:
    """Those of the skills that are open and, for the others, what they still wait for."""
    found, seen, waiting = [], set(skills), list(skills)
    for id in waiting:
        missing = [n for n in curriculum.skills[id].needs if not estimate.is_ready(curriculum, n)]
        found += [] if missing else [id]
        waiting += (each for each in missing if each not in seen)
        seen.update(missing)
    return found


def _priority(pupil: Pupil, curriculum: Curriculum, skill: str) -> float:
    """Reviews come first, then skills that are begun, then new ones."""
    estimate, standing = pupil.estimate, pupil.estimate.standing(skill)
    repeats = 0.3 * pupil.lately.count(skill) + 0.4 * (pupil.lately[-1:] == [skill])
    if 0 < standing.due <= pupil.day:
        return 1.6 - repeats
    if estimate.is_mastered(curriculum, skill):
        return -repeats
    return (0.7 if standing.asked else 0.45) - repeats


def mark_answer(
    world: World, question: Question, given: int, *, helped: bool = False, placing: bool = False
) -> None:
    """Call it for the first try only."""
    pupil, right = world.resource(Pupil), given == question.answer
    task = next((each for each in pupil.tasks if each.id == pupil.task), None)
    if task and question.topic not in task.skills and question not in task.questions:
        task = None
    is_skill = question.topic in curriculum_of(world).skills
    mark = Mark(
        day=pupil.day,
        topic=question.topic,
        level=level_of(question),
        right=right,
        helped=helped,
        placing=placing,
        text="" if right and is_skill else _as_shown(question),
        given="" if right else signed(given),
        answer="" if right else signed(question.answer),
        assignment=task.id if task else 0,
    )
    pupil.estimate.note(curriculum_of(world), mark)
    world.send(Marked(mark))
    if task:
        if question in task.questions:
            task.questions.remove(question)
            task.questions += [] if right else [question]
        task.left -= right
        if task.left <= 0:
            pupil.tasks.remove(task)


def _as_shown(question: Question) -> str:
    picture = picture_of(question.picture)
    return f"{question.text} {picture.words}" if picture and picture.words else question.text


def explain_mistake(question: Question, given: int) -> str:
    return dict(question.mistakes).get(given, "")
