"""Abnormal clients, on the stepped clock. `test_sockets` has them on real sockets."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack
from msgspec.structs import replace

from ecs_game.api import Command, InputError, Mana, Position, WeaponUsed
from ecs_game.api.testing import events_of
from ecs_game.net.client import MALFORMED_REPLY
from ecs_game.net.connection_limiter import ConnectionLimiter
from ecs_game.net.limits import Limits
from ecs_game.net.protocol import Changes, Enter, Input, Ping, Snapshot, decode_reply, encode

RIGHT = Command.of((1, 0))


def rogue(network):
    """Has a seat; from here on only the test speaks for it."""
    player = network.join("Rogue", Enter("private"))
    network.players.remove(player)
    network.run(30)
    return player


def flood(network, player, command, each_tick, ticks):
    for _ in range(ticks):
        first = player.client.commands_sent + 1
        player.client.commands_sent += each_tick
        player.cable.send(encode(Input(first, 0, (command,) * each_tick)))
        network.run(1)


def refusal(player):
    return decode_reply(player.cable.inbox[-1][1]).reason


def test_sending_faster_is_no_faster_and_in_the_end_is_dropped(network):
    distances = []
    for each_tick in (1, 4):
        player = rogue(network)
        flood(network, player, RIGHT, each_tick, 14)  # up to full speed
        start = player.on_server(Position).x
        flood(network, player, RIGHT, each_tick, 10)
        distances.append(player.on_server(Position).x - start)
    assert distances[0] == pytest.approx(distances[1], rel=0.01) and distances[0] > 19
    flood(network, player, RIGHT, 4, 120)
    assert "too many commands" in refusal(player)
    assert player.client.joined.code not in network.hub.rooms


def test_a_stick_in_its_corner_is_no_faster(network):
    player = rogue(network)
    player.put_at(56, 150)
    flood(network, player, Command((127, 127)), 1, 10)
    at = player.on_server(Position)
    assert 10 < math.hypot(at.x - 56, at.y - 150) <= 117 * 10 / 60


def test_firing_without_mana_gains_nothing(network):
    player = rogue(network)
    casts = events_of(player.room._simulation, WeaponUsed)
    player.on_server(Mana).current = 0
    flood(network, player, Command.of(actions=["shoot"]), 1, 55)
    assert not casts
    flood(network, player, Command.of(actions=["shoot"]), 1, 100)
    assert len(casts) == 2


@pytest.mark.parametrize(
    "message",
    [
        [4, 10**6, 0, [[[math.nan, 0]]]],
        [4, 10**6, 0, [[[1000, 0]]]],
        [4, 10**6, 0, [[[127, 0], [math.inf, 0], ["shoot"]]]],
        [4, 10**6, 0, [[[127, 0], None, ["melee"]]]],
        [4, 10**6, 0, [[[127, 0], None, [], "text"]]],
        [4, 10**6, 10**6, [[[127, 0]]]],
        [4, 0, 0, [[[127, 0]]]],
        [4, 10**6, 0, [[[127, 0]]] * 9],
        [3, "private", 2],
        [11, 0, 0, b"", b"", b"", [], None],
    ],
)
def test_impossible_messages_move_nothing_and_persisting_is_dropped(network, message):
    player = rogue(network)
    start = player.on_server(Position).x
    for _ in range(10):
        player.cable.send(msgpack.encode(message))
        network.run(1)
    assert player.on_server(Position).x == start
    assert network.hub.offences.total() == 10
    for _ in range(15):
        player.cable.send(msgpack.encode(message))
    network.run(1)
    assert "invalid messages" in refusal(player) and not network.hub.rooms


def test_a_storm_of_pings_is_dropped(network):
    player = rogue(network)
    for _ in range(1000):
        player.cable.send(encode(Ping(0)))
    network.run(1)
    assert "too many messages" in refusal(player)


def test_a_client_that_does_not_read_costs_little_and_is_dropped(network):
    player = network.join()
    player.client._connection_lost = lambda reason: None  # it keeps on sending
    player.cable.is_blocked = True
    network.until(lambda: network.hub.drops, 700)
    assert network.hub.drops == {"not reading": 1}
    assert player.cable.peer.transport.backlog < 4096


_VALUES = st.recursive(
    st.none() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=8) | st.binary(),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=12,
)


def test_no_message_can_break_the_server(network):
    honest = network.join("Ann", Enter("quick", 16))

    @given(st.binary() | st.tuples(st.integers(0, 12), _VALUES, _VALUES, _VALUES).map(encode))
    def check(data):
        cable = network.cable()
        for each in (data, encode(network.hello()), data, encode(Enter("private")), data):
            cable.send(each)
        cable.send(encode([7]))
        network.run(1)

    check()
    assert honest.client.is_seated and "fault" not in network.hub.drops


@pytest.mark.parametrize(
    "change",
    [
        {"own": b"\xff" * 29},
        {"own": b"short"},
        {"actors": b"123"},
        {"cast": [10**6], "actors": bytes(7)},
        {"changes": Changes(gone=[10**6])},
        {"changes": Changes(entities={10**6: {0: b"\x91\xa1x"}})},
        {"changes": Changes(poses=b"odd")},
        {"events": [[99]]},
        {"events": [[0, [], None]]},
        {"events": [[1, 10**9, 0, 0]]},
        {"tick": 0},
    ],
)
def test_a_server_that_talks_nonsense_is_left_with_a_message(network, change):
    player = network.join()
    network.until(lambda: player.cable.inbox)
    last = decode_reply(player.cable.inbox[-1][1])
    assert isinstance(last, Snapshot)
    player.cable.is_cut = True
    player.cable.inbox.append(
        (network.now, encode(replace(last, **{"tick": last.tick + 2} | change)))
    )
    network.run(20)
    assert player.client.failure == MALFORMED_REPLY


def test_connections_are_limited_by_address_and_only_a_named_proxy_is_believed():
    limits = Limits(connections=4, connections_per_address=2, arrivals_per_minute=3)
    limiter = ConnectionLimiter(limits, ["127.0.0.1"], lambda: 0.0)
    assert limiter.client_address("127.0.0.1", ["forged, 192.0.2.7"]) == "192.0.2.7"
    assert limiter.client_address("192.0.2.9", ["192.0.2.7"]) == "192.0.2.9"
    assert limiter.client_address("2001:db8::1", []) == limiter.client_address("2001:db8::2", [])
    assert [limiter.admit(number, "a") for number in (1, 2)] == [None, None]
    assert "limit of 2 connections" in limiter.admit(3, "a")
    limiter.closed(1)
    assert limiter.admit(3, "a") is None
    limiter.closed(3)
    assert "too often" in limiter.admit(4, "a")
    assert [limiter.admit(number, str(number)) for number in (5, 6, 7)] == [None] * 3
    assert "limit of 4 connections" in limiter.admit(8, "b")


def test_limits_are_read_from_settings():
    assert Limits.parse(["Rooms = 5", "message-bytes=99"]) == Limits(rooms=5, message_bytes=99)
    with pytest.raises(InputError, match="did you mean 'rooms'"):
        Limits.parse(["room=5"])
    with pytest.raises(InputError, match="from 1 to"):
        Limits.parse(["rooms=-1"])
