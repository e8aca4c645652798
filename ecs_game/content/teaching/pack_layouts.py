"""Finds which columns of a sheet hold the questions, the answers and the rest."""

import re
from dataclasses import dataclass, field

from ecs_game.content.spreadsheets.model import Row, Sheet
from ecs_game.content.teaching.findings import Findings, quoted
from ecs_game.core.errors import InputError
from ecs_game.features.questions.question import parse_answer
from ecs_game.features.questions.text import plain_line

# For each column, the headings that name it. If a row has several, the earlier pattern wins.
_HEADINGS = {
    "question": (
        r"questions?",
        r"question[ _]?text|problems?|prompts?|q|front|terms?|sums?|exercises?|fragen?|aufgaben?"
        r"|preguntas?|perguntas?|domand[ae]|vra(ag|gen)|pytani[ea]|soru(lar)?|вопросы?|задач[аи]"
        r"|питання|ερώτηση|שאלה|(ال)?سؤال|प्रश्न|问题|問題|题目|문제|질문",
    ),
    "answer": (
        r"(correct|right)[ _]?answers?",
        r"answers?",
        r"correct( option)?|answer[ _]?key|solutions?|results?|ans|a|back|definitions?|antwort(en)?"
        r"|lösung(en)?|ergebnis|réponses?|respuestas?|respostas?|rispost[ae]|antwoord(en)?"
        r"|odpowied(ź|zi)|cevap(lar)?|ответы?|відповідь|απάντηση|תשובה|(ال)?إجابة|उत्तर|答案|答え"
        r"|정답|답",
    ),
    "topic": (r"topics?", r"category|subject|thema|thème|tema|тема|konu"),
    "level": (r"levels?", r"stufe|niveau|nivel|уровень|seviye"),
    "explanation": (
        r"explanations?",
        r"answer explanation|erklärung|explication|explicación|объяснение",
    ),
}
_CHOICE = re.compile(r"(?:answer|option|choice)[ _]?[1-9a-f]|[a-f]")
# Kahoot's template adds advice: "Correct answer(s) - choose at least one".
_ADVICE = re.compile(r"\([^()]*\)| [-–] .*")
_MAX_HEADING_LENGTH = 200
_MAX_ROWS_ABOVE_HEADING = 100

_NUMBER = r"[-−]?\d[\d,. ]*"
_SUM = r"[-−(\d](?:[-−+×*/÷:^²³().,\d ]|(?<=[\d ])x(?= ?\d))*"
# "6 x 7 = 42", "Legs on a spider? 8" and "Legs on a spider - 8"; but not "x + 2 = 5" or "9 - 4".
_LINES = (
    re.compile(rf"({_SUM})= ?({_NUMBER})"),
    re.compile(rf"(.*\?) ?(?:[-–:=] )?({_NUMBER})"),
    re.compile(rf"(.*[^\W\d]{{2}})(?: [-–]|:) ({_NUMBER})"),
)
_NUMBERING = re.compile(r"\d{1,4}[.)] ")
_LABEL = re.compile(r"^(q|a|question|answer) ?\d*[:.] ", re.IGNORECASE)
_PLAINLY_A_SUM = re.compile(r"\d+ ?[+×*x÷] ?\d+ ?=?")
_MARKDOWN = re.compile(r"```\w*|:?---[-:]*")
_CLOZE = re.compile(r"\{\{c\d+::([^{}:]*)(?:::[^{}]*)?\}\}")
_MAX_LINE_LENGTH = 400


@dataclass
class Layout:
    """Where the parts of a question lie in the rows of `body`."""

    columns: dict[str, int]
    body: list[Row]
    heading: Row | None = None
    choices: list[int] = field(default_factory=list)
    """The columns of the choices, in a multiple-choice quiz."""
    kahoot: str = ""
    """For Kahoot's files and their like: "template" or "report"."""
    is_prose: bool = False
    """Whether the rows were cut from lines of text, so that their commas part no cells."""


def has_heading(sheet: Sheet) -> bool:
    return _heading_place(sheet.rows) is not None


def find_layout(sheet: Sheet, separator: str, findings: Findings) -> Layout:
    """Raises InputError if the sheet has neither headings nor two columns."""
    rows = []
    for row in sheet.rows:
        if _MARKDOWN.fullmatch("".join(row.cells)[:_MAX_LINE_LENGTH]):
            findings.warn_of_row(row, "Left out as Markdown")
        else:
            rows.append(row)
    place = _heading_place(rows)
    if place is None:
        return _without_heading(rows, separator, findings)
    for row in rows[:place]:
        findings.warn_of_row(row, "Left out, above the headings")
    heading, names = rows[place], _names(rows[place])
    choices = [index for index, name in enumerate(names) if _CHOICE.fullmatch(name)]
    layout = Layout({}, [], heading, choices if len(choices) > 1 else [])
    for column in _HEADINGS:
        found = _matches(names, column)
        if len(found) > 1:
            raise InputError(f"row {heading.number}: two columns are named {column}")
        if found:
            layout.columns[column] = found[0]
    if layout.choices and "player" in names:
        layout.kahoot = "report"
    elif layout.choices and "(s)" in heading.cells[layout.columns["answer"]]:
        layout.kahoot = "template"
    used = {*layout.columns.values(), *layout.choices}
    unread = [
        quoted(cell) for index, cell in enumerate(heading.cells) if cell and index not in used
    ]
    if unread and not layout.kahoot:
        findings.warn(f"Columns that are not read: {', '.join(unread[:10])}.")

    for row in rows[place + 1 :]:
        if [cell.casefold() for cell in row.cells] == [cell.casefold() for cell in heading.cells]:
            findings.warn_of_row(row, "Left out, as the headings again")
        elif any(row.cell(index) for index in used) or len(row.cells) > len(heading.cells):
            layout.body.append(row)
        elif not "".join(row.cells).isdecimal():  # templates number their empty rows
            findings.warn_of_row(row, "Left out, with no question or answer")
    return layout


