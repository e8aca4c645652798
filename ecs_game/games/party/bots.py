"""A bot for the boards. It slips as people do: a lost carry, the wrong row of a table, a typo."""

import numpy as np

from ecs_game.api import Command, World, maths
from ecs_game.api.teaching import Question
from ecs_game.games.party.content import BoardPath, Level, level_of, rules_of
from ecs_game.games.party.quiz import CONFIRM, GIVE_UP, Turns
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Adventure, Waiting, board_of
from ecs_game.games.party.turns import PATHS

_NOTHING, _CONFIRM = Command(), Command.of(actions=[CONFIRM])
_READING = 0.9  # seconds before the first letter
_TYPO_COST = 1.3  # seconds to notice one and rub it out


class BoardBot:
    """It keeps no state, so after Continue it does just what it would have done."""

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def __call__(self, world: World) -> Command:
        game = world.resource(Adventure)
        if game.seat != self._seat:
            return _NOTHING
        if game.waiting not in (Waiting.PATH, Waiting.ANSWER, Waiting.WORD):
            return _CONFIRM
        level = level_of(world, seats_of(world)[self._seat].level)
        random = np.random.default_rng([world.setup.seed, game.turn, self._seat])
        if game.waiting is Waiting.PATH:
            return Command.of(actions=[PATHS[_pick_path(board_of(world).paths, level, random)]])
        return attempt(world, game, level, random)


def attempt(world: World, game: Turns, level: Level, random: np.random.Generator) -> Command:
    """A bot's go at the question or the word that is asked."""
    if game.question:
        return Command.of(text=str(_answer(game.question, level, random)))
    typed = _type(game.word, rules_of(world).word_seconds, level, random)
    return Command.of(text=typed, actions=[] if typed == game.word else [GIVE_UP])


def _pick_path(paths: tuple[BoardPath, ...], level: Level, random: np.random.Generator) -> int:
    """Mostly the one that suits it."""
    pace = [(level.hard_accuracy if p.hard else level.easy_accuracy) / p.steps for p in paths]
    return int(np.argmax([each * _luck(random, 0.25) for each in pace]))


def _answer(question: Question, level: Level, random: np.random.Generator) -> int:
    right = question.answer
    hard = question.topic in ("multiply", "divide")
    if random.random() < (level.hard_accuracy if hard else level.easy_accuracy):
        return right
    factors = [int(part) for part in question.text.split() if part.isdecimal()]
    near = factors if question.topic == "multiply" else [1, 2, 10 if right > 20 else 1]
    slips = [right + sign * by for by in near for sign in (1, -1) if by and right + sign * by >= 0]
    return int(random.choice(slips or [right + 1]))


def _type(word: str, seconds: float, level: Level, random: np.random.Generator) -> str:
    """The line as it stands when the word is done or the time is up."""
    seconds -= _READING * _luck(random, 0.3)
    pace = _luck(random, 0.25) / level.letters_a_second
    for done in range(len(word)):
        if random.random() < level.typos:
            seconds -= _TYPO_COST + pace
            if seconds < 0 and word[done + 1 : done + 2] not in ("", word[done]):
                return word[:done] + word[done + 1]  # two letters swapped
        seconds -= pace
        if seconds < 0:
            return word[:done]
    return word


def _luck(random: np.random.Generator, spread: float) -> float:
    """A log-normal factor around 1."""
    return maths.exp(maths.normal(random, 0.0, spread))
