"""Many light players against a real server on loopback.

They read every snapshot and keep no world, so that one process can play hundreds of them.
"""

import asyncio
import dataclasses
import math
import random
import struct
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from ecs_game.core.app import App
from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.errors import InputError
from ecs_game.net import event_loop, protocol
from ecs_game.net.discovery import LOOPBACK
from ecs_game.net.hosting import ServerProcess
from ecs_game.net.link import open_socket
from ecs_game.net.mode import OnlineMode
from ecs_game.net.operating_system import raise_file_limit
from ecs_game.net.protocol import TICKS_PER_PACKET, Snapshot, encode
from ecs_game.net.replication import ACTOR, STEPS_PER_PIXEL
from ecs_game.net.tick_loop import TOLERATED_LAG

_WARM_UP_SECONDS = 1.0  # seconds between the last arrival and the start of measuring
_SLICES = 8  # the players' packets are spread over so many moments of each interval
_PACKETS_PER_PING = 15
_PACKETS_PER_DECISION = 10
_INTERPOLATION_DELAY = 4  # ticks by which a real client's picture trails the newest snapshot
_TCP_IP_HEADERS = 52  # bytes a packet
_MIN_RATE = TICK_RATE - 1  # Hz
_POSITION = struct.Struct("<2H")


@dataclasses.dataclass
class _Counters:
    bytes_in: int = 0
    packets_in: int = 0
    round_trips: list[float] = dataclasses.field(default_factory=list)
    shots_seen: int = 0


class _Player:
    """Circles the nearest rival with every action held, and aims at them."""

    def __init__(self, socket: ClientConnection, mode: OnlineMode, number: int) -> None:
        self.counters = _Counters()
        self.dropped = False
        self._socket, self._actions = socket, mode.actions
        self._random = random.Random(number)
        self._snapshot: Snapshot | None = None
        self._command = Command()
        self._packets = 0
        self._wants_rematch = False

    async def listen(self) -> None:
        try:
            while True:
                data = await self._socket.recv(decode=False)
                self.counters.bytes_in += len(data) + (
                    2 if len(data) < 126 else 4
                )  # with its frame
                self.counters.packets_in += 1
                match protocol.decode_reply(data):
                    case Snapshot() as snapshot:
                        self._snapshot = snapshot
                        self.counters.shots_seen += bool(snapshot.shots)
                    case protocol.Pong(sent):
                        self.counters.round_trips.append((_microseconds() - sent) % 2**32 / 1000)
                    case protocol.Board(stage):
                        self._wants_rematch = stage is protocol.Stage.OVER
        except WebSocketException:
            self.dropped = True

    async def play(self) -> None:
        if self._snapshot is None or self.dropped:
            return
        if self._packets % _PACKETS_PER_DECISION == 0:
            self._command = self._decide(self._snapshot)
        first, seen = (
            self._packets * TICKS_PER_PACKET + 1,
            max(0, self._snapshot.tick - _INTERPOLATION_DELAY),
        )
        messages: list[Any] = [protocol.Input(first, seen, (self._command,) * TICKS_PER_PACKET)]
        self._packets += 1
        if self._packets % _PACKETS_PER_PING == 0:
            messages.insert(0, protocol.Ping(_microseconds(), 1))
            messages += [protocol.Rematch()] * self._wants_rematch
        try:
            for message in messages:
                await self._socket.send(encode(message))
        except WebSocketException:
            self.dropped = True

    def _decide(self, snapshot: Snapshot) -> Command:
        here = complex(*struct.unpack_from("<2f", snapshot.own)) if snapshot.own else 0j
        spots = (
            complex(*_POSITION.unpack_from(snapshot.actors, offset)) / STEPS_PER_PIXEL
            for offset in range(0, len(snapshot.actors), ACTOR.itemsize)
        )
        rivals = [spot for spot in spots if abs(spot - here) > 1]
        target = min(rivals, key=lambda spot: abs(spot - here), default=here + 1)
        angle = math.atan2((target - here).imag, (target - here).real) + self._random.uniform(-2, 2)
        move = math.cos(angle), math.sin(angle)
        return Command.of(move, (target.real, target.imag), self._actions)


def failures(result: dict[str, Any]) -> list[str]:
    """Returns, in words, each way in which the server fell short."""
    players, found = result["players"], []
    if result["turned_away"]:
        found.append(
            f"{result['turned_away']} of {players} players were turned away: {result['refusal']}"
        )
    if result["dropped"]:
        found.append(f"{result['dropped']} of {players} players were dropped")
    # The last ticks may be a little late, which matters in a short test.
    if result["tick_hz"] < _MIN_RATE * (1 - TOLERATED_LAG / result["seconds"]):
        found.append(f"the server ran at {result['tick_hz']} ticks a second, not {TICK_RATE}")
    return found


def run_loadtest(
    app: App,
    mode: OnlineMode,
    players: int,
    seconds: float,
    room_size: int,
    server_arguments: Sequence[str],
    on_progress: Callable[[int], None],
) -> dict[str, Any]:
    crowded = ("rooms", "rooms_per_address", "connections", "connections_per_address")
    limits = [f"--limit={name}={players}" for name in (*crowded, "arrivals_per_minute")]
    raise_file_limit(players)
    # Windows cannot delete the log until a server that had to be killed is quite gone.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        arguments = ["--host", LOOPBACK, "--port", "0", *limits, *server_arguments]
        server = ServerProcess(arguments, Path(folder, "server.log"))
        try:
            while server.port is None:
                if server.failure:
                    raise InputError(f"the server did not start: {server.failure}")
                time.sleep(0.05)
            pool = _BotPool(app, mode, server.port)
            return event_loop.run(pool.measure(players, room_size, seconds, on_progress))
        finally:
            server.stop(wait=True)


