"""Judges a claimed score by running its commands again.

Nothing else in a stranger's recording is believed: the run starts from its seed, never from a
keyframe, and the score is read from the world that results.
"""

from collections.abc import Sequence

from msgspec import structs

from ecs_game.core.app import App
from ecs_game.core.errors import IncompatibleError, InputError
from ecs_game.core.modes import Outcome, Score, Scoring, Setup
from ecs_game.core.recording import Recording
from ecs_game.core.replay import Replay
from ecs_game.core.simulation import Simulation
from ecs_game.core.tape import RULES_EDITION
from ecs_game.net.leaderboard.eligibility import why_unranked
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.verdict import Status, Verdict


def try_mode(app: App, id: str) -> None:
    """Raises if this server cannot play the mode even with no recording, as in a broken install."""
    mode = app.mode(id)
    setup = Setup(id, difficulty=mode.difficulties[0])
    Simulation(app, mode.prepare(setup) if mode.prepare else setup).step()


def judge(app: App, claim: Submission) -> Verdict:
    """May take any time and memory, so the server calls it only through `worker`."""
    edition = RULES_EDITION
    try:
        recording = Recording.from_bytes(claim.replay or b"")
        edition = recording.edition
        return structs.replace(_judge(app, claim, recording), edition=edition)
    except IncompatibleError as error:  # a later version of the server may read it
        return Verdict(Status.PENDING, str(error)[:200])
    except InputError as error:
        if isinstance(error.__context__, OSError):  # only the server's own files are opened
            raise
        return Verdict(Status.UNVERIFIED, str(error)[:200], edition=edition)


def _judge(app: App, claim: Submission, recording: Recording) -> Verdict:
    if recording.edition > RULES_EDITION:
        raise IncompatibleError(f"{recording.edition_mismatch}; the server needs an update")
    mode, setup = app.mode(claim.mode), recording.setup
    if mode.scoring is None or (setup.mode, setup.difficulty) != (claim.mode, claim.difficulty):
        raise InputError("the recording is of another mode or difficulty")
    # Before a simulation exists, since `setup.map` is a path that one would open.
    if unfair := why_unranked(mode, setup, recording.mods, slowed=recording.tape.slowed):
        return Verdict(Status.EXCLUDED, f"the run was played with {unfair}")
    scores, state = _play_out(Replay(app, recording), mode.scoring)
    if not scores:
        return Verdict(Status.EXCLUDED, "the run earns no score; perhaps it began at a later point")
    seats = [seat for seat, score in enumerate(scores) if _matches(claim, score)]
    if not seats:
        raise InputError("the recording gives another score")
    tiebreak = scores[seats[0]].tiebreak
    same = [f"{state}/{seat}" for seat in seats if scores[seat].tiebreak == tiebreak]
    return Verdict(Status.VERIFIED, tiebreak=tiebreak, fingerprints=same)


def _play_out(replay: Replay, scoring: Scoring) -> tuple[Sequence[Score], str]:
    """The scores and the state at the tick that ended the run; later ticks earn nothing."""
    simulation = replay.simulation
    world, ending = simulation.world, None
    while not replay.finished and replay.diverged_at is None:
        replay.step()
        if world.outcome == Outcome.RUNNING:  # also after a defeat, if the player tries again
            ending = None
        elif ending is None:
            ending = scoring.of(world), simulation.state_hash()
    if replay.diverged_at is not None:
        raise InputError(
            replay.recording.edition_mismatch
            or f"the rerun differs from the recording at tick {replay.diverged_at}"
        )
    if ending:
        return ending
    # Where more is better, stopping early gains nothing.
    if scoring.lowest_first or scoring.lowest_tiebreak_first:
        raise InputError("the recording stops before its run has ended")
    return scoring.of(world), simulation.state_hash()


def _matches(claim: Submission, score: Score) -> bool:
    same_tiebreak = claim.tiebreak in (None, score.tiebreak)
    return claim.table == score.table and claim.score == score.value and same_tiebreak
