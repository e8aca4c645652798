"""Stage 1. The board's finish is square 50."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import Command, Position, Tile
from ecs_game.api.testing import events_of
from ecs_game.games.party import Pawn
from ecs_game.games.party.content import SquareKind
from ecs_game.games.party.events import Moved, Rolled, TurnMissed
from ecs_game.games.party.state import Square, Waiting, squares_of


@pytest.fixture
def board(table):
    return table("party:teleport")


def test_the_squares_are_tiles_of_five_colours(board):
    squares = board.world.query(Square, Tile)
    kinds = [board.world.catalog.get(SquareKind, square.kind) for _, square, _ in squares]
    assert len(kinds) == 51
    assert {kind.colour for kind in kinds[1:-1]} == {"green", "black", "red", "yellow", "blue"}
    assert all(kind.warps == (kind.colour == "black") for kind in kinds)
    assert {kind.lose_turns for kind in kinds} == {0, 3}


@pytest.mark.parametrize("value", range(1, 7))
def test_a_roll_moves_that_many_squares(board, value):
    board.lay({})
    pawn = board.roll(value, at=10)
    here = next(at for _, each, at in board.world.query(Pawn, Position) if each is pawn)
    square = board.world.require(squares_of(board.world, 0)[10 + value][0], Position)
    assert (pawn.step, here.x, here.y) == (10 + value, square.x, square.y)


def test_only_the_player_in_turn_can_roll(board):
    rolls, seat = events_of(board.simulation, Rolled), board.game.seat
    board.simulation.step(*(Command.of(actions=["confirm"] * (n != seat)) for n in range(4)))
    assert (rolls, board.game.seat) == ([], seat)


def test_players_may_share_a_square(board):
    assert [board.roll(2).step for _ in range(4)] == [2] * 4


@pytest.mark.parametrize(
    ("blacks", "end"),
    [((10, 13, 5), 13), ((10, 8, 14), 8), ((10, 6, 14), 14), ((10, 14, 15), 14), ((10,), 10)],
    ids=["forward", "back", "a tie goes forward", "no second warp", "no other black"],
)
def test_black_warps_to_the_nearest_other_black(board, blacks, end):
    board.lay(dict.fromkeys(blacks, "black"))
    assert board.roll(3, at=7).step == end


def test_a_digger_costs_exactly_three_turns(board):
    board.lay({4: "red_digger"})
    missed, rolls = events_of(board.simulation, TurnMissed), events_of(board.simulation, Rolled)
    caught = board.roll(4)
    while board.game.round < 5 or board.game.seat != caught.seat:
        board.do("confirm") if board.game.seat == caught.seat else board.roll(1, at=10)
    assert missed == [TurnMissed(caught.seat, left) for left in (2, 1, 0)]
    assert [roll.seat for roll in rolls].count(caught.seat) == 1
    assert board.roll(1).step == 5


def test_passing_a_digger_costs_nothing(board):
    board.lay({4: "red_digger"})
    assert board.roll(5).lost_turns == 0


def test_an_exact_roll_finishes(board):
    assert board.roll(4, at=46).home


def test_four_from_the_end_a_six_lands_two_from_the_end_and_warps_back_by_colour(board):
    board.lay({48: "green", 49: "green", 43: "green", 30: "green", 45: "red"})
    moves = events_of(board.simulation, Moved)
    pawn = board.roll(6, at=46)
    assert [(move.how, move.end) for move in moves[-3:]] == [
        ("hop", 50),
        ("bounce", 48),
        ("warp_back", 43),
    ]
    assert (pawn.step, pawn.home) == (43, False)


@pytest.mark.parametrize(
    ("kinds", "end", "lost"),
    [
        ({48: "black", 49: "black", 40: "black", 39: "black"}, 40, 0),
        ({48: "green", 49: "green"}, 48, 0),
        ({48: "red", 41: "red_digger"}, 41, 3),
        ({48: "red_digger", 41: "red"}, 41, 0),
    ],
    ids=["black goes back too", "no such square", "onto a digger", "off a digger"],
)
def test_after_a_bounce(board, kinds, end, lost):
    board.lay(kinds)
    pawn = board.roll(6, at=46)
    assert (pawn.step, pawn.lost_turns) == (end, lost)


@given(at=st.integers(0, 49), value=st.integers(1, 6))
def test_any_move_warps_once_at_most_and_only_an_exact_one_finishes(table, at, value):
    board = table("party:teleport")
    moves = events_of(board.simulation, Moved)
    pawn = board.roll(value, at=at)
    assert pawn.home == (at + value == 50) == (pawn.step == 50)
    assert sum("warp" in move.how for move in moves) <= 1


def test_the_round_is_played_out_and_the_die_ranks_those_who_finish_in_it(board):
    first, second, third, fourth = board.game.order
    board.roll(1, at=49)
    board.roll(1)
    board.roll(1, at=49)
    board.roll(1, at=49)
    for value in (3, 3, 5, 2, 6):  # the fourth wins at once; the other two roll again
        board.roll(value)
    assert board.game.waiting is Waiting.STANDINGS
    points = board.simulation.stats()["stages"][0]["points"]
    assert [points[seat] for seat in (fourth, third, first, second)] == [10, 5, 3, 0]
