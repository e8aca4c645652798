"""What every kind of table is read into, and the limits on its size."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ecs_game.core.errors import InputError

MAX_BYTES = 16_000_000
MAX_ROWS = 110_000
MAX_CELLS = 1_000_000


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a `Sheet` that holds something."""

    number: int
    """From 1, as a spreadsheet program shows it."""
    cells: list[str]
    """Trimmed, and without the empty ones at the end."""
    width: int
    """How many cells it was written with, empty ones included."""

    def cell(self, column: int) -> str:
        """Returns the cell in a column counted from 0, or "" past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of a text file."""

    name: str
    """Empty for a text file."""
    rows: list[Row]


@dataclass(frozen=True)
class Spreadsheet:
    """What `read_spreadsheet` found in a file."""

    sheets: list[Sheet]
    """Those that are visible and hold something."""
    format: str
    """One of "workbook", "text" and "anki"."""
    encoding: str | None = None
    """None for a workbook."""
    separator: str = ""
    """What stood between the cells of a text file."""
    warnings: list[str] = field(default_factory=list)
    """What to tell whoever gave the file, such as that its encoding was detected."""


class RowBuilder:
    """Makes rows of raw cells, and counts all of a file's against the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def rows(self, numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
        rows = []
        for number, raw in numbered:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells, len(raw)))
            self._rows += bool(cells)
            self._cells += len(cells)
            if self._rows > MAX_ROWS:
                raise InputError(f"has more than the limit of {MAX_ROWS:,} rows")
            if self._cells > MAX_CELLS:
                raise InputError(f"has more than the limit of {MAX_CELLS:,} cells")
        return rows
