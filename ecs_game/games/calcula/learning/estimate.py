"""The estimate of what a learner knows: Elo ratings, with Leitner boxes for review.

The ratings follow Pelánek, "Applications of the Elo rating system in adaptive educational systems"
(2016): one for the learner and one for each skill, in logits, whose steps shrink with each answer.
"""

from dataclasses import dataclass, field

from ecs_game.api import maths
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum

PLACEMENT_QUESTIONS = 12
FACT = "calcula:fact"
"""The topic of a drill's questions."""
QUICK = 4.0  # seconds, for a fact that is known and not worked out

_GRADE, _LEVEL = 1.2, 0.8  # logits by which each is harder than the one before
_HEAD_START = 0.4  # logits: a new skill of one's own grade is expected to go right 60% of the time
_READY, _MASTERED = 0.7, 0.85  # chances of a right answer, at the middle level
_ANSWERS_TO_BE_READY, _ANSWERS_TO_MASTER = 4, 8
_REVIEW_DAYS = (1, 3, 7, 14, 30, 60)  # for each box
_USUAL_GRADE = 3


@dataclass(frozen=True, kw_only=True)
class Mark:
    """One answered question."""

    day: int
    """As `date.toordinal` counts."""
    topic: str
    level: int = 2
    right: bool
    """At the first try."""
    helped: bool = False
    placing: bool = False
    text: str = ""
    """The question, for a fact or a miss."""
    given: str = ""
    answer: str = ""
    seconds: float = 0.0
    assignment: int = 0


@dataclass
class Standing:
    """How one skill stands."""

    rating: float = 0.0
    asked: int = 0
    right: int = 0
    stars: int = 0
    """For being ready to build on, mastered, and still known at two reviews. None is ever lost."""
    box: int = 0
    due: int = 0
    """The day of its next review, once it is mastered."""


@dataclass
class Estimate:
    grade: int = 0
    """The learner's own, or 0 if it is not known."""
    rating: float = 0.0
    """Above or below what is usual in that grade."""
    answers: int = 0
    placement_answers: int = 0
    placed: int = 0
    """The grade that placement found. Earlier ones count as taught."""
    recent: float = 0.78
    """The share of late answers that were right, as a moving average."""
    skills: dict[str, Standing] = field(default_factory=dict)
    facts: dict[str, int] = field(default_factory=dict)
    """For each: 0 if it was last missed, 1 if right, and 2 if right again, and quickly."""

    @property
    def is_placed(self) -> bool:
        return self.placement_answers >= PLACEMENT_QUESTIONS

    @property
    def starting_grade(self) -> int:
        return self.placed or self.grade or _USUAL_GRADE

    def standing(self, skill: str) -> Standing:
        return self.skills.get(skill) or Standing()

    def chance(self, curriculum: Curriculum, skill: str, level: int = 2) -> float:
        """Of a right answer. At the middle level, it is the skill's mastery."""
        ahead = self._ability() - _GRADE * curriculum.positions[skill] - _LEVEL * (level - 2)
        return 1 / (1 + maths.exp(-ahead - self.standing(skill).rating))

    def is_ready(self, curriculum: Curriculum, skill: str) -> bool:
        """Whether it can be built on: it goes well, and was practised here or taught before."""
        practised = self.standing(skill).asked >= _ANSWERS_TO_BE_READY
        taught = curriculum.skills[skill].grade < self.starting_grade
        return (practised or taught) and self.chance(curriculum, skill) >= _READY

    def is_mastered(self, curriculum: Curriculum, skill: str) -> bool:
        enough = self.standing(skill).asked >= _ANSWERS_TO_MASTER
        return enough and self.chance(curriculum, skill) >= _MASTERED

    def stars(self) -> int:
        return sum(standing.stars for standing in self.skills.values())

    def note(self, curriculum: Curriculum, mark: Mark) -> None:
        if mark.topic == FACT:
            fluent = self.facts.get(mark.text, 0) > 0 and mark.seconds <= QUICK
            self.facts[mark.text] = mark.right * (1 + fluent)
        elif mark.topic in curriculum.skills:
            self._rate(curriculum, mark)

    def _ability(self) -> float:
        return _GRADE * (self.grade or _USUAL_GRADE) + _HEAD_START + self.rating

    def _rate(self, curriculum: Curriculum, mark: Mark) -> None:
        result = mark.right * (0.5 if mark.helped else 1.0)
        surprise = result - self.chance(curriculum, mark.topic, mark.level)
        standing = self.skills.setdefault(mark.topic, Standing())
        if mark.placing and not self.is_placed:
            self.rating += surprise * 1.8 / (1 + 0.12 * self.placement_answers)
            self.placement_answers += 1
            found = round((self._ability() - _HEAD_START) / _GRADE)
            self.placed = min(max(found, GRADES[0]), GRADES[-1])
        else:
            self.rating += surprise * max(0.04, 0.5 / (1 + 0.08 * self.answers))
            standing.rating += surprise * max(0.3, 1.0 / (1 + 0.12 * standing.asked))
            self.answers += 1
            self.recent += 0.12 * (mark.right - self.recent)
        standing.asked += 1
        standing.right += mark.right
        self._schedule(curriculum, mark, standing)

    def _schedule(self, curriculum: Curriculum, mark: Mark, standing: Standing) -> None:
        mastered = self.is_mastered(curriculum, mark.topic)
        if not standing.due:
            standing.due = mark.day + _REVIEW_DAYS[0] if mastered else 0
        elif mark.day >= standing.due:
            standing.box = min(standing.box + 1, len(_REVIEW_DAYS) - 1) if mark.right else 0
            standing.due = mark.day + _REVIEW_DAYS[standing.box]
        if standing.asked >= _ANSWERS_TO_BE_READY:
            ready = self.is_ready(curriculum, mark.topic)
            standing.stars = max(standing.stars, ready + mastered + (mastered and standing.box > 1))
