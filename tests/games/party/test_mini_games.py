"""The mini games, each alone and in the Cup. profiling/party.py measures their balance."""

from collections import Counter
from pathlib import Path

import pytest

import ecs_game.games.party.mini_games as shipped
from ecs_game.api import (
    Command,
    InputError,
    Outcome,
    Position,
    Replay,
    RigidBody,
    Setup,
    Simulation,
    Velocity,
    create_app,
)
from ecs_game.api.testing import play_out, run
from ecs_game.games.party.api import Contestant, contestants
from ecs_game.games.party.content import MiniGame
from ecs_game.games.party.cup import Cup
from ecs_game.games.party.match import Match
from ecs_game.games.party.mini_games import (
    balloons,
    barrels,
    fireflies,
    football,
    meadow,
    sweeper,
    watch,
)

NEW = [
    "tubs",
    "balloons",
    "fireflies",
    "football",
    "meadow",
    "rafts",
    "barrels",
    "watch",
    "sweeper",
]
PRESS = Command.of(actions=["button"])


def started(games, name, seed=0, difficulty="easy", **options):
    """Past the countdown. Seat 0 stands alone, or is paired with seat 3."""
    setup = Setup(f"party:{name}", seed, difficulty, options=options, extras={"ranking": "0123"})
    simulation = Simulation(games, setup)
    run(simulation, 181)
    return simulation


def player(simulation, seat):
    return next(row for row in contestants(simulation.world) if row[1].seat == seat)


def press(simulation, seat):
    simulation.step(*(PRESS if each == seat else Command() for each in range(4)))
    simulation.step()


def test_there_are_ten_of_three_kinds_and_four_use_rigid_bodies(games):
    kinds = Counter(entry.teams for entry in games.catalog.all(MiniGame).values())
    assert kinds == {"free_for_all": 4, "two_against_two": 3, "one_against_three": 3}
    rigid = []
    for name in NEW:
        play_out(simulation := started(games, name), ticks=60)
        assert simulation.mode.actions == ("button",)
        rigid += [name] * bool(simulation.world.query(RigidBody))
    assert rigid == ["tubs", "football", "rafts", "barrels"]


@pytest.mark.parametrize(
    "who", ["bot", *(pytest.param(w, marks=pytest.mark.slow) for w in ("idle", "random", "novice"))]
)
@pytest.mark.parametrize("name", NEW)
def test_each_ends_within_a_minute_and_goes_on_alike_from_a_save(games, name, who):
    simulation = Simulation(games, Setup(f"party:{name}", 1))
    play_out(simulation, who, ticks=2300)
    continued = Simulation.load(games, simulation.save())
    for each in (simulation, continued):
        assert play_out(each, who, ticks=63 * 60 - 2300) == Outcome.FINISHED
    assert continued.state_hash() == simulation.state_hash()
    assert who != "bot" or max(simulation.stats()["scores"]) > 0
    for _, _, at, _ in contestants(simulation.world):
        assert abs(at.x) < 190 and abs(at.y) < 90


@pytest.mark.parametrize(
    "name", ["balloons", *(pytest.param(n, marks=pytest.mark.slow) for n in NEW if n != "balloons")]
)
def test_insane_bots_beat_beginners(games, name):
    alone = games.catalog.get(MiniGame, f"party:{name}").teams == "one_against_three"
    levels = ["insane", "beginner", "beginner", "beginner" if alone else "insane"]
    won = 0
    for seed in range(5):
        simulation = started(
            games, name, seed, **{f"level_{n}": it for n, it in enumerate(levels, 1)}
        )
        play_out(simulation)
        places = simulation.stats()["places"]
        won += places[0] == 1 or (not alone and places[3] == 1)
    assert won >= 4


def test_nobody_moves_during_the_countdown(games):
    simulation = Simulation(games, Setup("party:tubs"))
    run(simulation, 180, *[Command.of((1, 0), actions=["button"])] * 4)
    assert all(velocity == Velocity() for *_, velocity in contestants(simulation.world))


