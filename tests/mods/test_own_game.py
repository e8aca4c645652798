"""`new`, `run` and the refusals of `package`. test_packages.py builds a folder."""

import json
import runpy
import subprocess
import sys

import pytest

from ecs_game.api import InputError, Setup, Simulation, UsageError, create_app, run, user_folder
from ecs_game.api.testing import play_out
from ecs_game.mods.scaffold import new_game
from ecs_game.packaging.libraries import imports_in, unneeded_modules


@pytest.fixture
def game(tmp_path):
    new_game(tmp_path / "Coin Rush")
    return tmp_path / "Coin Rush"


def test_a_new_game_passes_its_own_tests_and_the_check(command, tmp_path):
    status, output, _ = command("new", tmp_path / "Coin Rush", "--json")
    assert (status, output["id"]) == (0, "coin_rush")
    tests = runpy.run_path(str(tmp_path / "Coin Rush/tests/test_game.py"))
    tests["test_the_bot_wins"](), tests["test_standing_still_loses"]()
    status, output, _ = command("mod", "check", tmp_path / "Coin Rush", "--json", "--ticks", 60)
    assert (status, output["warnings"]) == (0, [])
    assert command("new", tmp_path / "Coin Rush")[0] == 2


def test_no_coin_of_a_new_game_is_picked_up_at_the_start(game):
    app = create_app(games=(), mods=[game])
    for seed in range(100):
        simulation = Simulation(app, Setup("coin_rush:play", seed))
        simulation.step()
        assert simulation.stats() == {"coins": 0}


def test_its_program_takes_commands_and_has_none_of_our_games(game):
    done = subprocess.run(
        [sys.executable, game / "main.py", "modes", "--json"], capture_output=True
    )
    assert json.loads(done.stdout)["modes"] == ["coin_rush:play"]


def test_run_gives_it_a_title_screen_a_window_and_a_folder(
    game, open_window, monkeypatch, tmp_path
):
    monkeypatch.delenv("ECS_GAME_HOME")
    monkeypatch.setattr(
        "ecs_game.storage.folders.user_data_path", lambda name, **_: tmp_path / name
    )
    seen = []

    def play(own, arguments):
        window = open_window(own.app)
        seen.extend((window.window.caption, user_folder(), window.texts()))
        assert not window.layout_faults()
        window.choose("Play")
        window.frames(3)
        assert window.shows("0 of 12 coins")
        play_out(window.play.simulation, ticks=200)
        window.frames(3)
        window.play.leave()
        window.frames(3)
        window.choose("Continue")
        window.frames(3)
        assert window.play.world.tick > 200
        window.play.leave()

    monkeypatch.setattr("ecs_game.cli.own_game.main", play)
    run(create_app(mods=[game]), title="Gold: A Rush", icon="sprites/coin.png")
    caption, folder, texts = seen
    assert (caption, folder) == ("Gold: A Rush", tmp_path / "Gold A Rush")
    assert "Gold: A Rush" in texts and not {"Theseus", "Daedalus", "Mods"} & set(texts)
    assert list(folder.glob("saves/*.ecssnap"))
    assert user_folder() == tmp_path / "daedalus"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"title": "a\nb"}, UsageError, "one line"),
        ({"icon": "nothing.png"}, InputError, "icon: .*nothing.png"),
        ({"size": (10, 10)}, UsageError, "size="),
        ({"folder": "../up"}, UsageError, "plain name"),
    ],
)
def test_run_names_a_faulty_argument(game, options, error, message):
    with pytest.raises(error, match=message):
        run(create_app(games=(), mods=[game]), **options)


def test_package_refuses_before_it_builds_and_deletes_nothing(command, game, tmp_path):
    (mine := tmp_path / "dist/Coin Rush/notes.txt").parent.mkdir(parents=True)
    mine.write_text("mine")
    (plain := tmp_path / "plain").mkdir()
    (plain / "mod.toml").write_text('id = "plain"\nversion = "1"\napi = 1')
    for arguments, message in (
        ([game], "is no earlier package"),
        ([game, "--out", game / "dist"], "inside the game"),
        ([game, "--name", "x" * 99], "--name: is over"),
        ([tmp_path / "nothing"], "no such folder"),
        ([plain], "no mode of its own"),
    ):
        status, _, errors = command("package", *arguments)
        assert (status, message in errors) == (2, True), errors
    assert mine.read_text() == "mine"


def test_only_the_libraries_that_a_game_needs_are_packed(tmp_path):
    (tmp_path / "a.py").write_text(
        "import json, absent\nfrom hypothesis import given\nfrom . import b"
    )
    imports = imports_in([tmp_path / "a.py"])
    left_out = set(unneeded_modules(imports))
    assert imports == ["hypothesis", "json"]
    assert "mypy" in left_out
    assert not left_out & {"hypothesis", "sortedcontainers", "numba", "llvmlite", "ecs_game"}
