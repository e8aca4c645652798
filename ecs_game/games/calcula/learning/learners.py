"""Joins a run to a learner's records: what it starts from, and what it leaves in them."""

from dataclasses import replace
from datetime import date
from time import monotonic

import msgspec

from ecs_game.api import Catalog, Setup
from ecs_game.api.teaching import decode_questions
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.learning.tutor import (
    AIMS,
    PUPIL,
    Marked,
    Pupil,
    SettingChanged,
    Task,
)
from ecs_game.games.calcula.skills.curriculum import Curriculum

LEARNER = "learner"
"""The key of `Setup.extras` that names the profile."""


class Learner:
    """One profile's records. Each method raises InputError if they cannot be used."""

    def __init__(self, name: str, catalog: Catalog | None = None) -> None:
        """Only `set` and `keep` need the catalog."""
        self.name, self._curriculum = name, Curriculum(catalog)
        self._asked_at = monotonic()

    def settings(self) -> dict[str, str]:
        with records.opened(self._curriculum) as kept:
            return kept.settings(self.name)

    def set(self, name: str, value: str) -> None:
        with records.opened(self._curriculum, write=True) as kept:
            kept.set(self.name, name, value)

    def forget(self) -> None:
        if records.path().exists():
            with records.opened(self._curriculum, write=True) as kept:
                kept.forget(self.name)

    def pupil(self) -> Pupil:
        with records.opened(self._curriculum) as kept:
            own = [each for each in kept.assignments() if each.learner in (None, self.name)]
            tasks = [_task(each, kept.done_of(each).get(self.name, [])) for each in own]
            tasks = [task for task in tasks if task.left > 0]
            today = date.today().toordinal()
            return Pupil(kept.estimate(self.name), today, tasks, kept.settings(self.name))

    def fitted(self, setup: Setup) -> Setup:
        """The setup, with the learner's estimate, assignments and own difficulty."""
        pupil = self.pupil()
        own = pupil.settings.get("difficulty", "")
        extras = setup.extras | {PUPIL: msgspec.json.encode(pupil).decode()}
        return replace(setup, extras=extras, difficulty=own if own in AIMS else setup.difficulty)

    def start_timer(self) -> None:
        """Call it as a question is shown."""
        self._asked_at = monotonic()

    def keep(self, event: Marked | SettingChanged) -> None:
        if isinstance(event, SettingChanged):
            self.set(event.name, event.value)
            return
        seconds = round(monotonic() - self._asked_at, 1)
        mark = replace(event.mark, day=date.today().toordinal(), seconds=seconds)
        with records.opened(self._curriculum, write=True) as kept:
            kept.add(self.name, mark)


def _task(assignment: records.Assignment, done: list[str]) -> Task:
    if not assignment.pack:
        return Task(assignment.id, assignment.title, assignment.goal - len(done), assignment.skills)
    left = [each for each in decode_questions(assignment.pack) if each.text not in done]
    return Task(assignment.id, assignment.title, len(left), questions=left)


def prepare(setup: Setup) -> Setup:
    return Learner(setup.extras.get(LEARNER, "")).fitted(setup)