def test_a_tie_is_played_on_until_someone_scores_or_is_shared_after_ten_seconds(games):
    simulation = started(games, "meadow")
    run(simulation, 46 * 60)
    twin = simulation.clone()
    player(twin, 1)[1].score = 1
    twin.step()
    assert twin.stats()["places"] == [4, 1, 1, 4]
    play_out(simulation, "idle")
    assert (simulation.stats()["places"], simulation.world.tick) == ([2] * 4, 58 * 60)


def test_each_seat_gets_sums_of_its_own_size_and_a_wrong_balloon_costs_a_point(games):
    simulation = started(games, "balloons", level_1="beginner", level_2="insane")
    child, parent = (
        simulation.world.require(player(simulation, s)[0], balloons.Balloons) for s in (0, 1)
    )
    assert child.answers[child.right] == sum(map(int, child.text.split(" + "))) < 22
    assert parent.answers[parent.right] > 100
    _, me, at, _ = player(simulation, 0)
    for slip, score in ((0, 1), (0, 2), (1, 1)):
        at.x = child.x_of((child.right + slip) % 3)
        press(simulation, 0)
        press(simulation, 0)  # a second press finds no new question yet
        run(simulation, 100)
        assert me.score == score


def test_a_word_is_spelt_flower_by_flower_and_a_wrong_one_stuns(games):
    simulation = started(games, "meadow", level_1="beginner")
    (entity, me, at, _), world = player(simulation, 0), simulation.world
    word = world.require(entity, meadow.Speller).word
    spots = {flower.letter: spot for _, flower, spot in world.query(meadow.Flower, Position)}
    for letter in word:
        at.x, at.y = spots[letter].x, spots[letter].y
        press(simulation, 0)
    assert len(word) <= 4 and me.score == len(word) + 2
    wrong = next(c for c in spots if c != world.require(entity, meadow.Speller).word[0])
    at.x, at.y = spots[wrong].x, spots[wrong].y
    press(simulation, 0)
    assert me.stunned and me.score == len(word) + 2


def test_thousands_of_fireflies_stay_thousands_as_they_are_caught(games):
    play_out(simulation := started(games, "fireflies"), ticks=600)
    assert min(simulation.stats()["scores"]) > 100
    assert len(simulation.world.rows(fireflies.Firefly)) == 2400


def test_a_goal_counts_for_the_team_that_attacks_that_end(games):
    simulation = started(games, "football")
    ((_, _, ball),) = simulation.world.query(football.Football, Position)
    ball.x = 175
    simulation.step()
    scores = simulation.stats()["scores"]
    assert (scores[0] + scores[3], scores[1] + scores[2], ball.x) == (1, 0, 0)


def test_a_stroke_in_time_with_the_partner_is_stronger(games):
    def travel(delay):
        simulation = started(games, "rafts")
        start = player(simulation, 0)[2].x
        press(simulation, 0)
        run(simulation, delay)
        press(simulation, 3)
        run(simulation, 200)
        return player(simulation, 0)[2].x - start

    assert travel(4) > 1.3 * travel(25) > 0


def test_barrels_fall_and_the_one_wins_after_half_a_minute_with_the_goal_reached(games):
    simulation = started(games, "barrels")
    goal, (_, _, runner, _) = simulation.world.resource(Match).goal, player(simulation, 1)
    player(simulation, 0)[1].score = goal - 1
    press(simulation, 0)
    ((_, _, barrel),) = simulation.world.query(barrels.Barrel, Position)
    barrel.x, barrel.y = runner.x, 30
    run(simulation, 40)
    assert simulation.stats()["places"] == []
    run(simulation, 30 * 60 - 40)
    assert simulation.stats()["places"] == [1, 4, 4, 4]


def test_a_thief_who_is_caught_loses_the_carrots_and_the_one_wins_on_time(games):
    simulation = started(games, "watch")
    (entity, _, at, _), light = player(simulation, 1), player(simulation, 0)[2]
    at.x = 160
    run(simulation, 120)
    assert simulation.world.require(entity, watch.Thief).carrots == 3
    at.x, at.y = light.x, light.y
    press(simulation, 0)
    play_out(simulation, "idle")
    assert at.x < watch.HEDGE
    assert (simulation.stats()["scores"], simulation.stats()["places"]) == ([0] * 4, [1, 4, 4, 4])


