"""Stage 3, and teachers' lists."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_game.api import Command, InputError, Recording, Simulation
from ecs_game.api.teaching import WORD_LIST
from ecs_game.api.testing import events_of, play_out, run
from ecs_game.games.party.content import WordList
from ecs_game.games.party.events import Rolled, WordEnded
from ecs_game.games.party.state import Adventure, Waiting


def showing(table, **more):
    board = table("party:words", **more)
    assert board.game.word == ""
    board.do("confirm")
    return board


def test_a_word_finished_just_inside_six_seconds_earns_a_roll(table):
    board = showing(table)
    run(board.simulation, 359)
    board.do(text=board.game.word)
    assert board.roll(4).step == 4


def test_a_word_finished_just_outside_earns_none(table):
    board = showing(table)
    pawn, word, rolls = board.pawn, board.game.word, events_of(board.simulation, Rolled)
    run(board.simulation, 360)
    from_them = [Command.of(text=word, actions=["confirm"])] * 4
    board.simulation.step(*from_them)
    assert board.pawn is not pawn
    assert (rolls, pawn.step, pawn.turns) == ([], 0, 1)


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("tiger", "TiGeR"),
        ("Школа", "школа"),
        ("café", "CAFE\u0301"),
        ("it’s", "it's"),
        ("well–known", "well-known"),
        ("猫", "猫"),
    ],
)
def test_letter_case_does_not_matter_and_a_slip_can_be_mended(table, word, typed):
    board = showing(table, extras={"words": word})
    board.do(text="x")
    assert board.game.waiting is Waiting.WORD
    board.do(text=typed)
    assert board.game.waiting is Waiting.ROLL


def test_passing_the_last_square_finishes(table):
    board = showing(table)
    board.do(text=board.game.word)
    pawn = board.roll(6, at=39)
    assert (pawn.step, pawn.home) == (40, True)


def test_a_continued_word_has_only_the_time_that_was_left(table, games):
    board = showing(table)
    run(board.simulation, 200)
    game = Simulation.load(games, board.simulation.save()).world.resource(Adventure)
    assert (game.word, game.ticks_left) == (board.game.word, 160)


def test_there_are_six_hundred_words(games):
    words = games.catalog.get(WordList, "party:english").words.split()
    assert len(set(words)) == len(words) >= 600
    assert all(word.isalpha() and word.islower() for word in words)


def test_each_seat_gets_words_of_its_own_length_and_none_twice(table):
    levels = {"level_1": "beginner", "level_2": "easy", "level_3": "hard", "level_4": "insane"}
    board = table("party:words", **levels)
    ended = events_of(board.simulation, WordEnded)
    play_out(board.simulation)
    for seat, lengths in enumerate(({3, 4}, {5, 6}, {7, 8}, set(range(9, 15)))):
        assert {len(each.word) for each in ended if each.seat == seat} <= lengths
    assert len({each.word for each in ended}) == len(ended) > 20


def test_a_short_list_is_gone_through_whole_before_a_word_comes_again(table):
    words = ["a", "tree", "photosynthesis"]
    board = table("party:words", extras={"words": "\n".join(words)})
    ended = events_of(board.simulation, WordEnded)
    play_out(board.simulation)
    assert {e.word for e in ended[:3]} == {e.word for e in ended[3:6]} == set(words)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("cat\ncafé\nword\nice cream\n", "utf-8"),
        ("cat\r\n\r\n café \r\nword\r\nice cream\r\nCAT", "utf-8-sig"),
        ("cat\ncafé\nword\nice cream\n", "utf-16"),
        ("cat\ncafé\nword\nice cream\n", "cp1252"),
        ("Week 3 spellings\n\n1. cat\n2. café\n3. word\n4. ice cream\n", "utf-8"),
        ("Words:\n- cat\n- café\n- word\n- ice cream\n", "utf-8"),
        ("c\u200bat\ncafe\u0301\nwo\xadrd\x1b\nice\xa0cream\n", "utf-8"),
        ("cat, café, word, ice cream\n", "utf-8"),
        (
            "Spelling;;\nClass;WORD;Hint\n3b;cat;pet\n3b;café;\n3b;word;x\n3b;ice cream;cold\n",
            "utf-8",
        ),
        ("Year 3\n\nTerm,Word\n1,cat\n1,café\n2,word\n2,ice cream\n", "utf-8"),
        ("#,Word\n1,cat\n1,café\n2,word\n2,ice cream\n", "utf-8"),
        ("1,cat,pet\n2,café,place\n3,word,unit\n4,ice cream,treat\n", "utf-8"),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert WORD_LIST(tmp_path / "list.csv") == "cat\ncafé\nword\nice cream"


@given(st.lists(st.text("bcdfgжщβλאב猫犬", min_size=1, max_size=24), min_size=1, unique=True))
def test_a_list_in_any_script_comes_back_whole(tmp_path_factory, words):
    path = tmp_path_factory.mktemp("words") / "list.txt"
    path.write_text("\n".join(words), "utf-8")
    assert WORD_LIST(path).split("\n") == words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        ("No,Word\n", "no words"),
        ("1\n2\n", "no words"),
        ("x" * 25, "longer than 24.*row 1"),
    ],
)
def test_a_useless_list_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "list.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        WORD_LIST(tmp_path / "list.txt")


@pytest.mark.slow
def test_the_command_line_puts_the_list_in_the_recording(cli, tmp_path):
    words, tape = tmp_path / "list.txt", tmp_path / "run.ecsrec"
    words.write_text("λ\n猫\n", "utf-8")
    ran = cli("simulate", "party:adventure", "--words", words, "--record", tape, "--json")
    words.unlink()
    assert Recording.from_bytes(tape.read_bytes()).setup.extras == {"words": "λ\n猫"}
    stages = json.loads(ran.stdout)["stats"]["stages"]
    assert [sorted(stage["points"]) for stage in stages] == [[0, 3, 5, 10]] * 3
