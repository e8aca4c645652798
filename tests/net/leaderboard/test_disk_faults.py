"""Kills, second copies and bad disks, for what is not simply a `Document`."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ecs_game.api import InputError
from ecs_game.net.leaderboard.outbox import Outbox
from ecs_game.net.leaderboard.protocol import Submission
from ecs_game.net.leaderboard.schema import lock_database

TRIALS = Path(__file__).with_name("disk_trials.py")

forks = pytest.mark.skipif(sys.platform != "linux", reason="the trials fork and mount")


def trial(name, count=0, *kinds, within=()):
    command = [*within, sys.executable, TRIALS, name, str(count), *kinds]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    print(done.stdout)
    return json.loads(done.stdout).values()


@forks
@pytest.mark.parametrize("count", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_a_process_killed_while_it_writes_loses_nothing(count):
    for seen in trial("kills", count):
        assert seen == {"lost": 0, "interrupted": count}


@forks
def test_the_kills_do_damage_a_file_that_is_written_in_place():
    (seen,) = trial("kills", 5, "in_place")
    assert seen["lost"] > 0


@forks
@pytest.mark.parametrize("count", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_two_copies_writing_at_once_lose_nothing(count):
    for seen in trial("two_copies", count):
        assert seen == {"codes": [0, 0], "kept": True}


@forks
def test_a_full_or_read_only_disk_loses_nothing_and_is_named(home):
    home.mkdir()
    mount = 'mount -t tmpfs -o size=2m none "$ECS_GAME_HOME" && exec "$@"'
    within = ["unshare", "--mount", "--map-root-user", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.call([*within, "true"]):
        pytest.skip("this user cannot mount a file system")
    for seen in trial("bad_disk", within=within):
        assert seen["kept"]
        assert re.search("No space left|disk is full|disk I/O", seen["full"])
        assert re.search("Read-only|readonly database|unable to open", seen["read_only"])


def test_a_second_server_on_one_database_is_refused(server):
    with pytest.raises(InputError, match="another score server"), lock_database(server.db):
        pass
    assert server.post("Ann", 1, table="second server")[0] == 201


@pytest.mark.slow
@forks
def test_a_server_whose_disk_fills_says_so_and_recovers(start_server):
    import resource

    server = start_server()
    assert server.post("Ann", 1)[0] == 201
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    status, answer = server.post("Bob", 2, run_id="b")
    assert (status, "disk" in answer["reason"]) == (503, True)
    assert server.rows() == [("Ann", 1, False)]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    assert server.post("Bob", 2, run_id="b")[0] == 201
    with closing(sqlite3.connect(server.db)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_damage_that_is_found_while_adding_a_score_is_still_told(tmp_path):
    outbox = Outbox(tmp_path)
    (tmp_path / "scores.json").write_text("{")
    outbox.add(Submission("a:b", "easy", "Ann", 1, run_id="a"))
    assert len(outbox.waiting()) == 1
    assert ["set aside" in notice for notice in outbox.take_notices()] == [True]
    assert outbox.take_notices() == []
