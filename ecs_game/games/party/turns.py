"""One player's turn: what it asks for, and what the command does."""

from typing import get_args

from ecs_game.api import Command, World
from ecs_game.api.teaching import Operation, arithmetic_question
from ecs_game.games.party.content import level_of
from ecs_game.games.party.events import PathChosen, Rolled, TurnMissed
from ecs_game.games.party.moving import advance
from ecs_game.games.party.quiz import CONFIRM, GIVE_UP, show_word, take_answer, take_typing
from ecs_game.games.party.seats import seats_of
from ecs_game.games.party.state import Adventure, Pawn, Waiting, board_of, pawn_of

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
        drawn = world.random(f"party:sums:{seat}").integers(len(operations))
        _ask(world, operations[drawn])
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
    right = take_answer(world, game, command, bool(game.ties))
    if right is None:
        return
    if game.ties:
        game.ties[0].marks.append(int(right))
    elif right:
        advance(world, pawn, 1)
    game.waiting = Waiting.TURN_OVER


def _show_word(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    show_word(world, game, command)


def _type_word(world: World, game: Adventure, pawn: Pawn, command: Command) -> None:
    if (right := take_typing(world, game, command)) is not None:
        game.waiting = Waiting.ROLL if right else Waiting.TURN_OVER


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
