import json
import os
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from ecs_game.api import Recording, Setup, Simulation, create_app
from ecs_game.api.testing import play_out
from ecs_game.cli import main
from ecs_game.core.processes import own_command, own_environment


@pytest.fixture
def run_here(monkeypatch, capsys):
    """The command in this process, which is quicker. Gives its status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ecs-game", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run


def test_modes_lists_the_games(cli):
    modes = json.loads(cli("modes", "--json").stdout)["modes"]
    assert {"theseus:story", "theseus:endless", "theseus:horde", "theseus:duel"} <= set(modes)


def test_simulate_reports_its_run_and_touches_no_file_of_the_players(cli, home):
    result = cli("simulate", "theseus:endless", "--player", "idle", "--option", "wave=9", "--json")
    report = json.loads(result.stdout)
    assert {"mode", "seed", "ticks", "outcome", "state_hash", "stats"} <= report.keys()
    assert (result.returncode, result.stderr, report["outcome"]) == (0, "", "lost")
    assert report["stats"]["waves"][0]["spawned"].keys() == {"slime", "big_slime", "lizard"}
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate theseus:stroy", "did you mean 'theseus:story'"),
        ("simulate theseus:story --difficulty medium", "difficulty 'medium'"),
        ("simulate theseus:story --seed -1", "seed"),
        ("simulate theseus:story --ticks many", "--ticks"),
        ("simulate theseus:endless --option wave=0", "wave must be a whole number"),
        ("simulate theseus:story --record no/such/folder/run", "--record"),
        ("play theseus:story --map missing.tmx", "missing.tmx: no such file"),
        ("replay pyproject.toml --headless", "pyproject.toml: this is not a Daedalus recording"),
        ("bench hoard", "did you mean 'horde'"),
        ("screenshot party:squares --out shot.png --size 0000012800x720", "--size"),
        pytest.param(f"map new {'x' * 300}.tmx", "xxx.tmx: ", id="a name too long for the disk"),
        pytest.param(f"bench {'x' * 300}", "xxx", id="a scenario too long for the disk"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run_here, arguments, cause):
    status, output, errors = run_here(*arguments.split())
    assert (status, output) == (2, "")
    assert cause in errors
    assert "Traceback" not in errors


def test_a_read_only_folder_is_refused_before_the_run(run_here, tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: mode != os.W_OK)  # root may write anywhere
    status, _, errors = run_here("simulate", "theseus:duel", "--record", str(tmp_path / "run"))
    assert (status, errors) == (2, f"ecs-game: --record: the folder {tmp_path} is read-only\n")


def test_the_version_is_that_of_the_project(run_here):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run_here("--version") == (0, f"Daedalus {project['project']['version']}\n", "")


def test_a_damaged_list_of_the_mods_that_are_on_is_a_fault(run_here, home):
    home.mkdir()
    (home / "mods.json").write_text("{")
    (fault,) = json.loads(run_here("mod", "list", "--json")[1])["faults"]
    assert "mods.json" in fault


def test_a_child_process_writes_utf8_and_ignores_modules_in_the_current_folder(tmp_path):
    (tmp_path / "typer.py").write_text("raise SystemExit('the wrong typer')")
    child = subprocess.run(
        own_command("map", "check", "χάρτης.tmx"),
        env=own_environment(PYTHONIOENCODING="cp1252"),
        cwd=tmp_path,
        capture_output=True,
    )
    assert "χάρτης.tmx: no such file".encode() in child.stderr


def test_a_recording_that_does_not_reproduce_exits_with_1(cli, tmp_path):
    def cheat(app):
        from ecs_game.api import Health

        app.add_system(lambda world: world.columns(Health)["maximum"].fill(999), name="cheat")

    app = create_app({"cheat": cheat})
    app.registry.plugins.remove("cheat")
    simulation = Simulation(app, Setup("theseus:duel"), record=True)
    play_out(simulation, ticks=100)
    (tmp_path / "run").write_bytes(simulation.recording().to_bytes())
    result = cli("replay", tmp_path / "run", "--headless")
    assert result.returncode == 1
    assert "tick 60 is not the recorded one" in result.stderr


HEADLESS = """
import sys
from ecs_game.cli import cli
grid, scenario, recording = sys.argv[1:]
modes = ["theseus:descent", "theseus:online", "calcula:journey", "party:adventure"]
runs = [["simulate", mode, "--ticks", "20", "--record", recording] for mode in modes]
for arguments in [
    ["modes"],
    *runs,
    ["replay", recording, "--headless"],
    ["map", "path", grid, "--scen", scenario],
    ["bench", "horde", "--enemies", "20", "--projectiles", "20", "--ticks", "5", "--compare"],
    ["bench", "render", "--enemies", "20", "--ticks", "5"],
]:
    cli(arguments, standalone_mode=False)
