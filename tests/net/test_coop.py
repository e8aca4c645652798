"""Theseus's co-op and its rooms' options, over simulated links."""

import numpy as np
import pytest

from ecs_game.api import (
    AI,
    Command,
    Health,
    Level,
    Mood,
    Outcome,
    Position,
    PowerUp,
    Terrain,
    Weapon,
    make_players,
)
from ecs_game.api.online import Stage
from ecs_game.games.theseus.api import Build, Descent, Hero
from ecs_game.net.protocol import Enter

DESCENT, ENDLESS = "theseus:descent_online", "theseus:endless_online"


def bots_in(network, count, **link):
    """Each decides from the server's world, which has what a bot reads, and sends by its link."""
    players = [network.join(f"P{n}", Enter("quick", count), **link) for n in range(count)]
    bots = make_players(network.app.mode(network.mode), "expert")
    for player in players:
        player.command = lambda _, player=player: bots[player.mirror.seat](player.room.world)
    return players


def test_a_party_moves_from_room_to_room_and_sees_its_floor_its_warnings_and_its_boons(
    make_network,
):
    network = make_network(mode=DESCENT)
    ann, bob = bots_in(network, 2, delay=0.075)
    network.until(lambda: ann.mirror.world.resource(Descent).depth == 1)
    here, there = ann.mirror.world, ann.room.world
    network.run(30)
    assert np.array_equal(here.resource(Terrain).cells, there.resource(Terrain).cells)
    assert bob.on_screen(Hero).sword == "theseus:knife"
    sent = ann.cable.bytes_down, network.now
    network.until(lambda: Mood.WINDING_UP in here.columns(AI)["mood"], 2000)
    network.until(lambda: bob.on_screen(Build).boons, 4000)
    assert (ann.cable.bytes_down - sent[0]) * 8 / (network.now - sent[1]) < 128_000


def test_a_dodge_is_predicted(make_network):
    network = make_network(mode=DESCENT)
    ann = network.join(delay=0.075)
    ann.command = Command.of(answer=("theseus:hero", "theseus:theseus"))
    network.run(40)
    start, corrections = ann.on_screen(Position).y, []
    ann.command = Command.of((0, -1), actions=["dodge"])
    network.run(8)
    assert start - ann.on_screen(Position).y > 30
    for _ in range(30):
        network.run(1)
        corrections.append(ann.mirror.prediction.correction)
    assert max(corrections) < 1


def test_a_party_loses_together_and_the_next_match_has_other_luck(make_network):
    network = make_network(mode=ENDLESS)
    players = [network.join(name) for name in ("Ann", "Bob")]
    first = players[0].room.world
    for each in players:
        each.on_server(Health).current = 0
    network.until(lambda: players[0].client.board.stage is Stage.OVER)
    assert players[1].client.board.outcome == Outcome.LOST
    for each in players:
        each.client.ask_for_rematch()
    network.until(lambda: players[0].client.board.stage is Stage.PLAYING)
    assert players[0].room.world.setup.seed != first.setup.seed


def test_a_rooms_options_reach_everyone_in_it(make_network):
    network = make_network()
    options = {"arena": "styx", "spells": "all", "pickups": "on"}
    ann = network.join("Ann", Enter("quick", options=options))
    plain = network.join("Cy", Enter("quick"))
    bob = network.join("Bob", Enter("code", code=ann.client.joined.code))
    assert plain.room is not ann.room and bob.room is ann.room
    assert bob.mirror.world.resource(Level).title == "The Field of Tombs"
    bob.command = plain.command = Command.of(actions=["spell_3"])
    network.run(500)
    assert [each.on_server(Weapon).kind for each in (bob, plain)] == [
        "theseus:freeze",
        "theseus:fireball",
    ]
    assert [len(each.mirror.world.rows(PowerUp)) for each in (bob, plain)] == [1, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"arena": "moon"}, "cannot be 'moon'"), ({"bots": 9}, "no option 'bots'")],
)
def test_an_option_that_a_room_cannot_have_is_refused(network, options, cause):
    assert cause in network.join("Ann", Enter("private", options=options)).client.failure
