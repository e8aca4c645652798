"""A class list, as a school's office or a teacher keeps it in a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ecs_game.api import InputError
from ecs_game.api.teaching import (
    QUESTION_PACK,
    FileContents,
    FileType,
    Row,
    plain_line,
    read_spreadsheet,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.learning.tutor import AIMS
from ecs_game.games.calcula.skills.curriculum import GRADES, Curriculum

_HEADINGS = {
    "name": r"(full |display )?name|(student|pupil|learner|child)(s|'s)?( full)?( name)?",
    "first": r"(student |pupil )?(first ?|given |fore)name",
    "last": r"(student |pupil )?(last ?|family |sur)name",
    "grade": r"grade( level)?",
    "year": r"(school )?year( group)?",
    "difficulty": r"difficulty",
}
_TITLE_ROWS = 10  # the most that may stand above the headings


def enrol(curriculum: Curriculum, text: str) -> str:
    """Makes a profile for each learner in the text of a `CLASS_LIST`, unless they have one."""
    entries = msgspec.json.decode(text, type=list[tuple[str, str, str]])
    before = len(profiles.names())
    names = profiles.find_or_add_all([name for name, _, _ in entries])
    with records.opened(curriculum, write=True) as kept:
        for name, (_, grade, difficulty) in zip(names, entries, strict=True):
            for setting, value in (("grade", grade), ("difficulty", difficulty)):
                if value:
                    kept.set(name, setting, value)
    return f"Learners in the list: {len(names)}. New here: {len(profiles.names()) - before}."


def _read(path: Path, encoding: str | None) -> FileContents:
    book = read_spreadsheet(path, encoding)
    warnings = [*book.warnings]
    try:
        entries = _entries(book.sheets[0].rows if book.sheets else [], warnings)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if len(book.sheets) > 1:
        warnings.append(f"Only the first sheet, {plain_line(book.sheets[0].name)}, was read.")
    return FileContents(
        text=_encode(entries),
        columns=("name", "grade", "difficulty"),
        entries=entries,
        encoding=book.encoding,
        warnings=warnings,
    )


def _encode(entries: Sequence[tuple[str | int, ...]]) -> str:
    return msgspec.json.encode(entries).decode()


def _columns(row: Row) -> dict[str, int]:
    cells = [plain_line(cell).replace("_", " ").casefold().rstrip(":") for cell in row.cells]
    return {
        kind: place
        for kind, pattern in _HEADINGS.items()
        for place, cell in reversed([*enumerate(cells)])
        if re.fullmatch(pattern, cell)
    }


def _entries(rows: list[Row], warnings: list[str]) -> list[tuple[str, str, str]]:
    headings = [(len(c), -n, c) for n, c in enumerate(map(_columns, rows[:_TITLE_ROWS]))]
    named = [each for each in headings if {"name", "first"} & set(each[2])]
    if named:
        _, place, columns = max(named, key=lambda each: each[:2])
        rows = rows[1 - place :]
    elif any(len(row.cells) > 1 for row in rows):
        raise InputError("has no heading Name, or First name, to tell its columns apart")
    else:
        columns = {"name": 0}
        warnings.append("There is no heading Name, so every line is taken as a name.")
    if "year" in columns and "grade" not in columns:
        warnings.append("Years are taken as in England, where Year 4 is grade 3. Use Grade if not.")
    if not 0 < len(rows) < profiles.MAX_PROFILES:
        raise InputError(f"has {len(rows):,} learners, and needs 1 to {profiles.MAX_PROFILES - 1}")
    entries, seen = [], dict[str, int]()
    for row in rows:
        try:
            entries.append(_entry({kind: row.cell(place) for kind, place in columns.items()}))
            first = seen.setdefault(entries[-1][0].casefold(), row.number)
            if first != row.number:
                raise InputError(f"row {first} has the same name; add an initial to one")
        except InputError as error:
            raise InputError(f"row {row.number}: {error}") from None
    return entries


def _entry(cells: dict[str, str]) -> tuple[str, str, str]:
    if "last" in cells or "name" not in cells:
        name = f"{cells.get('first') or cells.get('name', '')} {cells.get('last', '')}"
    else:
        name = cells["name"]
    if name.strip() and not any(map(str.isalnum, name)):
        raise InputError(f"{plain_line(name)[:20]!r} is not a name")
    grade, written = "", cells.get("grade", cells.get("year", ""))
    if written:
        found = re.fullmatch(r"\D{0,6}(\d{1,2})(?:[.,]0)?\D{0,9}", written)
        number = int(found[1]) - ("grade" not in cells) if found else 0
        if number not in GRADES:
            raise InputError(f"{plain_line(written)[:20]!r} is not among grades 1 to 8")
        grade = str(number)
    difficulty = plain_line(cells.get("difficulty", "")).casefold()
    if difficulty and difficulty not in AIMS:
        raise InputError(f"the difficulty {difficulty[:20]!r} is not one of {', '.join(AIMS)}")
    return profiles.checked_name(name), grade, difficulty


CLASS_LIST = FileType(
    title="Class list", read=_read, suffixes=QUESTION_PACK.suffixes, encode=_encode
)