@pytest.mark.parametrize(("jumps", "trips"), [(False, 1), (True, 0)])
def test_the_beam_trips_whoever_is_on_the_ground(games, jumps, trips):
    simulation = started(games, "sweeper")
    at = player(simulation, 1)[2]
    at.x, at.y = 55, 5
    for seat in (2, 3):
        player(simulation, seat)[2].x, player(simulation, seat)[2].y = 0, 55
    for _, jumper in simulation.world.query(sweeper.Jumper):
        jumper.side = 0.0
    simulation.world.query(sweeper.Sweeper)[0][1].spin = 1.0
    run(simulation, 15, Command(), PRESS if jumps else Command())
    assert simulation.stats()["scores"][0] == trips


def brief(games, **more):
    """Overrides that cut each mini game short."""
    return {f"mini_game.{id}.seconds": 1 for id in games.catalog.all(MiniGame)} | more


def test_a_cup_plays_each_game_once_cleans_up_after_it_and_replays(games):
    setup = Setup("party:cup", 3, options={"games": 10}, overrides=brief(games))
    simulation = Simulation(games, setup, record=True)
    assert play_out(simulation) == Outcome.FINISHED
    stats = simulation.stats()
    assert len(set(stats["mini_games"][:10])) == len(stats["mini_games"][:10]) > 5
    assert stats["wins"][stats["places"].index(1)] == max(stats["wins"])
    assert not simulation.world.entities.any()
    replay = Replay(games, simulation.recording())
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None


def test_a_cup_ends_once_the_leader_cannot_be_caught_and_a_tie_gets_a_decider(games):
    def after(*results):
        simulation = Simulation(games, Setup("party:cup", options={"games": 3}))
        for places in results:
            simulation.world.resource(Match).places = places
            simulation.step()
        return simulation.world.outcome, simulation.world.resource(Cup).places()

    assert after([1, 2, 3, 4], [1, 2, 3, 4]) == (Outcome.FINISHED, [1, 2, 3, 4])
    tied = [1, 1, 4, 4], [1, 1, 4, 4], [1, 1, 4, 4]
    assert after(*tied) == (Outcome.RUNNING, [1, 1, 3, 3])
    assert after(*tied, [2, 1, 3, 4]) == (Outcome.FINISHED, [2, 1, 3, 4])


def test_a_copy_of_a_shipped_game_is_a_mod_that_comes_up_in_the_cup(tmp_path):
    source = (Path(shipped.__file__).parent / "sweeper.py").read_text("utf-8")
    for name in ("Sweeper", "Jumper", "sweeper"):
        source = source.replace(f'"party:{name}"', f'"mine:{name}"')
    (tmp_path / "plugin.py").write_text(source, "utf-8")
    (tmp_path / "mod.toml").write_text('id = "mine"\nversion = "1.0.0"\napi = 2\n')
    (tmp_path / "game.toml").write_text(
        """
        [mini_game.copy]
        mode = "mine:sweeper"
        teams = "one_against_three"
        seconds = 8
        goal = { beginner = 3, easy = 3, hard = 3, insane = 3 }
        """
    )
    app = create_app(mods=[tmp_path], games=["party"])
    others = {f"mini_game.party:{name}.teams": "" for name in (*NEW, "squares")}
    simulation = Simulation(app, Setup("party:cup", overrides=others))
    play_out(simulation, ticks=600)
    assert sum(each.score for _, each in simulation.world.query(Contestant)) > 0
    assert play_out(simulation) == Outcome.FINISHED
    assert set(simulation.stats()["mini_games"]) == {"mine:sweeper"}


def test_a_table_with_teams_for_a_mode_that_is_no_mini_game_is_refused(games):
    others = {f"mini_game.party:{name}.teams": "" for name in NEW}
    wrong = others | {"mini_game.party:squares.mode": "party:adventure"}
    with pytest.raises(InputError, match="needs add_mini_game"):
        Simulation(games, Setup("party:cup", overrides=wrong)).step()
