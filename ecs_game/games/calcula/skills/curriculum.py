"""Skills, the graph of what each builds on, and the making of a question."""

from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from msgspec import Meta
from numpy.random import Generator

from ecs_game.api import Catalog, InputError, World, ref, suggest
from ecs_game.api.teaching import Question
from ecs_game.games.calcula.skills.formulas import Scope, parse
from ecs_game.games.calcula.skills.pictures import picture_of
from ecs_game.games.calcula.topics.writing import one_of

GRADES = range(1, 9)
LEVELS = (1, 2, 3)

_MAX_TRIES = 500  # to meet a form's conditions
_LATER_IN_A_GRADE = 0.12  # grades, for each skill of its own grade that leads up to one
_WORDS = {
    "who": ("Penny", "Abacus", "A goblin", "A centaur", "The wizard", "A gryphon", "An imp"),
    "things": ("gems", "acorns", "shells", "scrolls", "feathers", "plums", "buttons", "candles"),
}


@dataclass(frozen=True, kw_only=True)
class Form:
    """One way to ask about a skill. Its texts may hold formulas in braces."""

    let: str = ""
    """Assignments and conditions, parted by semicolons. They are tried until all hold."""
    text: str
    answer: str
    worked: str
    picture: str = ""
    """A kind of picture and its numbers, such as "clock {h} {m}"."""
    hint: str = ""
    """In place of the skill's."""
    mistakes: dict[str, str] = field(default_factory=dict)
    """The formula of each common wrong answer, with its explanation."""
    from_level: Annotated[int, Meta(ge=1, le=3)] = 1

    def __post_init__(self) -> None:
        for formula in (self.let, self.answer, *self.mistakes):
            parse(formula)


@dataclass(frozen=True, kw_only=True)
class Skill:
    """A `[skill.NAME]` table: something to learn, and the forms of its questions."""

    title: Annotated[str, Meta(min_length=1, max_length=30)]
    code: str
    """Of its standard in the Common Core."""
    grade: Annotated[int, Meta(ge=1, le=8)]
    strand: str
    """Such as "number" or "fractions". A monster of the Journey favours one."""
    needs: tuple[Annotated[str, ref("skill")], ...] = ()
    hint: str
    facts: bool = False
    """It is a table of facts, and so has few questions."""
    forms: Annotated[tuple[Form, ...], Meta(min_length=1)]


class Curriculum:
    """Every skill, easiest first. Raises InputError if some wait for each other."""

    def __init__(self, catalog: Catalog | None = None) -> None:
        skills = catalog.all(Skill) if catalog else {}
        self.positions: dict[str, float] = {}
        """Where each skill lies, in grades."""
        try:
            for id in TopologicalSorter({id: s.needs for id, s in skills.items()}).static_order():
                after = (self.positions[each] + _LATER_IN_A_GRADE for each in skills[id].needs)
                self.positions[id] = max((skills[id].grade, *after))
        except CycleError as error:
            raise InputError(f"skills wait for each other: {', '.join(error.args[1])}") from None
        order = sorted(skills, key=lambda id: (skills[id].grade, self.positions[id]))
        self.skills = {id: skills[id] for id in order}

    def find(self, words: str) -> list[str]:
        """The skills with this title, or with this code or beginning of one, such as 3.NF."""
        wanted = words.strip().casefold()
        found = [
            id
            for id, skill in self.skills.items()
            if wanted in (skill.title.casefold(), skill.code.casefold().rstrip("abcd"))
            or f"{skill.code.casefold()}.".startswith(f"{wanted}.")
        ]
        if not found:
            titles = [skill.title for skill in self.skills.values()]
            raise InputError(f"There is no skill {words.strip()!r}{suggest(words, titles)}")
        return found

    def question(self, id: str, level: int, random: Generator) -> Question:
        """Raises InputError, which names the skill, if its table is at fault."""
        skill = self.skills[id]
        form = one_of(random, [f for f in skill.forms if f.from_level <= level] or skill.forms)
        scope = Scope(random, level, {name: one_of(random, all) for name, all in _WORDS.items()})
        try:
            if not any(scope.let(form.let) for _ in range(_MAX_TRIES)):
                raise InputError(f"the conditions of {form.let!r} are hardly ever met")
            answer, picture = scope.number(form.answer), scope.fill(form.picture)
            picture_of(picture)
            mistakes = {scope.number(n): scope.fill(why) for n, why in form.mistakes.items()}
            mistakes.pop(answer, None)
            text, worked, hint = map(scope.fill, (form.text, form.worked, form.hint or skill.hint))
        except InputError as error:
            raise InputError(f"skill {id}: {error}") from None
        tier = 2 * level - 1
        return Question(text, answer, worked, id, tier, hint, picture, tuple(mistakes.items()))


def curriculum_of(world: World) -> Curriculum:
    return world.cache(_build)


def _build(world: World) -> Curriculum:
    return Curriculum(world.catalog)


def level_of(question: Question) -> int:
    return (question.tier + 1) // 2


def grade_title(grade: int) -> str:
    return f"Grade {grade}, age {grade + 5} to {grade + 6}" if grade else "Not set"
