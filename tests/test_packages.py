"""The game plays from another folder once it is installed, with the checkout gone."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parent.parent
SHIPPED = ("ecs_game", "resources", "maps", "pyproject.toml", "README.md")


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", **options
    )
    assert result.returncode == 0, result.stderr[-2000:]
    return result.stdout


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    folder.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def plays(command, folder, env):
    folder.mkdir()
    arguments = ("theseus:story", "--tick", 300, "--out", "frame.png", "--json")
    assert json.loads(run(*command, "screenshot", *arguments, cwd=folder, env=env))["ticks"] == 300
    assert len(Image.open(folder / "frame.png").getcolors(10**6)) > 200


def test_the_wheel_is_small_and_plays_from_a_folder_with_any_name(checkout, tmp_path, display):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=checkout)
    shutil.rmtree(checkout)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 20 * 10**6
    site = tmp_path / "Δαίδαλος ü"
    zipfile.ZipFile(wheel).extractall(site)
    env = os.environ | {"PYTHONPATH": str(site)}
    where = (
        "import ecs_game.api as a; print(ascii(a.create_app().catalog.asset('theseus:nest.tmx')))"
    )
    assert ascii(site.name)[1:-1] in run(sys.executable, "-c", where, cwd=tmp_path, env=env)
    plays([sys.executable, "-m", "ecs_game"], tmp_path / "παιχνίδι", env)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_fresh_install_plays(checkout, tmp_path, display, source):
    if source == "git":
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
        for step in (("init",), ("add", "."), ("commit", "-m", "All")):
            run(*git, *step, cwd=checkout)
        target = f"git+{checkout.as_uri()}"
    else:
        run(sys.executable, "-m", "build", "--wheel", "-o", tmp_path, checkout)
        (target,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(tools / "python", "-m", "pip", "install", target)
    checkout.rename(tmp_path / "gone")
    plays([tools / "ecs-game"], tmp_path / "παιχνίδι", os.environ)
