"""A whole network on a stepped clock, and real servers on loopback."""

import random
import socket
import subprocess
import sys
import time
from collections import deque
from json import loads

import pytest

from ecs_game.api import TICK, Command, Position, Velocity
from ecs_game.net import protocol
from ecs_game.net.client import Client
from ecs_game.net.hub import Hub
from ecs_game.net.limits import Limits
from ecs_game.net.mirror import Mirror

MODE = "theseus:online"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No search or server of a test leaves this machine, or meets another test's."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ECS_GAME_SEARCH_PORT", str(probe.getsockname()[1]))
    monkeypatch.setenv("ECS_GAME_LOOPBACK", "1")


class Cable:
    """A client's link. Like TCP, it delays messages and never reorders them."""

    def __init__(self, network, delay, jitter):
        self.inbox, self.failure = deque(), None
        self.bytes_down = 0
        self.is_cut = self.is_blocked = False
        self._network, self._delay, self._jitter = network, delay, jitter
        self._up, self._down = deque(), deque()
        self.peer = network.hub.connect(_ServerEnd(self), "127.0.0.1")

    def send(self, data):
        self._put(self._up, data)

    def close(self):
        self._put(self._up, None)

    def _put(self, queue, data):
        jitter = self._network.random.uniform(-self._jitter, self._jitter)
        queue.append((self._network.now + self._delay + jitter, data))

    def deliver(self):
        now, hub = self._network.now, self._network.hub
        while self._up and self._up[0][0] <= now and not self.is_cut:
            data = self._up.popleft()[1]
            hub.disconnect(self.peer) if data is None else hub.receive(self.peer, data)
        while self._down and self._down[0][0] <= now and not (self.is_cut or self.is_blocked):
            data = self._down.popleft()[1]
            if data is None:
                self.failure = "closed"
            else:
                self.bytes_down += len(data) + 4
                self.inbox.append((now, data))


class _ServerEnd:
    def __init__(self, cable):
        self._cable = cable

    @property
    def backlog(self):
        cable = self._cable
        return sum(len(data or b"") for _, data in cable._down) if cable.is_blocked else 0

    def send(self, data):
        self._cable._put(self._cable._down, data)

    def close(self):
        self._cable._put(self._cable._down, None)


class Player:
    """The game's own client and mirror. `command` is a Command, or a bot of the mirror's world."""

    def __init__(self, network, hello, request, delay, jitter):
        self.command = Command()
        self.mirror = self.cable = None
        self.is_offline = False
        self._network = network

        def open_link():
            self.cable = network.cable(delay, jitter)
            self.cable.is_cut = self.is_offline
            return self.cable

        self.client = Client(open_link, hello, request, lambda: network.now)

    def step(self):
        client, app = self.client, self._network.app
        if self.mirror:
            command = self.command
            self.mirror.step(command(self.mirror.world) if callable(command) else command)
            return
        client.poll()
        if client.joined:
            self.mirror = Mirror(app, app.mode(self._network.mode), client, client.joined)

    def go_offline(self):
        self.is_offline = self.cable.is_cut = True

    @property
    def room(self):
        return self._network.hub.rooms[self.client.joined.code]

    def on_server(self, component):
        return self.room.world.require(self.room.members[self.mirror.seat].entity, component)

    def on_screen(self, component):
        return self.mirror.world.require(self.mirror.prediction.entity, component)

    def put_at(self, x, y):
        for component, values in ((Position, (x, y)), (Velocity, (0.0, 0.0))):
            self.on_server(component).x, self.on_server(component).y = values


class Network:
    def __init__(self, app, mode=MODE, seed=0, **limits):
        self.app, self.mode = app, mode
        self.now, self.random = 0.0, random.Random(seed)
        self.hub = Hub(app, Limits(**limits), lambda: self.now)
        self.players, self._cables = [], []

    def cable(self, delay=0.0, jitter=0.0):
        self._cables.append(Cable(self, delay, jitter))
        return self._cables[-1]

    def hello(self, name="Ann"):
        return protocol.hello_from(self.app, self.mode, name)

    def join(self, name="Ann", request=None, *, delay=0.0, jitter=0.0, hello=None):
        request = request or protocol.Enter("quick", 2)
        self.players.append(
            player := Player(self, hello or self.hello(name), request, delay, jitter)
        )
        self.run(20 + round(2 * (delay + jitter) / TICK))
        return player

    def run(self, ticks):
        for _ in range(ticks):
            self.now += TICK
            for player in self.players:
                player.step()
            for cable in self._cables:
                cable.deliver()
            for _ in self.hub.tick():
                pass
            for cable in self._cables:
                cable.deliver()

    def until(self, condition, ticks=600):
        for _ in range(ticks):
            if condition():
                return
            self.run(1)
        raise AssertionError(f"it did not happen within {ticks} ticks")


@pytest.fixture
def make_network(games):
    return lambda app=games, **more: Network(app, **more)


@pytest.fixture
def network(make_network):
    return make_network()


class Served:
    def __init__(self, arguments, log):
        command = [sys.executable, "-m", "ecs_game", "serve", "--port=0", "--json"]
        self.log = log
        with log.open("wb") as errors:
            self.process = subprocess.Popen(
                [*command, "--stop-with-input", *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        line = self.process.stdout.readline()
        assert line, log.read_text()
        self.port = loads(line)["port"]
        self.url = f"ws://127.0.0.1:{self.port}"


@pytest.fixture
def serve(tmp_path):
    """Starts `ecs-game serve` on a free port of loopback."""
    servers = []

    def start(*arguments):
        servers.append(Served(arguments, tmp_path / f"server-{len(servers)}.log"))
        return servers[-1]

    yield start
    for server in servers:
        server.process.communicate(timeout=120)
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def wait_for():
    """Calls `step` about 60 times a second until something holds."""

    def wait(condition, step=lambda: None, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it did not happen"
            step()
            time.sleep(TICK)

    return wait
