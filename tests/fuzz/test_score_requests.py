"""Requests to the score server, and its answers as the game reads them. All is on loopback."""

import asyncio
import json
import socket
import socketserver
import threading
from contextlib import suppress
from http.client import HTTPResponse
from urllib.parse import quote_from_bytes, urlencode

import msgspec
import pytest
import uvicorn
from websockets.uri import parse_uri

from ecs_game.api import InputError
from ecs_game.content.encodings import decode_text
from ecs_game.net.leaderboard import presenting, service
from ecs_game.net.leaderboard.address import full_address
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.page import Page
from ecs_game.net.leaderboard.protocol import Receipt, Standings
from ecs_game.net.leaderboard.routes import web_app
from ecs_game.net.leaderboard.transport import RefusedError, UnavailableError, exchange
from ecs_game.net.leaderboard.verdict import Status, Verdict
from ecs_game.net.link import address_to_url

SCORE = {"mode": "theseus:story", "difficulty": "easy", "name": "Ann", "score": 12.5}
SCORE |= {"tiebreak": 3, "table": "", "run_id": None, "replay": "AAAA"}
QUERY = b"?mode=theseus:story&difficulty=easy&table=&limit=10"
POST = b"POST /v1/scores HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s"
ROW = {"name": "Ann", "score": 3, "verified": True, "tiebreak": 1.5, "day": "2031-05-06"}
STANDINGS = {"scores": [ROW], "displaced": [ROW | {"verified": False}], "tables": ["a"]}
RECEIPT = {"run_id": "a", "verified": False, "status": "pending", "reason": ""}


def as_json(case):
    return case if isinstance(case, bytes) else json.dumps(case).encode()


@pytest.fixture
def ask(games, monkeypatch):
    """Sends bytes to a server in this process, and gives the answer's status and body."""

    async def no_rerun(job):  # recordings have their own fuzzing
        return Verdict(Status.UNVERIFIED)

    monkeypatch.setattr(service, "_run_worker", no_rerun)
    page, limits = Page(games), Limits(rate=10**9, upload_seconds=0.05)
    scores = service.ScoreService(ScoreDatabase(":memory:", page.scorings, limits), limits)
    server = uvicorn.Server(uvicorn.Config(web_app(scores, page), ws="none", log_config=None))

    def ask(request):
        with socket.create_connection(listener.getsockname(), timeout=60) as line:
            line.sendall(request)
            with HTTPResponse(line) as response:
                response.begin()
                status, body = response.status, response.read()
        assert status < 500, request
        if status >= 400:
            is_ours = response.headers["Content-Type"] == "application/json"
            raise InputError(json.loads(body)["reason"] if is_ours else body.decode())
        return body

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])))
        thread.start()
        yield ask
        server.should_exit = True
        thread.join()


def get(target):
    return b"GET %s HTTP/1.1\r\nHost: x\r\n\r\n" % target


def test_submissions(fuzz, ask, games):
    """Whatever is taken must not spoil the table for those who read it."""
    taken = set()

    def load(case):
        body = as_json(case)
        run_id = json.loads(ask(POST % (len(body), body)))["run_id"]
        if run_id in taken:  # a repeat gets the first run's receipt, and enters no table
            return
        taken.add(run_id)
        claim = json.loads(decode_text(body).text)
        query = urlencode({key: claim.get(key, "") for key in ("mode", "difficulty", "table")})
        assert msgspec.json.decode(ask(get(f"/v1/scores?{query}".encode())), type=Standings).scores
        assert b"<b>" not in ask(get(f"/?{query}".encode()))

    samples = [SCORE | {"mode": mode} for mode in presenting.scored_modes(games)]
    fuzz(load, [*samples, as_json(SCORE), as_json(SCORE).decode().encode("utf-16")], rounds=100)


def test_queries(fuzz, ask):
    def load(case):
        ask(get(quote_from_bytes(case[:4000], "/?&=:%+").encode() or b"/"))

    fuzz(load, [b"/v1/scores" + QUERY, b"/" + QUERY, b"/health"], rounds=100)


class Parrot(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while self.rfile.readline().strip():
                pass
            self.wfile.write(self.server.answer)


def test_answers(fuzz, games):
    scorings = [mode.scoring for mode in games.modes.values() if mode.scoring]

    def whole(body, status=200):
        return b"HTTP/1.1 %d OK\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body)

    def load(case):
        server.answer = case if isinstance(case, bytes) else whole(as_json(case))
        kind = Receipt if b"run_id" in server.answer else Standings
        answer = exchange(f"http://127.0.0.1:{server.server_address[1]}", "/", kind, 60)
        for rows in presenting.verified_then_not(answer) if kind is Standings else ():
            assert all(presenting.describe(row, scoring) for row in rows for scoring in scorings)

    body = as_json(STANDINGS)
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n"
    samples = [STANDINGS, RECEIPT, whole(body), chunked % (len(body), body)]
    with socketserver.TCPServer(("127.0.0.1", 0), Parrot) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            fuzz(load, samples, rounds=150, refusals=(UnavailableError, RefusedError))
        finally:
            server.shutdown()


def test_typed_addresses(fuzz):
    """They are only read; nothing connects to them."""

    def load(case):
        typed = case.decode(errors="replace")
        with suppress(InputError):
            parse_uri(address_to_url(typed))
        address = full_address(typed)
        assert full_address(address) == address

    fuzz(load, [b"192.168.1.5:80", b"https://example.org/scores", b"[::1]:9"], rounds=300)


@pytest.mark.parametrize("typed", ["a]b[::", "[::1]x", "x[::1]:9"])
def test_stray_brackets_make_no_address(typed):
    with pytest.raises(InputError, match="is not an address"):
        address_to_url(typed)
