"""What a mod of Dice Party imports, for its squares and mini games. It never imports Arcade.

The names that `ecs_game.games.party` has had since release 0.1 are there too.
"""

from ecs_game.games.party.content import Character
from ecs_game.games.party.events import Landed
from ecs_game.games.party.field import (
    Cue,
    contestants,
    keep_inside,
    match_ticks,
    spawn_contestants,
    steer,
)
from ecs_game.games.party.hosting import add_mini_game
from ecs_game.games.party.match import Contestant
from ecs_game.games.party.match_bot import MiniGameBot
from ecs_game.games.party.moving import move_pawn
from ecs_game.games.party.quiz import question_for
from ecs_game.games.party.seats import SEAT_OPTIONS, Seat, seats_of
from ecs_game.games.party.state import Pawn, pawn_of
from ecs_game.games.party.words import words_for

__all__ = [
    "SEAT_OPTIONS",
    "Character",
    "Contestant",
    "Cue",
    "Landed",
    "MiniGameBot",
    "Pawn",
    "Seat",
    "add_mini_game",
    "contestants",
    "keep_inside",
    "match_ticks",
    "move_pawn",
    "pawn_of",
    "question_for",
    "seats_of",
    "spawn_contestants",
    "steer",
    "words_for",
]
