"""Saves while things go wrong, in processes of its own: `trials.py TRIAL [COUNT]`.

Each kind of file stores numbered versions. It prints what it saw as JSON, for test_faults.py.
"""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

from ecs_game.api import (
    InputError,
    Mode,
    Recording,
    SaveSlot,
    Score,
    Scoring,
    Setup,
    Simulation,
    create_app,
)
from ecs_game.api.testing import sandbox_app
from ecs_game.experiments.result_files import ResultFile
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.learning.estimate import Mark
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Marked
from ecs_game.games.calcula.skills.curriculum import Curriculum
from ecs_game.games.theseus.descent import chronicle
from ecs_game.storage.scores import ScoreBook
from ecs_game.storage.settings import Binding, settings_document

HOME = Path(os.environ["ECS_GAME_HOME"])
APP, CATALOG = sandbox_app(), create_app().catalog
SCORED = Mode(id="a:b", title="", start=print, scoring=Scoring(of=list, describe=format))


def run_numbered(number):
    ballast = random.Random(number).randbytes(20_000).hex()  # so that a write takes many blocks
    return Simulation(APP, Setup("sandbox:empty", number, extras={"ballast": ballast}), record=True)


class Saves:
    unfinished = "saves/.*.new"

    def write(self, number):
        SaveSlot("sandbox:empty").save(run_numbered(number))

    def read(self):
        slot = SaveSlot("sandbox:empty")
        loaded = slot.load(APP)
        assert not slot.notices, slot.notices
        return [loaded.world.setup.seed]


class Settings:
    unfinished = ".settings.json.new"

    def write(self, number):
        settings_document().update(lambda kept: kept.bindings.update({str(number): Binding()}))

    def read(self):
        document = settings_document()
        numbers = sorted(map(int, document.read().bindings))
        assert not document.notices, document.notices
        return numbers


class Scores:
    unfinished = ".scores.json.new"

    def write(self, number):
        score = Score(value=number, table=str(number))
        ScoreBook().add(SCORED, "easy", score, "Zoë", run_numbered(number).recording())

    def read(self):
        book = ScoreBook()
        entries = [entry for table in book.tables(SCORED, "easy").values() for entry in table]
        assert not book.notices, book.notices
        for entry in entries[-3:]:
            if entry.recording_path.exists():
                assert (
                    Recording.from_bytes(entry.recording_path.read_bytes()).setup.seed
                    == entry.value
                )
        return sorted(int(entry.value) for entry in entries)


class Chronicle:
    unfinished = "theseus/.chronicle.json.new"

    def write(self, number):
        run = chronicle.PastRun("2031-05-06", "theseus:medea", "easy", boons=[str(number)])
        chronicle.write_up(CATALOG, run, {"kills": 1})

    def read(self):
        document = chronicle.chronicle_document()
        kept = document.read()
        assert not document.notices, document.notices
        assert kept.totals["kills"] == len(kept.runs)
        return sorted(int(run.boons[0]) for run in kept.runs)


class Answers:
    unfinished = "calcula/records.sqlite-journal"

    def write(self, number):
        mark = Mark(day=1, topic="calcula:clocks", right=True, text=str(number))
        Learner("Zoë", CATALOG).keep(Marked(mark))

    def read(self):
        with records.opened(Curriculum(CATALOG)) as kept:
            marks = kept.marks("Zoë")
            assert kept.estimate("Zoë").standing("calcula:clocks").asked == len(marks)
        return sorted(int(mark.text) for mark in marks)


class SweepRows:
    unfinished = ".rows.csv.[0-9]*"
    file = ResultFile(HOME / "rows.csv", "v1-0", ())

    def write(self, number):
        row = {"seed": number, "ticks": 1, "outcome": "won", "state_hash": "0" * 16}
        with self.file.locked():  # as a sweep that is resumed for one more run
            self.file.rewrite(self.file.read())
            self.file.append(row | {"sweep_id": "v1-0"})

    def read(self):
        return sorted(row["seed"] for row in self.file.read())


KINDS = {
    "saves": Saves(),
    "settings": Settings(),
    "scores": Scores(),
    "chronicle": Chronicle(),
    "answers": Answers(),
    "rows": SweepRows(),
}


def in_a_child(work):
    """Forking saves the seconds that a new interpreter takes."""
    if child := os.fork():
        return child
    try:
        work()
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)


def kills(kind, count):
    """Each kill comes within a save's own duration of the start of one."""
    chance, lost, cut_short = random.Random(1), 0, 0
    kind.write(0)
    for _ in range(count):
        before = kind.read()
        reports, report = os.pipe()

        def write_on(first=before[-1] + 1, report=report):
            for number in range(first, first + 1000):
                started = time.perf_counter()
                kind.write(number)
                os.write(report, f"{number} {time.perf_counter() - started}\n".encode())

        child = in_a_child(write_on)
        os.close(report)
        with open(reports) as lines:  # noqa: PTH123
            reported = [lines.readline(), lines.readline()]
            time.sleep(chance.uniform(0, float(reported[-1].split()[1])))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            last = int([*reported, *lines][-1].split()[0])
        cut_short += any(HOME.glob(kind.unfinished))
        after = kind.read()
        whole = isinstance(kind, Saves) or after == list(range(after[-1] + 1))
        lost += not (whole and after[-1] in (last, last + 1))
    return {"lost": lost, "cut_short": cut_short}


def two_copies(kind, count):
    """Two write, and a third reads all the while."""
    kind.write(0)

    def write(first):
        for number in range(first, first + count):
            while True:
                try:
                    kind.write(number)
                    break
                except InputError as error:
                    assert isinstance(kind, Saves | SweepRows) and "another " in str(error), error

    children, codes = [in_a_child(lambda at=at: write(at)) for at in (1, 1 + count)], []
    for child in children:
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            assert kind.read()
            time.sleep(0.01)
        codes.append(ended[1])
    return {"codes": codes, "kept": kind.read()}


@contextlib.contextmanager
def full():
    with contextlib.suppress(OSError), (HOME / "ballast").open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    yield
    (HOME / "ballast").unlink()


@contextlib.contextmanager
def read_only():
    subprocess.run(["mount", "-o", "remount,ro", HOME], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,rw", HOME], check=True)


def bad_disk(kind, count):
    """Needs a small file system of its own at HOME."""
    seen = {}
    for number, trouble in enumerate((full, read_only)):
        kind.write(number)
        before = kind.read()
        with trouble():
            try:
                kind.write(99)
            except InputError as error:
                seen[trouble.__name__] = {"told": str(error), "kept": kind.read() == before}
    kind.write(2)
    return seen | {"afterwards": kind.read()[-1]}


if __name__ == "__main__":
    trial, count = globals()[sys.argv[1]], int(sys.argv[2])
    print(json.dumps({name: trial(kind, count) for name, kind in KINDS.items()}))
