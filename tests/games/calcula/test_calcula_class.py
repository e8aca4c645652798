"""A class: its list, assignments, records, reports and merging, as a teacher types them."""

import csv
import io
import json
import re
import sqlite3
import sys
from datetime import date
from html.parser import HTMLParser
from pathlib import Path

import pytest

from ecs_game.api import InputError, SaveSlot, Setup
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.journey.commands import journey_well
from ecs_game.games.calcula.journey.state import JOURNEY
from ecs_game.games.calcula.learning import records
from ecs_game.games.calcula.learning.class_list import CLASS_LIST
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.speech import Voice, in_words
from ecs_game.games.calcula.terminal import session

CLASS = "Name,Grade,Difficulty\nAda Byrne,3,\nZoë Ng,4,hard\n"


@pytest.fixture
def terminal(games, monkeypatch):
    """Types lines. A number is that many moves of good play, and None a wrong answer."""

    def play(*lines, mode=JOURNEY, **options):
        waiting, sessions, adopt = list(lines), [], session.Session.adopt

        def read_line():
            line, world = waiting.pop(0) if waiting else "q", sessions[-1].game.world
            if isinstance(line, int):
                waiting[:0] = [line - 1] * (line > 1)
                return (journey_well if mode == JOURNEY else games.mode(mode).bot(0))(world).text
            return "-777" if line is None else line

        with monkeypatch.context() as patch:
            patch.setattr(session, "read_line", read_line)
            patch.setattr(
                session.Session, "adopt", lambda s, game: (sessions.append(s), adopt(s, game))
            )
            patch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "utf-8"))
            games.mode(mode).terminal(games, Setup(mode, 1, options=options))
        return out.buffer.getvalue().decode()

    return play


def written(out):
    return Path(re.sub(r"\s", "", re.findall(r" in\s+(/.*?\.(?:html|json))", out, re.S)[-1]))


