import json
from textwrap import dedent

import pytest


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
