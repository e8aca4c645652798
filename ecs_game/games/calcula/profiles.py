"""Learners: their names, their choice of topics, and their marks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated

import msgspec

from ecs_game.api import Catalog, Document, InputError, SaveSlot, Setup, World, user_folder
from ecs_game.api.teaching import all_topics, plain_line
from ecs_game.games.calcula.asking import REMEMBERED_MARKS, Answered, Lessons
from ecs_game.games.calcula.drill import DRILL
from ecs_game.games.calcula.journey.state import JOURNEY
from ecs_game.games.calcula.learning.estimate import FACT
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import PUPIL, Pupil
from ecs_game.games.calcula.skills.curriculum import Skill
from ecs_game.games.calcula.state import MODE

MAX_NAME_LENGTH = 40
MAX_PROFILES = 200
GUEST = "Guest"
"""What the profile "" is called."""

_Tally = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


@dataclass
class Record:
    asked: _Tally = 0
    right: _Tally = 0
    latest: list[bool] = field(default_factory=list)

    @property
    def percent(self) -> int:
        return round(100 * self.right / max(1, self.asked, self.right))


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


def check() -> list[str]:
    """Sets a damaged file aside, and returns what to tell the player. Call it before the rest."""
    document = _document()
    document.read()
    return document.notices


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


def checked_name(typed: str) -> str:
    name = plain_line(typed)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"A name has from 1 to {MAX_NAME_LENGTH} characters.")
    return name


def find_or_add(typed: str) -> str:
    """The profile of that name in any letter case, made if there is none."""
    return find_or_add_all([typed])[0]


def find_or_add_all(typed: list[str]) -> list[str]:
    """If any cannot be made, none is."""
    known = {(name or GUEST).casefold(): name for name in names()}
    before = set(known.values())
    found = [known.setdefault(name.casefold(), name) for name in map(checked_name, typed)]
    if new := {name: Profile() for name in found if name not in before}:
        if len(known) > MAX_PROFILES:
            raise InputError(f"There can be at most {MAX_PROFILES} profiles.")
        _document().update(lambda register: register.profiles.update(new | register.profiles))
    return found


def remove(name: str) -> None:
    for mode in (MODE, JOURNEY, DRILL):
        SaveSlot(mode, name).delete()
    Learner(name).forget()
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
    """A Quest's setup, with the learner's marks and grade, so that it starts at their level."""
    setup = Learner(name).fitted(setup)
    pupil = msgspec.json.decode(setup.extras[PUPIL], type=Pupil)
    if not pupil.estimate.grade:  # its recording may go to a leaderboard
        setup = replace(setup, extras={k: v for k, v in setup.extras.items() if k != PUPIL})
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
    known = all_topics(catalog).get(topic) or catalog.all(Skill).get(topic)
    return known.title if known else "Facts" if topic == FACT else plain_line(topic)
