# ruff: noqa: RUF001
import json
from itertools import islice, product

import pytest

from ecs_game.api import InputError
from ecs_game.api.teaching import WORD_LIST

NINE = "because friend people school would their again every laugh"


def read(path):
    listed = WORD_LIST.read(path, None)
    return listed.text.split("\n"), " ".join(listed.warnings)


@pytest.mark.parametrize(
    ("name", "words", "warning"),
    [
        ("places.txt", ["New York", "San Diego", "Boston", "Denver", "Austin", "Miami"], ""),
        ("title.txt", ["OTTER", "HERON", "NEWT", "PIKE"], "title: 'Riverside' (row 1)"),
        ("anki.txt", ["maison", "chien", "pomme"], "'house'"),
        ("rows-of-commas.txt", NINE.split(), "several entries"),
        ("one-too-long.txt", ["Peru", "Chad", "Fiji"], "'Saint Vincent and the Grenadines'"),
        ("turkish.txt", ["ılık", "ilik", "IŞIK", "İstanbul", "Maße", "Masse"], ""),
        ("hebrew.txt", ["ספר"], ""),
        ("hindi.txt", ["किताब"], ""),
        ("thai.txt", ["แมว"], ""),
    ],
)
def test_each_case(cases, name, words, warning):
    found, said = read(cases / "words" / name)
    assert found == words
    assert warning in said if warning else not said


@pytest.mark.parametrize(
    ("text", "dropped"),
    [
        ("Animals\ncat\ndog\nhen\n", "Animals"),
        ("ANIMALS\nCat\nDog\nHen\n", "ANIMALS"),
        ("Animals\n\nCat\nDog\nHen\n", "Animals"),
        ("Year 3, autumn\nMrs Green\ncat\ndog\nhen\n", "Mrs Green"),
        ("Week 1\ncat\ndog\nWeek 2\nhen\n", "Week 2"),
        ("Pets:\ncat\ndog\nFarm:\nhen\n", "Farm:"),
        ("cat 913\ndog 85\nhen 7\n", "number beside"),
        ("1 cat\n2 dog\n3 hen\n", "number beside"),
        ("a) cat\n☐ dog\n• hen\n", "bullets"),
        ("# ours\ncat\ndog\nhen\n", "# ours"),
        ("cat\ndog\nCAT\nhen\n", "CAT"),
        ("cat\ndog\n42\nhen\n", "42"),
        ("English,French\ncat,chat\ndog,chien\nhen,poule\n", "English"),
        ("cat,chat;dog,chien;hen,poule", "chat"),
        ("cat\tchat, minou\ndog\tchien\nhen\tpoule", "chat, minou"),
        ("cat,noun,chat\ndog,noun,chien\nhen,noun,poule\n", "noun"),
        ("cat,кот,Katze\ndog,пёс,Hund\nhen,курица,Huhn\n", "кот"),
        ("cat - a pet\ndog - a pet, too\nhen - a bird\n", "meanings"),
        ("Word,Hint\ncat,pet\n,lost\ndog,pet\nhen,bird\n", "lost"),
        ("| Word | Hint |\n|---|---|\n| cat | a |\n| dog | b |\n| hen | c |\n", "---"),
        ("#html:true\n#deck column:1\nA\t<i>cat</i>\nA\tdog[sound:d.mp3]\nA\then\n", "sounds"),
    ],
)
def test_whatever_is_left_out_is_named(written, text, dropped):
    words, said = read(written(text))
    assert [word.lower() for word in words] == ["cat", "dog", "hen"]
    assert dropped in said


@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
@pytest.mark.parametrize("title", ["", "Week 3, autumn\n", "Spellings\n", "Tricky Ones\n\n"])
def test_rows_of_words_read_alike_with_any_separator(written, cases, separator, title):
    text = (cases / "words/rows-of-commas.txt").read_text().replace(", ", separator)
    assert read(written(title + text))[0] == NINE.split()


@pytest.mark.parametrize(
    "words",
    [
        ["New York", "Los Angeles", "Rio de Janeiro", "Oslo"],
        ["ice cream", "out of order", "cat", "dog"],
        ["Monday", "Tuesday", "week", "word"],
        ["I", "am", "the", "you"],
        ["Aachen", "aardvark", "abacus", "abandon"],
        ["front", "back", "left", "right"],
        ["می\u200cخواهم", "کتاب"],
        ["猫", "犬", "鳥"],
    ],
)
@pytest.mark.parametrize("separator", ["\n", "\r\n\r\n", "，"])
def test_a_clean_list_comes_back_whole_and_with_no_warning(written, words, separator):
    assert read(written(separator.join(words))) == (words, "")


def test_words_with_only_spaces_between_them_are_taken_singly(written):
    words, said = read(
        written(NINE + "\n" + " ".join(f"{a}{b}x" for a in "bcdfghk" for b in "aeiouylmnr"))
    )
    assert words[:9] == NINE.split() and len(words) == 79
    assert "each word in them" in said


def test_the_limit_is_100_000_words(written):
    words = list(map("".join, islice(product("bcdfghjklmnpqrstvx", repeat=4), 100_001)))
    assert read(written("\n".join(words[1:]))) == (words[1:], "")
    with pytest.raises(InputError, match="100,000 words"):
        read(written("\n".join(words)))


def test_the_command_shows_the_list_or_refuses_it(cli, cases):
    result = json.loads(cli("words", "check", cases / "words/one-too-long.txt", "--json").stdout)
    assert (result["words"], result["encoding"]) == (["Peru", "Chad", "Fiji"], "utf-8")
    assert "Saint Vincent" in result["warnings"][0]
    refused = cli("words", "check", cases / "words/rich-text.rtf")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "rich-text.rtf: is a Rich Text (RTF) document" in refused.stderr
