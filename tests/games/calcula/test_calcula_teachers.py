import csv
import re

import pytest

from ecs_game.api import InputError, Outcome, Setup
from ecs_game.api.teaching import QUESTION_PACK, Question, decode_questions
from ecs_game.api.testing import events_of, play_out
from ecs_game.games.calcula import profiles, reports
from ecs_game.games.calcula.asking import Answered, Lessons

CLEAN = 'question,answer,topic,level,explanation\n"Legs, on 2 cats?",8,Cats,1,2 × 4\nBig?,1000,,,\n'


@pytest.fixture
def pack(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "pack.csv").write_bytes(text.encode(encoding))
        return QUESTION_PACK(tmp_path / "pack.csv")

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("1000", '"1,000.00"'), "cp1252"),
        ("Week 3,,,,\n,,,,\n" + CLEAN + ",,,,\n\n", "utf-8"),
        (
            "sep=;\n;Level;ANSWER ;Question;Topic;Explanation\n"
            ";1,0;8,00;Legs, on 2 cats?;Cats;2 × 4\n;;1000;Big?\n",
            "cp1252",
        ),
        (CLEAN.replace(",", "\t").replace("Legs\t ", "Legs,\n"), "utf-16"),
    ],
)
def test_a_pack_reads_however_it_was_saved(pack, text, encoding):
    assert decode_questions(pack(text, encoding)) == [
        Question("Legs, on 2 cats?", 8, "2 × 4", "Cats", 1),
        Question("Big?", 1000, "Big? → 1000", "Own questions", 0),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Half?,0.5", "row 5: the answer '0.5' is not"),
        ("Which?,1.000", "row 5: the answer '1.000' is ambiguous"),
        ("Long?,1.23457E+11", "row 5: the answer .* may have lost digits"),
        ("Blank?,", "row 5: the answer is missing"),
        (",4", "row 5: the question is missing"),
        ("Q,4,,9", "row 5: the level '9'"),
        ("Q" * 200 + ",4", "row 5: the question is longer"),
        ("Q,1,a,1,b,c", "row 5: has more cells"),
        ('"Q,4', "row 5: a quotation mark"),
    ],
)
def test_a_bad_row_is_named_by_its_number(pack, row, cause):
    with pytest.raises(InputError, match=cause):
        pack(f"{CLEAN}\n{row}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0 questions"),
        ("cat,chat\n", "has no questions with whole-number answers"),
        ("question,answer\n", "has 0 questions"),
        ("question,answer\n" + "1+1,2\n" * 2001, "has 2,001 questions"),
    ],
    ids=["empty", "no numbers", "only headings", "too many"],
)
def test_a_file_that_is_no_pack_is_refused(pack, text, cause):
    with pytest.raises(InputError, match=cause):
        pack(text)


def test_a_pack_supplies_every_question_easiest_first_and_is_not_scored(pack, new_game):
    rows = "".join(f"Say {n}\x1b.,{n},,{n // 20 + 1}\n" for n in range(100))
    game = new_game(extras={"questions": pack("question,answer,topic,level\n" + rows)})
    asked = events_of(game.simulation, Answered)
    assert play_out(game.simulation) == Outcome.WON
    assert all(each.question.text == f"Say {each.question.answer}." for each in asked)
    assert len({each.question for each in asked}) == len(asked)
    assert asked[0].question.tier < asked[-1].question.tier
    assert not game.simulation.mode.scoring.of(game.world)


def mark(name, topic, right):
    profiles.note_answer(name, Answered(Question("?", 1, "", topic, 1), right))


def exported(games, *names, delimiter=","):
    with reports.export(games.catalog, *names).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_each_profile_has_its_own_report(games):
    ada = profiles.find_or_add(" Ada ")
    assert (profiles.find_or_add("ADA"), profiles.find_or_add("guest")) == ("Ada", "")
    for topic, right in (("sums", True), ("roots", False), ("roots", True), ("roots", True)):
        mark(ada, f"calcula:{topic}", right)
    mark("", "calcula:sums", False)
    assert exported(games, "", ada)[1:] == [
        ["Guest", "Sums", "1", "0", "0"],
        ["Ada", "Roots", "3", "2", "67"],
        ["Ada", "Sums", "1", "1", "100"],
    ]
    profiles.remove(ada)
    assert profiles.names() == [""]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "a;=1", 'a";"=1', "../=x"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_of_a_report_can_run_as_a_formula(games, home, text, delimiter):
    name = profiles.find_or_add(text)
    mark(name, text, True)
    rows = exported(games, name, delimiter=delimiter)
    assert len(rows) == 2
    assert not [cell for cell in rows[1] if re.match(r'[\s"]*[=+\-@]', cell)]
    assert len(list((home / "reports").iterdir())) == 1


def test_a_new_game_starts_from_the_learners_marks(new_game):
    for _ in range(9):
        mark("Ada", "calcula:sums", False)
    game = new_game(extras=profiles.fitted(Setup("calcula:quest"), "Ada").extras)
    assert game.world.resource(Lessons).marks == {"calcula:sums": [False] * 6}
