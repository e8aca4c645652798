"""What teachers write and learners type. Whatever loads is also played."""

import io
import json
import os
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ecs_game.api import Command, Outcome, Setup, Simulation
from ecs_game.api.teaching import (
    MAX_WORD_LENGTH,
    QUESTION_PACK,
    WORD_LIST,
    decode_questions,
    parse_answer,
    read_rows,
)
from ecs_game.api.testing import play_out
from ecs_game.games.calcula import page, profiles, reports
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.journey.commands import journey_well
from ecs_game.games.calcula.learning import assigning, class_list, exchange, printing, records
from ecs_game.games.calcula.learning.estimate import Mark
from ecs_game.games.calcula.learning.learners import Learner
from ecs_game.games.calcula.learning.tutor import Marked
from ecs_game.games.calcula.skills.curriculum import Curriculum
from ecs_game.games.party.state import Adventure
from ecs_game.games.party.words import folded

QUEST = "calcula:quest"
JOINERS = {0x200C: None, 0x200D: None}
PACKS = [
    'question,answer,topic,level,explanation\n"Legs, on 2 cats?",8,Cats,1,2 × 4\nBig?,1000,,,\n',
    'sep=;\r\nWeek 3;;\r\nLevel;ANSWER;Question\r\n2;(7);"Say ""−7""\nnow"\r\n;8,00;Café?\r\n',
    "Answers\tQuestions\n'12\t3 × 4\n1 000\t10³\n",
    "Tables\n1,6+7,13\n2,9-4,5\n",
    "6 x 7 = 42\nLegs on a spider? 8\n",
    "#separator:tab\n#tags column:3\n5<sup>2</sup>&nbsp;\t25\tx\n2 + 2 = {{c1::4}}\t\t\n",
    ",Question - max 120,Answer 1,Answer 2,Correct answer(s)\n1,Which is odd?,4,7,2\n2,,,,\n",
]
WORD_LISTS = [
    "cat\ncafé\nword\nice cream\n",
    "Week 3 spellings\r\n\r\n1. cat\r\n2. Школа\r\n- it’s\r\n",
    'Spelling;;\nClass;WORD;Hint\n3b;cat;"a; pet"\n3b;猫;\n',
    "cat, dog, İstanbul\n",
    "Riverside\nOTTER\nHERON\nNEWT\n",
    "a, b, c\nd, e, f\n",
    "#separator:tab\n#guid column:1\nx1\t<b>chien</b>\tdog\n",
    "cat - chat\ndog - chien\nhen - poule\n",
]
PROFILES = {
    "version": 1,
    "profiles": {
        "": {
            "topics": ["calcula:sums", "calcula:roots"],
            "records": {"calcula:sums": {"asked": 4, "right": 3, "latest": [True, False, True]}},
            "pictures": False,
        },
        "Ada": {"records": {"Cats": {"asked": 1, "right": 0, "latest": [False]}}},
    },
}


def as_files(texts):
    return [*(text.encode() for text in texts), texts[0].encode("utf-16")]


@pytest.fixture
def written(tmp_path):
    def write(data):
        (tmp_path / "file.csv").write_bytes(data)
        return tmp_path / "file.csv"

    return write


@pytest.fixture
def terminal(games, monkeypatch):
    def play(typed, encoding="utf-8"):
        out = io.TextIOWrapper(io.BytesIO(), encoding)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
            patch.setattr(sys, "stdout", out)
            games.mode(QUEST).terminal(games, Setup(QUEST, 1))
        shown = out.buffer.getvalue().decode(encoding).replace(os.linesep, "\n")
        assert all(line.isprintable() for line in shown.splitlines()), "a terminal might obey it"
        return shown

    return play


@pytest.fixture(scope="module")
def script(games):
    """The lines of a game up to its first purchase, with each other command among them."""
    run, lines = Simulation(games, Setup(QUEST, 1)), []
    while lines[-1:] != ["close"]:
        lines.append(play_well(run.world).text)
        run.step(Command.of(text=lines[-1]))
    return ["look", "h", "topics 1, 3", "reset", "no", "topics all", *lines, "reset", "yes", "e"]


def play_and_save(games, setup, ticks):
    run = Simulation(games, setup)
    play_out(run, ticks=ticks)
    assert Simulation.load(games, run.save()).state_hash() == run.state_hash()
    return run


