"""The rows of a sweep in a CSV or JSON Lines file, which is whole after every row."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Outcome
from ecs_game.experiments.plans import LAST_COLUMNS, RESULT_COLUMNS, Row, as_text
from ecs_game.experiments.running import FAILED
from ecs_game.storage.writing import cannot_write, write_atomically

MAX_FILE_BYTES = 2**30

_JSON_LINES = (".jsonl", ".ndjson")
_TEXT_COLUMNS = ("outcome", "state_hash", *LAST_COLUMNS)
_START_AFRESH = "name another file, or pass --overwrite"


class ResultFile:
    def __init__(self, path: Path, sweep_id: str, varied: Iterable[str]) -> None:
        if path.suffix.lower() not in (".csv", *_JSON_LINES):
            raise InputError(f"{path}: name a .csv or a .jsonl file for the rows")
        self._path, self._id = path, sweep_id
        self._is_csv = path.suffix.lower() == ".csv"
        self._first = ("seed", *varied, *RESULT_COLUMNS)
        self._columns = [*self._first, *LAST_COLUMNS]

    @contextmanager
    def locked(self) -> Iterator[None]:
        path = self._path.with_name(f".{self._path.name}.lock")
        if not path.parent.is_dir():
            raise InputError(f"{self._path}: its folder does not exist")
        try:
            lock = FileLock(path).acquire(timeout=0)
        except Timeout:
            raise InputError(f"{self._path}: another sweep is writing it") from None
        except OSError as error:
            raise cannot_write(self._path, error) from None
        with lock:  # its file stays: if it were deleted, two sweeps could each lock their own
            yield

    def read(self) -> list[Row]:
        """The rows so far. Raises InputError if the file holds anything else."""
        if not self._path.exists():
            return []
        if self._path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{self._path}: is too large to resume, over 1 GiB")
        data = self._path.read_bytes()
        whole, _, tail = data.rpartition(b"\n")
        if whole and self._id.encode() + (b"" if self._is_csv else b'"}') not in tail:
            data = whole  # the last row was cut short
        try:
            text = data.decode("utf-8-sig")
            rows = list(self._parse_csv(text) if self._is_csv else _parse_lines(text))
        except (ValueError, TypeError, RecursionError, csv.Error) as error:
            cause = f"is not a file of a sweep's rows ({error})"
            raise InputError(f"{self._path}: {cause}; {_START_AFRESH}") from None
        if any(row.get("sweep_id") != self._id for row in rows):
            raise self.of_another_sweep()
        for number, row in enumerate(rows, 1):
            if column := self._altered_column(row):
                cause = f"the {column} of row {number} is not as a sweep writes it"
                raise InputError(f"{self._path}: {cause}; {_START_AFRESH}")
        return rows

    def of_another_sweep(self) -> InputError:
        return InputError(
            f"{self._path}: holds the rows of another sweep: its mode, varied names, player, "
            f"ticks, mods or version of the game differ; {_START_AFRESH}"
        )

    def fits(self, row: Row) -> bool:
        """Whether the row can be appended, or brings a new column."""
        return not self._is_csv or row.keys() <= set(self._columns)

    def append(self, row: Row) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(self._encoded([row]))
        except OSError as error:
            raise cannot_write(self._path, error) from None

    def rewrite(self, rows: list[Row]) -> None:
        names = dict.fromkeys(name for row in rows for name in row)
        stats = [name for name in names if name not in (*self._first, *LAST_COLUMNS)]
        self._columns = [*self._first, *stats, *LAST_COLUMNS]
        header = [{name: name for name in self._columns}] if self._is_csv else []
        write_atomically(self._path, self._encoded(header + rows))

    def _altered_column(self, row: Row) -> str:
        """A spreadsheet may have rewritten the numbers, and the runs would then not be found."""
        is_right = {name: name in row for name in (*self._first, *LAST_COLUMNS)} | {
            "seed": type(row.get("seed")) is int,
            "ticks": type(row.get("ticks")) is int,
            "outcome": row.get("outcome") in (*Outcome, FAILED),
            "state_hash": row.get("error")
            or re.fullmatch("[0-9a-f]{16}", str(row.get("state_hash"))),
        }
        return next((name for name, right in is_right.items() if not right), "")

    def _encoded(self, rows: list[Row]) -> bytes:
        if not self._is_csv:
            return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
        text = io.StringIO()
        cells = ([as_text(row.get(name)) for name in self._columns] for row in rows)
        csv.writer(text, lineterminator="\n").writerows(cells)
        return text.getvalue().encode()

    def _parse_csv(self, text: str) -> Iterator[Row]:
        csv.field_size_limit(MAX_FILE_BYTES)
        lines = [
            cells for cells in csv.reader(io.StringIO(text, newline="")) if "".join(cells).strip()
        ]
        header, *rows = lines or [self._columns]
        if "sweep_id" not in header:
            raise ValueError("its first line has no column sweep_id between commas")
        for number, cells in enumerate(rows, 1):
            if len(cells) == len(header):
                yield {name: _value(name, cell) for name, cell in zip(header, cells, strict=True)}
            elif number < len(rows):  # the last may have been cut at a line break in a cell
                raise ValueError(f"row {number} has {len(cells)} cells, not {len(header)}")


def _parse_lines(text: str) -> Iterator[Row]:
    return (dict(json.loads(line)) for line in text.split("\n") if line.strip())


def _value(column: str, cell: str) -> object:
    """A cell becomes a number or a list only if that is written back as the very same text."""
    if cell and column not in _TEXT_COLUMNS:
        with suppress(ValueError):
            if as_text(value := json.loads(cell)) == cell:
                return value
    return cell or None
