"""Question packs: a teacher's own questions, each with a whole number as its answer."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ecs_game.content.file_types import Entry, FileContents, FileType
from ecs_game.content.spreadsheets.model import Row, Spreadsheet
from ecs_game.content.spreadsheets.reader import SUFFIXES, read_spreadsheet
from ecs_game.content.teaching.findings import Findings, quoted
from ecs_game.content.teaching.pack_answers import Answers, NotANumberError
from ecs_game.content.teaching.pack_layouts import Layout, find_layout, has_heading
from ecs_game.core.errors import InputError
from ecs_game.features.questions.question import Question, parse_answer

MAX_QUESTIONS = 2_000

_MAX_LENGTHS = {"question": 160, "explanation": 160, "topic": 24}
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_NEEDS_ITS_CHOICES = re.compile(r"\bwhich\b|\bfollowing\b|\bthese\b", re.IGNORECASE)


class _Pack(msgspec.Struct):
    version: int
    questions: list[Question]


def read_question_pack(path: Path, encoding: str | None = None) -> FileContents:
    """Raises InputError, naming the rows, if any answer is missing, unfit or ambiguous."""
    spreadsheet = read_spreadsheet(path, encoding)
    findings = Findings(spreadsheet)
    try:
        questions = _read_questions(spreadsheet, findings)
    except InputError as error:
        raise InputError(f"{path}: {findings.refusal(str(error))}") from None
    entries = [(q.text, q.answer, q.topic, q.tier, q.worked) for q in questions]
    return FileContents(
        text=_encode(entries),
        columns=("question", "answer", "topic", "level", "explanation"),
        entries=entries,
        encoding=spreadsheet.encoding,
        warnings=findings.warnings(),
    )


def _encode(entries: Sequence[Entry]) -> str:
    questions = [
        Question(str(text), int(answer), str(worked), str(topic), int(level))
        for text, answer, topic, level, worked in entries
    ]
    return msgspec.json.encode(_Pack(1, questions)).decode()


QUESTION_PACK = FileType(
    title="Question pack", read=read_question_pack, suffixes=SUFFIXES, encode=_encode
)
"""Questions with whole-number answers. `decode_questions` turns its text into `Question`s."""


def decode_questions(text: str) -> list[Question]:
    """Returns the questions in the text of a `QUESTION_PACK`. A tier of 0 means any level.

    Raises InputError if the text is damaged, or from a later version.
    """
    try:
        pack = msgspec.json.decode(text, type=_Pack)
    except msgspec.DecodeError as error:
        raise InputError(f"the question pack cannot be read: {error}") from None
    if pack.version != 1:
        raise InputError(f"the question pack is of version {pack.version}; update the game")
    return pack.questions


def _read_questions(spreadsheet: Spreadsheet, findings: Findings) -> list[Question]:
    sheets = [each for each in spreadsheet.sheets if has_heading(each)] or spreadsheet.sheets[:1]
    findings.warn_of_unread(sheets)
    questions: list[Question] = []
    for sheet in sheets:
        findings.sheet = sheet.name
        layout = find_layout(sheet, spreadsheet.separator, findings)
        if layout.kahoot == "report":
            _keep_one_row_a_question(layout, findings)
        last = layout.body[-1].cell(layout.columns["question"]) if layout.body else ""
        if _TOTAL.fullmatch(last):
            findings.warn_of_row(layout.body.pop(), "Left out as the sheet's total", last)
        if (count := len(questions) + len(layout.body)) > MAX_QUESTIONS:
            raise InputError(f"has {count:,} questions; give 1 to {MAX_QUESTIONS:,}")
        if layout.choices:
            findings.warn("Learners type the right answer, and do not pick it from the choices.")
        answers = Answers(layout, spreadsheet.separator, findings)
        # An export holds a whole deck or quiz, and is not the teacher's to tidy up.
        is_export = spreadsheet.format == "anki" or layout.kahoot
        for row in layout.body:
            try:
                questions.append(_question(row, layout, answers))
            except InputError as error:
                if is_export and isinstance(error, NotANumberError):
                    cause = "Left out, since the answer is not one whole number"
                    findings.warn_of_row(row, cause, answers.cell(row, layout.columns["question"]))
                else:
                    findings.refuse_row(row, str(error))
    if findings.errors or not questions:
        raise InputError(f"has 0 questions; give 1 to {MAX_QUESTIONS:,}")
    _warn_of_contradictions(questions, findings)
    return questions


def _keep_one_row_a_question(layout: Layout, findings: Findings) -> None:
    """Kahoot's report has a row for each answer of each player."""
    columns = (layout.columns["question"], layout.columns["answer"])
    firsts: dict[tuple[str, ...], Row] = {}
    for row in layout.body:
        firsts.setdefault(tuple(map(row.cell, columns)), row)
    layout.body = list(firsts.values())
    findings.warn(
        "This is a report from Kahoot. Each question is taken once; players are not read."
    )


def _question(row: Row, layout: Layout, answers: Answers) -> Question:
    cells = dict.fromkeys(("topic", "level", "explanation"), "")
    cells |= {name: answers.cell(row, column) for name, column in layout.columns.items()}
    if not cells["question"]:
        raise InputError("the question is missing")
    answer = answers.read(row)
    if layout.choices and _NEEDS_ITS_CHOICES.search(cells["question"]):
        choices = [each for each in answers.choices(row) if each not in ("", "-")]
        cells["question"] += f" ({'; '.join(choices)})"
    for name, longest in _MAX_LENGTHS.items():
        if len(cells[name]) > longest:
            raise InputError(f"the {name} is longer than {longest} characters")
    level = parse_answer(cells["level"]) if cells["level"] else 0
    if level is None or (cells["level"] and not 1 <= level <= 5):
        raise InputError(f"the level {quoted(cells['level'])} is not a whole number from 1 to 5")
    worked = cells["explanation"] or f"{cells['question']} → {str(answer).replace('-', '−')}"
    return Question(cells["question"], answer, worked, cells["topic"] or "Own questions", level)


def _warn_of_contradictions(questions: list[Question], findings: Findings) -> None:
    first: dict[str, int] = {}
    for each in questions:
        if (other := first.setdefault(each.text, each.answer)) != each.answer:
            findings.warn(f"{quoted(each.text)} has two answers, {other} and {each.answer}.")
            return
