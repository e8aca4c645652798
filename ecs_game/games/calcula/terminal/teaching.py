"""The terminal's commands about learners and their records."""

from pathlib import Path

from ecs_game.api import Catalog, InputError
from ecs_game.api.teaching import QUESTION_PACK, FileType, parse_answer
from ecs_game.games.calcula import drill, profiles
from ecs_game.games.calcula.learning import assigning, exchange, printing, records, tables
from ecs_game.games.calcula.learning.class_list import CLASS_LIST, enrol
from ecs_game.games.calcula.learning.estimate import Estimate
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import AIMS
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum, grade_title

_HELP = """\
For teachers. SKILLS are titles or codes, such as 3.NF, with ; between them.
  class FILE           make a profile for each learner in a spreadsheet
  curriculum 4         list a grade's skills
  assign SKILLS        for everyone; add "for NAME" for one learner
  assign pack FILE     your own questions
  assignments          how far each learner is; withdraw 2 takes one back
  table                the class, by skill
  print                write a report to print
  worksheet SKILLS     write a worksheet and its answers
  records, merge FILE  take records to another computer"""
_MARKS = ".x+#"  # for each of `drill.STATES`


def obey(catalog: Catalog, learner: Learner, word: str, rest: str) -> list[str] | None:
    """None if it is not one of these commands. Raises InputError."""
    curriculum = Curriculum(catalog)
    match word, rest:
        case "teacher", "":
            return [_HELP]
        case "year", _:
            learner.set("grade", str(grade := _grade(rest)))
            return [f"{grade_title(grade)}. It counts from the next new game or sitting."]
        case "difficulty", _:
            if rest.casefold() not in AIMS:
                raise InputError(f"Type difficulty and one of {', '.join(AIMS)}.")
            learner.set("difficulty", rest.casefold())
            return ["It counts from the next new game or sitting."]
        case "facts", _ if rest.casefold() in ("", *drill.SIGNS):
            return [facts_grid(learner.pupil().estimate, rest.casefold() or "times")]
        case "curriculum", _:
            own = (skill for skill in curriculum.skills.values() if skill.grade == _grade(rest))
            return [f"{skill.code} {skill.title}" for skill in own]
        case "class", _:
            text, warnings = _read(CLASS_LIST, rest)
            return [*warnings, enrol(curriculum, text)]
        case "assign", _:
            return _assign(curriculum, rest)
        case "worksheet", _:
            path = printing.print_worksheet(curriculum, _skills(curriculum, rest))
            return [f"The worksheet is in {path}"]
        case "print", "":
            return [f"The report is in {printing.print_report(catalog)}"]
        case "records", "":
            return [f"The records are in {exchange.export(curriculum)}"]
        case "merge", _:
            return [exchange.merge(curriculum, _read(exchange.RECORDS, rest)[0])]
        case "withdraw", _:
            with records.opened(curriculum) as kept:
                assignments = dict(enumerate(kept.assignments(), 1))
            if (found := assignments.get(parse_answer(rest) or 0)) is None:
                raise InputError("Type withdraw and the number that assignments shows.")
            assigning.withdraw(curriculum, found)
            return [f"Withdrawn: {found.title}."]
        case "skills" | "history" | "missed" | "assignments" | "table", "":
            with records.opened(curriculum) as kept:
                return [_as_text(_table(kept, catalog, learner.name, word))]
    return None


def facts_grid(estimate: Estimate, kind: str) -> str:
    numbers = drill.numbers_of(kind)
    rows = zip(numbers, drill.grid(estimate, kind), strict=True)
    return "\n".join(
        [
            f"{drill.SIGNS[kind]:>3}" + "".join(f"{number:3}" for number in numbers),
            *(f"{number:3}" + "".join(f"  {_MARKS[each]}" for each in row) for number, row in rows),
            ", ".join(f"{mark} {state}" for mark, state in zip(_MARKS, drill.STATES, strict=True)),
        ]
    )


def _grade(text: str) -> int:
    if (grade := parse_answer(text)) is None or grade not in GRADES:
        raise InputError("Give a grade from 1 (age 6) to 8 (age 13).")
    return grade


def _read(file_type: FileType, typed: str) -> tuple[str, list[str]]:
    if not typed:
        raise InputError("Give the name of a file.")
    contents = file_type.read(Path(typed.strip("\"'")), None)
    return contents.text, [*contents.warnings]


def _skills(curriculum: Curriculum, typed: str) -> list[str]:
    return list(dict.fromkeys(id for words in typed.split(";") for id in curriculum.find(words)))


def _assign(curriculum: Curriculum, typed: str) -> list[str]:
    what, _, who = typed.rpartition(" for ")
    known = {(name or profiles.GUEST).casefold(): name for name in profiles.names()}
    learner = known.get(who.casefold()) if what else None
    if learner is None:
        what = typed
    if what.casefold().startswith("pack "):
        text, warnings = _read(QUESTION_PACK, what[5:])
        return [*warnings, assigning.assign_pack(curriculum, Path(what[5:]).stem, text, learner)]
    return [assigning.assign_skills(curriculum, _skills(curriculum, what), learner)]


def _table(kept: records.Records, catalog: Catalog, learner: str, name: str) -> tables.Table:
    match name:
        case "skills":
            return tables.skills_table(kept, learner)
        case "history":
            return tables.history_table(kept, catalog, learner)
        case "missed":
            return tables.missed_table(kept, learner)
    return tables.class_table(kept) if name == "table" else tables.assignments_table(kept)


def _as_text(table: tables.Table) -> str:
    """A line for each row, with its headings, since a wide table cannot be read in columns."""
    labels = [f"{h} {n}".strip() for h, n in zip(table.headings, table.notes, strict=False)]
    lines = [
        f"{row[0].text}: "
        + "; ".join(
            f"{label}: {cell.text}"
            for label, cell in zip((labels or table.headings)[1:], row[1:], strict=True)
            if cell.text
        )
        for row in table.rows
    ]
    return "\n".join([table.title, *(lines or ["There is nothing yet."])])
