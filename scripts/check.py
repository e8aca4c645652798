"""Installs what is needed and runs every check. `--slow` runs the long sweeps instead."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import ROOT, prepare

_X_PACKAGES = (
    "xvfb xdotool libgl1 libgl1-mesa-dri libglx-mesa0 libglu1-mesa fontconfig libopenal1 "
    "fonts-dejavu-core"
)
_WORKERS = ("-n", "auto", "--maxprocesses", "4", "--dist", "worksteal")
_COMPILE = (
    "from ecs_game.features.warm_up import warm_up; warm_up(); "
    "from ecs_game.features.rigid_warm_up import warm_up_rigid_bodies; warm_up_rigid_bodies()"
)


def main() -> int:
    with ThreadPoolExecutor() as pool:
        packages = pool.submit(_install_x_packages)
        python = prepare(developer=True)
        packages.result()
    arguments = [argument for argument in sys.argv[1:] if argument != "--slow"]
    tests = [python, "-m", "pytest", "-q", *_WORKERS, *arguments]
    checks = {
        "lint": [python, "-m", "ruff", "check", "."],
        "format": [python, "-m", "ruff", "format", "--check", "."],
        "types": [python, "-m", "mypy"],
        "import rules": [str(Path(python).with_name("lint-imports"))],
        "tests": tests,
    }
    if "--slow" in sys.argv:
        checks = {"slow tests": [*tests, "-m", "slow"]}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start hundreds of Pythons
    failed = []
    # Beside mypy, and once, where each of pytest's workers would compile the kernels for itself.
    with subprocess.Popen([python, "-c", _COMPILE], cwd=ROOT) as compiler:
        for name, command in checks.items():
            print(f"== {name}", flush=True)
            if "pytest" in command:
                compiler.wait()
            if subprocess.call(command, cwd=ROOT) != 0:
                failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed")
    return 1 if failed else 0


def _install_x_packages() -> None:
    """The window tests start an X server of their own, so no one's desktop is typed on."""
    if sys.platform != "linux" or _has_x_packages():
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        install = ["install", "-y", "-qq", "--no-install-recommends", *_X_PACKAGES.split()]
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        subprocess.call(["apt-get", *install], env=quiet, stdout=subprocess.DEVNULL)
    if not _has_x_packages():
        print("The window tests need Xvfb, xdotool and Mesa. On Debian or Ubuntu, run:")
        print(f"    sudo apt-get install {_X_PACKAGES}", flush=True)


def _has_x_packages() -> bool:
    programs = all(map(shutil.which, ("Xvfb", "xdotool")))
    return programs and all(
        map(ctypes.util.find_library, ("GL", "GLU", "GLX_mesa", "fontconfig", "openal"))
    )


if __name__ == "__main__":
    sys.exit(main())
