"""Manifests, zips and the text of content files."""

import io
import shutil
import zipfile
from pathlib import Path

from ecs_game.api import create_app
from ecs_game.content.loading import load_content
from ecs_game.mods.discovery import read_mod, shipped_game
from ecs_game.mods.order import load_order
from ecs_game.mods.packages import files_of, unpacked

MANIFEST = b"""id = "my_mod"
version = "1.2.0"
api = 1
title = "My Mod"
requires = ["theseus >= 1.0"]
optional = ["thorns >= 1, < 2"]
conflicts = ["party > 7"]
after = ["cave_bat"]
before = ["calcula"]
"""

CONTENT = b"""[entity.bat]
AI = { behaviour = "bat" }
Health = { maximum = 12 }
"daedalus:Body" = { radius = 4, mass = 0.5 }
Loot.table = "bat"

[entity.big_bat]
extends = "bat"
Loot = false
Splits = { into = "bat", count = 2 }

[behaviour.bat]
attacks = [{ weapon = "swoop", range = 55, side = "left" }]

[behaviour.angry]
extends = "bat"
attacks.append = [{ weapon = "fuzz:swoop", range = 9 }]

[weapon.swoop]
status = "bleeding"
dash = { speed = 260, seconds = 0.25 }

[status.bleeding]
seconds = 3
tint = [255, 150, 150]

[[loot.bat.each]]
entity = "big_bat"
chance = 0.1

[sprite.bat]
image = "bat.png"
size = [20, 20]
clips.idle = { frames = 2, fps = 9 }
"""


def test_manifests(fuzz, tmp_path):
    games = [shipped_game(id) for id in ("theseus", "calcula", "party")]

    def load(case):
        (tmp_path / "mod.toml").write_bytes(case)
        assert len(load_order([*games, read_mod(tmp_path)])) == 4

    fuzz(load, [MANIFEST, MANIFEST.decode().encode("utf-16")], rounds=300)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files:
            (member := zipfile.ZipInfo(name)).compress_type = method
            with archive.open(member, "w", force_zip64=not method) as file:
                file.write(text)
    return data.getvalue()


def test_zips(fuzz, tmp_path, home):
    """A list is of the names in a sound zip."""
    names = ["m/mod.toml", "m/plugin.py", "m/data/a.toml", "m/data/", "m/é/b.png"]

    def load(case):
        if not isinstance(case, bytes):
            listed = case if isinstance(case, list) else []
            case = zipped({str(name): MANIFEST for name in listed if name}.items())
        (tmp_path / "mod.zip").write_bytes(case)
        try:
            folder = unpacked(read_mod(tmp_path / "mod.zip").path)
            assert read_mod(folder).id and files_of(folder)
        finally:
            shutil.rmtree(home / "unpacked", ignore_errors=True)
            assert {*tmp_path.rglob("*")} <= {tmp_path / "mod.zip", home}

    files = [(name, MANIFEST) for name in names]
    fuzz(load, [zipped(files), zipped(files, zipfile.ZIP_STORED), names], rounds=200)


def test_content_text(fuzz, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "examples/mods/cave_bat/sprites/bat.png", tmp_path)
    app = create_app({"fuzz": lambda app: app.add_assets(tmp_path)}, games=())
    app.catalog.data.folders = {
        "fuzz": [tmp_path.resolve()]
    }  # the engine's own would take the time

    def load(case):
        (tmp_path / "content.toml").write_bytes(case)
        load_content(app)

    fuzz(load, [CONTENT], rounds=200)
