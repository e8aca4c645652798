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
from ecs_game.games.theseus.duel import enter_arena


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
        enter_arena(world)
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
