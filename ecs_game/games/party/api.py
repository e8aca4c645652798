"""What a mini game is written with. Its view is a `ecs_game.games.party.view.api.MiniGameView`."""

from ecs_game.games.party.content import Character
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
from ecs_game.games.party.quiz import question_for
from ecs_game.games.party.seats import Seat, seats_of
from ecs_game.games.party.words import words_for

__all__ = [
    "Character",
    "Contestant",
    "Cue",
    "MiniGameBot",
    "Seat",
    "add_mini_game",
    "contestants",
    "keep_inside",
    "match_ticks",
    "question_for",
    "seats_of",
    "spawn_contestants",
    "steer",
    "words_for",
]
