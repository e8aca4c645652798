"""Writes a finished run's scores down: in the local tables, and in the queue for the server."""

from __future__ import annotations

import uuid
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Score
from ecs_game.net.leaderboard.eligibility import proof_of, why_unranked
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.storage.scores import ScoreBook, clean_name

if TYPE_CHECKING:
    from ecs_game.frontend.play import Play


@dataclass(frozen=True)
class Entered:
    score: Score
    name: str
    run_id: str
    among_best: bool
    """It is in a local table."""
    queued: bool
    """It waits for its name, and then goes to the server."""


def kept_off_by(play: Play) -> str:
    """Such as "mods". A mod's own mode cannot be played without it, so it has local tables."""
    mode, mods = play.simulation.mode, play.shell.app.mods
    is_a_mods_own = mode.id.split(":")[0] in dict(mods)
    return why_unranked(mode, play.world.setup, () if is_a_mods_own else mods)


def enter_scores(play: Play) -> list[Entered]:
    """At once, so that nothing is lost, under a name that can be changed afterwards."""
    scoring = play.simulation.mode.scoring
    if scoring is None or kept_off_by(play):
        return []
    entered = [_enter(play, score) for score in scoring.of(play.world)]
    return [each for each in entered if each.among_best or each.queued]


def _enter(play: Play, score: Score) -> Entered:
    shell, mode, difficulty = play.shell, play.simulation.mode, play.world.setup.difficulty
    name = clean_name(score.who or shell.settings.name) or "Player"
    recording = play.simulation.recording() if play.simulation._recording else None
    run_id, among_best, queued = uuid.uuid4().hex, False, False
    try:
        book = ScoreBook()
        if book.place_for(mode, difficulty, score):
            run_id, among_best = book.add(mode, difficulty, score, name, recording).run_id, True
    except InputError as error:
        shell.notify(f"The score or its recording was not saved. {error}")
    if shell._leaderboard.address and not shell.app.mods:
        submission = Submission(
            mode.id,
            difficulty,
            name,
            float(score.value),
            float(score.tiebreak),
            score.table,
            run_id,
            proof_of(recording) if recording else None,
        )
        try:
            shell._leaderboard.enqueue(submission)
            queued = True
        except InputError as error:
            shell.notify(f"The score will not go to the leaderboard. {error}")
    return Entered(score, name, run_id, among_best, queued)