print("loaded:", sorted({"arcade", "pyglet"} & sys.modules.keys()))
"""


@pytest.mark.slow
def test_headless_commands_never_import_arcade(tmp_path):
    (tmp_path / "grid").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (tmp_path / "scenario").write_text("version 1\n0\tgrid\t2\t1\t0\t0\t1\t0\t1\n")
    command = [sys.executable, "-c", HEADLESS, "grid", "scenario", "recording"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.splitlines()[-1] == "loaded: []", result.stderr[-2000:]


@pytest.mark.skipif(sys.platform != "linux", reason="takes the display away as X11 allows")
@pytest.mark.parametrize(
    "env", [{"DISPLAY": "", "WAYLAND_DISPLAY": ""}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}]
)
def test_with_no_display_or_an_old_opengl_there_is_one_clear_message(cli, display, env):
    result = cli("play", "theseus:story", env=env)
    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert "display with OpenGL 3.3" in message
    assert "None" not in message


@pytest.mark.slow
def test_screenshot_saves_the_real_frame(cli, display, tmp_path, home):
    out = tmp_path / "shot.png"
    result = cli("screenshot", "theseus:story", "--tick", 200, "--out", out)
    assert (result.returncode, result.stderr) == (0, "")
    image = Image.open(out)
    assert image.size == (1280, 720)
    assert len(image.getcolors(10**6)) > 200
    assert image.getpixel((60, 24)) == (201, 57, 63), "the health bar"
    assert not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="uses xdotool and signals")
@pytest.mark.slow
def test_play_opens_a_window_and_saves_and_records_when_it_is_told_to_stop(xdotool, tmp_path, home):
    file = tmp_path / "run.ecsrec"
    command = [sys.executable, "-m", "ecs_game", "play", "theseus:endless", "--record", file]
    search = ["xdotool", "search", "--onlyvisible", "--name", "Daedalus"]

    def windows():
        return set(subprocess.run(search, capture_output=True, text=True).stdout.split())

    others = windows()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as game:
        try:
            while game.poll() is None and not windows() - others:
                time.sleep(0.2)
            (handle,) = windows() - others
            for _ in range(150):  # until the health bar shows, however long the kernels take
                xdotool("windowfocus", handle, "key", "F12")
                time.sleep(0.6)
                shots = sorted(home.glob("screenshots/*.png"))
                red, green, _ = Image.open(shots[-1]).getpixel((44, 24)) if shots else (0, 0, 0)
                if red == 201:
                    break
                if red > 2 * green:  # dimmed: moving the focus here has paused the game
                    xdotool("key", "Escape")
                    time.sleep(1)
            game.send_signal(signal.SIGTERM)
            assert (game.wait(60), game.stderr.read()) == (0, "")
        finally:
            game.kill()
    assert Recording.from_bytes(file.read_bytes()).ticks > 0
    assert (home / "saves/theseus-endless.ecssnap").is_file()


@pytest.mark.slow
def test_a_game_played_as_text_can_be_recorded(cli, tmp_path):
    file = tmp_path / "run.ecsrec"
    assert (
        cli("play", "calcula:quest", "--text", "--record", file, input="d\nlook\n").returncode == 0
    )
    assert json.loads(cli("replay", file, "--headless", "--json").stdout)["ticks"] == 2
