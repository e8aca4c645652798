"""Monkey tests: random events on every screen, with no error and flat memory."""

import errno
import gc
import importlib
import os
import pkgutil
import shutil
import socket
import threading
from functools import lru_cache
from pathlib import Path

import psutil
import pytest

from ecs_game.net.hosting import ServerProcess
from ecs_game.net.protocol import DEFAULT_PORT

from .monkey import SIZES, Monkey
from .routes import routes

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")

EXAMPLES = Path(__file__).parents[2] / "examples/mods"


def screen_classes():
    """Every scene and view that is used as it is: those that are only a base are not."""
    from ecs_game.api.view import Dialog, ModeView, Play, Scene

    for package in map(importlib.import_module, ("ecs_game.frontend", "ecs_game.games")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".audio." not in module.name:
                importlib.import_module(module.name)

    def leaves(cls):
        ours = [each for each in cls.__subclasses__() if each.__module__.startswith("ecs_game.")]
        return set().union(*map(leaves, ours)) or {cls}

    return leaves(Scene) | leaves(ModeView) | {Dialog, Play}


@pytest.fixture
def own_servers(monkeypatch):
    """The monkey types addresses. It gets no further than the servers that this test starts."""
    servers, threads = [], set(threading.enumerate())
    start, look_up, connect = ServerProcess.__init__, socket.getaddrinfo, socket.socket.connect

    def start_noted(server, arguments, log):
        start(server, [each.replace(f"={DEFAULT_PORT}", "=0") for each in arguments], log)
        servers[:] = [each for each in servers if each.failure is None] + [server]

    def look_up_loopback(host, *more, **named):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "not in this test")
        return look_up(host, *more, **named)

    def connect_to_own(line, address):
        if address not in [("127.0.0.1", server.port) for server in servers]:
            raise ConnectionRefusedError
        return connect(line, address)

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ECS_GAME_SEARCH_PORT", str(probe.getsockname()[1]))
    if os.name == "nt":
        pytest.skip("asyncio connects by other calls there, which this does not guard")
    monkeypatch.setattr(ServerProcess, "__init__", start_noted)
    monkeypatch.setattr(socket, "getaddrinfo", look_up_loopback)
    monkeypatch.setattr(socket.socket, "connect", connect_to_own)
    yield
    for server in servers:
        server.stop(wait=True)
    for thread in set(threading.enumerate()) - threads:  # none may outlive the guard
        if getattr(getattr(thread, "_target", None), "__module__", "").startswith("ecs_game"):
            thread.join(30)


@pytest.fixture
def monkey(own_servers, open_window, monkeypatch, home):
    driver = open_window(size=SIZES[0])
    yield (monkey := Monkey(driver, monkeypatch))
    if monkey.rival:
        monkey.rival.leave()
    del driver.program.exit
    driver.window.set_fullscreen(False)


@pytest.fixture
def server(monkey, tmp_path):
    # The other tests take the processor, which the server would count as its own load.
    options = ["--host=127.0.0.1", "--port=0", "--limit=load_percent=100000"]
    monkey.server = ServerProcess(options, tmp_path / "server.log")
    yield
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def check(monkey, least):
    assert not monkey.faults, "\n".join(f"{at}:\n{trace}" for trace, at in monkey.faults.items())
    assert {cls: monkey.seen[cls] for cls in screen_classes() if monkey.seen[cls] < least} == {}
    assert len(monkey.events) == 8


def empty_bounded_caches(shell):
    """How full they are depends on when a font or a mod was last switched."""
    shell.internals.set_app(shell.app)  # drops the glyphs, of which there may be 4,000
    kind = type(lru_cache(len))
    for cache in [each for each in gc.get_objects() if type(each) is kind]:
        if cache.cache_info().maxsize is not None:
            cache.cache_clear()


def usage(monkey):
    monkey.go_home()
    monkey.driver.resize(*SIZES[0])
    empty_bounded_caches(monkey.shell)
    monkey.driver.frames(3)
    gc.collect()
    monkey.driver.frames()
    stats, process = monkey.window.ctx.stats, psutil.Process()
    kinds = (stats.texture, stats.buffer, stats.framebuffer, stats.program, stats.vertex_array)
    return {
        "MB": process.memory_info().rss // 2**20,
        "objects": len(gc.get_objects()),
        "GL objects": sum(made - freed for made, freed in kinds),
        "threads": threading.active_count(),
        "open files": process.num_fds(),
    }


def test_a_few_random_events_on_every_screen(monkey, server):
    for place, route in routes(long=False).items():
        monkey.visit(place, route, 6)
    check(monkey, least=1)


@pytest.mark.slow
@pytest.mark.own_process
def test_20000_random_events_cause_no_error_and_memory_stays_flat(monkey, server, home):
    shutil.copytree(EXAMPLES, home / "mods", ignore=shutil.ignore_patterns("__pycache__"))
    places, used = routes(long=True), []
    for round in range(8):
        for place, route in places.items():
            monkey.visit(place, route, -(-20_000 // (8 * len(places))), round)
        used.append(usage(monkey))
    print(*used, monkey.events, {cls.__name__: n for cls, n in monkey.seen.items()}, sep="\n")
    check(monkey, least=8)
    assert monkey.events.total() >= 20_000
    # The first rounds fill the caches, of sprites, glyphs and compiled kernels.
    allowed = {"MB": 60, "objects": 10_000, "GL objects": 10, "threads": 2, "open files": 4}
    for name, most in allowed.items():
        assert min(each[name] for each in used[-2:]) - used[2][name] <= most, (name, used)


@pytest.mark.slow
def test_random_events_cause_no_error_when_nothing_can_be_written(monkey, server, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)
    for place, route in routes(long=False).items():
        monkey.visit(place, route, 60)
    check(monkey, least=1)
    assert monkey.shell.internals.pending_writes.failed


def test_the_monkey_notices_an_error_that_the_crash_handler_catches(monkey):
    from ecs_game.api.view import Scene

    class Fragile(Scene):
        def on_nav(self, nav):
            raise KeyError("no such square")

    monkey.visit("a fragile scene", lambda monkey: monkey.shell.push(Fragile(monkey.shell)), 10)
    with pytest.raises(AssertionError, match="no such square"):
        check(monkey, least=0)
