"""The ways to play Dice Party."""

from dataclasses import replace

from ecs_game.api import Mode, Option, Scoring
from ecs_game.api.teaching import WORD_LIST
from ecs_game.games.party import squares, stages, standings, turns
from ecs_game.games.party.bots import BoardBot
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.runner import Runner, SkilledRunner
from ecs_game.games.party.seats import SEAT_OPTIONS

_VIEWS = "ecs_game.games.party.view"

ADVENTURE = Mode(
    id="party:adventure",
    title="Adventure",
    description="Race over three boards: Teleport, Math and Words.",
    start=stages.start_adventure,
    seats=SEATS,
    actions=turns.ACTIONS,
    options=SEAT_OPTIONS,
    files={"words": WORD_LIST},
    bot=BoardBot,
    stats=standings.adventure_stats,
    scoring=Scoring(
        of=standings.adventure_scores,
        describe=lambda points, turns: f"{points:.0f} points, {turns:.0f} turns",
        lowest_tiebreak_first=True,
    ),
    saves=True,
    turn_based=True,
    view=f"{_VIEWS}.adventure:AdventureView",
    capacity=2_000,
)

SQUARES = Mode(
    id="party:squares",
    title="Disappearing Squares",
    description="The floor keeps vanishing. Be the last one standing.",
    start=squares.start_squares,
    seats=SEATS,
    options=SEAT_OPTIONS,
    bot=Runner,
    skilled_bot=SkilledRunner,
    stats=squares.squares_stats,
    scoring=Scoring(
        of=squares.squares_scores,
        describe=lambda points, seconds: f"{points:.0f} points, {seconds:.1f} s",
    ),
    saves=True,
    view=f"{_VIEWS}.squares:SquaresView",
    capacity=200,
)

# Modes of their own, so that practising never touches a save or a score.
PRACTICE = replace(
    ADVENTURE,
    id="party:practice",
    title="Practice",
    description="One short board, for no score.",
    start=stages.start_practice,
    options={"stage": Option(label="Stage", choices=("teleport", "math", "words")), **SEAT_OPTIONS},
    scoring=None,
    saves=False,
)

SQUARES_PRACTICE = replace(
    SQUARES,
    id="party:squares_practice",
    title="Squares practice",
    description="Disappearing Squares, for no score.",
    scoring=None,
    saves=False,
)
