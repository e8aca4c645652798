import subprocess
import sys

import pytest

from ecs_game.assembly import players_app

RAISES = """
    def explode(world):
        if world.tick == 5:
            world.require(10**6, Health)
    def plugin(app):
        app.add_system(explode)
"""


def test_a_new_mod_passes_its_check_and_its_own_tests(command, tmp_path):
    folder = tmp_path / "Mon Démon 2"
    assert command("mod", "new", folder, "--json")[1]["id"] == "mon_demon_2"
    status, report, _ = command("mod", "check", folder, "--ticks", 10, "--json")
    assert (status, report["ok"]) == (0, True)
    assert {"entity mon_demon_2:imp", "mode theseus:endless"} <= set(report["passed"])
    own = {"__file__": str(folder / "tests/test_mod.py")}
    exec((folder / "tests/test_mod.py").read_text(), own)
    assert len([test() for name, test in own.items() if name.startswith("test_")]) == 2
    assert command("mod", "new", folder)[0] == 2
    assert command("mod", "new", tmp_path / "theseus")[0] == 2


def test_a_mod_that_raises_in_a_tick_is_named(command, make_mod):
    folder = make_mod("bomb", "", RAISES)
    for arguments in (("simulate", "theseus:endless", "--mod"), ("mod", "check", "--ticks", 9)):
        status, _, errors = command(*arguments, folder)
        assert status == 1
        assert "plugin.py, line 6: UsageError" in errors
        assert "at tick 5, in bomb:explode" in errors
        assert "Traceback" not in errors


def test_check_finds_state_that_a_save_would_lose(command, make_mod):
    code = """
        import random
        def plugin(app):
            app.add_mode(Mode(id="loose:mode", title="", start=id))
            app.add_system(lambda world: world.spawn(Position(random.random())), name="sow")
    """
    status, _, errors = command("mod", "check", make_mod("loose", "", code), "--ticks", 4)
    assert status == 1
    assert "a saved and loaded run goes differently" in errors


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[sprite."theseus:slime"]\nsize = [500, 500]', "lies outside"),
        ('[sprite.x]\nimage = "mod.toml"\nsize = [1, 1]', "is not a picture"),
        ('[sound.x]\nfile = "mod.toml"', "WAV"),
    ],
)
def test_check_opens_pictures_and_sounds(command, make_mod, content, cause):
    status, _, errors = command("mod", "check", make_mod("art", content))
    assert status == 2
    assert errors.startswith("ecs-game: art: ")
    assert cause in errors


def test_explain_shows_who_set_what(command, make_mod):
    code = "def plugin(app): app.disable_system('daedalus:regenerate_mana')"
    mod = "--mod", make_mod("tough", '[entity."theseus:slime"]\nHealth.maximum = 99', code)
    (story,) = command("mod", "explain", "entity.slime", *mod, "--json")[1]["matches"]
    assert [(deed["mod"], deed["values"]["Health.maximum"]) for deed in story["deeds"]] == [
        ("theseus", "30"),
        ("tough", "99"),
    ]
    assert "tough disabled it" in command("mod", "explain", "tough", *mod)[1]
    assert "did you mean 'theseus:slime'" in command("mod", "explain", "theseus:slme")[2]


def test_needs_go_on_and_off_together_and_a_broken_mod_can_be_turned_off(command, make_mod):
    make_mod("top", installed=True, requires=["base"])
    base = make_mod("base", installed=True)
    assert command("mod", "enable", "top", "--json")[1] == {"enabled": ["base", "top"]}
    for broken in ("content.toml", "mod.toml"):
        (base / broken).write_text("[")
        status, _, errors = command("modes")
        assert (status, "mod disable base" in errors) == (2, True)
    assert command("mod", "disable", "base", "--json")[1] == {"enabled": []}
    assert "not valid TOML" in command("mod", "list", "--json")[1]["faults"][0]


@pytest.mark.parametrize("verb", ["enable", "disable"])
def test_a_shipped_game_cannot_be_switched_and_says_why(command, verb):
    status, _, errors = command("mod", verb, "theseus")
    assert (status, "comes with Daedalus, and is always on" in errors) == (2, True)


def test_the_launcher_leaves_out_a_broken_mod_and_those_that_need_it(command, make_mod):
    make_mod("top", installed=True, requires=["base"])
    for id in ("base", "sound"):
        make_mod(id, installed=True)
    for id in ("top", "sound"):
        command("mod", "enable", id)
    make_mod("base", "", "1 / 0", installed=True)
    faults = []
    assert players_app(on_fault=faults.append).mods == (("sound", "1.0.0"),)
    assert "ZeroDivisionError" in faults[0]
    assert "needs base" in faults[1]


def test_another_file_that_claims_the_id_of_an_enabled_mod_is_not_on(command, make_mod):
    make_mod("trusted", installed=True)
    command("mod", "enable", "trusted")
    other = make_mod("other", "", "1 / 0", installed=True)
    (other / "mod.toml").write_text('id = "trusted"\nversion = "9"\napi = 1')
    assert command("modes")[0] == 0
    assert command("mod", "list", "--json")[1]["mods"][-1]["enabled"] is False


def test_a_replay_uses_the_mods_of_its_recording_and_no_others(command, make_mod, tmp_path):
    file = tmp_path / "run.ecsrec"
    mine = make_mod("mine", '[entity."theseus:hero"]\nHealth.maximum = 5')
    command("simulate", "theseus:endless", "--ticks", 61, "--mod", mine, "--record", file)
    status, _, errors = command("replay", file, "--headless")
    assert (status, "needs the mod mine 1.0.0" in errors) == (2, True)
    make_mod("other", '[entity."theseus:hero"]\nMana.maximum = 5', installed=True)
    command("mod", "enable", "other")
    assert command("replay", file, "--headless", "--mod", mine)[0] == 0


def test_the_command_line_starts_without_the_engine():
    code = "import sys, ecs_game.cli; print({'numba', 'numpy', 'arcade'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
