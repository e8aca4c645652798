"""The two example games, and the tutorial that builds one of them."""

import ast
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_game.api import (
    CharacterController,
    Collider,
    JointBroke,
    Outcome,
    Position,
    Replay,
    Setup,
    Simulation,
    create_app,
)
from ecs_game.api.testing import events_of, mod_code, play_out
from ecs_game.content.aseprite import read_aseprite
from ecs_game.mod_check import check_mod

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "examples/games"
MODES = ("platformer:trail", "catapult:siege")


@pytest.fixture(scope="module")
def app():
    return create_app(games=(), mods=GAMES.glob("*/mod.toml"))


def sources(game):
    return [path for path in (GAMES / game).iterdir() if path.suffix in (".py", ".toml")]


@pytest.mark.parametrize("game", ["platformer", "catapult"])
def test_each_is_short_and_uses_only_the_public_api(game):
    texts = {path: path.read_text("utf-8") for path in sources(game)}
    assert sum(text.count("\n") for text in texts.values()) < 400
    imported = {
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for path, text in texts.items()
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    engine = [name for name in imported if name.startswith("ecs_game")]
    assert engine and all(name.startswith("ecs_game.api") for name in engine)
    assert not any(".internals" in text for text in texts.values())


@pytest.mark.parametrize("mode", MODES)
def test_the_bot_wins_across_a_save_and_the_run_replays(app, mode):
    simulation = Simulation(app, Setup(mode, 1), record=True)
    play_out(simulation, ticks=230)
    simulation = Simulation.load(app, simulation.save())
    assert play_out(simulation, ticks=4000) == Outcome.WON
    replay = Replay(app, simulation.recording())
    while not replay.finished:
        replay.step()
    assert (replay.diverged_at, replay.simulation.world.outcome) == (None, Outcome.WON)


def test_the_castle_stands_until_it_is_hit(app):
    simulation = Simulation(app, Setup("catapult:siege"))
    world, broken = simulation.world, events_of(simulation, JointBroke)
    before = {entity: (at.x, at.y) for entity, _, at in world.query(Collider, Position)}
    play_out(simulation, "idle", ticks=900)
    for entity, place in before.items():
        at = world.require(entity, Position)
        assert (at.x, at.y) == pytest.approx(place, abs=16)
    assert not broken
    play_out(simulation)
    assert broken


def test_keys_run_and_jump(open_window, app):
    window = open_window(app)
    window.shell.start(Setup("platformer:trail"))
    ((_, legs, at),) = window.play.world.query(CharacterController, Position)
    window.hold("RIGHT")
    window.until(lambda: at.x > 140)
    assert window.play.simulation.stats()["acorns"] == 1
    window.hold("SPACE")
    window.until(lambda: not legs.on_ground, seconds=0.2)
    assert window.shows("jump") and not window.layout_faults()


def test_a_click_throws_where_the_mouse_is(open_window, app):
    window = open_window(app)
    window.shell.start(Setup("catapult:siege"))
    thrown = events_of(window.play.simulation, mod_code("catapult").Noise)
    window.until(lambda: window.play.world.tick > 30)
    window.window.on_mouse_motion(300, 400, 5, 5)
    window.window.on_mouse_press(300, 400, 1, 0)
    window.frames(2)
    assert [noise.sound for noise in thrown] == ["throw"]
    commands = window.play.simulation.recording().tape.commands()
    ((aim,),) = ([each.aim] for (each,) in commands if each.aim)
    assert aim == pytest.approx(window.play.view.stage.pointer, abs=4)


@pytest.mark.slow
def test_the_tutorial_builds_the_platformer(tmp_path, display):
    page = (ROOT / "docs/platformer.md").read_text("utf-8")
    ignored = shutil.ignore_patterns("*.py", "*.toml", "__pycache__")
    shutil.copytree(GAMES / "platformer", tmp_path / "platformer", ignore=ignored)
    output = ""
    for name, code in re.findall(r'^```\w+(?: title="(.+?)")?\n(.*?)^```', page, re.M | re.S):
        if name:
            assert code == (GAMES / name).read_text("utf-8")
            (tmp_path / name).write_text(code, "utf-8")
        for _, *arguments in map(shlex.split, [] if name else code.splitlines()):
            done = subprocess.run(
                [sys.executable, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
            )
            assert done.returncode == 0, done.stderr
            output += done.stdout
    assert len(re.findall(r"outcome\s+won", output, re.I)) == 2
    assert (tmp_path / "trail.png").is_file()
    assert all((tmp_path / "platformer" / path.name).is_file() for path in sources("platformer"))


@pytest.mark.parametrize("game", ["platformer", "catapult"])
def test_each_passes_the_check_of_mods(game):
    report = check_mod(GAMES / game, [], 60, lambda number: None)
    assert (report.failures, report.warnings) == ([], [])


def test_an_aseprite_file_whose_keys_were_reordered_reads_alike(tmp_path):
    original = GAMES / "platformer/art/squirrel.json"
    document = json.loads(original.read_bytes())
    document["frames"] = dict(reversed(document["frames"].items()))
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert read_aseprite(tmp_path / "a.json") == read_aseprite(original)
