"""Sets and withdraws assignments."""

from dataclasses import replace
from datetime import date

from ecs_game.api import InputError
from ecs_game.api.teaching import decode_questions, plain_line
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.learning.records import Assignment
from ecs_game.games.calcula.skills.curriculum import Curriculum

RIGHT_ANSWERS_A_SKILL = 10


def assign_skills(curriculum: Curriculum, skills: list[str], learner: str | None) -> str:
    """For one learner or, with None, for everyone. Returns what to tell the teacher."""
    title = title_for(curriculum, skills)
    goal = RIGHT_ANSWERS_A_SKILL * len(skills)
    return _assign(curriculum, Assignment(title, goal, date.today().toordinal(), learner, skills))


def assign_pack(curriculum: Curriculum, title: str, pack: str, learner: str | None) -> str:
    goal, today = len({each.text for each in decode_questions(pack)}), date.today().toordinal()
    return _assign(curriculum, Assignment(plain_line(title)[:60], goal, today, learner, pack=pack))


def withdraw(curriculum: Curriculum, assignment: Assignment) -> None:
    with records.opened(curriculum, write=True) as kept:
        kept.assign(replace(assignment, withdrawn=True))


def title_for(curriculum: Curriculum, skills: list[str]) -> str:
    if not skills:
        raise InputError("Choose at least one skill.")
    first = curriculum.skills[skills[0]].title
    return f"{first} and {len(skills) - 1} more" if skills[1:] else first


def _assign(curriculum: Curriculum, assignment: Assignment) -> str:
    with records.opened(curriculum, write=True) as kept:
        kept.assign(assignment)
    return f"Assigned: {assignment.title}. It is done after {assignment.goal} right answers."
