"""One player's turn: what it asks for, and what the command does."""

from typing import get_args

from ecs_game.api import TICK_RATE, Checkpoint, Command, World, to_ticks
from ecs_game.api.teaching import Operation, arithmetic_question, parse_answer
from ecs_game.games.party.content import level_of, rules_of
from ecs_game.games.party.events import Answered, PathChosen, Rolled, TurnMissed, WordEnded
from ecs_game.games.party.moving import advance
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Adventure, Pawn, Waiting, board_of, pawn_of
from ecs_game.games.party.words import draw_word, same_word

CONFIRM, GIVE_UP = "confirm", "give_up"
PATHS = ("path_1", "path_2", "path_3")
ACTIONS = (CONFIRM, GIVE_UP, *PATHS)


def begin_turn(world: World, seat: int) -> None:
    game, board, pawn = world.resource(Adventure), board_of(world), pawn_of(world, seat)
    game.seat, game.question, game.word, game.typed = seat, None, "", ""
    game.turn += 1
    if game.ties:
        game.waiting = Waiting.ROLL
        if left := game.ties[0].questions_left:  # one operation for all, whatever their paths
            _ask(world, get_args(Operation)[-left % 4])
    elif game.round == 0:
        game.waiting = Waiting.PATH
    elif pawn.lost_turns:
        game.waiting = Waiting.STUCK
    elif board.rules == "math":
        operations = board.paths[pawn.path].operations
        _ask(world, operations[world.random(f"party:sums:{seat}").integers(len(operations))])
    else:
        game.waiting = Waiting.READY if board.rules == "words" else Waiting.ROLL


def play_turn(world: World) -> None:
    game = world.resource(Adventure)
    if step := _STEPS.get(game.waiting):
        step(world, game, pawn_of(world, game.seat), world.commands[game.seat])


def _ask(world: World, operation: Operation) -> None:
    game = world.resource(Adventure)
    level = level_of(world, seats_of(world)[game.seat].level)
    tier = level.easy_tier if operation in ("add", "subtract") else level.hard_tier
    game.question = arithmetic_question(world.random(f"party:sums:{game.seat}"), operation, tier)
    game.waiting = Waiting.ANSWER


def _pick_path(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    offered = PATHS[: len(board_of(world).paths)]
    if picked := [action for action in offered if action in command.actions]:
        pawn.path = PATHS.index(picked[0])
        world.send(PathChosen(pawn.seat, pawn.path))
        game.waiting = Waiting.TURN_OVER


def _roll(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    if CONFIRM not in command.actions:
        return
    # Each seat has a stream of its own, so nothing that anyone does changes a coming roll.
    value = int(world.random(f"party:die:{pawn.seat}").integers(1, 7))
    world.send(Rolled(pawn.seat, value, bool(game.ties)))
    if game.ties:
        game.ties[0].marks.append(value)
    else:
        advance(world, pawn, value)
    game.waiting = Waiting.TURN_OVER


def _answer(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    given = parse_answer(command.text) if command.text else None
    if given is None or game.question is None:
        return
    answered = Answered(pawn.seat, game.question, given, bool(game.ties))
    world.send(answered)
    if game.ties:
        game.ties[0].marks.append(int(answered.right))
    elif answered.right:
        advance(world, pawn, 1)
    game.waiting = Waiting.TURN_OVER


def _show_word(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    if CONFIRM in command.actions:
        game.word = draw_word(world, seats_of(world)[pawn.seat].level, game.used_words)
        game.used_words.append(game.word)
        game.ticks_left = to_ticks(rules_of(world).word_seconds)
        game.waiting = Waiting.WORD
        world.send(Checkpoint())


def _type_word(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    """A command's text is the whole line as it now stands."""
    game.typed = command.text
    game.ticks_left -= 1
    right = same_word(game.typed, game.word)
    if right or game.ticks_left <= 0 or GIVE_UP in command.actions:
        world.send(WordEnded(pawn.seat, game.word, game.typed, right))
        game.waiting = Waiting.ROLL if right else Waiting.TURN_OVER
    if right or game.ticks_left % TICK_RATE == 0:  # so that pulling the plug wins no time back
        world.send(Checkpoint())


def _sit_out(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    pawn.lost_turns -= 1
    world.send(TurnMissed(pawn.seat, pawn.lost_turns))
    game.waiting = Waiting.TURN_OVER


_STEPS = {
    Waiting.PATH: _pick_path,
    Waiting.ROLL: _roll,
    Waiting.ANSWER: _answer,
    Waiting.READY: _show_word,
    Waiting.WORD: _type_word,
    Waiting.STUCK: _sit_out,
}
