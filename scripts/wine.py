"""Runs Windows's Python on this checkout, under Wine: `.venv/bin/python scripts/wine.py ARGS`.

It needs Wine and micromamba. The first run makes a Wine prefix in the user's cache folder, with
conda-forge's CPython, Microsoft's C runtime, and Windows's wheels of the libraries installed here.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata

from environment import ROOT, must, pip_install
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from platformdirs import user_cache_path

FOLDER = user_cache_path("daedalus-wine")
PYTHON = ["wine", str(FOLDER / "python/python.exe")]
VARIABLES = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    # Microsoft's maths library in place of Wine's, and no offer to download Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
    "WINEPATH": f"Z:{FOLDER}/python/Library/bin",
    "PYTHONPATH": f"Z:{ROOT}",
    "LC_ALL": "C.UTF-8",  # how Wine reads the names of files
    "NUMBA_CACHE_DIR": f"Z:{FOLDER}/kernels",
}

_VERSION = "3.11"
_WINDOWS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": _VERSION,
}
_TEST_TOOLS = ("hatchling", "hypothesis", "pytest")
# Wine 8 cannot load wheels built with a recent Rust, such as the pydantic-core of a later Typer.
_OLDER = {
    "typer": "typer==0.16.*",
    "click": "click==8.2.*",
    "python-calamine": "python-calamine==0.2.0",
}


def prepare() -> None:
    """Makes whatever is missing, and renews the libraries if those installed here have changed."""
    if not shutil.which("wine"):
        sys.exit("Wine is not installed. On Debian or Ubuntu: sudo apt install wine wine64")
    if not (FOLDER / "python/python.exe").exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba is not installed; it fetches Windows's Python.")
        source = ["--platform=win-64", "--channel=conda-forge", f"python={_VERSION}"]
        create = ["micromamba", "create", "--yes", "--quiet", f"--prefix={FOLDER}/python"]
        must([*create, *source], "Windows's Python could not be fetched.")
    if not (FOLDER / "prefix").exists():
        command = ["wine", "winecfg", "-v", "win10"]
        subprocess.run(command, env=os.environ | VARIABLES | {"DISPLAY": ""}, check=True)
    wanted, stamp = _libraries(), FOLDER / "libraries.txt"
    installed = stamp.read_text("utf-8").split() if stamp.exists() else []
    if missing := [each for each in wanted if each not in installed]:
        target = f"--target={FOLDER}/python/Lib/site-packages"
        wheels = ["--platform=win_amd64", f"--python-version={_VERSION}", "--only-binary=:all:"]
        pip_install(sys.executable, target, *wheels, "--no-deps", "--upgrade", *missing)
        stamp.write_text("\n".join(wanted), "utf-8")
    # The checkout is only on the path there, and `--version` reads an install's metadata.
    about = FOLDER / "python/Lib/site-packages/daedalus_ecs_game.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(str(metadata.metadata("daedalus-ecs-game")), "utf-8")


def _libraries() -> list[str]:
    """All that the project needs on Windows. pip would judge the markers by this system."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting = [*project["dependencies"], *project["optional-dependencies"]["server"], *_TEST_TOOLS]
    waiting += ["shellingham", "colorama"]  # for the older Typer and Click
    found = dict(_OLDER)
    while waiting:
        requirement = Requirement(waiting.pop())
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name in found or (marker and not marker.evaluate(_WINDOWS)):
            continue
        try:
            found[name] = f"{name}=={metadata.version(name)}"
            waiting += metadata.requires(name) or []
        except metadata.PackageNotFoundError:  # only Windows needs it
            found[name] = name
    return sorted(found.values())


def main() -> int:
    prepare()
    # Under Wine 8, Python does not start if its output is a file, so a pipe stands between.
    with subprocess.Popen(
        [*PYTHON, *sys.argv[1:]],
        env=os.environ | VARIABLES,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        assert python.stdout
        while output := os.read(python.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return python.returncode


if __name__ == "__main__":
    sys.exit(main())
