"""Learners: their names, their choice of topics, and the report of how they are doing."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

import msgspec

from ecs_game.api import Catalog, Document, InputError, SaveSlot, Setup, World, user_folder
from ecs_game.api.teaching import all_topics
from ecs_game.games.calcula.asking import REMEMBERED_MARKS, Answered, Lessons
from ecs_game.games.calcula.packs import printable
from ecs_game.games.calcula.state import MODE

LONGEST_NAME = 20
MOST_PROFILES = 200
GUEST = "Guest"
"""What the profile "" is called."""


@dataclass
class Record:
    asked: int = 0
    right: int = 0
    latest: list[bool] = field(default_factory=list)

    @property
    def percent(self) -> int:
        return round(100 * self.right / max(1, self.asked))


@dataclass
class Profile:
    topics: list[str] = field(default_factory=list)
    records: dict[str, Record] = field(default_factory=dict)
    pictures: bool = True
    """Whether the terminal draws the map and the portraits."""


@dataclass
class _Register:
    profiles: dict[str, Profile] = field(default_factory=dict)


def _document() -> Document[_Register]:
    return Document(user_folder("calcula") / "profiles.json", _Register, version=1)


def names() -> list[str]:
    """Every profile, with "" first."""
    return sorted({"", *_document().read().profiles}, key=str.casefold)


def read(name: str) -> Profile:
    return _document().read().profiles.get(name, Profile())


def peek(name: str) -> Profile:
    """Like `read`, but an empty profile if there is any trouble."""
    return _document().peek().profiles.get(name, Profile())


def change(name: str, edit: Callable[[Profile], object]) -> None:
    _document().update(lambda register: edit(register.profiles.setdefault(name, Profile())))


def find_or_add(typed: str) -> str:
    """The profile of that name in any letter case, made if there is none."""
    name, known = printable(typed), names()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A name has from 1 to {LONGEST_NAME} characters.")
    for each in known:
        if (each or GUEST).casefold() == name.casefold():
            return each
    if len(known) >= MOST_PROFILES:
        raise InputError(f"There can be at most {MOST_PROFILES} profiles.")
    change(name, lambda profile: None)
    return name


def remove(name: str) -> None:
    SaveSlot(MODE, name).delete()
    _document().update(lambda register: register.profiles.pop(name, None))


def note_answer(name: str, answered: Answered) -> None:
    def count(profile: Profile) -> None:
        record = profile.records.setdefault(answered.question.topic, Record())
        record.asked += 1
        record.right += answered.right
        record.latest = [*record.latest, answered.right][-REMEMBERED_MARKS:]

    change(name, count)


def note_topics(name: str, world: World) -> None:
    change(name, lambda profile: setattr(profile, "topics", world.resource(Lessons).chosen))


def fitted(setup: Setup, name: str) -> Setup:
    """The setup, with the learner's latest marks, so that a new game starts at their level."""
    marks = {topic: record.latest for topic, record in read(name).records.items()}
    return replace(setup, extras=setup.extras | {"marks": msgspec.json.encode(marks).decode()})


def topics_command(name: str, world: World) -> str:
    """What brings a game into line with the profile's choice of topics, or "" if it is."""
    known, wanted = list(all_topics(world.catalog)), read(name).topics
    chosen = [id for id in known if id in wanted]
    if chosen == world.resource(Lessons).chosen:
        return ""
    return "topics " + (" ".join(str(known.index(id) + 1) for id in chosen) or "all")


def title_of(catalog: Catalog, topic: str) -> str:
    """A question pack's topics are their own titles."""
    known = all_topics(catalog)
    return known[topic].title if topic in known else topic


def report(catalog: Catalog, profile: Profile) -> list[tuple[str, Record]]:
    """The topics that were asked about, weakest first."""
    rows = [(title_of(catalog, topic), record) for topic, record in profile.records.items()]
    return sorted(rows, key=lambda row: (row[1].percent, row[0]))


def export(catalog: Catalog, *profiles: str) -> Path:
    """Writes the report of one learner or of several as CSV, and returns where."""
    text = io.StringIO()
    # With every text in quotes, a spreadsheet that splits at semicolons finds no new cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("profile", "topic", "asked", "right", "accuracy_percent"))
    for name in profiles:
        for topic, record in report(catalog, read(name)):
            cells = _inert(name or GUEST), _inert(topic), record.asked, record.right, record.percent
            writer.writerow(cells)
    stem = f"report-{_file_name(profiles[0] or GUEST)}" if len(profiles) == 1 else "everyone"
    path = user_folder("reports") / f"calcula-{stem}.csv"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.getvalue(), "utf-8-sig", newline="")  # Excel needs the mark
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    return path


def _inert(text: str) -> str:
    """An apostrophe goes before any sign that could begin a formula, after a separator too."""
    return re.sub(r"(^|[,;])([\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])", r"\1'\2", printable(text))


def _file_name(name: str) -> str:
    plain = re.sub(r"\W", "_", name)
    return plain if plain == name else f"{plain}-{sha256(name.encode()).hexdigest()[:6]}"
