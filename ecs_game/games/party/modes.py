"""The ways to play Dice Party."""

from dataclasses import replace

from ecs_game.api import Mode, Option, Scoring
from ecs_game.api.teaching import WORD_LIST
from ecs_game.games.party import cup, squares, stages, standings, turns
from ecs_game.games.party.bots import BoardBot
from ecs_game.games.party.carnival import rounds
from ecs_game.games.party.content import SEATS
from ecs_game.games.party.hosting import CAPACITY
from ecs_game.games.party.match import BUTTON
from ecs_game.games.party.quiz import CONFIRM, GIVE_UP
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
    view=f"{_VIEWS}.adventure.view:AdventureView",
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

# These two get their bots from `plugin`, as a bot needs the app to find each mini game's own.
CARNIVAL = Mode(
    id="party:carnival",
    title="Carnival",
    description="Chase trophies round a changing board, with a mini game after every round.",
    start=rounds.start_carnival,
    seats=SEATS,
    actions=(CONFIRM, GIVE_UP, BUTTON),
    options={
        "board": Option(label="Board", choices=("bay", "fair", "peak")),
        "rounds": Option(label="Rounds", choices=range(10, 21, 5)),
        **SEAT_OPTIONS,
    },
    files={"words": WORD_LIST},
    stats=rounds.carnival_stats,
    scoring=Scoring(
        of=rounds.carnival_scores,
        describe=lambda trophies, coins: f"{trophies:.0f} trophies, {coins:.0f} coins",
    ),
    saves=True,
    view=f"{_VIEWS}.carnival.view:CarnivalView",
    capacity=CAPACITY,
)

CUP = Mode(
    id="party:cup",
    title="Cup",
    description="Mini games only: whoever wins most takes the Cup.",
    start=cup.start_cup,
    seats=SEATS,
    actions=(BUTTON,),
    options={"games": Option(label="Best of", choices=(5, 7, 10, 3)), **SEAT_OPTIONS},
    stats=cup.cup_stats,
    scoring=Scoring(
        of=cup.cup_scores, describe=lambda wins, points: f"{wins:.0f} won, {points:.0f} points"
    ),
    saves=True,
    view=f"{_VIEWS}.cup:CupView",
    capacity=CAPACITY,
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
