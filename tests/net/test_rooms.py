import pytest
from msgspec import msgpack
from msgspec.structs import replace

from ecs_game.api import Command, Damage, Health, Phase, Position, create_app
from ecs_game.api.online import Stage
from ecs_game.games.theseus.bots.duellist import DuelBot
from ecs_game.games.theseus.duel import Duellist
from ecs_game.games.theseus.hero import hero_of
from ecs_game.net.protocol import Enter, ListRooms, Refused, decode_reply


def kill(network, winner, loser):
    room = winner.room
    network.until(lambda: not loser.on_server(Health).dead)
    loser.on_server(Health).safe_until = 0
    source, target = (room.members[each.mirror.seat].entity for each in (winner, loser))
    room.world.send(Damage(target, 1000, source))
    network.run(12)


def scores(player):
    return {line.name: (line.points, line.deaths) for line in player.client.board.standings}


def test_quick_match_fills_a_room_and_then_opens_another(network):
    ann = network.join("Ann")
    assert ann.client.board.stage is Stage.WAITING
    bob, cy, di = network.join("Bob"), network.join("Cy"), network.join("Di", Enter("quick", 8))
    assert ann.room is bob.room
    assert len({ann.room, cy.room, di.room}) == 3
    assert ann.client.board.stage is Stage.PLAYING
    assert scores(ann) == scores(bob) == {"Ann": (0, 0), "Bob": (0, 0)}


def test_a_private_room_is_unlisted_and_is_joined_by_its_code(network):
    ann, bob = network.join("Ann", Enter("private")), network.join("Bob")
    listed = network.join("Cy", ListRooms()).client.rooms
    assert [(room.code, room.host, room.players) for room in listed] == [(bob.room.code, "Bob", 1)]
    code = ann.room.code
    assert network.join("Di", Enter("code", code=f" {code.lower()} ")).room is ann.room
    assert "is full" in network.join("Ed", Enter("code", code=code)).client.failure
    assert "no room" in network.join("Flo", Enter("code", code="OOOOO")).client.failure


def test_sixteen_share_a_room_with_a_name_and_a_spot_each(network):
    players = []
    for _ in range(16):
        players.append(network.join("Twin", Enter("quick", 16)))
        network.players.clear()
    assert len(network.hub.rooms) == 1
    assert len(scores(players[-1])) == 16
    spots = [complex(each.on_server(Position).x, each.on_server(Position).y) for each in players]
    assert min(abs(a - b) for a in spots for b in spots if a is not b) > 30


def test_five_points_win_and_a_rematch_needs_both(network):
    ann, bob = network.join("Ann"), network.join("Bob")
    for _ in range(5):
        kill(network, ann, bob)
    board = bob.client.board
    assert (board.stage, board.winner, board.winner_seat) == (Stage.OVER, "Ann", 0)
    assert scores(bob) == {"Ann": (5, 0), "Bob": (0, 5)}
    ann.client.ask_for_rematch()
    network.run(30)
    assert [line.ready for line in bob.client.board.standings] == [True, False]
    bob.client.ask_for_rematch()
    network.run(30)
    assert (ann.client.board.stage, ann.client.board.match) == (Stage.PLAYING, 2)
    assert scores(ann) == {"Ann": (0, 0), "Bob": (0, 0)}
    assert bob.on_screen(Health).current == 100 and not bob.on_screen(Health).dead


def test_quick_match_passes_over_a_room_where_no_one_wants_to_go_on(network):
    ann, _ = network.join("Ann", Enter("quick", 4)), network.join("Bob", Enter("quick", 4))
    ann.on_server(Duellist).points = 5
    network.run(12)
    assert network.join("Cy", Enter("quick", 4)).room is not ann.room


def test_the_fallen_are_seen_to_fall_and_come_back_whole(network):
    ann, bob = network.join("Ann"), network.join("Bob")
    kill(network, ann, bob)
    seen_by_ann = ann.mirror.world.require(hero_of(ann.mirror.world, 1), Health)
    assert bob.on_screen(Health).dead and seen_by_ann.dead
    network.until(lambda: not seen_by_ann.dead)
    assert seen_by_ann.current == bob.on_screen(Health).current == 100
    assert not bob.on_screen(Health).dead


def test_one_who_has_walked_away_cannot_hold_up_a_rematch(network):
    ann, bob, _ = (network.join(name, Enter("quick", 4)) for name in ("Ann", "Bob", "Cy"))
    ann.on_server(Duellist).points = 5
    network.run(12)
    ann.client.ask_for_rematch()
    bob.client.ask_for_rematch()
    network.run(300)
    assert ann.client.board.stage is Stage.OVER
    network.until(lambda: ann.client.board.stage is Stage.PLAYING)


