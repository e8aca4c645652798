"""A question or a word within a turn, as the Adventure and the Carnival both ask them."""

from typing import Protocol

from ecs_game.api import TICK_RATE, Checkpoint, Command, World, to_ticks
from ecs_game.api.teaching import Operation, Question, arithmetic_question, parse_answer
from ecs_game.games.party.content import level_of, rules_of
from ecs_game.games.party.events import Answered, WordEnded
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Waiting
from ecs_game.games.party.words import draw_word, same_word

CONFIRM, GIVE_UP = "confirm", "give_up"


class Turns(Protocol):
    """What the two board games' states have in common."""

    waiting: Waiting
    seat: int
    turn: int
    question: Question | None
    word: str
    typed: str
    ticks_left: int
    used_words: list[str]


def question_for(world: World, seat: int, operation: Operation) -> Question:
    """Returns a question of the seat's own difficulty."""
    tier = level_of(world, seats_of(world)[seat].level).easy_tier
    return arithmetic_question(world.random(f"party:sums:{seat}"), operation, tier)


def take_answer(world: World, game: Turns, command: Command, play_off: bool = False) -> bool | None:
    """Returns whether the answer is right, or None if the command holds none."""
    given = parse_answer(command.text) if command.text else None
    if given is None or game.question is None:
        return None
    world.send(answered := Answered(game.seat, game.question, given, play_off))
    return answered.right


def show_word(world: World, game: Turns, command: Command) -> None:
    if CONFIRM in command.actions:
        game.word = draw_word(world, seats_of(world)[game.seat].level, game.used_words)
        game.used_words.append(game.word)
        game.ticks_left = to_ticks(rules_of(world).word_seconds)
        game.waiting = Waiting.WORD
        world.send(Checkpoint())


def take_typing(world: World, game: Turns, command: Command) -> bool | None:
    """Returns whether the word was typed in time, or None while its clock runs.

    A command's text is the whole line as it now stands.
    """
    game.typed = command.text
    game.ticks_left -= 1
    right = same_word(game.typed, game.word)
    ended = right or game.ticks_left <= 0 or GIVE_UP in command.actions
    if ended:
        world.send(WordEnded(game.seat, game.word, game.typed, right))
    if right or game.ticks_left % TICK_RATE == 0:  # so that pulling the plug wins no time back
        world.send(Checkpoint())
    return right if ended else None
