# ruff: noqa: RUF001
import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import InputError
from ecs_game.api.teaching import QUESTION_PACK

TABLES = [("6 x 7", 42), ("9 x 3", 27), ("8 x 8", 64)]


def read(path, encoding=None):
    pack = QUESTION_PACK.read(path, encoding)
    return [entry[:2] for entry in pack.entries], " ".join(pack.warnings)


@pytest.mark.parametrize(
    ("name", "questions"),
    [
        ("no-heading.csv", [("6+7", 13), ("9-4", 5), ("3*8", 24)]),
        ("anki.txt", TABLES),
        ("pack.xlsx", [("2+2", 4)]),
    ],
)
def test_a_plain_file_loads_with_no_warning(cases, name, questions):
    assert read(cases / "questions" / name) == (questions, "")


def test_a_code_page_is_detected_and_shown(cases):
    questions, said = read(cases / "questions/cp1251.csv")
    assert questions == [("Сколько ног у 3 пауков?", 24)]
    assert "cp1251" in said and "Сколько ног" in said


def test_mixed_encodings_are_shown_as_they_were_read(cases):
    _, said = read(cases / "questions/mixed-encodings.csv")
    assert "3 Ã— 4" in said and "--encoding" in said


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("decimal-comma.csv", "row 2: .*ambiguous: it could be 3 or 3000"),
        ("unquoted-comma.csv", "row 2: '1,000' is ambiguous.*\nrow 3: '3,5' is ambiguous"),
    ],
)
def test_an_ambiguous_case_is_refused(cases, name, cause):
    with pytest.raises(InputError, match=cause):
        read(cases / "questions" / name)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("question\tanswer\nQ\t1,250\n", 2),
        ("question,answer\nQ,1.250\n", 2),
        ("question,answer,topic\nHalf of 7,3,5\n", 2),
        ("question,answer,topic\nA,1,Cats\nHalf of 7,3,5\nB,2,Dogs\n", 3),
        ("question,answer,level\nQ,1,000\n", 2),
        ("question,answer,level,topic\nHalf of 7,3,5,,\n", 2),
        ("question,answer,topic\nHalf of 1,000,500\n", 2),
        ("2+2,4\n10 x 100,1,000\n", 2),
        ("1,2,3\n2,2,4\n3,5,8\n", 1),
        ("Half of 7\n3,000\n", 2),
        ("Half of 8? 4\nHalf of 6? 3\nHalf of 7? 3,500\n", 3),
        ("6\t7\t42\n3\t4\t12\n", 1),
        ("question,A,B,C,answer\nHalf of 4?,2,4,8,2\n1 + 1?,2,3,4,2\n", 2),
    ],
)
def test_an_answer_with_two_readings_is_refused_with_its_row(written, text, row):
    with pytest.raises(InputError, match=f"row {row}: .*could be"):
        read(written(text))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("6 x 7\t42\n9 x 3\t27\n8 x 8\t64", ""),
        ("6 x 7,42;9 x 3,27;8 x 8,64;", ""),
        ("6 x 7\t42;9 x 3\t27;8 x 8\t64", ""),
        ("Frage;Lösung\n6 x 7;42\n9 x 3;27\n8 x 8;64\n", ""),
        ("Q,A\n6 x 7,42\n9 x 3,27\n8 x 8,64\n", ""),
        ("question,answer,level\n6 x 7,42,1\n9 x 3,27,2\n8 x 8,64,5\n", ""),
        (
            "#separator:Pipe\n#guid column:1\n#tags column:4\n"
            "a|6 x 7|42|x\nb|9 x 3|27|\nc|8 x 8|64|",
            "",
        ),
        ("#html:true\n<b>6</b>&nbsp;x 7\t<div>42</div>\n9 x<br>3\t27\n8 x 8\t64\n", ""),
        ("question,answer,topic\n6 x 7,42,7\n9 x 3,27,3\n8 x 8,64,8\n", "'42,7' (row 2)"),
        ("Tables\nTask,Total\n6 x 7,42\n9 x 3,27\n8 x 8,64\n", "'Task, Total' (row 2)"),
        ("42\t6 x 7\n27\t9 x 3\n64\t8 x 8\n", "first column is taken for the answers"),
        ("1,6 x 7,42\n2,9 x 3,27\n3,8 x 8,64\n", "numbers of the questions"),
        ("6 x 7,42,hard\n9 x 3,27\n8 x 8,64\n", "'hard' (row 1)"),
        ("Tables\n6 x 7 = 42\n9 x 3=27\n8 x 8 = 64\n", "number at its end"),
        ("1. 6 x 7 = 42\n2. 9 x 3 = 27\n3. 8 x 8 = 64\n", "numbers before the questions"),
        ("Tables\nQ: 6 x 7\nA: 42\n\nQ: 9 x 3\nA: 27\n\n8 x 8\n64\n", "on the next line"),
        ("```\n|Question|Answer|\n|---|--:|\n|6 x 7|42|\n|9 x 3|27|\n|8 x 8|64|\n```", "Markdown"),
        ("#html:false\n6 x 7\t42\nRome\tItaly\n9 x 3\t27\n8 x 8\t64\n", "'Rome' (row 3)"),
        ("question,a,b,answer\n6 x 7,42,1,A\n9 x 3,1,27,b\n8 x 8,64,1,a\n", "choices"),
        ("question,a,b,answer\n6 x 7,42,1,42\n9 x 3,1,27,27\n8 x 8,64,1,64\n", "choices"),
        ("question,a,b,answer\n6 x 7,42,1,1\n9 x 3,5,27,2\n8 x 8,64,3,1\n", "choices"),
    ],
)
def test_each_layout_gives_the_same_questions(written, text, warning):
    questions, said = read(written(text))
    assert questions == TABLES
    assert warning in said if warning else not said