def _names(row: Row) -> list[str]:
    cells = (plain_line(cell[:_MAX_HEADING_LENGTH]).lower() for cell in row.cells)
    return [_ADVICE.sub("", cell).strip(" :*") for cell in cells]


def _matches(names: list[str], column: str) -> list[int]:
    for pattern in _HEADINGS[column]:
        found = [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]
        # Beside "B", "A" is the first of the choices.
        if found := [index for index in found if names[index] != "a" or "b" not in names]:
            return found
    return []


def _heading_place(rows: list[Row]) -> int | None:
    for place, row in enumerate(rows[:_MAX_ROWS_ABOVE_HEADING]):
        names = _names(row)
        if _matches(names, "question") and _matches(names, "answer"):
            return place
    return None


def _without_heading(rows: list[Row], separator: str, findings: Findings) -> Layout:
    paired = _paired(rows, separator, findings)
    rows, is_prose = paired or [_split_cloze(row) for row in rows], bool(paired)
    lines = [_split_line(row, separator) for row in rows]
    if 2 * sum(len(row.cells) == 1 for row in rows) > len(rows) and any(lines):
        findings.warn("Each line is read as a question, and the number at its end as the answer.")
        rows, is_prose = [line or row for line, row in zip(lines, rows, strict=True)], True
    rows = _without_numbering(rows, findings)
    start = next((n for n, row in enumerate(rows) if _could_be_question(row)), None)
    if start is None:
        raise InputError(
            "has no questions with whole-number answers; give two columns, the question and its "
            "answer, or a row that names the columns question and answer"
        )
    # Only the last row above the questions may have several cells, as headings that are unknown.
    start = min([start, *(n + 1 for n, row in enumerate(rows[:start]) if _filled(row) > 1)])
    for row in rows[:start]:
        findings.warn_of_row(row, "Left out as a title or headings")
    body = rows[start:]

    first = min(next(n for n, cell in enumerate(row.cells) if cell) for row in body)
    is_numbered = _is_numbering([row.cell(first) for row in body])
    if is_numbered and _mostly(body, first + 2) and not _mostly(body, first + 1):
        findings.warn("The first column is taken for the numbers of the questions.")
        first += 1
    columns = {"question": first, "answer": first + 1}
    if _mostly(body, first) and not _mostly(body, first + 1):
        findings.warn(
            "The first column is taken for the answers, and the second for the questions."
        )
        columns = {"question": first + 1, "answer": first}
    return Layout(columns, body, is_prose=is_prose)


def _paired(rows: list[Row], separator: str, findings: Findings) -> list[Row]:
    """Each question with the answer on the line below it; nothing unless all lines are so."""
    lines = [_LABEL.sub("", separator.join(row.cells)) for row in rows]
    is_answer = [bool(re.fullmatch(_NUMBER, line)) for line in lines]
    start = len(rows) % 2  # for a title
    if is_answer != [False] * start + [False, True] * (len(rows) // 2) or len(rows) < 2:
        return []
    if any(
        len(row.cells) > 1 and parse_answer(row.cells[-1]) is not None for row in rows[start::2]
    ):
        return []
    findings.warn("Each question is read with the number on the next line as its answer.")
    pairs = range(start, len(rows), 2)
    return [*rows[:start], *(Row(rows[n + 1].number, lines[n : n + 2], 2) for n in pairs)]


def _without_numbering(rows: list[Row], findings: Findings) -> list[Row]:
    """In "1. 6 x 7", a learner would take the numbering for a part of the sum."""
    found = [_NUMBERING.match(row.cells[0]) for row in rows]
    if not _is_numbering([each[0].strip() for each in found if each]):
        return rows
    findings.warn("The numbers before the questions are left out.")
    return [
        Row(row.number, [row.cells[0][each.end() :], *row.cells[1:]], row.width) if each else row
        for row, each in zip(rows, found, strict=True)
    ]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _could_be_question(row: Row) -> bool:
    if _PLAINLY_A_SUM.fullmatch(row.cells[0][:_MAX_LINE_LENGTH]):
        return True
    return _filled(row) > 1 and any(re.fullmatch(r"\W*\d[\W\d]*", cell[:80]) for cell in row.cells)


def _mostly(rows: list[Row], column: int) -> bool:
    """Whether most of a column's cells are whole numbers."""
    return 2 * sum(parse_answer(row.cell(column)) is not None for row in rows) > len(rows)


def _is_numbering(cells: list[str]) -> bool:
    return len(cells) > 1 and all(cell.rstrip(".)") == str(n) for n, cell in enumerate(cells, 1))


def _split_line(row: Row, separator: str) -> Row | None:
    line = separator.join(row.cells)
    if len(line) <= _MAX_LINE_LENGTH:
        for pattern in _LINES:
            if found := pattern.fullmatch(line):
                return Row(row.number, [found[1].strip(), found[2].strip()], 2)
    return None


def _split_cloze(row: Row) -> Row:
    """Anki's "6 x 7 = {{c1::42}}" holds its own answer."""
    gaps = _CLOZE.findall(row.cells[0][:_MAX_LINE_LENGTH])
    if len(gaps) != 1:
        return row
    return Row(row.number, [_CLOZE.sub("?", row.cells[0], count=1), gaps[0]], 2)