def test_a_dropped_player_rejoins_within_thirty_seconds_and_keeps_the_score(network):
    ann, bob = network.join("Ann"), network.join("Bob")
    kill(network, ann, bob)
    ann.go_offline()
    network.run(27 * 60)
    assert [line.present for line in bob.client.board.standings] == [False, True]
    assert ann.on_server(Health).shielded
    ann.is_offline = False
    network.until(lambda: ann.client.is_seated)
    start = ann.on_server(Position).x
    ann.command = Command.of((1, 0))
    network.run(30)
    assert scores(ann) == {"Ann": (1, 0), "Bob": (0, 1)}
    assert ann.on_server(Position).x > start + 20
    assert not ann.on_server(Health).shielded and not network.hub.offences


@pytest.mark.parametrize(("seconds", "kept"), [(29, True), (31, False)])
def test_a_seat_is_kept_for_thirty_seconds(network, seconds, kept):
    ann, bob = network.join("Ann"), network.join("Bob")
    joined = ann.client.joined
    ann.client.fail("the game crashed")
    network.players.clear()
    network.run(2)
    network.now += seconds
    bob.cable.peer.received_at = network.now
    network.run(15)
    back = network.join("Ann", Enter("code", code=joined.code, token=joined.token))
    assert back.client.is_seated == kept
    assert kept or "30 s" in back.client.failure


def test_a_seat_cannot_be_taken_without_its_token(network):
    ann = network.join("Ann")
    thief = network.join("Ann", Enter("code", code=ann.room.code, token="é" * 32))
    assert thief.client.failure and ann.client.is_seated


def test_leaving_frees_the_seat_and_the_last_one_closes_the_room(network):
    ann, bob = network.join("Ann"), network.join("Bob")
    ann.client.leave()
    network.run(20)
    assert bob.client.board.stage is Stage.WAITING
    assert len(bob.mirror.world.query(Health)) == 1
    bob.client.leave()
    network.run(2)
    assert not network.hub.rooms and not network.hub.peers


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 0}, "protocol 2 and the game 0; update the game"),
        ({"mods": ("thorns 1.2",)}, "the server has none, and the game has thorns 1.2"),
        ({"content": "other"}, "weapons or creatures differ"),
        ({"mode": "theseus:duel"}, "does not have the mode"),
        ({"name": " "}, "1 to 16 printable"),
        ({"name": "a\x1b[2J"}, "1 to 16 printable"),
    ],
)
def test_a_game_that_differs_is_refused_with_the_reason(network, change, reason):
    assert reason in network.join(hello=replace(network.hello(), **change)).client.failure


def test_a_later_protocol_is_told_so_whatever_its_greeting_holds(network):
    cable = network.cable()
    cable.send(msgpack.encode([0, 3, {"new": "shape"}]))
    network.run(1)
    reply = decode_reply(cable.inbox[0][1])
    assert isinstance(reply, Refused) and "update the server" in reply.reason


@pytest.mark.parametrize("limit", ["rooms", "rooms_per_address"])
def test_rooms_are_limited(make_network, limit):
    network = make_network(**{limit: 1})
    network.join("Ann", Enter("private"))
    assert "limit of 1 rooms" in network.join("Bob").client.failure


def test_a_fault_in_one_room_leaves_the_others(make_network):
    def plugin(app):
        def fail_in_a_crowd(world):
            assert len(world.query(Duellist)) < 2

        app.add_system(fail_in_a_crowd, Phase.FINISH, modes="theseus:online")

    network = make_network(create_app({"faulty": plugin}))
    alone, ann, _ = network.join("Cy", Enter("private")), network.join("Ann"), network.join("Bob")
    assert "the room failed" in ann.client.failure
    assert alone.client.is_seated and list(network.hub.rooms.values()) == [alone.room]


@pytest.mark.parametrize("seconds", [8, pytest.param(60, marks=pytest.mark.slow)])
def test_eight_bots_fight_within_64_kbit_each(network, seconds):
    players = [network.join(f"Bot {seat}", Enter("quick", 8), delay=0.02) for seat in range(8)]
    for player in players:
        player.command = DuelBot(player.mirror.seat, points=True)
        player.cable.bytes_down = 0
    hurt = False
    for _ in range(seconds):
        network.run(60)
        hurt |= any(player.on_screen(Health).current < 100 for player in players)
        for player in players:
            player.client.ask_for_rematch()
    assert hurt and not network.hub.offences
    assert all(player.client.is_seated for player in players)
    assert max(player.cable.bytes_down for player in players) * 8 / seconds < 64_000
