"""The file in which records travel between computers."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from ecs_game.api import InputError, read_text
from ecs_game.api.teaching import (
    FileContents,
    FileType,
    Question,
    decode_questions,
    plain_line,
)
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.reports import write_report
from ecs_game.games.calcula.skills.curriculum import Curriculum

MAX_BYTES = 128 * 2**20

_KIND, _VERSION = "calcula records", 1
_Id = Annotated[int, Meta(ge=0, le=2**53)]
_Time = Annotated[float, Meta(ge=0, le=1e11)]
_Day = Annotated[int, Meta(ge=1, le=date.max.toordinal())]
_Text = Annotated[str, Meta(max_length=1000)]
_Flag = Annotated[int, Meta(ge=0, le=1)]
_Level = Annotated[int, Meta(ge=0, le=3)]
# A time, an id, and then `records.MARK_COLUMNS`.
_Row = tuple[_Time, _Id, _Day, _Text, _Level, _Flag, _Flag, _Flag, _Text, _Text, _Text, _Time, _Id]


@dataclass
class _Heading:
    kind: str = ""
    version: int = 0


@dataclass
class _Learner:
    settings: Annotated[list[tuple[_Text, _Text, _Time]], Meta(max_length=100)]
    answers: list[_Row]


@dataclass
class _File(_Heading):
    learners: dict[str, _Learner] = field(default_factory=dict)
    assignments: list[records.Assignment] = field(default_factory=list)


def export(curriculum: Curriculum) -> Path:
    """Writes every named learner's records, and returns where. Guest's stay on this computer."""
    with records.opened(curriculum) as kept:
        names = filter(None, profiles.names())
        learners = {name: _Learner(kept.dated_settings(name), kept.rows(name)) for name in names}
        file = _File(_KIND, _VERSION, learners, kept.assignments(withdrawn_too=True))
    # The files of several computers will be put in one folder.
    name = f"records-{date.today()}-{records.new_id() % 16**4:04x}.json"
    return write_report(name, msgspec.json.encode(file))


def merge(curriculum: Curriculum, text: str) -> str:
    """Adds what is new in the text of a `RECORDS` file, and returns what to tell the teacher."""
    file, added = _parse(text), 0
    names = dict(zip(file.learners, profiles.find_or_add_all(list(file.learners)), strict=True))
    with records.opened(curriculum, write=True) as kept:
        for theirs, learner in file.learners.items():
            new = kept.add_rows(names[theirs], learner.answers)
            for setting in learner.settings:
                kept.set(names[theirs], *setting)
            if new:
                kept.estimate_afresh(names[theirs])
            added += new
        for assignment in file.assignments:
            assignment.learner = names.get(assignment.learner or "", assignment.learner)
            kept.assign(assignment)
    return f"Merged. Learners: {len(names)}. New answers: {added:,}."


def _parse(text: str) -> _File:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.kind != _KIND:
            raise InputError("it is not a file of Calcula's records")
        if heading.version > _VERSION:
            raise InputError(f"it is of version {heading.version}; update the game")
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"it is not a whole file of Calcula's records: {error}") from None
    for name in file.learners:
        profiles.checked_name(name)
    for each in file.assignments:
        if not (0 < each.id <= 2**53 and 0 < each.day <= date.max.toordinal() and each.goal > 0):
            raise InputError(f"the assignment {plain_line(each.title)[:40]!r} is damaged")
        each.title = plain_line(each.title)[:60]
        if each.pack and not all(map(_is_plain, decode_questions(each.pack))):
            raise InputError(f"the questions of {each.title!r} are damaged")
    return file


def _is_plain(question: Question) -> bool:
    """As a question pack makes them."""
    texts = (*question.text.split("\n"), question.worked, question.topic, question.hint)
    is_short = max(map(len, texts)) <= 400 and abs(question.answer) < 10**12
    extras = question.picture or question.mistakes or question.tier not in range(6)
    return is_short and not extras and all(text == plain_line(text) for text in texts)


def _read(path: Path, encoding: str | None) -> FileContents:
    text = read_text(path, MAX_BYTES)
    try:
        learners = _parse(text).learners
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    entries = [(plain_line(name), f"{len(each.answers):,}") for name, each in learners.items()]
    return FileContents(text=text, columns=("learner", "answers"), entries=entries)


RECORDS = FileType(title="Records", read=_read, suffixes=(".json",))
