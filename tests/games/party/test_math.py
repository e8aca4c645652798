"""Stage 2."""

import operator

import pytest

from ecs_game.api import DIFFICULTIES
from ecs_game.api.testing import events_of
from ecs_game.games.party import move_pawn, pawn_of
from ecs_game.games.party.bots import BoardBot
from ecs_game.games.party.events import Answered, Rolled
from ecs_game.games.party.state import Waiting

SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}


def on_paths(table, paths=(1, 2, 3, 2), **more):
    board = table("party:math", **more)
    while board.game.waiting is Waiting.PATH:
        board.do(f"path_{paths[board.game.seat]}")
    return board


def test_each_player_picks_a_path_for_good(table):
    board = on_paths(table)
    board.do("path_1", "path_3")
    assert [pawn_of(board.world, seat).path for seat in range(4)] == [0, 1, 2, 1]


@pytest.mark.parametrize(("path", "signs", "steps"), [(1, "−", 12), (2, "×÷", 7), (3, "+", 12)])
def test_a_path_has_its_operations_and_its_length_and_no_die(table, path, signs, steps):
    board = on_paths(table, [path] * 4)
    answers, rolls = events_of(board.simulation, Answered), events_of(board.simulation, Rolled)
    while not (pawn := board.answer(right=True)).home:
        pass
    assert (pawn.turns, rolls) == (steps, [])
    asked = [(each.question.text.split(), each.given) for each in answers]
    assert {parts[1] for parts, _ in asked} == set(signs)
    assert all(SIGNS[sign](int(a), int(b)) == given for (a, sign, b, *_), given in asked)


def test_right_moves_a_step_and_wrong_stays_and_tries_a_new_question_next_round(table):
    board = on_paths(table)
    question = board.game.question
    wrong = board.answer(right=False)
    assert [board.answer(right=True).step for _ in range(3)] == [1, 1, 1]
    assert (board.pawn, wrong.step) == (wrong, 0)
    assert board.game.question != question


def test_what_is_no_number_costs_no_turn(table):
    board = on_paths(table)
    turn = board.game.turn
    board.do("confirm", text="seven")
    assert board.game.turn == turn


def test_a_tie_goes_to_sudden_death_and_then_to_the_die(table):
    board = on_paths(table, [2] * 4)
    a, b, c, d = board.game.order
    for right in (True, True, True, False):
        move_pawn(board.world, board.pawn, 6)
        board.answer(right)
    for right in (False, True, True, True, True):
        board.answer(right)
    board.roll(2)
    board.roll(5)
    assert board.game.ranking == [c, b, a, d]


def test_each_seat_has_numbers_of_its_own_difficulty(table):
    board = on_paths(table, [3] * 4, level_1="beginner", level_2="insane")
    answers = events_of(board.simulation, Answered)
    for _ in range(40):
        board.answer(right=False)
    child, parent = ([a.question.answer for a in answers if a.seat == seat] for seat in (0, 1))
    assert max(child) <= 21 < 100 < min(parent)


def test_no_path_is_the_best_at_every_skill(table):
    def rounds_needed(difficulty):
        board = on_paths(table, difficulty=difficulty)
        answers = events_of(board.simulation, Answered)
        for _ in range(1200):
            board.do(text=BoardBot(board.game.seat)(board.world).text)
            for seat in range(4):
                pawn_of(board.world, seat).step = 0
        marks = [[each.right for each in answers if each.seat == seat] for seat in range(3)]
        return [steps * len(m) / sum(m) for steps, m in zip((12, 7, 12), marks, strict=True)]

    needed = {difficulty: rounds_needed(difficulty) for difficulty in DIFFICULTIES}
    left, middle, right = needed["beginner"]
    assert max(left, right) < middle
    for difficulty in ("hard", "insane"):
        left, middle, right = needed[difficulty]
        assert middle < min(left, right)
    assert all(abs(left - right) < 2 for left, _, right in needed.values())
