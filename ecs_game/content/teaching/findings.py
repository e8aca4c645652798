"""Collects what a reader has to tell a teacher, without burying them in it."""

from collections import defaultdict
from collections.abc import Sequence

from ecs_game.content.spreadsheets.model import Row, Sheet, Spreadsheet
from ecs_game.core.errors import InputError
from ecs_game.features.questions.text import plain_line

_MAX_NAMED = 10  # rows for each kind of finding; the rest are counted
_MAX_QUOTED_LENGTH = 60


def quoted(text: str) -> str:
    """Returns a piece of a file in quotes, cut short and fit for a terminal."""
    shown = plain_line(text[:_MAX_QUOTED_LENGTH])
    return f"'{shown}…'" if len(text) > _MAX_QUOTED_LENGTH else f"'{shown}'"


class Findings:
    """Warnings, which a file loads with, and errors, which refuse it."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        self._spreadsheet = spreadsheet
        self._general = list(spreadsheet.warnings)
        self._by_cause: dict[str, list[str]] = defaultdict(list)
        self.errors: list[str] = []
        self.sheet = ""
        """The name of the sheet that is being read."""

    def warn(self, sentence: str) -> None:
        if sentence not in self._general:
            self._general.append(sentence)

    def warn_of_row(self, row: Row, cause: str, text: str | None = None) -> None:
        """`cause` is such as "Left out as a title". `text` is what to quote, by default the row."""
        shown = ", ".join(filter(None, row.cells)) if text is None else text
        self._by_cause[cause].append(f"{quoted(shown)} ({self._place(row)})")

    def warn_of_unread(self, read: Sequence[Sheet]) -> None:
        names = {sheet.name for sheet in read}
        if others := [quoted(s.name) for s in self._spreadsheet.sheets if s.name not in names]:
            used = _listed([quoted(sheet.name) for sheet in read], ", ")
            self.warn(f"Sheets that are read: {used}. Not read: {_listed(others, ', ')}.")

    def refuse_row(self, row: Row, cause: str) -> None:
        self.errors.append(f"{self._place(row)}: {cause}")

    def warnings(self) -> list[str]:
        by_row = [f"{cause}: {_listed(rows, ', ')}." for cause, rows in self._by_cause.items()]
        return self._general + by_row

    def refusal(self, cause: str = "") -> InputError:
        """The errors or else `cause`, and the warnings that may explain them."""
        if self.errors:
            return InputError("\n".join([_listed(self.errors, "\n"), *self._spreadsheet.warnings]))
        return InputError("\n".join([cause, *self.warnings()]))

    def _place(self, row: Row) -> str:
        several = len(self._spreadsheet.sheets) > 1
        return f"sheet {quoted(self.sheet)}, row {row.number}" if several else f"row {row.number}"


def _listed(items: list[str], separator: str) -> str:
    more = [f"and {len(items) - _MAX_NAMED:,} more"] if len(items) > _MAX_NAMED else []
    return separator.join(items[:_MAX_NAMED] + more)
