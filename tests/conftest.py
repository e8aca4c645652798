import gc
import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

os.environ.setdefault("LP_NUM_THREADS", "0")  # pytest's workers keep every core busy already

_servers = []  # held, since collecting a running process is a warning


def pytest_collection_modifyitems(items):
    for item in items:
        if "display" in item.fixturenames:
            item.add_marker(pytest.mark.window)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Memory that earlier tests have freed stays resident, and would soak up a leak unseen."""
    if not pyfuncitem.get_closest_marker("own_process") or "ECS_GAME_TEST_ALONE" in os.environ:
        return None
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-qs", "-m", "own_process", pyfuncitem.nodeid],
        cwd=pyfuncitem.config.rootpath,
        env=os.environ | {"ECS_GAME_TEST_ALONE": "1"},
        capture_output=True,
        text=True,
    )
    print(result.stdout, result.stderr)
    assert result.returncode == 0
    return True


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """Runs end in a full collection, which would spend most of its time on Numba's objects."""
    if "ECS_GAME_TEST_ALONE" not in os.environ:  # those tests count every object
        gc.collect()
        gc.freeze()


@pytest.fixture(scope="session")
def outside_data():
    """Public maps made by others, which the project may not hold."""
    folder = os.environ.get("ECS_GAME_TEST_DATA")
    if not folder:
        pytest.skip("ECS_GAME_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own saves, or any network but loopback."""
    monkeypatch.setenv("ECS_GAME_LOOPBACK", "1")
    monkeypatch.setenv("ECS_GAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded_new_runs(request, monkeypatch):
    """A run that is started from a menu gets a random seed, and the test would pass by luck."""
    seeds = SimpleNamespace(randbelow=random.Random(request.node.name).randrange)
    monkeypatch.setattr("ecs_game.core.simulation.secrets", seeds)


@pytest.fixture(scope="session")
def app():
    """The engine and its games, with the mode "sandbox:empty"."""
    from ecs_game.api.testing import sandbox_app

    return sandbox_app()


@pytest.fixture(scope="session")
def games():
    """The app as a player has it."""
    from ecs_game.api import create_app

    return create_app()


@pytest.fixture
def cli():
    """Runs `ecs-game` in a process of its own."""

    def run(*arguments, env=None, **more):
        return subprocess.run(
            [sys.executable, "-m", "ecs_game", *map(str, arguments)],
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            **more,
        )

    return run


@pytest.fixture
def make_mod(tmp_path, home):
    """Writes a mod; `installed` puts it in the player's mods folder. Keywords join the manifest."""

    def make(id, content="", code="", *, installed=False, **manifest):
        folder = (home / "mods" if installed else tmp_path / "work") / id
        folder.mkdir(parents=True, exist_ok=True)
        fields = {"id": id, "version": "1.0.0", "api": 1} | manifest
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in fields.items())
        (folder / "mod.toml").write_text("".join(lines))
        (folder / "content.toml").write_text(dedent(content), "utf-8")
        if code:
            imports = "from dataclasses import dataclass\nfrom ecs_game.api import *\n"
            (folder / "plugin.py").write_text(imports + dedent(code))
        return folder

    return make


@pytest.fixture
def command(capsys, monkeypatch):
    """`ecs-game` in this process, which is quicker. Gives its status, output and errors."""
    from ecs_game.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["ecs-game", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code, json.loads(out) if out and "--json" in arguments else out, err

    return run


@pytest.fixture(scope="session")
def display():
    """On Linux, an X server of this process's own. Import the view API only after it is up."""
    if sys.platform != "linux":
        yield
        return
    if not shutil.which("Xvfb"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    # It outlives the fixture until its last client, this process, is gone: Xlib would end the
    # process if the server went first.
    server = subprocess.Popen(
        [*command, "-terminate"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    _servers.append(server)
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    from pyglet.display import get_display

    get_display()
    yield


@pytest.fixture
def open_window(display, games):
    """Makes a `WindowDriver`, at the launcher. An earlier one is closed first."""
    from ecs_game.api.view_testing import WindowDriver

    drivers = []

    def open_one(app=games, size=(1280, 720)):
        if drivers:
            drivers.pop().close()
        drivers.append(WindowDriver(app, size))
        return drivers[0]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def xdotool(display):
    """Sends real key and mouse events through the X server."""
    if not shutil.which("xdotool"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("xdotool is not installed")

    def run(*arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, check=True, capture_output=True, text=True, timeout=120
        ).stdout

    return run
