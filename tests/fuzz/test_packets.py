"""What a game server and its clients send each other, joined with no socket in between."""

import asyncio
import logging
import select
import socket
from collections import deque
from contextlib import closing, suppress
from unittest import mock

import pytest
from msgspec import msgpack
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from ecs_game.api import TICK, Body, Command, Died, Health, InputError, Light, Position
from ecs_game.games.theseus.api import Hero
from ecs_game.net import discovery, protocol
from ecs_game.net.client import Client
from ecs_game.net.connection import Connection
from ecs_game.net.hub import Hub
from ecs_game.net.limits import Limits
from ecs_game.net.link import address_to_url
from ecs_game.net.mirror import Mirror
from ecs_game.net.replicated import ReplicatedTypes
from ecs_game.net.server import Server

MODE = "theseus:online"
SHOOT = Command.of((1, 0), (300, 168), ["shoot"])


class End:
    """Serves as the server's wire and as the client's link."""

    backlog, failure = 0, None

    def __init__(self):
        self.sent, self.inbox = [], deque()

    def send(self, data):
        self.sent.append(data)

    def close(self):
        pass


def as_tree(message):
    return msgpack.decode(protocol.encode(message))


def as_packets(case):
    """A list of messages as trees; one that is bytes goes as it is."""
    messages = case if isinstance(case, list) else [case]
    return [each if isinstance(each, bytes) else msgpack.encode(each) for each in messages]


def with_some_packed(messages):
    return [msgpack.encode(each) if at % 2 else each for at, each in enumerate(messages)]


def run(hub, ticks):
    for _ in range(ticks):
        list(hub.tick())


def test_what_clients_send(fuzz, games, caplog):
    now = [0.0]
    hub = Hub(games, Limits(), lambda: now[0])
    hello = protocol.hello_from(games, MODE, "Ann")
    talk = [hello, protocol.ListRooms(), protocol.Enter("quick", 4), protocol.Ping(7, 20)]
    talk += [protocol.Input(first, 0, (SHOOT, SHOOT)) for first in (1, 3, 5)]
    talk += [protocol.Rematch(), protocol.Leave()]
    honest = hub.connect(transport := End(), "10.0.0.1")
    for message in talk[:3]:
        hub.receive(honest, protocol.encode(message))

    def load(case):
        peer = hub.connect(End(), "10.0.0.2")
        for packet in as_packets(case)[:30]:
            hub.receive(peer, packet)
            run(hub, 2)
        refused = peer.mode is None
        hub.drop(peer, "test", "its turn is over")
        now[0] += 1
        hub.receive(honest, protocol.encode(protocol.Ping(1)))
        assert isinstance(protocol.decode_reply(transport.sent.pop()), protocol.Pong)
        assert honest.seat and len(hub.rooms) == 1
        assert not [each for each in caplog.records if each.levelno >= logging.WARNING]
        transport.sent.clear()
        if refused:
            raise InputError("it was never greeted")

    trees = [as_tree(message) for message in talk]
    fuzz(load, [trees, with_some_packed(trees)], rounds=60)


@pytest.fixture(scope="module")
def match(games):
    """All that a server says to one of two players who shoot at each other."""
    hub = Hub(games, Limits(), lambda: 0.0)
    peers = [hub.connect(End(), "10.0.0.1") for _ in range(2)]
    with mock.patch("ecs_game.net.room.new_seed", return_value=0):
        for peer in peers:
            for message in (protocol.hello_from(games, MODE, "Ann"), protocol.Enter("quick")):
                hub.receive(peer, protocol.encode(message))
    run(hub, 8)
    room = peers[0].seat[0]
    for seat, member in room.members.items():
        at = room.world.require(member.entity, Position)
        at.x, at.y = 56 + 30 * seat, 168
        room.world.require(member.entity, Health).current = 1
        room.world.require(member.entity, Health).safe_until = 0
    hub.receive(peers[0], protocol.encode(protocol.Input(1, 6, (SHOOT, SHOOT))))
    hub.receive(peers[0], protocol.encode(protocol.Ping(1)))
    run(hub, 24)
    messages = [msgpack.decode(packet) for packet in peers[0].transport.sent]
    events = [event for each in messages if each[0] == 11 for event in each[6]]
    assert len({event[0] for event in events}) >= 4
    return messages


def condensed(match):
    """Few messages, with all the events in the last, so that mutations often reach an event."""
    joined, board, *snapshots = (each for each in match if each[0] in (9, 10, 11))
    snapshots = [each for each in snapshots if each[0] == 11]
    cast = [each[7] for each in snapshots if each[7]][-1]
    events = [event for each in snapshots for event in each[6]]
    changes = [each[8] for each in snapshots if "world_tick" in (each[8] or ())][-1]
    return [joined, board, [*snapshots[-1][:6], events, cast, changes]]


def hear(games, case, show):
    """`show(mirror)` gives the function that runs one tick."""
    link, now = End(), [0.0]
    hello = protocol.Hello(protocol.VERSION, MODE, (), "", "Ann")
    client, step = Client(lambda: link, hello, protocol.Enter("quick"), lambda: now[0]), None
    for packet in [*as_packets(case)[:40], *[None] * 4]:
        link.inbox.extend([(now[0], packet)] if packet is not None else [])
        for _ in range(2):
            now[0] += TICK
            step() if step else client.poll()
            if client.failure is not None:
                raise InputError(client.failure or "the server gave no reason")
            if client.joined and not step:
                step = show(Mirror(games, games.mode(MODE), client, client.joined))


