import base64
import http.client
import json
import os
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from urllib.parse import urlencode

import pytest

from ecs_game.api import Setup, Simulation
from ecs_game.api.testing import play_out


def _eventually(condition, seconds=120):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Server:
    """`ecs-game leaderboard serve`, in a process of its own."""

    def __init__(self, db, *options, port=0):
        self.db = db
        command = ["leaderboard", "serve", "--port", port, "--db", db, *options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ecs_game", *map(str, command)],
            env=os.environ | {"ECS_GAME_HOME": str(db.parent / "server home")},
            stdout=subprocess.PIPE,
            text=True,
        )
        with self.process.stdout as output:
            self.address = output.readline().split()[-1]
        self.port = int(self.address.rsplit(":", 1)[1])

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def request(self, method, path, body=None, headers=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as line:
            line.request(method, path, body, headers or {})
            response = line.getresponse()
            self.headers, text = response.headers, response.read().decode()
        is_json = self.headers["Content-Type"] == "application/json"
        return response.status, json.loads(text) if is_json else text

    def post(self, name, score, recording=None, **more):
        body = {"mode": "theseus:endless", "difficulty": "easy", "name": name, "score": score}
        if recording:
            body["replay"] = base64.b64encode(recording).decode()
        return self.request("POST", "/v1/scores", json.dumps(body | more))

    def standings(self, **query):
        query = {"mode": "theseus:endless", "difficulty": "easy"} | query
        status, answer = self.request("GET", f"/v1/scores?{urlencode(query)}")
        assert status == 200, answer
        return answer

    def rows(self, **query):
        scores = self.standings(**query)["scores"]
        return [(row["name"], row["score"], row["verified"]) for row in scores]

    def verdict(self, run_id):
        def settled():
            time.sleep(0.05)
            receipt = self.request("GET", f"/v1/runs/{run_id}")[1]
            return receipt["status"] != "pending" and receipt

        return _eventually(settled, 1900)


@pytest.fixture(scope="session")
def eventually():
    return _eventually


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so each test keeps to a table of its own."""
    running = Server(tmp_path_factory.mktemp("scores") / "scores.sqlite", "--rate", 10**6)
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*options, **more):
        started.append(Server(tmp_path / "scores.sqlite", *options, **more))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def short_run(games):
    """A real run of Endless on insane, lost in the first wave with no kills."""
    simulation = Simulation(games, Setup("theseus:endless", 0, "insane"), record=True)
    assert play_out(simulation, "idle") == "lost"
    return simulation.recording()


@pytest.fixture
def nobody_there():
    """An address on loopback that refuses connections, and that nothing else can take."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


class _Impostor(socketserver.ThreadingTCPServer):
    """Answers every request with `reply(body)`: pieces of bytes, sent as they come."""

    daemon_threads = True

    def __init__(self, reply):
        super().__init__(("127.0.0.1", 0), None)
        self.reply, self.requests, self.stopping = reply, [], threading.Event()
        self.address = f"http://127.0.0.1:{self.server_address[1]}"

    def finish_request(self, line, sender):
        with suppress(OSError), line.makefile("rb") as stream:
            stream.readline()
            body = stream.read(int(http.client.parse_headers(stream).get("Content-Length", 0)))
            self.requests.append(body)
            if self.reply is None:
                self.stopping.wait()
                return
            for piece in self.reply(body):
                line.sendall(piece)


@pytest.fixture
def impostor():
    """Starts a server that answers what it is told to; with None, it never answers."""
    started = []

    def start(reply):
        started.append(_Impostor(reply))
        threading.Thread(target=started[-1].serve_forever, args=[0.01], daemon=True).start()
        return started[-1]

    yield start
    for each in started:
        each.stopping.set()
        each.shutdown()
        each.server_close()
