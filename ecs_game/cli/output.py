"""What commands print: JSON for scripts, tables and progress bars for people."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

CHECK_FAILED = 1
BAD_INPUT = 2


def fail(message: str, status: int) -> NoReturn:
    print(f"ecs-game: {message}", file=sys.stderr)
    sys.exit(status)


def warn(message: str) -> None:
    print(f"ecs-game: warning: {message}", file=sys.stderr)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Cells are plain text, never markup. Numbers are set to the right."""
    rows = list(rows)
    table = Table(title=Text(title) if title else None, title_justify="left", box=box.SIMPLE_HEAD)
    table.show_header = any(headings)
    for column, heading in enumerate(headings):
        numeric = bool(rows) and all(isinstance(row[column], int | float) for row in rows)
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(
            *(Text(f"{cell:.3f}" if isinstance(cell, float) else str(cell)) for cell in row)
        )
    Console().print(table)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Yields `report(done, total=None)`. Shows only on a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)
