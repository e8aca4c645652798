"""The game's client, against a real server and against ones that misbehave."""

import itertools
import json
import re
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import InputError
from ecs_game.net.leaderboard.address import full_address
from ecs_game.net.leaderboard.client import ScoreClient
from ecs_game.net.leaderboard.protocol import Submission, TableId


@pytest.fixture
def new_client():
    """Each is the game started again."""
    clients = []

    def start(address, timeout=60.0):
        for earlier in clients:
            earlier.close()
        clients.append(ScoreClient(timeout))
        clients[-1].use(address)
        return clients[-1]

    yield start
    for client in clients:
        client.close()


def score(run_id, **more):
    fields = {"mode": "theseus:endless", "difficulty": "easy", "name": "Ann", "score": 3.0}
    return Submission(**fields | {"table": run_id, "run_id": run_id} | more)


def send(client, submission):
    client.enqueue(submission)
    client.release(submission.run_id)


def unsent(home):
    return [
        each["run_id"] for each in json.loads((home / "unsent/scores.json").read_text())["scores"]
    ]


def answer(status, body=b"", headers=""):
    head = f"HTTP/1.1 {status} X\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
    return lambda request: [head.encode() + body]


def trickle(request):
    yield b"HTTP/1.1 200 OK\r\n\r\n"
    while True:
        time.sleep(0.02)
        yield b" "


def test_with_no_address_there_is_not_even_a_thread(new_client):
    before = set(threading.enumerate())
    client = new_client("")
    client.fetch(TableId("theseus:endless", "easy"))
    send(client, score("alone"))
    assert set(threading.enumerate()) <= before


def test_a_score_waits_for_its_name(new_client, server, eventually):
    client = new_client(server.address)
    client.enqueue(score("held"))
    send(client, score("not held"))
    eventually(lambda: "not held" in client.delivered)
    assert server.rows(table="held") == []
    client.release("held", "Beatrix")
    eventually(lambda: "held" in client.delivered)
    assert server.rows(table="held") == [("Beatrix", 3, False)]


def test_unsent_scores_and_the_last_table_outlast_the_game(
    new_client, start_server, eventually, home, short_run
):
    server, table = start_server(), TableId("theseus:endless", "insane")
    server.post("Bob", 9, difficulty="insane")
    client = new_client(server.address)
    client.fetch(table)
    eventually(lambda: client.is_fresh(table) and (home / "online_scores.json").exists())
    server.stop()
    send(
        client, score("kept", difficulty="insane", table="", score=1.0, replay=short_run.to_bytes())
    )
    eventually(lambda: client.trouble)

    client = new_client(server.address)
    client.fetch(table)
    eventually(lambda: client.trouble and client.unsent)
    assert (client.trouble, client.is_fresh(table)) == ("The score server cannot be reached", False)
    assert [row.name for row in client.copy_of(table).standings.scores] == ["Bob"]

    server = start_server(port=server.port)
    eventually(lambda: client.fetch(table) or "kept" in client.delivered)
    assert server.request("GET", "/v1/runs/kept")[1]["status"] in ("pending", "verified")
    eventually(lambda: not client.unsent and not client.trouble)
    assert (unsent(home), list(home.glob("unsent/*.ecsrec")), client.trouble) == ([], [], "")


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (None, "timed out"),
        (trickle, "timed out"),
        (lambda request: [], "cannot be reached"),
        (lambda request: [b"\x00\xff rubbish\r\n"], "not HTTP"),
        (
            lambda request: itertools.chain(
                [b"HTTP/1.1 200 OK\r\n\r\n"], itertools.repeat(b"[" * 9999)
            ),
            "not the JSON expected",
        ),
        (answer(200, b"<html>Sign in to the hotel's network</html>"), "not the JSON expected"),
        (answer(200, b'{"scores": [{"name": 1}]}'), "not the JSON expected"),
        (answer(200, b'{"run_id": "another", "verified": true, "status": ""}'), "another run|JSON"),
        (answer(404, b'{"reason": "Not Found"}'), "answered 404 Not Found"),
        (answer(422, b"no"), "not the JSON expected"),
        (answer(429), "answered 429 Too Many Requests"),
        (answer(502), "^The score server answered 502 Bad Gateway$"),
        (answer(599), "answered 599$"),
    ],
)
def test_a_bad_server_is_reported_and_loses_no_score(
    new_client, impostor, eventually, home, reply, trouble
):
    address, table = impostor(reply).address, TableId("theseus:endless", "easy")
    client = new_client(address, timeout=0.1 if trouble == "timed out" else 60)
    send(client, score("precious"))
    eventually(lambda: client.trouble)
    assert re.search(trouble, client.trouble)
    changes = client.changes
    client.fetch(table)
    eventually(lambda: client.changes > changes)
    assert re.search(trouble, client.trouble)
    assert (client.copy_of(table), unsent(home)) == (None, ["precious"])