def test_what_servers_send(fuzz, games, match):
    def load(case):
        hear(games, case, lambda mirror: lambda: mirror.step(SHOOT))

    fuzz(load, [match, condensed(match), with_some_packed(match)], rounds=40)


def test_an_event_that_does_not_fit_the_world_ends_the_match_with_its_cause(games, match):
    def show(mirror):
        mirror.simulation.watch(Died, lambda world, died: world.require(died.entity, Light))
        return lambda: mirror.step(SHOOT)

    *opening, snapshot = condensed(match)
    hear(games, [*opening, snapshot], show)
    for parts in snapshot[8]["entities"].values():
        del parts[ReplicatedTypes(games).numbers[Light]]
    with pytest.raises(InputError, match=r"Died does not fit .*no Light"):
        hear(games, [*opening, snapshot], show)


def test_a_body_that_cannot_be_predicted_ends_the_match_with_its_cause(games, match):
    def show(mirror):
        def step():
            for _, body in mirror.world.query(Body):
                body.radius = 0
            mirror.step(SHOOT)

        return step

    with pytest.raises(InputError, match=r"world does not fit .*impossible Position or Body"):
        hear(games, match, show)


def test_a_world_that_the_view_cannot_show_ends_the_match(games, match, open_window):
    from ecs_game.frontend.online.play import OnlinePlay

    shell = open_window(size=(640, 480)).shell

    def show(mirror):
        shell.push(play := OnlinePlay(shell, mirror, lambda: None))

        def step():
            for hero, _ in list(mirror.world.query(Hero)):
                mirror.world.remove(hero, Hero)
            play.update(TICK)

        return step

    with pytest.raises(InputError, match=r"world does not fit .*no Hero"):
        hear(games, match, show)
    assert not isinstance(shell.scene, OnlinePlay)


@pytest.mark.slow
def test_what_servers_send_can_be_drawn(fuzz, games, match, open_window):
    from ecs_game.frontend.online.play import OnlinePlay

    window = open_window(size=(640, 480))
    shell = window.shell

    def show(mirror):
        shell.push(play := OnlinePlay(shell, mirror, lambda: None))
        return lambda: play.update(TICK) or (mirror.world.tick % 6 or window.screenshot())

    def load(case):
        try:
            hear(games, case, show)
            window.press("ESCAPE")
            window.screenshot()
        finally:
            shell.internals.stack.go_home()

    fuzz(load, [condensed(match)], rounds=5)


def test_what_sockets_send(fuzz, games):
    """The bytes of a handshake and of WebSocket frames, or of a request for the metrics."""
    server = Server(games, Limits(arrivals_per_minute=10**9), proxies=["127.0.0.1"])
    with mock.patch("secrets.token_bytes", return_value=bytes(16)):
        request = ClientProtocol(parse_uri("ws://localhost/")).connect()
    request.headers["X-Forwarded-For"] = "10.0.0.1, 2001:db8::1"
    hello = protocol.encode(protocol.hello_from(games, MODE, "Ann"))
    frames = [Frame(Opcode.BINARY, hello[:9], fin=False), Frame(Opcode.CONT, hello[9:])]
    frames += [Frame(Opcode.PING, b"1"), Frame(Opcode.BINARY, protocol.encode(protocol.Ping(1)))]
    with mock.patch("secrets.token_bytes", return_value=b"mask"):  # so that the seed decides all
        upgrade = request.serialize() + b"".join(frame.serialize(mask=True) for frame in frames)
        farewell = Frame(Opcode.CLOSE, b"\x03\xe8").serialize(mask=True)
    errors = []

    async def talk(case):
        loop = asyncio.get_running_loop()
        with closing(socket.create_connection(listener.getsockname())) as ours:
            await loop.connect_accepted_socket(lambda: Connection(server), listener.accept()[0])
            head, gap, rest = case[:30_000].partition(b"\r\n\r\n")
            ours.sendall(head + gap)
            for _ in range(3 if len(case) % 4 else 0):  # some do not wait for the answer
                await asyncio.sleep(0)
            with suppress(OSError):
                ours.sendall(rest)
                ours.shutdown(socket.SHUT_WR)
            while server.limiter.sockets:
                await asyncio.sleep(0)

    def load(case):
        runner.run(talk(case))
        assert not server.hub.peers
        if errors:
            raise errors.pop()["exception"]

    with asyncio.Runner() as runner, socket.create_server(("127.0.0.1", 0)) as listener:
        runner.get_loop().set_exception_handler(lambda loop, context: errors.append(context))
        metrics = b"GET /metrics?ticks=60 HTTP/1.1\r\nHost: localhost\r\n\r\n"
        load(upgrade)
        assert server.metrics.packets_out, "the sample must get as far as an answer"
        fuzz(load, [upgrade, upgrade + b"1", upgrade + farewell, metrics], rounds=100)


def test_answers_to_a_search(fuzz, monkeypatch):
    answer = {"version": 1, "instance": b"12345678", "name": "Den", "port": 7654}
    answer |= {"secure": False, "players": 2}

    def load(case):
        search.forget()
        search.ask()
        data = case if isinstance(case, bytes) else msgpack.encode(case)
        host.sendto(data[:1000], host.recvfrom(1000)[1])
        assert select.select([search._socket], [], [], 60)[0]
        if not (found := search.found()):
            raise InputError("it is not listed")
        assert found[0].name.isprintable() and address_to_url(found[0].address)

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as host:
        host.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ECS_GAME_SEARCH_PORT", str(host.getsockname()[1]))
        with closing(discovery.Search()) as search:
            fuzz(load, [answer, msgpack.encode(answer)], rounds=300)
