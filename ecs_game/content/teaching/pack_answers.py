"""Reads the answers of a question pack, and refuses any that can be read in two ways."""

import re

from ecs_game.content.spreadsheets.anki import without_html
from ecs_game.content.spreadsheets.model import Row
from ecs_game.content.teaching.findings import Findings, quoted
from ecs_game.content.teaching.pack_layouts import Layout
from ecs_game.core.errors import InputError
from ecs_game.features.questions.question import parse_answer
from ecs_game.features.questions.text import plain_line

MAX_ANSWER = 10**12 - 1

_ONE_GROUP = re.compile(r"[-−+]?([1-9]\d{0,2})([.,])(\d{3})")
_AFTER_A_COMMA = re.compile(r"\d+(\.\d+)?")
_FEW_ROWS = 2  # too few to show that a column holds numbers on purpose


class NotANumberError(InputError):
    """The answer is plainly something else than a whole number, such as a word."""


class Answers:
    """Reads each row's answer in the light of the whole sheet."""

    def __init__(self, layout: Layout, separator: str, findings: Findings) -> None:
        self._layout, self._separator, self._findings = layout, separator, findings
        self._column = layout.columns["answer"]
        self._numbers_follow = len(layout.body) > _FEW_ROWS and all(
            _AFTER_A_COMMA.fullmatch(row.cell(self._column + 1)) for row in layout.body
        )
        # In a multiple-choice quiz, "2" is the number 2 or the second choice.
        as_choices = sum(self._chosen(row) is not None for row in layout.body)
        as_values = sum(self.cell(row, self._column) in self.choices(row) for row in layout.body)
        self._may_be_choice = layout.kahoot == "template" or as_choices >= as_values
        self._may_be_value = layout.kahoot != "template" and as_values >= as_choices
        if layout.kahoot == "report":
            self._may_be_choice, self._may_be_value = False, True

    def cell(self, row: Row, column: int) -> str:
        text = row.cell(column)
        return plain_line(without_html(text) if self._layout.kahoot else text)

    def choices(self, row: Row) -> list[str]:
        return [self.cell(row, column) for column in self._layout.choices]

    def read(self, row: Row) -> int:
        """Raises InputError with the cause."""
        self._check_not_split(row)
        text = self.cell(row, self._column)
        if not text:
            raise NotANumberError("the answer is missing")
        if self._layout.choices:
            text = self._resolve_choice(row, text)
        return self._number(row, text)

    def _check_not_split(self, row: Row) -> None:
        """An unquoted "1,000" or "3,5" falls into two cells, and would be read as 1 or 3."""
        layout, column = self._layout, self._column
        before, text, after = row.cell(max(0, column - 1)), row.cell(column), row.cell(column + 1)
        if self._separator == ",":
            if column and before[-1:].isdecimal() and re.match(r"0\d\d", text):
                raise InputError(_split_message(before.rpartition(" ")[2], text))
            if text[-1:].isdecimal() and _AFTER_A_COMMA.fullmatch(after):
                if self._could_be_split(row, after):
                    raise InputError(_split_message(text, after))
                if layout.columns.get("topic") == column + 1:
                    cause = "Read as an answer and a topic, not as one number"
                    self._findings.warn_of_row(row, cause, f"{text},{after}")
        if layout.heading and len(row.cells) > len(layout.heading.cells):
            raise InputError(
                "has more cells than there are headings; put text with commas in quotes"
            )
        extra = [] if layout.heading else row.cells[max(layout.columns.values()) + 1 :]
        if any(parse_answer(cell) is not None for cell in extra):
            raise InputError(
                "has several numbers, any of which could be the answer; add a row that names the "
                "columns question and answer"
            )
        if extra:
            self._findings.warn_of_row(row, "Left out, after the answer", ", ".join(extra))

    def _could_be_split(self, row: Row, after: str) -> bool:
        heading, following = self._layout.heading, self._column + 1
        if heading is None or re.match(r"0\d", after) or row.width > heading.width:
            return True
        if following == self._layout.columns.get("level") or following in self._layout.choices:
            return False
        # A spreadsheet writes every cell of a row, and quotes those with commas.
        is_last = following >= len(heading.cells) - 1
        is_text = following in self._layout.columns.values()
        return row.width < heading.width or (is_last and is_text and not self._numbers_follow)

    def _chosen(self, row: Row) -> str | None:
        """The choice that the answer's cell points to, by its number or letter."""
        text, choices = self.cell(row, self._column).lower(), self.choices(row)
        found = re.fullmatch(r"(?:answer|option|choice)?[ _]?([1-9a-f])\)?", text)
        if found is None:
            return None
        place = int(found[1]) - 1 if found[1].isdecimal() else "abcdef".index(found[1])
        return choices[place] or None if place < len(choices) else None

    def _resolve_choice(self, row: Row, text: str) -> str:
        if self._layout.kahoot and re.search(r"\d ?, \d|^\d,\d(,\d)*$", text):
            raise NotANumberError(f"{quoted(text)} names several right answers")
        chosen = self._chosen(row)
        if not self._may_be_choice and (chosen is None or text.isdecimal()):
            return text
        if chosen is None and self._may_be_value:
            return text
        if chosen is None:
            raise InputError(f"the answer {quoted(text)} points to none of the choices")
        if self._may_be_value and text.isdecimal() and chosen != text:
            raise InputError(
                f"the answer {quoted(text)} could be that number, or choice {text}, which is "
                f"{quoted(chosen)}; give the choice's letter"
            )
        return chosen

    def _number(self, row: Row, text: str) -> int:
        # Spreadsheets mark text with an apostrophe, and accountants write a negative in brackets.
        plain = re.sub(r"^\((.*)\)$", r"-\1", text.removeprefix("'"))
        if plain != text.removeprefix("'"):
            self._findings.warn_of_row(row, "Read as a negative number", text)
        if grouped := _ONE_GROUP.fullmatch(plain):
            # Where the comma is the decimal mark, spreadsheets put something else between cells.
            if self._layout.is_prose or not grouped[2] == self._separator == ",":
                small = f"{grouped[1]}.{grouped[3]}".rstrip("0").rstrip(".")
                raise InputError(
                    f"the answer {quoted(text)} is ambiguous: it could be {small} or "
                    f"{grouped[1]}{grouped[3]}; write it with digits only"
                )
            self._findings.warn_of_row(row, "The comma is read as marking thousands", text)
        answer = parse_answer(plain)
        if answer is not None and abs(answer) <= MAX_ANSWER:
            return answer
        if re.fullmatch(r"-?[\d.,]+[eE]\+\d+", text[:30]):  # how Excel saves a long number
            raise InputError(
                f"the answer {quoted(text)} may have lost digits; format it as a number"
            )
        raise NotANumberError(
            f"the answer {quoted(text)} is not a plain whole number of up to 12 digits"
        )


def _split_message(left: str, right: str) -> str:
    return (
        f"{quoted(f'{left},{right}')} is ambiguous: it could be one number or two cells; write "
        "numbers with digits only, or save the file as a workbook"
    )