class _BotPool:
    def __init__(self, app: App, mode: OnlineMode, port: int) -> None:
        self._mode, self._port = mode, port
        self._hello = encode(protocol.hello_from(app, mode.id, "Bot"))
        self._players: list[_Player] = []
        self._refusals: list[str] = []

    async def measure(
        self, count: int, room_size: int, seconds: float, on_progress: Callable[[int], None]
    ) -> dict[str, Any]:
        tasks, sockets = [asyncio.create_task(self._run_clock())], []
        try:
            for number in range(count):
                sockets.append(socket := await open_socket(f"ws://{LOOPBACK}:{self._port}"))
                await socket.send(self._hello)
                await socket.send(encode(protocol.Enter("quick", room_size)))
                if isinstance(
                    reply := protocol.decode_reply(await socket.recv(False)), protocol.Refused
                ):
                    self._refusals.append(reply.reason)
                    continue
                self._players.append(player := _Player(socket, self._mode, number))
                tasks.append(asyncio.create_task(player.listen()))
            if not self._players:
                raise ConnectionRefusedError(self._refusals[0])
            await asyncio.sleep(_WARM_UP_SECONDS)
            before = await self._scrape(1)
            for player in self._players:
                player.counters = _Counters()
            started, cpu = time.monotonic(), time.process_time()
            while (elapsed := time.monotonic() - started) < seconds:
                on_progress(int(elapsed))
                await asyncio.sleep(min(0.5, seconds - elapsed))
            own_share = (time.process_time() - cpu) / elapsed
            all_counters = [dataclasses.replace(player.counters) for player in self._players]
            after = await self._scrape(max(1, round(elapsed / TICK)))
            return {
                "players": count,
                "dropped": max(
                    sum(player.dropped for player in self._players),
                    len(self._players) - int(after["ecs_game_players"]),
                ),
                "turned_away": len(self._refusals),
                "refusal": next(iter(self._refusals), ""),
                **_statistics(before, after, all_counters, elapsed),
                "bots_cpu_share": round(own_share, 3),
            }
        finally:
            for task in tasks:
                task.cancel()
            for socket in sockets:
                socket.transport.abort()

    async def _run_clock(self) -> None:
        due, turn = time.monotonic(), 0
        while True:
            for player in self._players[turn % _SLICES :: _SLICES]:
                await player.play()
            turn += 1
            due = max(due + TICKS_PER_PACKET * TICK / _SLICES, time.monotonic() - 0.25)
            await asyncio.sleep(max(0.0, due - time.monotonic()))

    async def _scrape(self, ticks: int) -> dict[str, float]:
        reader, writer = await asyncio.open_connection(LOOPBACK, self._port)
        writer.write(f"GET /metrics?ticks={ticks} HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode())
        lines = (await reader.read()).decode().partition("\r\n\r\n")[2].splitlines()
        writer.close()
        samples = (line.rpartition(" ") for line in lines if not line.startswith("#"))
        return {name: float(value) for name, _, value in samples}


def _statistics(
    before: dict[str, float], after: dict[str, float], all_counters: list[_Counters], elapsed: float
) -> dict[str, Any]:
    def rate(name: str) -> float:
        span = after["ecs_game_uptime_seconds"] - before["ecs_game_uptime_seconds"]
        return (after[name] - before[name]) / span

    def kbit(amount: float) -> float:
        return round(amount * 8 / 1000 / elapsed, 1)

    def tick_ms(quantile: str) -> float:
        return round(after[f'ecs_game_tick_seconds{{quantile="{quantile}"}}'] * 1000, 3)

    trips = [trip for counters in all_counters for trip in counters.round_trips]
    p50, p99 = np.quantile(trips, (0.5, 0.99)).round(3).tolist() if trips else (None, None)
    packets = {way: rate(f'ecs_game_packets_total{{direction="{way}"}}') for way in ("in", "out")}
    received = [counters.bytes_in for counters in all_counters]
    headers = _TCP_IP_HEADERS * sum(counters.packets_in for counters in all_counters)
    cpu_share = rate("process_cpu_seconds_total")
    return {
        "rooms": int(after["ecs_game_rooms"]),
        "seconds": round(elapsed, 2),
        "tick_hz": round(rate("ecs_game_tick_seconds_count"), 2),
        "tick_ms": {"p50": tick_ms("0.5"), "p99": tick_ms("0.99")},
        "rtt_ms": {"p50": p50, "p99": p99},
        "kbit_per_player": kbit(sum(received) / len(all_counters)),
        "kbit_worst_player": kbit(max(received)),
        "kbit_per_player_with_tcp_ip": kbit((sum(received) + headers) / len(all_counters)),
        "kbit_from_player": round(
            rate('ecs_game_bytes_total{direction="in"}') * 8 / 1000 / len(all_counters), 1
        ),
        "packets_per_second": round(sum(packets.values())),
        "packets_in_per_second": round(packets["in"]),
        "packets_out_per_second": round(packets["out"]),
        "snapshots_with_shots": sum(counters.shots_seen for counters in all_counters),
        "offences": int(sum(after[name] for name in after if "offences_total" in name)),
        "server_load": round(after["ecs_game_load"], 3),
        "server_cpu_share": round(cpu_share, 3),
        "server_cpu_ms_per_player_second": round(cpu_share * 1000 / len(all_counters), 3),
        "server_memory_mb": round(after["process_resident_memory_bytes"] / 2**20, 1),
    }


def _microseconds() -> int:
    return time.perf_counter_ns() // 1000 % 2**32
