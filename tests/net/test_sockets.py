"""Real servers, in processes of their own, on loopback."""

import contextlib
import http.client
import json
import math
import shutil
import signal
import socket
import subprocess
import sys
from functools import partial

import pytest
from msgspec import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ecs_game.api import Command, InputError, Player, Position
from ecs_game.net import protocol
from ecs_game.net.client import Client
from ecs_game.net.discovery import Search
from ecs_game.net.link import SocketLink, address_to_url
from ecs_game.net.mirror import Mirror
from ecs_game.net.protocol import Enter, Input, ListRooms, encode

MODE = "theseus:online"
IDLE = Command()


def call(app, url, request, name="Ann"):
    return Client(partial(SocketLink, url), protocol.hello_from(app, MODE, name), request)


def get(server, path):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, 60)) as web:
        web.request("GET", path)
        response = web.getresponse()
        return response.status, response.read().decode()


def figures(server):
    lines = [line for line in get(server, "/metrics")[1].splitlines() if line[0] != "#"]
    return {name: float(value) for name, _, value in (line.rpartition(" ") for line in lines)}


@pytest.mark.slow
def test_misbehaving_clients_leave_the_others_match_unharmed(games, serve, wait_for):
    server = serve("--limit=backlog_bytes=1000")
    clients = [call(games, server.url, Enter("quick", 16), name) for name in ("Ann", "Bob")]
    wait_for(lambda: all(each.joined for each in clients), lambda: [c.poll() for c in clients])
    mirrors = [Mirror(games, games.mode(MODE), each, each.joined) for each in clients]
    hello = encode(protocol.hello_from(games, MODE, "Rogue"))
    seats = [client.joined.seat for client in clients]

    def play(command=IDLE):
        for mirror in mirrors:
            mirror.step(command)

    def seated(stack, **more):
        rogue = stack.enter_context(connect(server.url, proxy=None, close_timeout=0, **more))
        rogue.send(hello)
        rogue.send(encode(Enter("quick", 16)))
        return rogue

    def dropped(cause):
        return figures(server).get(f'ecs_game_drops_total{{cause="{cause}"}}', 0)

    wait_for(lambda: all(mirror.prediction for mirror in mirrors), play)
    abuses = [
        [encode(Input(1 + 8 * step, 0, (Command.of((1, 0)),) * 8)) for step in range(60)],
        [msgpack.encode([4, 1, 0, [[[math.nan, math.nan]]]])] * 30,
        [b"\xc1 garbage", "text"] * 15,
        [bytes(3000)],
        [bytes(2000)] * 40,
    ]
    with contextlib.ExitStack() as stack:
        for messages in abuses:
            rogue = seated(stack, max_queue=None)
            with contextlib.suppress(ConnectionClosed):
                for message in messages:
                    rogue.send(message)
        seated(stack, max_queue=None)  # and then silent
        raw = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        raw.sendall(b"\x00\xff not HTTP\r\n\r\n")

        small = socket.socket()
        small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        small.connect(("127.0.0.1", server.port))
        deaf = seated(stack, sock=small, max_queue=1)
        stack.callback(lambda: [deaf.recv_messages.close(), small.close()])

        def keep_talking():
            play()
            if mirrors[0].world.tick % 10 == 0:
                with contextlib.suppress(ConnectionClosed):
                    deaf.send(encode(protocol.Ping(0)))

        wait_for(lambda: "is not reading" in server.log.read_text(), keep_talking)
        wait_for(lambda: "sent nothing for too long" in server.log.read_text(), play)
    causes = ("offences", "broken", "flood", "not reading")
    assert [dropped(cause) for cause in causes] == [3, 1, 1, 1]

    wait_for(lambda: all(client.is_seated for client in clients), play)
    assert [client.joined.seat for client in clients] == seats
    shown = mirrors[1].world.query(Player, Position)
    seen = next(at for _, player, at in shown if player.seat == seats[0])
    start = seen.y
    wait_for(lambda: seen.y > start + 10, partial(play, Command.of((0, 1))))
    assert clients[0].board.match == 1


