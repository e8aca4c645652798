"""Follows docs/tutorial.md from top to bottom, as a reader would."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecs_game.api import create_app
from ecs_game.mods.manifest import parse_manifest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    text = (DOCS / page).read_text("utf-8")
    return re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', text, re.M | re.S)


def paint_green(path):
    """Nothing else in the game is pure green, in any light."""
    imp = Image.open(path)
    imp.paste((0, 255, 0, 255), mask=imp.copy())
    imp.save(path)


def imp_pixels(path):
    red, green, blue = np.asarray(Image.open(path)).T
    return ((red == 0) & (green > 60) & (blue == 0)).sum()


@pytest.mark.slow
def test_every_file_and_command_of_the_tutorial_works(tmp_path, display):
    output = ""
    for language, name, code in blocks("tutorial.md"):
        assert name or language == "sh"
        if name:
            (tmp_path / name).write_text(code, "utf-8")
            continue
        for program, *arguments in map(shlex.split, code.splitlines()):
            if arguments[0] != "play":
                command = [sys.executable, "-m", program.replace("-", "_"), *arguments]
                done = subprocess.run(
                    command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600
                )
                assert done.returncode == 0, done.stdout + done.stderr
                output += done.stdout
            if arguments[:2] == ["mod", "new"]:
                paint_green(tmp_path / "garden/sprites/imp.png")
    for expected in ("garden patched it", "entity garden:spitter", "won", "1 passed"):
        assert expected in output
    assert imp_pixels(tmp_path / "imps.png") > 200
    assert imp_pixels(tmp_path / "tag.png") > 200


def test_the_examples_in_the_reference_pages_load(tmp_path):
    manifest = next(code for language, _, code in blocks("modding.md") if language == "toml")
    assert parse_manifest(manifest).id == "my_mod"
    (tmp_path / "mod.toml").write_text(manifest)
    (tmp_path / "content.toml").write_text(blocks("content.md")[0][2], "utf-8")
    assert create_app(mods=[tmp_path]).mods == (("my_mod", "1.2.0"),)