def everything():
    with sqlite3.connect(records.path()) as database:
        return sorted(database.iterdump())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLASS, "utf-8"),
        (
            CLASS.replace("\n", "\r\n")
            .replace(",", ";")
            .upper()
            .replace("ADA BYRNE", "Ada Byrne")
            .replace("ZOË NG", "Zoë Ng"),
            "utf-8-sig",
        ),
        (
            "Class 4B,,,\n,,,\nID,Surname,First Name,Year,difficulty\n"
            "7,Byrne,Ada,Y4\n\n8,Ng,Zoë,Year 5,Hard\n",
            "utf-16",
        ),
        ("Student\tGrade level\tDifficulty\nAda Byrne\t3rd\t\nZoë Ng\t4.0\thard\n", "cp1252"),
    ],
)
def test_a_class_list_reads_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    entries = CLASS_LIST.read(tmp_path / "class.csv", None).entries
    assert entries == [("Ada Byrne", "3", ""), ("Zoë Ng", "4", "hard")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLASS + "ada byrne,3\n", "row 4: row 2 has the same name"),
        (CLASS + "Cy,11\n", "row 4: '11' is not among grades"),
        (CLASS + "---\n", "row 4: '---' is not a name"),
        (CLASS + ",3\n", "row 4: A name has from 1"),
        (CLASS + "Cy,3,medium\n", "row 4: the difficulty 'medium'"),
        ("Ada,3\nBo,4\n", "no heading Name"),
        ("Name\n", "has 0 learners"),
    ],
)
def test_a_bad_class_list_is_refused_with_its_row(tmp_path, text, cause):
    (tmp_path / "class.csv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        CLASS_LIST(tmp_path / "class.csv")


def test_a_teacher_adds_a_class_assigns_work_and_reads_the_results(terminal, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")
    (tmp_path / "legs.csv").write_text("question,answer\nLegs on a cat?,4\nLegs on an ant?,6\n")
    set_up = terminal(
        f"class {tmp_path}/class.csv",
        f"assign pack {tmp_path}/legs.csv",
        "assign 2.MD.C.7 for zoë ng",
    )
    assert "New here: 2" in set_up and Learner("Zoë Ng").fitted(Setup(JOURNEY)).difficulty == "hard"
    assert [len(Learner(name).pupil().tasks) for name in ("Ada Byrne", "Zoë Ng")] == [1, 2]
    out = terminal("profile Ada Byrne", None, 11, 2, 8, "history", "missed", "table", "assignments")
    assert "Your assignment is done: legs" in out and Learner("Ada Byrne").pupil().tasks == []
    assert re.search(rf"{date.today()}: Question: .*; Gave: −777; Answer: \d", out)
    assert re.search(r"Ada Byrne: Grade: 3; \d\.[A-Z.\d]+ [^:]+: \d+%", out)
    assert re.search(r"Ada Byrne: No. \d legs, set [\d-]+: 2/2\n", out)
    terminal("withdraw 1", "withdraw 1")
    assert Learner("Zoë Ng").pupil().tasks == []


def test_the_records_and_the_run_agree_and_the_next_sitting_goes_on(terminal, games):
    terminal(13, "look", "robe", "camp", 4, None, None, 12)
    saved, kept = SaveSlot(JOURNEY).load(games).world.resource(Pupil), Learner("").pupil()
    assert (saved.estimate, saved.settings) == (kept.estimate, kept.settings)
    assert "today's sitting done" in terminal(200)
    assert re.search(r"Fight [4-9] of 29", terminal()) and kept.settings["robe"] == "red"


def test_records_merge_both_ways_and_twice_changes_nothing(terminal, monkeypatch, tmp_path):
    def at(computer, *lines):
        monkeypatch.setenv("ECS_GAME_HOME", str(tmp_path / computer))
        return terminal(*lines)

    first = written(at("a", "profile Ada", 25, "assign 3.NF", "records"))
    second = written(at("b", "profile ada", "grade 2", None, 5, "profile Bo", 4, "records"))
    assert "New answers: 9" in at("a", f"merge {second}")
    merged, ada = everything(), Learner("Ada").pupil()
    assert at("a", f"merge {second}", f"merge {first}").count("New answers: 0") == 2
    assert everything() == merged and profiles.names() == ["", "Ada", "Bo"]
    at("b", f"merge {first}")
    assert Learner("ada").pupil() == ada and (ada.estimate.grade, ada.settings["journey"]) == (
        2,
        "1",
    )

    later = json.loads(first.read_bytes()) | {"version": 2}
    for text, cause in (
        (first.read_text("utf-8")[:-9], "not a whole file"),
        (json.dumps(later), "update the game"),
        ("{}", "not a file of"),
    ):
        first.write_text(text, "utf-8")
        assert cause in " ".join(at("a", f"merge {first}").split()) and everything() == merged


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("name", ["<script>x()</script>", "=cmd|'/c calc'!A1"])
def test_a_learners_text_stays_text_in_the_printed_report(terminal, tmp_path, name):
    (tmp_path / "own.csv").write_text('question,answer\n"<img src=x> & 1",4\n')
    out = terminal(f"assign pack {tmp_path}/own.csv", f"profile {name}", 15, *[None] * 6, "print")
    page = Page(written(out))
    assert {name, "<img src=x> & 1"} <= set(page.texts) and not {"script", "img"} & set(page.tags)
    rows = list(csv.reader(written(out).with_suffix(".csv").read_text("utf-8-sig").splitlines()))
    assert rows[1][0] == "'" * name.startswith("=") + name


def test_a_worksheet_has_its_pictures_and_its_answers(terminal):
    page = Page(written(terminal("worksheet Reading a clock; 3.OA.C.7")))
    assert (page.tags.count("li"), page.tags.count("b")) == (36, 18) and page.tags.count("svg") >= 5
    sums = [re.fullmatch(r"(\d+) × (\d+) = \?\s*_*", text) for text in page.texts]
    assert any(sums) and all(str(int(m[1]) * int(m[2])) in page.texts for m in sums if m)


def test_a_drill_in_the_terminal_ends_with_its_grid(terminal):
    out = terminal(None, 19, mode="calcula:drill", table=7)
    assert re.search(r"\n  7(  [+#]){12}\n  8(  \.){12}\n", out) and "19 of 20" in out


def test_damaged_or_later_records_are_left_alone_and_named(games, home):
    Learner("", games.catalog).set("grade", "3")
    with sqlite3.connect(records.path()) as database:
        database.execute("PRAGMA user_version = 2")
    for cause in ("update the game", "cannot be used"):
        before = records.path().read_bytes()
        with pytest.raises(InputError, match=cause):
            Learner("", games.catalog).set("grade", "4")
        assert records.path().read_bytes() == before
        records.path().write_bytes(b"not a database" * 99)


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in voice is a shell script")
def test_questions_are_read_aloud_where_there_is_a_voice(terminal, games, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "no voice" in terminal("voice on")
    (tmp_path / "espeak-ng").write_text(f"#!/bin/sh\n/bin/cat >> {tmp_path}/heard\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setattr(Voice, "stop", lambda voice: voice._speaking and voice._speaking.wait())
    terminal("voice on", mode="calcula:drill", table=7)
    assert re.fullmatch(r"7 times \d+ equals what\n", (tmp_path / "heard").read_text())
    assert in_words("−3 − 2² = ?/4") == "negative 3 minus 2 to the power of 2 equals what over 4"
