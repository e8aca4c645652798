import re
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import InputError, UsageError
from ecs_game.api.teaching import arithmetic_question, parse_answer, read_rows

RESULTS = {
    "+": lambda a, b: a + b,
    "−": lambda a, b: a - b,
    "×": lambda a, b: a * b,
    "÷": lambda a, b: a / b,
}


@pytest.mark.parametrize(
    ("operation", "sign"), [("add", "+"), ("subtract", "−"), ("multiply", "×"), ("divide", "÷")]
)
def test_arithmetic_is_right_in_every_step_and_grows_by_tier(operation, sign):
    random, largest = np.random.default_rng(0), []
    for tier in range(1, 6):
        sizes = []
        for _ in range(300):
            question = arithmetic_question(random, operation, tier)
            a, b = map(int, re.fullmatch(rf"(\d+) [{sign}] (\d+) = \?", question.text).groups())
            assert RESULTS[sign](a, b) == question.answer > 0
            assert question.worked.endswith(f"= {question.answer}")
            for step in re.findall(r"(?:^|[:=n] |so )(\d+) (.) (\d+) = (\d+)", question.worked):
                assert RESULTS[step[1]](int(step[0]), int(step[2])) == int(step[3])
            sizes.append(max(a, question.answer))
        largest.append(mean(sizes))
    assert largest == sorted(set(largest))


def test_there_is_no_tier_0():
    with pytest.raises(UsageError, match="from 1 to 5"):
        arithmetic_question(np.random.default_rng(0), "add", 0)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 42) for text in (" 42 ", "+42", "42.0", "42.", "42,00", "\uff14\uff12", "042")),
        *((text, 1000) for text in ("1,000", "1 000", "1\xa0000", "1'000", "1,000.00")),
        *((text, -5) for text in ("-5", "−5", "–5", "- 5", "\uff0d\uff15")),
        *((text, None) for text in ("", "-", "4.5", "4,5", "1.000", "4 2", "5²", "1e3", "1_0")),
        ("9" * 65, None),
    ],
)
def test_typed_answers(text, number):
    assert parse_answer(text) == number


@given(st.integers(-(10**15), 10**15), st.text())
def test_any_integer_reads_back_and_no_text_raises(number, text):
    assert parse_answer(f"{number:,}") == parse_answer(str(number)) == number
    assert isinstance(parse_answer(text), int | None)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"cat\r\n\r\n dog \r\n", [(1, ["cat"]), (3, ["dog"])]),
        (b'\xef\xbb\xbfa,b,,\n"c, ""d""" , e\n', [(1, ["a", "b"]), (2, ['c, "d"', "e"])]),
        (b"a;b\n1,5;caf\xe9\n", [(1, ["a", "b"]), (2, ["1,5", "café"])]),
        ('"a\nb"\tc\nd\te'.encode("utf-16"), [(1, ["a\nb", "c"]), (2, ["d", "e"])]),
        (b'a,b\n"say ""x"" , ok",1\n', [(1, ["a", "b"]), (2, ['say "x" , ok', "1"])]),
    ],
)
def test_rows_are_read_as_spreadsheets_save_them(tmp_path, data, rows):
    (tmp_path / "rows.csv").write_bytes(data)
    assert read_rows(tmp_path / "rows.csv") == rows


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("book.xlsx", b"PK\3\4", "is a damaged workbook"),
        ("big.csv", b"a" * 16_000_001, "larger than"),
        ("long.csv", b"a\n" * 110_001, "110,000 rows"),
        ("open.csv", b'a,b\n"c,d\n', "row 2: a quotation mark"),
        ("odd.csv", b'sep="\na"b\n', "no separator"),
    ],
    ids=["workbook", "big", "long", "open quote", "odd separator"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_rows(tmp_path / name)