def test_spreadsheets(fuzz, written):
    def load(data):
        rows = read_rows(written(data))
        assert all(cells[-1] for _, cells in rows)
        assert [number for number, _ in rows] == sorted({number for number, _ in rows})

    fuzz(load, as_files(PACKS + WORD_LISTS), rounds=300)


def test_the_readers_alone(fuzz, written):
    def load(data):
        contents = reader.read(written(data), None)
        assert contents.entries
        assert all(each.translate(JOINERS).isprintable() for each in contents.warnings)

    for reader, samples in ((QUESTION_PACK, PACKS), (WORD_LIST, WORD_LISTS)):  # noqa: B007
        fuzz(load, as_files(samples), rounds=500)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks(fuzz, written, suffix):
    """An archive's parts are mutated, since a mutated archive only fails its checksums."""

    def load(data):
        if not others:  # a compound file's sectors must stay where they are
            data = data[: len(whole)] + whole[len(data) :]
        else:
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for name, part in (others | {cells: data}).items():
                    archive.writestr(name, part)
            data = packed.getvalue()
        assert all(cells[-1] for _, cells in read_rows(written(data)))

    path = Path(__file__).parents[1] / f"content/teaching/cases/both.{suffix}"
    whole = path.read_bytes()
    cells, others = {"xlsx": "xl/worksheets/sheet1.xml", "ods": "content.xml"}.get(suffix), {}
    if cells:
        with zipfile.ZipFile(path) as archive:
            others = {name: archive.read(name) for name in archive.namelist()}
    fuzz(load, [others[cells] if cells else whole], rounds=4)


def test_question_packs(fuzz, games, written):
    def load(data):
        pack = QUESTION_PACK(written(data))
        assert all(
            each.text and (each.text + each.worked).isprintable() for each in decode_questions(pack)
        )
        run = play_and_save(games, Setup(QUEST, 1, extras={"questions": pack}), 20)
        assert run.stats()["right_answers"] == run.stats()["questions"] > 0

    fuzz(load, as_files(PACKS), rounds=40)


def test_packs_and_marks_as_a_recording_holds_them(fuzz, games, written):
    def load(case):
        extras = case.items() if isinstance(case, dict) else ()
        setup = Setup(QUEST, 1, extras={name: json.dumps(value) for name, value in extras})
        page.render(play_and_save(games, setup, 20).world, [])

    pack, marks = json.loads(QUESTION_PACK(written(PACKS[0].encode()))), {"": [True, False, True]}
    fuzz(load, [{"questions": pack, "marks": marks}], rounds=30)


def test_word_lists(fuzz, games, written):
    def load(data):
        words = WORD_LIST(written(data))
        for word in words.split("\n"):
            assert (
                folded(word)
                and word.translate(JOINERS).isprintable()
                and len(word) <= MAX_WORD_LENGTH
            )
        extras = {"words": words, "boards": "party:words_practice"}
        run = play_and_save(games, Setup("party:adventure", 1, extras=extras), 20)
        assert {*run.world.resource(Adventure).used_words} <= {*words.split("\n")}

    fuzz(load, as_files(WORD_LISTS), rounds=40)


def test_typed_answers(fuzz):
    def load(data):
        number = parse_answer(data.decode(errors="replace"))
        assert number is None or parse_answer(str(number)) == number

    fuzz(load, [text.encode() for text in ("42", " −1,000.00 ", "+ 7,0", "1 234 567")], rounds=200)


def test_calculas_commands(fuzz, games, script):
    def load(data):
        run = Simulation(games, Setup(QUEST, 1))
        for line in data.decode(errors="replace").split("\n")[:300]:
            run.step(Command.of(text=line))
            assert page.render(run.world, []).strip()
        assert run.world.outcome in (Outcome.RUNNING, Outcome.LOST)
        assert Simulation.load(games, run.save()).state_hash() == run.state_hash()

    fuzz(load, ["\n".join(script).encode()], rounds=8)


def test_calculas_terminal(fuzz, terminal, script, tmp_path_factory, monkeypatch):
    def load(data):
        monkeypatch.setenv("ECS_GAME_HOME", str(tmp_path_factory.mktemp("home")))
        shown = terminal(b"\n".join(data.split(b"\n")[:60]), "ascii" if len(data) % 2 else "utf-8")
        assert "not saved" not in shown
        assert shown.endswith(("Your game is saved. Goodbye!\n", "rightly.\n"))

    own = ["report", "export", "profile Ada", "topics", "pictures off", "profile", "export all"]
    fuzz(load, ["\n".join(script[:20] + own).encode(), "\n".join(own).encode()], rounds=8)


