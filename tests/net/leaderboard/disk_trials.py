"""Mistreats the score database, the unsent scores and an unpacked zip, in forked processes.

    python disk_trials.py kills|two_copies|bad_disk COUNT [KIND...]

It works in $ECS_GAME_HOME, and prints what it saw of each kind as JSON.
"""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
import zipfile
from contextlib import closing, suppress
from pathlib import Path

from ecs_game.core.errors import InputError
from ecs_game.core.modes import Scoring
from ecs_game.mods.packages import files_of, unpacked
from ecs_game.net.leaderboard.database import ScoreDatabase
from ecs_game.net.leaderboard.limits import Limits
from ecs_game.net.leaderboard.outbox import Outbox
from ecs_game.net.leaderboard.protocol import Submission, TableId
from ecs_game.net.leaderboard.verdict import Status, Verdict

HOME = Path(os.environ["ECS_GAME_HOME"])


def payload(number):
    return random.Random(number).randbytes(20_000)


def score(number):
    name = str(number)
    return Submission("a:b", "easy", name, number, run_id=name, replay=payload(number))


class Database:
    def open(self):
        scorings = {"a:b": Scoring(of=list, describe=str)}
        return closing(ScoreDatabase(HOME / "scores.sqlite", scorings, Limits()))

    def store(self, number):
        with self.open() as database:
            database.add(score(number), "here")
            while claim := database.next_to_rerun():
                assert claim.replay == payload(int(claim.name))
                database.settle(claim, Verdict(Status.VERIFIED, fingerprints=[claim.name]))

    def holds(self, numbers):
        with self.open() as database:
            assert database._run("PRAGMA integrity_check") == [("ok",)]
            rows = database.standings(TableId("a:b", "easy"), 10**6).scores
        return numbers <= {row.score for row in rows if row.verified}


class Unsent:
    def store(self, number):
        Outbox(HOME / "unsent").add(score(number))

    def holds(self, numbers):
        outbox = Outbox(HOME / "unsent")
        waiting = {each.score: outbox.with_recording(each) for each in outbox.waiting()}
        assert not outbox.take_notices()
        return all(waiting.get(number) == score(number) for number in numbers)


class Zips:
    def __init__(self, folder):
        self._folder = Path(folder)

    def files(self, number):
        return {"mod.toml": b"", **{f"art/{part}": payload(number + part) for part in range(4)}}

    def store(self, number):
        path = self._folder / f"{os.getpid()}" / f"{number}.zip"
        path.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in self.files(number).items():
                archive.writestr(zipfile.ZipInfo(name), data)
        folder = unpacked(path)
        found = {str(file.relative_to(folder)): file.read_bytes() for file in files_of(folder)}
        assert found == self.files(number)

    def holds(self, numbers):
        """The zip itself is what is kept: it must unpack whole, whatever an earlier try left."""
        self.store(max(numbers, default=0) + 1)
        return True


class InPlace:
    """A store that a kill does damage, to show that the trial notices."""

    def store(self, number):
        path = HOME / "in-place"
        before = path.read_text() if path.exists() else ""
        with path.open("w") as file:
            time.sleep(0.05)
            file.write(f"{before} {number}")

    def holds(self, numbers):
        return numbers <= set(map(int, (HOME / "in-place").read_text().split()))


def in_a_child(work):
    if pid := os.fork():
        return pid
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def kills(kind, count):
    """Goes on until `count` kills have each cut a child's writing short, or gives up."""
    chance, stored, lost, interrupted = random.Random(0), {0}, 0, 0
    started = time.perf_counter()
    kind.store(0)
    usual = time.perf_counter() - started
    for _ in range(2 * count + 20):
        first = max(stored) + 1
        heard, said = os.pipe()

        def write(first=first, said=said):
            os.write(said, b"!")
            for number in (first, first + 1):
                kind.store(number)
                os.write(said, b".")
            signal.pause()

        child = in_a_child(write)
        os.close(said)
        with os.fdopen(heard, "rb", buffering=0) as pipe:
            pipe.read(1)
            time.sleep(pause := chance.uniform(0, 2 * usual))
            os.kill(child, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
            done = len(pipe.readall())
        usual = (usual + pause / max(done, 0.5)) / 2 if done == 2 else usual * 1.1
        stored |= set(range(first, first + done))
        lost += not kind.holds(stored)
        interrupted += done < 2
        if interrupted == count:
            break
    return {"lost": lost, "interrupted": interrupted}


def two_copies(kind, count):
    """Both unpack the same zips, but each enters scores of its own."""
    kind.store(0)
    starts = (1, 1 if isinstance(kind, Zips) else count + 1)
    shares = [range(start, start + count) for start in starts]
    children = [in_a_child(lambda share=share: [*map(kind.store, share)]) for share in shares]
    codes = [os.waitpid(child, 0)[1] for child in children]
    return {"codes": codes, "kept": kind.holds({*shares[0], *shares[1]})}


def bad_disk(kind, count):
    """$ECS_GAME_HOME must be a small file system of its own."""

    def refusal(number):
        try:
            kind.store(number)
        except (InputError, sqlite3.Error) as error:
            return str(error)
        return ""

    kind.store(1)
    with suppress(OSError), (HOME / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    full = refusal(2)
    (HOME / "filler").unlink()
    subprocess.run(["mount", "-o", "remount,bind,ro", HOME], check=True)
    read_only = refusal(2)
    subprocess.run(["mount", "-o", "remount,bind,rw", HOME], check=True)
    kept = kind.holds({1})
    kind.store(2)
    return {"full": full, "read_only": read_only, "kept": kept and kind.holds({1, 2})}


if __name__ == "__main__":
    HOME.mkdir(exist_ok=True)
    trial = {"kills": kills, "two_copies": two_copies, "bad_disk": bad_disk}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as zips:
        kinds = {"database": Database(), "unsent": Unsent(), "zips": Zips(zips)}
        if named := sys.argv[3:]:
            kinds = {name: (kinds | {"in_place": InPlace()})[name] for name in named}
        print(json.dumps({name: trial(kind, int(sys.argv[2])) for name, kind in kinds.items()}))
