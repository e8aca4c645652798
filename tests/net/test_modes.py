from dataclasses import replace

import pytest

from ecs_game.api import (
    AI,
    Damaged,
    Kind,
    Outcome,
    Player,
    Position,
    Setup,
    Simulation,
    create_app,
    spawn,
)
from ecs_game.api.online import OnlineMode, add_online_mode
from ecs_game.api.testing import events_of, play_out
from ecs_game.cli import main
from ecs_game.games.theseus.duel import enter_arena
from ecs_game.games.theseus.online import ONLINE
from ecs_game.net.protocol import Enter


def test_bots_fight_in_the_online_mode_with_no_server(games):
    simulation = Simulation(games, Setup("theseus:online", options={"bots": 6}))
    hits = events_of(simulation, Damaged)
    play_out(simulation, ticks=240)
    assert hits and len(simulation.stats()["points"]) == 6


@pytest.mark.slow
def test_bots_play_the_online_mode_to_its_end(games):
    simulation = Simulation(games, Setup("theseus:online"))
    assert play_out(simulation) is Outcome.FINISHED
    assert max(simulation.stats()["points"]) >= 5


def test_a_mod_s_own_mode_is_played_online(make_network):
    def start(world):
        enter_arena(world, "theseus:duel.tmx")
        spawn(world, "theseus:slime", 120, 168)

    def join(world, seat):
        return spawn(world, "theseus:hero", 56, 168 + 12 * seat, Player(seat))

    def plugin(app):
        mode = OnlineMode(
            id="hunt:coop",
            title="Hunt",
            seats=2,
            start=start,
            join=join,
            act=lambda world, entity, command: None,
            standing=lambda world, entity: (7, 0),
        )
        add_online_mode(app, mode)

    network = make_network(create_app({"hunt": plugin}), mode="hunt:coop")
    ann = network.join()
    network.run(40)
    [(_, _, kind, shown)] = ann.mirror.world.query(AI, Kind, Position)
    [(_, _, real)] = ann.room.world.query(AI, Position)
    assert kind.id == "theseus:slime" and real.x < 115
    assert shown.x == pytest.approx(real.x, abs=6)
    assert ann.client.board.standings[0].points == 7


def test_a_fault_in_a_mod_s_join_closes_that_room_alone(make_network):
    def join(world, seat):
        assert seat == 0
        return ONLINE.join(world, seat)

    def plugin(app):
        add_online_mode(app, replace(ONLINE, id="hunt:coop", join=join))

    network = make_network(create_app({"hunt": plugin}), mode="hunt:coop")
    alone = network.join("Cy", Enter("private"))
    ann, bob = network.join("Ann"), network.join("Bob")
    assert "the room failed" in ann.client.failure
    assert "the room failed" in bob.client.failure
    assert list(network.hub.rooms.values()) == [alone.room]


@pytest.mark.parametrize("option", ["--seed=1", "--map=cave.tmx", "--record=match.ecsrec"])
def test_options_that_a_server_would_ignore_are_refused(option, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["ecs-game", "play", "theseus:online", option])
    with pytest.raises(SystemExit) as stop:
        main()
    errors = capsys.readouterr().err
    assert stop.value.code == 2
    assert option.split("=")[0] in errors and "played on a server" in errors
