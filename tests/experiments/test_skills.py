"""The players that stand in for people: novice, regular and expert."""

from pathlib import Path

import numpy as np
import pytest

from ecs_game.api import (
    Command,
    InputError,
    Mode,
    Setup,
    Simulation,
    create_app,
    make_players,
)
from ecs_game.api.sweeps import sweep
from ecs_game.api.testing import play_out

SKILLS = ["novice", "regular", "expert"]
EXAMPLES = Path(__file__).parents[2] / "examples"


def means(result, figure):
    found = {e.varied["player"]: e.mean for e in result.summary if e.figure == figure}
    return [found.get(skill, 0) for skill in SKILLS]


@pytest.mark.parametrize("together", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_real_time_mode_has_three_players_who_differ_and_repeat(games, together):
    for mode in games.modes.values():
        if mode.id.endswith(("_coop", "_online")) != together:
            continue
        if mode.turn_based:
            with pytest.raises(InputError, match="turn-based"):
                make_players(mode, "novice")
            continue
        hashes = []
        for player in ["bot", *SKILLS, "novice"]:
            simulation = Simulation(games, Setup(mode.id, 3))
            play_out(simulation, player, 330)
            hashes.append(simulation.state_hash())
        assert (len(set(hashes)), hashes[1]) == (4, hashes[4]), mode.id


def test_any_bot_gets_late_commands_and_a_shaky_aim_but_loses_no_press():
    def bot(world):
        is_due = world.tick % 30 == 0
        return Command.of(aim=(500, 500), actions=["fire"] * is_due, text="x" * is_due)

    mode = Mode(id="mine:a", title="A", start=lambda w: None, actions=("fire",), bot=lambda s: bot)
    app = create_app({"mine": lambda app: app.add_mode(mode)}, features=())
    delays, errors = [], []
    for skill in SKILLS:
        simulation, (player,), given = (
            Simulation(app, Setup(mode.id)),
            make_players(mode, skill),
            [],
        )
        for _ in range(3000):
            given.append(player(simulation.world))
            simulation.step(given[-1])
        presses = [tick for tick, command in enumerate(given) if command.text]
        assert len(presses) == 100
        assert all(given[tick].actions for tick in presses)
        delays.append(np.mean(presses - np.arange(100) * 30))
        errors.append(np.std([command.aim for command in given if command.aim]))
    assert delays[0] > delays[1] > delays[2] > 0
    assert errors[0] > 1.5 * errors[1] > 2.25 * errors[2] > 0


def test_a_mode_that_is_extended_with_another_bot_does_not_keep_the_bases_players():
    def plugin(app):
        app.extend_mode(
            "theseus:endless", id="mine:a", title="A", bot=lambda s: lambda w: Command()
        )

    simulation = Simulation(create_app({"mine": plugin}), Setup("mine:a"))
    play_out(simulation, "expert", 300)
    assert simulation.world.commands == (Command(),)


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_an_expert_wins_the_duel_against_a_novice(games, seeds):
    points = []
    for seed in range(seeds):
        simulation = Simulation(games, Setup("theseus:duel", seed))
        expert, novice = (make_players(simulation.mode, kind, seed) for kind in SKILLS[::-2])
        world = simulation.world
        while world.outcome == "running" and world.tick < 30_000:
            simulation.step(expert[0](world), novice[1](world))
        points.append(simulation.stats()["points"])
    assert np.mean(points, axis=0)[0] > 1.5 * np.mean(points, axis=0)[1]


def test_experts_outlast_novices_on_the_disappearing_squares(games):
    places = []
    for seed in range(6):
        simulation = Simulation(games, Setup("party:squares", seed))
        expert, novice = (make_players(simulation.mode, kind, seed) for kind in SKILLS[::-2])
        players, world = [expert[0], novice[1], expert[2], novice[3]], simulation.world
        while world.outcome == "running":
            simulation.step(*(play(world) for play in players))
        places.append(simulation.stats()["places"])
    assert np.mean(places, axis=0)[::2].max() < np.mean(places, axis=0)[1::2].min()


@pytest.mark.slow
def test_in_the_story_they_find_the_way_and_the_better_take_less_damage(games):
    result = sweep(games, "theseus:story", range(8), player=SKILLS)
    assert "running" not in [row["outcome"] for row in result.rows]
    novice, regular, expert = means(result, "damage_taken")
    assert novice > regular > expert > 0


@pytest.mark.slow
def test_in_a_mods_game_the_better_score_more():
    app = create_app(mods=[EXAMPLES / "mods/bricks"])
    novice, regular, expert = means(sweep(app, "bricks:play", range(20), player=SKILLS), "points")
    assert novice < regular <= expert