def test_calculas_profiles(fuzz, games, terminal, home):
    (home / "calcula").mkdir(parents=True)

    def load(case):
        for file in (home / "calcula").glob("profiles.json*"):
            file.unlink()
        data = case if isinstance(case, bytes) else json.dumps(case).encode()
        (home / "calcula" / "profiles.json").write_bytes(data)
        shown = terminal(b"report\nprofile\nexport all\nprofile ada\nreport\n")
        is_set_aside = any((home / "calcula").glob("*.damaged-*"))
        assert is_set_aside == ("cannot be used" in " ".join(shown.split()))
        for name in profiles.names():
            rows = reports.report(games.catalog, profiles.read(name))
            assert all(0 <= record.percent <= 100 for _, record in rows)

    fuzz(load, [PROFILES, json.dumps(PROFILES, indent=1).encode()], rounds=12)


def test_class_lists(fuzz, games, written, tmp_path_factory, monkeypatch):
    def load(data):
        text = class_list.CLASS_LIST(written(data))
        monkeypatch.setenv("ECS_GAME_HOME", str(tmp_path_factory.mktemp("home")))
        class_list.enrol(Curriculum(games.catalog), text)
        assert len(profiles.names()) > 1 or "guest" in text.casefold()

    lists = [
        "Name,Grade,Difficulty\nAda,3,easy\nBo,,\n",
        "4B\nSurname;First name;Year\nNg;Zoë;Y5\n",
    ]
    fuzz(load, as_files(lists), rounds=20)


def test_records_from_another_computer(fuzz, games, written, tmp_path_factory, monkeypatch):
    curriculum, ada = Curriculum(games.catalog), Learner(profiles.find_or_add("Ada"), games.catalog)
    ada.set("grade", "3")
    ada.set("journey", "7")
    for topic in ("calcula:clocks", "calcula:fact", "Own"):
        ada.keep(Marked(Mark(day=1, topic=topic, right=False, text="Legs?", given="3", answer="4")))
    assigning.assign_skills(curriculum, ["calcula:coins"], "Ada")
    assigning.assign_pack(curriculum, "Own", QUESTION_PACK(written(PACKS[0].encode())), None)
    sample = exchange.export(curriculum).read_bytes()

    def load(case):
        text = exchange.RECORDS(
            written(case if isinstance(case, bytes) else json.dumps(case).encode())
        )
        monkeypatch.setenv("ECS_GAME_HOME", str(tmp_path_factory.mktemp("home")))
        exchange.merge(curriculum, text)
        assert "New answers: 0" in exchange.merge(curriculum, text)
        printing.print_report(games.catalog)
        run = Simulation(games, ada.fitted(Setup("calcula:journey")))
        for _ in range(16):
            run.step(journey_well(run.world))

    fuzz(load, [sample, json.loads(sample)], rounds=20)


def test_the_database_of_records(fuzz, games):
    ada = Learner(profiles.find_or_add("Ada"), games.catalog)
    ada.set("grade", "3")
    mark = Marked(Mark(day=1, topic="calcula:clocks", right=False, text="When?", given="3"))
    ada.keep(mark)
    assigning.assign_skills(Curriculum(games.catalog), ["calcula:coins"], "Ada")

    def load(data):
        records.path().write_bytes(data)
        Simulation(games, ada.fitted(Setup("calcula:journey")))
        ada.keep(mark)
        ada.set("grade", "4")

    fuzz(load, [records.path().read_bytes()], rounds=30)


def test_a_skills_formulas(fuzz, games):
    curriculum, random = Curriculum(games.catalog), np.random.default_rng(0)
    skill = curriculum.skills["calcula:rounding"]
    names = ("let", "text", "answer", "worked", "picture")

    def load(data):
        texts = dict(zip(names, data.decode(errors="replace").split("\n"), strict=False))
        curriculum.skills["own"] = replace(
            skill, hint="Think.", forms=(replace(skill.forms[0], mistakes={}, **texts),)
        )
        assert type(curriculum.question("own", 2, random).answer) is int

    forms = [form for each in curriculum.skills.values() for form in each.forms if form.picture]
    fuzz(
        load,
        [
            "\n".join(getattr(form, name).replace("\n", " ") for name in names).encode()
            for form in forms
        ],
        rounds=200,
    )
