import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/state_hashes.py"


def state_hashes(*arguments):
    command = [sys.executable, SCRIPT, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "length", [("--seeds=1", "--seconds=6"), pytest.param((), marks=pytest.mark.slow)]
)
def test_every_mode_hashes_alike_with_an_older_processors_maths(length):
    done = state_hashes("check", *length)
    assert done.returncode == 0, done.stdout + done.stderr
    for mode in (
        "theseus:story",
        "theseus:endless",
        "theseus:horde",
        "theseus:duel",
        "catapult:siege",
    ):
        assert f"older-processor: {mode}, seed 1" in done.stdout


def test_a_comparison_names_the_first_second_that_differs(tmp_path):
    files = {"linux": ["0 a", "60 b", "120 c"], "windows": ["0 a", "60 x", "120 y"]}
    for name, lines in files.items():
        (tmp_path / name).write_text(json.dumps({"story": lines}))
    done = state_hashes("compare", tmp_path / "linux", tmp_path / "windows")
    assert (done.returncode, done.stdout.strip()) == (
        1,
        "linux and windows differ in story: 60 b, against 60 x",
    )