def test_health_metrics_search_limits_and_a_clean_stop(games, serve, wait_for):
    server = serve("--announce=Kitchen", "--limit=connections_per_address=1")
    assert get(server, "/health") == (200, "ok\n")
    assert get(server, "/elsewhere")[0] == 404

    with contextlib.closing(Search()) as search:
        wait_for(search.found, search.ask)
        [found] = search.found()
    assert (found.name, found.address) == ("Kitchen", f"127.0.0.1:{server.port}")

    ann = call(games, address_to_url(found.address), Enter("quick"))
    wait_for(lambda: ann.joined and ann.ping is not None, ann.poll)
    assert figures(server)["ecs_game_players"] == figures(server)["ecs_game_rooms"] == 1
    bob = call(games, server.url, ListRooms())
    wait_for(lambda: bob.failure, lambda: [ann.poll(), bob.poll()])
    assert bob.failure == "your address is at its limit of 1 connections"

    if sys.platform == "win32":  # it has no SIGTERM
        return
    server.process.send_signal(signal.SIGTERM)
    wait_for(lambda: ann.failure, ann.poll)
    assert ann.failure == "the server was stopped"
    assert server.process.wait(120) == 0
    assert "'Ann' at 127.0.0.1 entered room" in server.log.read_text()
    late = call(games, server.url, ListRooms())
    wait_for(lambda: late.failure, late.poll)
    assert late.failure == "no server answers there"


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_tls_needs_a_certificate_that_the_game_trusts(
    games, serve, wait_for, tmp_path, monkeypatch
):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    (config := tmp_path / "openssl.cnf").write_text("[req]\ndistinguished_name = req")
    command = ["openssl", *request.split(), "-config", config, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    url = serve("--certificate", certificate, "--key", key).url.replace("ws", "wss")
    wary = call(games, url, Enter("quick"))
    wait_for(lambda: wary.failure, wary.poll)
    assert "certificate cannot be trusted" in wary.failure
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    ann = call(games, url, Enter("quick"))
    wait_for(lambda: ann.snapshots or ann.failure, ann.poll)
    assert ann.is_seated
    ann.leave()


@pytest.mark.slow
def test_the_load_test_reports_its_figures(cli):
    done = cli("loadtest", "--players", 5, "--room-size", 4, "--seconds", 2, "--json")
    result = json.loads(done.stdout)
    assert done.returncode == (result["tick_hz"] < 59 and "ticks a second" in done.stderr)
    assert [result[key] for key in ("players", "dropped", "rooms", "offences")] == [5, 0, 2, 0]
    assert 0 < result["kbit_per_player"] <= 64 and result["snapshots_with_shots"]
    assert 0 < result["tick_ms"]["p50"] <= result["tick_ms"]["p99"]
    assert 0 < result["rtt_ms"]["p50"] <= result["rtt_ms"]["p99"]
    assert result["tick_hz"] and result["packets_per_second"] and result["server_memory_mb"]


def test_a_port_in_use_is_one_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert "cannot listen on 127.0.0.1" in done.stderr


@pytest.mark.parametrize(
    ("address", "url"),
    [
        (" den.example ", "ws://den.example:7654"),
        ("192.0.2.1:9000", "ws://192.0.2.1:9000"),
        ("::1", "ws://[::1]:7654"),
        ("[::1]:9000", "ws://[::1]:9000"),
        ("HTTPS://play.example/two", "wss://play.example/two"),
    ],
)
def test_addresses_are_read_as_people_type_them(address, url):
    assert address_to_url(address) == url


@pytest.mark.parametrize("address", ["", "a b", "host:port", "host:99999", "ftp://host", "a..b"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(InputError, match="not an address"):
        address_to_url(address)
