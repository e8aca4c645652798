"""Which finished runs go into the local tables, and entering one that was played with no window."""

from ecs_game.core.modes import Outcome
from ecs_game.core.simulation import Simulation
from ecs_game.net.leaderboard.eligibility import why_unranked
from ecs_game.storage.scores import ScoreBook, clean_name
from ecs_game.storage.settings import settings_document


def kept_off_by(simulation: Simulation) -> str:
    """Such as "mods". A mod's own mode cannot be played without it, so it has local tables."""
    mode, world = simulation.mode, simulation.world
    mods = world.internals.app.mods
    is_a_mods_own = mode.id.split(":")[0] in dict(mods)
    slowed = simulation.recorder is not None and simulation.recorder.tape.slowed
    return why_unranked(mode, world.setup, () if is_a_mods_own else mods, slowed=slowed)


def enter_scores(simulation: Simulation, name: str = "") -> list[str]:
    """Adds a finished run to the local score tables, and returns messages for the player.

    It is for games in a terminal; the window does this by itself. With no name, the one in the
    settings is used. Nothing goes to a score server. Raises InputError if the tables cannot be
    written.
    """
    mode, world = simulation.mode, simulation.world
    if mode.scoring is None or world.outcome == Outcome.RUNNING or kept_off_by(simulation):
        return []
    book, difficulty, told = ScoreBook(), world.setup.difficulty, list[str]()
    recording = simulation.recording() if simulation.recorder else None
    for score in mode.scoring.of(world):
        place = book.place_for(mode, difficulty, score)
        told += book.notices
        if place:
            who = clean_name(score.who or name or settings_document().peek().name) or "Player"
            book.add(mode, difficulty, score, who, recording)
            result = mode.scoring.describe(score.value, score.tiebreak)
            told += [f"{who} takes place {place} in the best scores: {result}.", *book.notices]
    return told
