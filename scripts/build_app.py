"""Builds dist/Daedalus, a folder that players run with no Python, for the system it runs on."""

import argparse
import platform
import shutil
import sys
from pathlib import Path

from environment import ROOT, make_environment, must, pip_install

_FREEZE = (
    "import pathlib, sys; from ecs_game.packaging.building import package_daedalus; "
    "package_daedalus(pathlib.Path(sys.argv[1]))"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="instead of dist/")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="instead of build/")
    parser.add_argument("--archive", action="store_true", help="also pack it, to hand out")
    arguments = parser.parse_args()
    out, work = arguments.out.resolve(), arguments.work.resolve()

    # An environment of its own, so that what is frozen is the wheel, and no developer's tool.
    python = make_environment(work / "app-environment")
    print("Installing Daedalus", file=sys.stderr)
    pip_install(python, ".[server]")
    print("Freezing; this takes some minutes", file=sys.stderr)
    must([python, "-P", "-c", _FREEZE, str(out)], "The build failed; the cause is above.")
    print(out / "Daedalus")
    if arguments.archive:
        name = f"Daedalus-{platform.system()}-{platform.machine()}".replace("Darwin", "macOS")
        # A zip would lose the links, and the right to run.
        kind = "zip" if sys.platform == "win32" else "gztar"
        print(shutil.make_archive(str(out / name), kind, out, "Daedalus"))


if __name__ == "__main__":
    main()
