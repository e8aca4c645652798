"""What a player or modder is told when a disk or a file is at fault."""

import errno
import os
import re

import pytest

from ecs_game.api import InputError, create_app


@pytest.mark.parametrize("arguments", [("mod", "new", "a/b"), ("map", "new", "a/cave.tmx")])
def test_a_disk_that_fills_leaves_nothing_half_made(command, tmp_path, monkeypatch, arguments):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    replace, room = os.replace, [None] * 2

    def fill(*paths):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()
        replace(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fill)
        status, _, errors = command(*arguments)
    assert (status, "No space left" in errors, list(work.iterdir())) == (2, True, [])
    assert command(*arguments)[0] == 0


def test_a_list_of_mods_from_a_later_game_is_reported_and_left_alone(command, make_mod, home):
    make_mod("quiet", installed=True)
    (home / "mods.json").write_text(later := '{"version": 2, "enabled": ["quiet"]}')
    assert "version 2" in command("mod", "list", "--json")[1]["faults"][0]
    status, _, errors = command("mod", "enable", "quiet")
    assert (status, "update the game" in errors) == (2, True)
    assert (home / "mods.json").read_text() == later


def test_a_damaged_list_of_mods_is_reported_and_the_one_before_it_used(command, make_mod, home):
    for id in ("first", "second"):
        make_mod(id, installed=True)
        assert command("mod", "enable", id)[0] == 0
    (home / "mods.json").write_text("{")
    listed = command("mod", "list", "--json")[1]
    assert "set aside" in listed["faults"][0]
    assert [mod["enabled"] for mod in listed["mods"][-2:]] == [True, False]


@pytest.mark.parametrize(
    ("line", "named"),
    [("seconds\N{NO-BREAK SPACE}= 1", "no-break space"), ("mark = “a”", "left double quotation")],
)
def test_a_character_that_only_looks_right_is_named(make_mod, line, named):
    with pytest.raises(InputError, match=rf"content\.toml: .*line 2.*{named}"):
        create_app(games=(), mods=[make_mod("pasted", f"[status.a]\n{line}")])


@pytest.mark.parametrize("error", ["EOFError('no more')", "BrokenPipeError(32, 'no more')"])
def test_an_error_that_looks_like_the_terminals_is_traced_to_its_mod(command, make_mod, error):
    code = f"""
        def read(world):
            raise {error}
        def plugin(app):
            app.add_system(read)
    """
    status, _, errors = command("simulate", "party:squares", "--mod", make_mod("reader", code=code))
    assert status == 1
    assert re.search(r"the mod reader failed: .*plugin\.py, line \d+: .*no more", errors)
