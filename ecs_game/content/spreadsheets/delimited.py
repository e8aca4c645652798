"""Splits text into rows and cells: CSV with any usual separator, and Quizlet's exports."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ecs_game.content.spreadsheets.model import Row, RowBuilder
from ecs_game.core.errors import InputError

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 200
_MAX_LINES = 2_000_000  # a spreadsheet may save a million empty rows
_CARD = re.compile(r"[^\t]+\t[^\t]+|[^,]+,[^,]+")


def parse_delimited(text: str, separator: str | None = None) -> tuple[list[Row], str]:
    """Returns the rows that hold something, and the separator. Raises InputError."""
    if text.count("\n") > _MAX_LINES:
        raise InputError(f"has more than the limit of {_MAX_LINES:,} lines")
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
        if separator.isalnum() or separator in ' "':
            raise InputError(f"its first line names {separator!r}, which is no separator")
    elif separator is None or separator not in text:
        text = _one_card_a_line(text)
        separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    try:
        return RowBuilder().rows(_split(text, separator, quoted=True)), separator
    except _QuoteError:
        if separator != "\t":
            raise
    # Quizlet and plain lists never quote a cell, so a quotation mark there is part of the text.
    return RowBuilder().rows(_split(text, separator, quoted=False)), separator


class _QuoteError(InputError):
    pass


def _split(text: str, separator: str, *, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    if quoted and '"' in text:
        # Spaces between a closing quote and its separator are harmless, but a strict reader balks.
        quoted_cell = rf'((?:^|{re.escape(separator)}) *+"(?:[^"]++|"")*+") *+'
        text = re.sub(quoted_cell, r"\1", text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=separator != " ",
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        if "limit" in str(error):
            raise InputError(f"row {number + 1}: a cell is too long") from None
        raise _QuoteError(f"row {number + 1}: a quotation mark is unmatched") from None


def _one_card_a_line(text: str) -> str:
    """Quizlet can put all cards on one line: "6 x 7,42;9 x 3,27"."""
    if "\n" in text.strip():
        return text
    cards = text.strip().removesuffix(";").split(";")
    return "\n".join(cards) if len(cards) > 1 and all(map(_CARD.fullmatch, cards)) else text


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator splits, and how many into equally many cells."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        widths = Counter(len(row) for row in islice(reader, _SAMPLE_ROWS) if len(row) > 1)
    except csv.Error:
        return 0, 0
    return widths.total(), max(widths.values(), default=0)