def test_a_stream_of_fetches_does_not_hold_a_score_back(new_client, impostor, eventually):
    table = TableId("theseus:endless", "easy")

    def ask_again(request):
        client.fetch(table)
        return answer(502)(request)

    server = impostor(ask_again)
    client = new_client(server.address)
    client.fetch(table)
    eventually(lambda: server.requests)
    send(client, score("patient"))
    eventually(lambda: any(b"patient" in body for body in server.requests))


def test_a_redirect_is_not_followed(new_client, impostor, eventually):
    elsewhere = impostor(answer(200))
    client = new_client(impostor(answer(307, headers=f"Location: {elsewhere.address}\r\n")).address)
    send(client, score("private"))
    client.fetch(TableId("theseus:endless", "easy"))
    eventually(lambda: client.changes >= 3)
    assert elsewhere.requests == []


def test_a_refused_score_is_reported_and_does_not_block_the_rest(
    new_client, server, eventually, home
):
    client = new_client(server.address)
    send(client, score("unknown", mode="other:game"))
    send(client, score("next"))
    eventually(lambda: "next" in client.delivered and not client.unsent)
    assert "other:game" in client.notices[0]
    assert (client.refused, unsent(home)) == ({"unknown"}, [])


def test_a_recording_too_large_for_a_proxy_is_left_out(new_client, impostor, eventually):
    taken = answer(201, b'{"run_id": "big", "verified": false, "status": "unverified"}')
    proxy = impostor(lambda request: (answer(413) if b"replay" in request else taken)(request))
    client = new_client(proxy.address)
    send(client, score("big", replay=b"x" * 1000))
    eventually(lambda: "big" in client.delivered)
    assert [b"replay" in request for request in proxy.requests] == [True, False]


def test_a_queue_from_a_later_game_is_left_alone(new_client, nobody_there, eventually, home):
    queue = home / "unsent/scores.json"
    queue.parent.mkdir(parents=True)
    queue.write_text('{"version": 2}')
    client = new_client(nobody_there)
    with pytest.raises(InputError, match="version 2"):
        client.enqueue(score("new"))
    eventually(lambda: client.notices)
    assert queue.read_text() == '{"version": 2}'


@pytest.mark.parametrize(
    ("typed", "full"),
    [
        (" 192.168.1.5 ", "http://192.168.1.5:8460"),
        ("localhost:9000/", "http://localhost:9000"),
        ("den.local", "http://den.local:8460"),
        ("[::1]", "http://[::1]:8460"),
        ("Scores.Example.org", "https://scores.example.org"),
        ("example.org:443", "https://example.org:443"),
        ("HTTP://example.org/daedalus/?mode=x", "http://example.org/daedalus"),
        ("bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_is_completed(typed, full):
    assert full_address(typed) == full


@pytest.mark.parametrize(
    "typed", ["file:///scores", "a b", "a:b", "a:99999", "me:secret@host", "http://", "a..b", "[x"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError, match="not a server's address"):
        full_address(typed)


@given(st.text("ab1.:/[]@ %-é", max_size=12))
def test_a_completed_address_stays_as_it_is(typed):
    try:
        full = full_address(typed)
    except InputError:
        return
    assert full_address(full) == full
