"""The game plays from another folder however it is installed, and credits what it is built on."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

ROOT = Path(__file__).parent.parent
SHIPPED = ("ecs_game", "resources", "maps", "pyproject.toml", "README.md", "LICENSE", "CREDITS.md")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = [
    Requirement(line)
    for line in (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["server"])
]
CREDITED = dict(
    re.findall(r"^\| ([a-z0-9-]+) \| (.+?) \|", (ROOT / "CREDITS.md").read_text("utf-8"), re.M)
)
# Words by which a licence's text is known, for packages that do not name theirs exactly.
WORDING = {
    "MIT": "Permission is hereby granted, free of charge",
    "ISC": "Permission to use, copy, modify, and(/or)? distribute",
    "PSF-2.0": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
    "Apache-2.0": "Apache License,? Version 2.0",
    "GPL-2.0-or-later": "GNU General Public License",
    "LGPL-3.0-or-later": "GNU LESSER GENERAL PUBLIC LICENSE Version 3",
    "BSD-2-Clause": "Redistributions in binary form .{100,250} THIS SOFTWARE IS PROVIDED",
    "BSD-3-Clause": "Redistributions in binary form .{100,400} endorse or promote",
}


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr[-4000:]
    return result.stdout


def installed(requirements):
    """These, as far as they apply to this system, and all that they need in turn."""
    for requirement in requirements:
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            yield package
            yield from installed(map(Requirement, package.requires or ()))


def test_each_dependency_has_a_credit():
    in_the_game = (ROOT / "ecs_game/frontend/screens/help.py").read_text("utf-8").lower()
    assert [each.name for each in NEEDED if each.name not in CREDITED] == []
    assert [each.name for each in NEEDED if each.name not in in_the_game] == []


# Slow only so that a library's new release cannot fail the everyday checks.
@pytest.mark.slow
def test_each_library_that_is_installed_is_credited_with_its_own_licence():
    for package in {package.name: package for package in installed(NEEDED)}.values():
        credit = CREDITED.get(canonicalize_name(package.name))
        assert credit, f"{package.name} is not in CREDITS.md"
        if stated := package.metadata.get("License-Expression"):
            assert credit == stated, package.name
            continue
        files = [file for file in package.files if re.search("LICENSE|COPYING", file.name)]
        texts = [package.metadata.get("License", ""), *(file.read_text() for file in files)]
        words = " ".join(" ".join(texts).split())
        for licence in credit.partition(",")[0].split(" OR "):
            assert re.search(WORDING[licence], words), f"{package.name} is not under {licence}"


def test_the_players_folder_refuses_a_file_whose_licence_is_unknown(tmp_path):
    notices = runpy.run_path(str(ROOT / "ecs_game/packaging/notices.py"))
    with pytest.raises(notices["UnknownLicenceError"], match=r"for \S*libreadline.so.8; leave"):
        notices["bundled_packages"]([Path(json.__file__), tmp_path / "libreadline.so.8"])


def copy_checkout(folder):
    folder.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def test_the_wheel_is_small_and_plays_from_a_folder_with_any_name(tmp_path, display):
    checkout = copy_checkout(tmp_path / "checkout")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=checkout)
    shutil.rmtree(checkout)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 20 * 10**6
    site = tmp_path / "Δαίδαλος ü"
    zipfile.ZipFile(wheel).extractall(site)
    assert {path.name for path in site.glob("*.dist-info/licenses/*")} == {"LICENSE", "CREDITS.md"}
    for kernel in ROOT.glob("ecs_game/**/*.nb[ic]"):  # the slow tests compile their own
        copy = site / kernel.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(kernel, copy)
    env = os.environ | {"PYTHONPATH": str(site)}
    where = (
        "import ecs_game.api as a; print(ascii(a.create_app().catalog.asset('theseus:nest.tmx')))"
    )
    assert ascii(site.name)[1:-1] in run(sys.executable, "-c", where, cwd=tmp_path, env=env)
    (folder := tmp_path / "παιχνίδι").mkdir()
    arguments = ("screenshot", "theseus:story", "--tick", 300, "--out", "frame.png", "--json")
    output = run(sys.executable, "-m", "ecs_game", *arguments, cwd=folder, env=env)
    assert json.loads(output)["ticks"] == 300
    assert len(Image.open(folder / "frame.png").getcolors(10**6)) > 200


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """What pip can be given. The checkout that they were made from is gone."""
    folder = tmp_path_factory.mktemp("sources")
    checkout = copy_checkout(folder / "checkout")
    run(sys.executable, "-m", "build", "--sdist", "--wheel", "-o", folder, checkout)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (("init",), ("add", "."), ("commit", "-m", "All")):
        run(*git, *step, cwd=checkout)
    run(*git, "clone", "--bare", checkout, folder / "daedalus.git")
    checkout.rename(folder / "gone")
    return {
        "wheel": f"{next(folder.glob('*.whl'))}[server]",
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{(folder / 'daedalus.git').as_uri()}",
    }


@pytest.fixture(scope="module", params=["3.11", "3.13"])
def environment(request, tmp_path_factory):
    """One for each Python, so that the libraries are fetched and the kernels compiled once."""
    version = request.param
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    others = (shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python"))
    for python in filter(None, (sys.executable, *others)):
        if f" {version}." in subprocess.run([python, "-V"], capture_output=True, text=True).stdout:
            folder = tmp_path_factory.mktemp(f"python{version}") / "Δαίδαλος ü"
            run(python, "-m", "venv", folder)
            yield folder
            shutil.rmtree(folder)
            return
    pytest.skip(f"there is no Python {version}")


@contextmanager
def read_only(folder):
    """Yields what to put before a command. Root ignores permissions, so it gets a mount."""
    if sys.platform != "linux":
        pytest.skip("makes a folder read-only as Linux allows")
    checked = '! touch "$0/probe" 2>/dev/null && exec "$@"'
    if os.geteuid() == 0:
        mount = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"'
        yield ("unshare", "--mount", "sh", "-c", f"{mount} && {checked}", folder)
        return
    run("chmod", "-R", "a-w", folder)
    try:
        yield ("sh", "-c", checked, folder)
    finally:
        run("chmod", "-R", "u+w", folder)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
@pytest.mark.parametrize("place", ["read-only", "writable"])
def test_an_install_runs_the_games_a_benchmark_and_a_mod(
    environment, sources, source, place, display
):
    tools = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = (tools / "python", "-m", "pip")
    run(*pip, "uninstall", "--yes", PROJECT["name"])
    run(*pip, "install", sources[source])
    cache = environment.with_name(f"cache-{place}")
    env = os.environ | {"XDG_CACHE_HOME": str(cache)}
    smoke_test = [sys.executable, ROOT / "scripts/smoke_test.py", tools / "ecs-game"]
    if (source, place) != ("wheel", "read-only"):
        smoke_test.append("--brief")
    if place == "writable":
        assert "All passed" in run(*smoke_test, env=env)
        assert any(environment.rglob("projectiles.*.nbc"))
    else:
        with read_only(environment) as prefix:
            assert "All passed" in run(*prefix, *smoke_test, env=env)
    assert any(cache.rglob("projectiles.*.nbc")) == (place == "read-only")


@pytest.mark.slow
def test_the_players_folder_builds_and_plays(tmp_path, display):
    run(sys.executable, ROOT / "scripts/build_app.py", "--out", tmp_path, "--work", tmp_path / "w")
    shutil.rmtree(tmp_path / "w")
    folder = (tmp_path / "Daedalus").rename(tmp_path / "Δαίδαλος ü")
    files = set(folder.rglob("*"))
    unwanted = re.compile(r"\.(ttf|otf|wav|ogg)$|avcodec|readline|gdbm|libstdc\+\+")
    assert [path for path in files if unwanted.search(path.name)] == []
    notices = {
        canonicalize_name(path.stem.rpartition("-")[0]) for path in folder.glob("licences/*")
    }
    assert {each.name for each in NEEDED if not each.marker} <= notices
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    smoke_test = (sys.executable, ROOT / "scripts/smoke_test.py", folder / "ecs-game")
    assert "All passed" in run(*smoke_test, env=env)
    assert set(folder.rglob("*")) == files, "it wrote into its own folder"


@pytest.mark.slow
def test_a_new_game_is_packaged_from_the_wheel_and_plays_alone(sources, tmp_path, display):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    tools = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(tools / "python", "-m", "pip", "install", sources["wheel"].removesuffix("[server]"), "six")
    run(tools / "ecs-game", "new", "mine", cwd=tmp_path)
    rules = tmp_path / "mine/plugin.py"
    rules.write_text(rules.read_text().replace("= 12, 30", "= __import__('six').PY3 + 2, 30"))
    (tmp_path / "mine/extra.py").write_text("import six")
    shutil.copytree(ROOT / "examples/games/platformer", tmp_path / "platformer")
    programs = {}
    for game, name in (("mine", "Κέρματα 2"), ("platformer", "")):
        arguments = ("package", game, "--name", name, "--out", "out", "--json")
        programs[game] = json.loads(run(tools / "ecs-game", *arguments, cwd=tmp_path))["program"]
    for gone in ("env", "mine", "platformer"):
        shutil.rmtree(tmp_path / gone)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"Κέρματα 2", "Acorn Trail"}
    assert not list(tmp_path.glob("out/*/_internal/ecs_game/*/theseus"))
    assert [path.parts[-3] for path in tmp_path.glob("out/*/licences/six*")] == ["Κέρματα 2"]
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PATH": ""}
    assert json.loads(run(programs["mine"], "modes", "--json", env=env))["modes"] == ["mine:play"]
    played = json.loads(run(programs["mine"], "simulate", "mine:play", "--json", env=env))
    assert (played["outcome"], played["stats"]) == ("won", {"coins": 3})
    trail = (programs["platformer"], "screenshot", "platformer:trail", "--tick", 400)
    run(*trail, "--out", tmp_path / "trail.png", env=env)
    assert len(Image.open(tmp_path / "trail.png").getcolors(10**6)) > 100
