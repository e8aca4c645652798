"""Whole games: their order, scoring, fairness and saves; and what mods can add."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_game.api import DIFFICULTIES, Checkpoint, InputError, Outcome, Replay, Setup, Simulation
from ecs_game.api.testing import events_of, play_out
from ecs_game.games.party import Landed, move_pawn, pawn_of
from ecs_game.games.party.events import Answered, Rolled, WordEnded
from ecs_game.games.party.standings import standings
from ecs_game.games.party.state import Adventure, StageResult, Waiting


def played(games, seed=0, difficulty="easy", **options):
    simulation = Simulation(games, Setup("party:adventure", seed, difficulty, options=options))
    assert play_out(simulation) == Outcome.FINISHED
    return simulation


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_three_stages_in_order_give_ten_five_three_and_nothing_summed(games, difficulty):
    stats = played(games, 3, difficulty).stats()
    stages = stats["stages"]
    assert [stage["board"] for stage in stages] == ["party:teleport", "party:math", "party:words"]
    for stage in stages:
        assert dict(zip(stage["places"], stage["points"], strict=True)) == {1: 10, 2: 5, 3: 3, 4: 0}
    assert stats["points"] == [sum(stage["points"][seat] for stage in stages) for seat in range(4)]


def test_fewer_turns_break_a_tie_and_then_the_last_stage():
    results = [
        StageResult("", [1, 2, 3, 4], [10, 5, 3, 0], [8, 9, 12, 12]),
        StageResult("", [2, 1, 4, 3], [5, 10, 0, 3], [9, 8, 11, 12]),
    ]
    assert [each.seat for each in standings(results)] == [1, 0, 2, 3]


def test_the_turn_order_is_drawn_for_each_stage(games):
    simulation, orders = Simulation(games, Setup("party:adventure", 1)), set()
    game = simulation.world.resource(Adventure)
    simulation.watch(Checkpoint, lambda world, _: orders.add(tuple(game.order)))
    play_out(simulation)
    assert len(orders) == 3


def test_only_humans_score_and_a_handicap_has_its_own_table(games):
    def scores(**options):
        simulation = played(games, **options)
        return simulation.mode.scoring.of(simulation.world), simulation.stats()["points"]

    fair, points = scores(player_3="human")
    assert {s.who: s.value for s in fair} == {"Player 1": points[0], "Player 3": points[2]}
    assert {s.table for s in fair} == {""}
    assert [s.table for s in scores(level_2="beginner")[0]] == ["custom"]


@pytest.mark.parametrize(
    ("count", "least", "most"),
    [(40, 0.1, 0.4), pytest.param(1000, 0.2, 0.3, marks=pytest.mark.slow)],
)
def test_games_of_equal_bots_all_end_and_no_seat_is_favoured(games, count, least, most):
    wins = Counter(played(games, seed).stats()["winner"] for seed in range(count))
    assert all(least <= wins[seat] / count <= most for seat in range(4)), wins


def test_better_bots_slip_less_and_wrong_answers_are_near_misses(games):
    levels = {f"level_{n}": level for n, level in enumerate(DIFFICULTIES, 1)}
    answers, words = [], []
    for seed in range(12):
        simulation = Simulation(games, Setup("party:adventure", seed, options=levels))
        simulation.watch(Answered, lambda world, event: answers.append(event))
        simulation.watch(WordEnded, lambda world, event: words.append(event))
        play_out(simulation)
    marks = [[each.right for each in answers + words if each.seat == seat] for seat in range(4)]
    shares = [sum(each) / len(each) for each in marks]
    assert 0.5 < shares[0] < shares[1] < shares[2] < shares[3] < 1
    assert all(abs(a.given - a.question.answer) <= max(2, a.question.answer / 2) for a in answers)


def test_every_turn_is_saved(games):
    simulation, saved = Simulation(games, Setup("party:adventure")), set()
    game = simulation.world.resource(Adventure)
    simulation.watch(Checkpoint, lambda world, _: saved.add(game.turn))
    play_out(simulation)
    assert saved == set(range(1, game.turn + 1))


@settings(max_examples=12)
@given(seed=st.integers(0, 999), tick=st.integers(1, 220))
def test_a_continued_game_has_the_same_turn_rolls_questions_and_words(games, seed, tick):
    def rest_of(simulation):
        seen = [events_of(simulation, event) for event in (Rolled, Answered, WordEnded)]
        turn = simulation.world.resource(Adventure).turn
        play_out(simulation)
        return turn, seen, simulation.state_hash()

    simulation = Simulation(games, Setup("party:adventure", seed))
    play_out(simulation, ticks=tick)
    continued = Simulation.load(games, simulation.save())
    assert rest_of(continued) == rest_of(simulation)


@pytest.mark.parametrize("player", ["bot", "idle", "random"])
@pytest.mark.parametrize("mode", ["adventure", "squares", "practice", "squares_practice"])
def test_any_player_makes_a_run_that_replays(games, mode, player):
    simulation = Simulation(games, Setup(f"party:{mode}", 2), record=True)
    play_out(simulation, player, ticks=600)
    replay = Replay(games, simulation.recording())
    while not replay.finished:
        replay.step()
    assert (replay.diverged_at, replay.simulation.state_hash()) == (None, simulation.state_hash())


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"options": {"colour_1": "blue", "colour_3": "blue"}}, "both be blue"),
        ({"extras": {"boards": "party:teleprot"}}, "did you mean 'party:teleport'"),
        ({"map": "maze.tmx"}, "not played on Tiled maps"),
    ],
)
def test_an_impossible_setup_is_refused(games, setup, cause):
    with pytest.raises(InputError, match=cause):
        Simulation(games, Setup("party:adventure", **setup))


def test_a_mod_adds_a_board_and_kinds_of_square(modded, table):
    def send_home(world, landed):
        if landed.kind == "mine:rocket":
            move_pawn(world, pawn_of(world, landed.seat), 99)

    app = modded(
        """
        [square]
        spring = { sprite = "party:square_plus", push = 2 }
        rocket = { sprite = "party:square_times" }
        [board.lane]
        title = "Short Lane"
        rules = "teleport"
        [[board.lane.paths]]
        route = [[200, 200], [440, 160]]
        squares = ["party:start", "spring", "rocket", "party:red", "party:blue", "party:finish"]
        """,
        lambda app: app.on(Landed, send_home),
    )
    board = table("mine:lane", app=app)
    assert board.roll(1).step == 3
    assert board.roll(2).home
    assert play_out(board.simulation) == Outcome.FINISHED


def test_a_stage_ends_five_rounds_after_the_first_finish_and_ranks_the_rest_by_distance(table):
    board = table("party:teleport")
    board.lay({})
    first, *rest = board.game.order
    assert board.roll(1, at=49).home
    while board.game.waiting is Waiting.ROLL:
        board.roll(1, at=10 + rest.index(board.game.seat))
    assert board.game.round == 6
    assert board.game.ranking == [first, *rest[::-1]]
