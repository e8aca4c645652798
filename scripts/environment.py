"""Makes the project's virtual environment, with nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"


def prepare(*, developer: bool = False) -> str:
    """Installs the project unless that is already done, and returns the environment's Python."""
    python = make_environment(_VENV)
    # The path counts too, since an editable install points at it.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = [_VENV / "installed-dev"] + ([] if developer else [_VENV / "installed"])
    if not any(stamp.is_file() and stamp.read_text("ascii") == wanted for stamp in stamps):
        print("Installing Daedalus and its libraries; this takes a minute, once", file=sys.stderr)
        # The checks import a fraction of the files, and compile those as they go.
        pip_install(python, "--editable", *((".[dev]", "--no-compile") if developer else (".",)))
        stamps[-1].write_text(wanted, "ascii")
    return python


def enter_environment() -> None:
    """Starts the running script again inside the environment, unless it is there already."""
    if Path(sys.prefix).resolve() != _VENV.resolve():
        sys.exit(subprocess.call([prepare(), *sys.argv]))


def make_environment(folder: Path) -> str:
    """Unless a working one is there. Returns its Python."""
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    if not _has_pip(python):
        if not (3, 11) <= sys.version_info[:2] <= (3, 13):
            sys.exit(f"Daedalus needs Python 3.11, 3.12 or 3.13; this is {sys.version.split()[0]}.")
        print(f"Making a virtual environment in {folder}", file=sys.stderr)
        must(
            [sys.executable, "-m", "venv", "--clear", str(folder)],
            "The environment could not be made. On Debian or Ubuntu: sudo apt install python3-venv",
        )
    return python


def pip_install(python: str, *arguments: str) -> None:
    must(
        [python, "-m", "pip", "--disable-pip-version-check", "--quiet", "install", *arguments],
        "The installation failed; pip's message is above.",
    )


def must(command: list[str], failure: str) -> None:
    # To standard error, so that `play.py ... --json` prints nothing but its JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)


def _has_pip(python: str) -> bool:
    try:
        return subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False
