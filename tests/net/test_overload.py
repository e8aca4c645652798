"""A real server on a simulated machine, where a step and a message cost what the test says."""

import asyncio

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from ecs_game.api import TICK, Command
from ecs_game.net import protocol
from ecs_game.net.connection import Connection
from ecs_game.net.limits import Limits
from ecs_game.net.loadtest import failures
from ecs_game.net.operating_system import cpu_quota
from ecs_game.net.room import Room
from ecs_game.net.server import Server
from ecs_game.net.tick_loop import Machine


class Player:
    """Both a client, which sends 30 inputs a second once seated, and the server's socket to it."""

    def __init__(self, rig, request):
        self.rig, self.replies, self.unread = rig, [], bytearray()
        self.paused = self.closed = False
        self.sent, self.seated_at = 0, None
        self.socket = ClientProtocol(parse_uri("ws://127.0.0.1"))
        self.socket.send_request(self.socket.connect())
        self.connection = Connection(rig.server)
        self.connection.connection_made(self)
        self.deliver()
        self.send(rig.hello, request)

    def send(self, *messages):
        for message in messages:
            self.socket.send_binary(protocol.encode(message))

    def deliver(self):
        while self.seated_at and self.seated_at + self.sent * TICK < self.rig.now:
            self.send(protocol.Input(self.sent + 1, 0, (Command(),) * 2))
            self.sent += 2
        self.unread += b"".join(self.socket.data_to_send())
        if self.unread and not (self.paused or self.closed):
            buffer = self.connection.get_buffer(-1)
            size = min(len(buffer), len(self.unread))
            buffer[:size], self.unread = self.unread[:size], self.unread[size:]
            self.connection.buffer_updated(size)

    def write(self, data):
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.BINARY:
                self.replies.append(reply := protocol.decode_reply(event.data))
                self.seated_at = self.rig.now if isinstance(reply, protocol.Joined) else None

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False

    def close(self):
        self.closed = True

    def is_closing(self):
        return self.closed

    def get_extra_info(self, name):
        return self if name == "socket" else None

    def get_write_buffer_size(self):
        return 0

    def setsockopt(self, *option):
        pass


class Rig:
    """Each player costs `cost` of a core: half for their ticks, and half for their input."""

    def __init__(self, app, monkeypatch, cost, cores=1.0):
        self.now, self.cpu, self.cost, self.players = 100.0, 0.0, cost, []
        self.hello = protocol.hello_from(app, "theseus:online", "Ann")
        machine = Machine(lambda: self.now, lambda: self.cpu, self.sleep, cores)
        self.server = Server(app, Limits(connections_per_address=999), machine=machine)
        self.stall = lambda: 0
        self.messages = 0
        receive = self.server.hub.receive

        def costly_receive(peer, data):
            self.spend(self.cost / 2 / 30)
            self.messages += 1
            receive(peer, data)

        monkeypatch.setattr(self.server.hub, "receive", costly_receive)
        monkeypatch.setattr(
            Room, "step", lambda room: self.spend(self.cost / 120 * len(room.members))
        )
        monkeypatch.setattr("gc.collect", lambda: 0)

    def spend(self, seconds):
        self.now += seconds
        self.now += self.stall()
        self.cpu += seconds

    async def sleep(self, seconds):
        end = self.now + seconds
        while True:
            for player in self.players:
                player.deliver()
            if self.now >= end:
                return await asyncio.sleep(0)
            self.now = min(end, self.now + 0.004)
            self.now += self.stall()

    def join(self, count=1, request=protocol.Enter("quick", 8)):  # noqa: B008
        self.players += [Player(self, request) for _ in range(count)]

    async def rate_over(self, seconds):
        started, ticks = self.now, self.server.metrics.ticks
        while self.now < started + seconds:
            await asyncio.sleep(0)
        return (self.server.metrics.ticks - ticks) / (self.now - started)

    def play(self, script):
        async def main():
            ticking = asyncio.create_task(self.server.run_ticks())
            ticking.add_done_callback(lambda _: setattr(self, "now", float("inf")))
            await self.rate_over(1)
            await script()
            self.server.stop()
            await ticking

        asyncio.run(main())


@pytest.mark.parametrize("machine", ["whole", "quota", "stopped and continued"])
def test_a_crowd_is_seated_as_far_as_60_hz_allows_and_the_rest_are_told_why(
    games, monkeypatch, machine
):
    share = 1 if machine == "whole" else 1 / 3
    rig = Rig(games, monkeypatch, cost=share / 50, cores=share if machine == "quota" else 1)
    if machine == "stopped and continued":
        rig.stall = lambda: 0.1 - rig.now % 0.1 + 1e-9 if rig.now % 0.1 > 0.1 * share else 0

    async def script():
        rig.join(100)
        await rig.rate_over(5.1)
        assert await rig.rate_over(2) == pytest.approx(60, abs=2.5)
        seated = [player for player in rig.players if player.seated_at]
        assert 20 <= len(seated) < 50  # 50 would take all of its time
        refusals = {player.replies[0].reason for player in rig.players if player not in seated}
        assert ["too busy" in refusal for refusal in refusals] == [True]
        assert rig.server.hub.drops == {"overloaded": 100 - len(seated)}

        joined = seated[0].replies[0]
        rig.join(request=protocol.Enter("code", 8, joined.code, joined.token))
        await rig.rate_over(0.1)
        assert rig.players[-1].seated_at

    rig.play(script)


def test_a_crowd_that_fits_is_all_seated_despite_a_stall(games, monkeypatch):
    rig = Rig(games, monkeypatch, cost=0.01)

    async def script():
        rig.join(60)
        await rig.rate_over(0.2)
        rig.spend(0.5)
        await rig.rate_over(4)
        assert all(player.seated_at for player in rig.players)

    rig.play(script)


def test_when_the_machine_slows_the_ticks_come_first_and_the_input_catches_up(games, monkeypatch):
    rig = Rig(games, monkeypatch, cost=0.01)

    async def script():
        rig.join(32)
        await rig.rate_over(1)
        rig.cost, before = 1.4 / 32, rig.messages  # the ticks alone now take 70%
        assert await rig.rate_over(4) > 58.5
        assert 0.3 < (rig.messages - before) / (4 * 30 * 32) < 0.5
        rig.cost = 3 / 32  # with no input at all, that would be 40 ticks a second
        assert 30 < await rig.rate_over(3) < 36
        rig.cost = 0.005
        await rig.rate_over(2)
        assert max(len(player.unread) for player in rig.players) == 0
        assert not rig.server.hub.drops and not rig.server.hub.offences

    rig.play(script)


def test_the_quota_is_the_least_of_the_groups_that_hold_the_process(tmp_path):
    assert cpu_quota(tmp_path) == 1
    for name, text in {
        "proc/self/cgroup": "0::/games.slice/one\n",
        "sys/fs/cgroup/cpu.max": "400000 100000\n",
        "sys/fs/cgroup/games.slice/cpu.max": "25000 100000\n",
        "sys/fs/cgroup/games.slice/one/cpu.max": "max 100000\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cpu_quota(tmp_path) == 0.25


def test_a_load_test_fails_on_a_missed_rate_or_a_refusal():
    fine = {"players": 9, "dropped": 0, "turned_away": 0, "tick_hz": 59.9, "seconds": 20}
    assert failures(fine) == []
    assert failures(fine | {"tick_hz": 58}) == ["the server ran at 58 ticks a second, not 60"]
    assert failures(fine | {"turned_away": 2, "refusal": "busy"}) == [
        "2 of 9 players were turned away: busy"
    ]