@pytest.mark.parametrize(
    "text", ["x + 2 = 5\n", "9 - 4\n8 - 3\n", "6+7,\n9-4,5\n", "7 / 2 = 3,5\n1 + 1 = 2\n2 + 2 = 4"]
)
def test_the_end_of_a_question_is_not_taken_for_its_answer(written, text):
    with pytest.raises(InputError):
        read(written(text))


def test_ankis_powers_and_gaps_keep_their_meaning(written):
    text = "#separator:tab\n#html:true\n5<sup>2</sup>\t25\n2 + 2 = {{c1::4}}\t\n"
    assert read(written(text))[0] == [("5^2", 25), ("2 + 2 = ?", 4)]


def test_quizlet_does_not_escape_quotation_marks(written):
    assert read(written('"Six" in digits\t6\n'))[0] == [('"Six" in digits', 6)]


def test_kahoots_template_gives_the_place_of_the_right_choice(workbook):
    choices = [f"Answer {n} - max 75 characters" for n in range(1, 5)]
    heading = ["Question - max 120 characters", *choices, "Time limit (sec) – 5, 10, 20"]
    rows = [
        ["", "Quiz template"],
        ["", *heading, "Correct answer(s) - choose at least one"],
        [1, "Half of 8?", 2, 4, 6, 8, 20, 2],
        [2, "Which is odd?", 2, 4, 7, 8, 20, "3"],
        [3, "An even number?", 2, 4, 7, 9, 20, "1,2"],
        [4],
    ]
    questions, said = read(workbook({"Sheet1": rows}))
    assert questions == [("Half of 8?", 4), ("Which is odd? (2; 4; 7; 8)", 7)]
    assert "'An even number?' (row 5)" in said


def test_kahoots_report_gives_the_right_answer_and_not_a_players(workbook):
    heading = ["Question Number", "Question", "Answer 1", "Answer 2", "Correct Answers"]
    raw = [
        [*heading, "Player", "Answer", "Correct / Incorrect", "Correct"],
        ["1 Quiz", "<b>1</b>&nbsp;+ 1", "2", "3", "2", "Ada", "3", "Incorrect", 0],
        ["1 Quiz", "<b>1</b>&nbsp;+ 1", "2", "3", "2", "Bo", "2", "Correct", 1],
        ["2 Quiz", "7 is odd", "True", "False", "True", "Ada", "True", "Correct", 1],
    ]
    questions, said = read(workbook({"Overview": [["Played on", "x"]], "RawReportData Data": raw}))
    assert questions == [("1 + 1", 2)]
    assert "'7 is odd'" in said and "Not read: 'Overview'" in said


@given(
    st.lists(
        st.tuples(
            st.from_regex(r'Is [a-zé0-9,;"|]{1,9}\?', fullmatch=True), st.integers(-9999, 9999)
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([[], [["QUESTION", "ANSWER"]], [["Week 3", ""], [], ["Question", "Answer"]]]),
)
def test_a_pack_saved_in_any_way_reads_the_same(tmp_path_factory, rows, mark, end, encoding, top):
    csv.writer(text := io.StringIO(), delimiter=mark, lineterminator=end).writerows(top + rows)
    path = tmp_path_factory.mktemp("pack") / "pack.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert read(path)[0] == rows


def test_the_command_shows_the_pack_and_takes_an_encoding(cli, cases):
    path = cases / "questions/cp1251.csv"
    shown = cli("questions", "check", path, env={"ECS_GAME_UTF8": "1"}).stdout
    assert "Сколько ног у 3 пауков?" in shown and "Warning: The file is not Unicode" in shown
    result = json.loads(cli("questions", "check", path, "--encoding", "cp1252", "--json").stdout)
    assert result["encoding"] == "cp1252" and len(result["warnings"]) == 1
    assert [(q["question"][:7], q["answer"]) for q in result["questions"]] == [("Ñêîëüêî", 24)]


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("klingon", "no encoding"), ("zip", "no encoding"), ("utf-8", "not valid")],
)
def test_an_encoding_that_does_not_fit_is_refused(cases, encoding, cause):
    with pytest.raises(InputError, match=cause):
        read(cases / "questions/cp1251.csv", encoding)


def test_a_run_warns_on_standard_error_and_takes_an_encoding(cli, cases):
    path = cases / "questions/cp1251.csv"
    ran = cli(
        "simulate",
        "calcula:quest",
        "--ticks",
        1,
        "--questions",
        path,
        "--encoding",
        "koi8-r",
        "--json",
    )
    assert json.loads(ran.stdout)["ticks"] == 1
    assert "was read as koi8-r" in ran.stderr


def test_a_sheets_total_is_no_question(written):
    pack = QUESTION_PACK.read(written("question,answer\n6 x 7,42\n2 + 2,4\nTotal,46\n"), None)
    assert [entry[1] for entry in pack.entries] == [42, 4]
    assert "total" in pack.warnings[0] and "row 4" in pack.warnings[0]
