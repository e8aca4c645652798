"""What the other tests show on a stepped clock, here on the real one. They want a quiet machine."""

import asyncio
import json
import math
import os
import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from ecs_game.api import TICK, Command
from ecs_game.net import protocol
from ecs_game.net.client import Client
from ecs_game.net.link import SocketLink
from ecs_game.net.mirror import Mirror

pytestmark = pytest.mark.slow

MODE = "theseus:online"


def test_two_windows_play_a_duel_through_a_server(display, serve, tmp_path):
    server, program = serve(), Path(__file__).with_name("window_player.py")
    players = [
        subprocess.Popen(
            [sys.executable, program, server.url, name, tmp_path / f"{name}.png"],
            env=os.environ | {"ECS_GAME_HOME": str(tmp_path / name)},
            stdout=subprocess.PIPE,
        )
        for name in ("Ann", "Bob")
    ]
    try:
        ann, bob = (json.loads(player.communicate(timeout=1000)[0]) for player in players)
    finally:
        for player in players:
            player.kill()
    print(ann)
    assert ann == bob and ann["points"][ann["winner"]] == 5


async def relay_late(reader, writer, whim, log=None):
    """Adds 75 ms, give or take 20, to one direction."""
    queue = asyncio.Queue()

    async def deliver():
        while True:
            due, data = await queue.get()
            await asyncio.sleep(due - time.monotonic())
            writer.write(data)

    delivery = asyncio.create_task(deliver())
    try:
        while data := await reader.read(65536):
            if log is not None:
                log.append((time.monotonic(), len(data)))
            queue.put_nowait((time.monotonic() + whim.uniform(0.055, 0.095), data))
    finally:
        delivery.cancel()
        writer.close()


def test_corrections_through_a_slow_proxy_stay_under_four_pixels(games, serve):
    server, whim = serve(), random.Random(0)

    async def proxy(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        ways = relay_late(reader, far_writer, whim), relay_late(far_reader, writer, whim)
        await asyncio.gather(*ways, return_exceptions=True)

    async def play():
        listener = await asyncio.start_server(proxy, "127.0.0.1", 0)
        open_link = partial(SocketLink, f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
        client = Client(open_link, protocol.hello_from(games, MODE, "Ann"), protocol.Enter("quick"))
        while not client.joined:
            assert not client.failure
            client.poll()
            await asyncio.sleep(TICK)
        mirror = Mirror(games, games.mode(MODE), client, client.joined)
        corrections, due = [], time.monotonic()
        for tick in range(60 * 60):
            if tick % 17 == 0:
                angle = whim.uniform(0, math.tau)
                command = Command.of((math.cos(angle), math.sin(angle)), None, ["sprint"])
            mirror.step(command)
            corrections += [mirror.prediction.correction] if mirror.prediction else []
            due = max(due + TICK, time.monotonic() - 5 * TICK)
            await asyncio.sleep(due - time.monotonic())
        assert client.is_seated and client.ping > 110
        client.leave()
        listener.close()
        return corrections, client.ping

    corrections, ping = asyncio.run(play())
    print(
        f"ping {ping:.0f} ms, p99 {np.quantile(corrections, 0.99):.2f} px, {max(corrections):.2f}"
    )
    assert len(corrections) > 3000 and np.quantile(corrections, 0.99) < 4


def test_two_windows_play_a_descent_behind_150_ms_within_128_kbit(display, serve, tmp_path):
    server, whim, logs = serve(), random.Random(0), []
    program = Path(__file__).with_name("window_delver.py")

    async def proxy(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        logs.append(log := [])
        ways = relay_late(reader, far_writer, whim), relay_late(far_reader, writer, whim, log)
        await asyncio.gather(*ways, return_exceptions=True)

    async def play(url, name):
        player = await asyncio.create_subprocess_exec(
            *(sys.executable, program, url, name, tmp_path / f"{name}.png"),
            env=os.environ | {"ECS_GAME_HOME": str(tmp_path / name)},
            stdout=subprocess.PIPE,
        )
        return json.loads((await player.communicate())[0])

    async def play_both():
        async with await asyncio.start_server(proxy, "127.0.0.1", 0) as listener:
            url = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
            return await asyncio.gather(play(url, "Ann"), play(url, "Bob"))

    ann, bob = asyncio.run(play_both())
    assert ann["boons"] == bob["boons"] and len(ann["boons"]) == 2 and ann["ping"] > 130
    for log in sorted(logs, key=len)[-2:]:
        times, sizes = np.array(log).T
        each_second = np.bincount((times - times[0]).astype(int), sizes) * 8 / 1000
        print(f"ping {ann['ping']:.0f} ms; kbit/s: {each_second.round()}")
        assert each_second.max() < 128
