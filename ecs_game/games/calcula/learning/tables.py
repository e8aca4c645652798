"""The teacher's tables. The window, the terminal and the printed report all show these."""

from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from ecs_game.api import Catalog
from ecs_game.api.teaching import plain_line
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning.estimate import Estimate
from ecs_game.games.calcula.learning.records import Records

_MAX_MISSES = 200  # the latest that are listed


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""
    """One of "good", "fair" and "poor", or none."""


@dataclass
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For each column, what its heading stands for."""

    def add(self, *cells: str | int | Cell) -> None:
        self.rows.append([c if isinstance(c, Cell) else Cell(plain_line(str(c))) for c in cells])


def _day(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()


def _mastery(kept: Records, estimate: Estimate, skill: str) -> Cell:
    if skill not in estimate.skills:
        return Cell("")
    chance = estimate.chance(kept.curriculum, skill)
    tone = "fair" if chance >= 0.7 else "poor"
    return Cell(f"{chance:.0%}", "good" if estimate.is_mastered(kept.curriculum, skill) else tone)


def class_table(kept: Records) -> Table:
    """Each learner's mastery of each skill that any of them has met."""
    estimates = {name: kept.estimate(name) for name in profiles.names()}
    met = {id for estimate in estimates.values() for id in estimate.skills}
    skills = {id: skill for id, skill in kept.curriculum.skills.items() if id in met}
    table = Table("The class, by skill", ["Learner", "Grade", *(s.code for s in skills.values())])
    table.notes = ["", "", *(skill.title for skill in skills.values())]
    for name, estimate in estimates.items():
        if name or estimate.skills:
            cells = (_mastery(kept, estimate, id) for id in skills)
            table.add(name or profiles.GUEST, estimate.grade or "", *cells)
    return table


def skills_table(kept: Records, learner: str) -> Table:
    estimate = kept.estimate(learner)
    headings = ["Skill", "Code", "Mastery", "Right", "Stars", "Review"]
    table = Table(f"Skills: {learner or profiles.GUEST}", headings)
    for id, skill in kept.curriculum.skills.items():
        if standing := estimate.skills.get(id):
            right, due = f"{standing.right}/{standing.asked}", standing.due and _day(standing.due)
            mastery = _mastery(kept, estimate, id)
            table.add(skill.title, skill.code, mastery, right, standing.stars, due or "")
    return table


def history_table(kept: Records, catalog: Catalog, learner: str) -> Table:
    table = Table(f"History: {learner or profiles.GUEST}", ["Day", "Topic", "Right", "With a hint"])
    marks = sorted(kept.marks(learner), key=lambda mark: (-mark.day, mark.topic))
    for (day, topic), group in groupby(marks, lambda mark: (mark.day, mark.topic)):
        own = list(group)
        right, helped = sum(mark.right for mark in own), sum(mark.helped for mark in own)
        table.add(_day(day), profiles.title_of(catalog, topic), f"{right}/{len(own)}", helped or "")
    return table


def missed_table(kept: Records, learner: str) -> Table:
    table = Table(f"Missed: {learner or profiles.GUEST}", ["Day", "Question", "Gave", "Answer"])
    for mark in [mark for mark in reversed(kept.marks(learner)) if not mark.right][:_MAX_MISSES]:
        table.add(_day(mark.day), mark.text, mark.given, mark.answer)
    return table


def assignments_table(kept: Records) -> Table:
    """How far each learner is with each assignment."""
    assignments = kept.assignments()
    table = Table("Assignments", ["Learner", *(f"No. {n + 1}" for n in range(len(assignments)))])
    table.notes = ["", *(f"{each.title}, set {_day(each.day)}" for each in assignments)]
    done = [kept.done_of(each) for each in assignments]
    for name in profiles.names() if assignments else ():
        cells = []
        for assignment, answers in zip(assignments, done, strict=True):
            own = answers.get(name, [])
            count = min(assignment.goal, len(set(own) if assignment.pack else own))
            tone = "good" if count == assignment.goal else "fair" if count else "poor"
            is_theirs = assignment.learner in (None, name)
            cells.append(Cell(f"{count}/{assignment.goal}", tone) if is_theirs else Cell(""))
        table.add(name or profiles.GUEST, *cells)
    return table


def learner_tables(kept: Records, catalog: Catalog, learner: str) -> list[Table]:
    return [
        skills_table(kept, learner),
        history_table(kept, catalog, learner),
        missed_table(kept, learner),
    ]
