import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_game.api import InputError, SaveSlot, Setup, Simulation

TRIALS = Path(__file__).with_name("trials.py")
KINDS = ("saves", "settings", "scores", "chronicle", "answers", "rows")

forks = pytest.mark.skipif(sys.platform != "linux", reason="the trials fork and mount")


def trial(name, count=0, within=()):
    command = [*within, sys.executable, TRIALS, name, str(count)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    print(done.stdout[:500])
    return [json.loads(done.stdout)[kind] for kind in KINDS]


@forks
@pytest.mark.parametrize("count", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_a_process_killed_while_it_saves_loses_nothing(count):
    for seen in trial("kills", count):
        assert seen["lost"] == 0
        assert seen["cut_short"] >= count // 100  # some kills really fell inside a write


@forks
@pytest.mark.parametrize("count", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_two_copies_writing_at_once_lose_nothing(count):
    saves, *others = trial("two_copies", count)
    assert saves["codes"] == [0, 0]
    assert saves["kept"] in ([count], [2 * count])
    for seen in others:
        assert seen == {"codes": [0, 0], "kept": list(range(2 * count + 1))}


@forks
def test_a_full_or_read_only_disk_loses_nothing_and_is_named(home):
    home.mkdir()
    mount = 'mount -t tmpfs -o size=2m none "$ECS_GAME_HOME" && exec "$@"'
    within = ["unshare", "--mount", "--map-root-user", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.call([*within, "true"]):
        pytest.skip("this user cannot mount a file system")
    for seen in trial("bad_disk", within=within):
        assert re.search("No space left|disk is full", seen["full"]["told"])
        assert re.search("Read-only|readonly", seen["read_only"]["told"])
        assert (seen["full"]["kept"], seen["read_only"]["kept"]) == (True, True)
        assert seen["afterwards"] == 2


CLAIM = """
from ecs_game.api import SaveSlot
slot = SaveSlot("sandbox:empty")
slot.claim()
print(flush=True)
input()
"""


def test_a_run_that_another_copy_is_playing_is_safe_until_that_copy_ends(app):
    slot, theirs, ours = (
        SaveSlot("sandbox:empty"),
        *(Simulation(app, Setup("sandbox:empty", seed)) for seed in (1, 2)),
    )
    slot.save(theirs)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CLAIM], **pipes) as other:
        other.stdout.readline()
        for attempt in (slot.claim, lambda: slot.save(ours), slot.delete):
            with pytest.raises(InputError, match="another copy of the game"):
                attempt()
        assert slot.load(app).world.setup.seed == 1
        other.kill()
    slot.claim()
    SaveSlot("sandbox:empty").save(ours)  # its own process is no rival
    slot.release()
    assert slot.load(app).world.setup.seed == 2


def test_a_file_that_is_briefly_held_open_is_still_replaced(app, monkeypatch):
    """As on Windows, under a virus scanner."""
    replace, refusals = os.replace, [PermissionError(13, "Access is denied")] * 2

    def held(*arguments):
        if refusals:
            raise refusals.pop()
        replace(*arguments)

    monkeypatch.setattr(os, "replace", held)
    SaveSlot("sandbox:empty").save(Simulation(app, Setup("sandbox:empty", 5)))
    assert (refusals, SaveSlot("sandbox:empty").load(app).world.setup.seed) == ([], 5)
