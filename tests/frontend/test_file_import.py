"""A teacher gives the window a question pack or a word list."""

import ctypes
import sys
from pathlib import Path

import pytest

from ecs_game.api import Setup, Simulation, user_folder
from ecs_game.api.teaching import decode_questions
from ecs_game.games.party.state import Adventure, Waiting

CASES = Path(__file__).parents[1] / "content/teaching/cases"


@pytest.fixture
def fontless(open_window, monkeypatch, tmp_path):
    monkeypatch.setenv("ECS_GAME_FONTS", str(tmp_path / "no fonts"))
    return open_window()


def said(window):
    return " ".join(window.texts())


def test_a_dropped_pack_is_shown_and_then_played(window):
    window.click("Calcula")
    window.choose("Quest")
    window.drop(CASES / "questions/cp1251.csv")
    assert "read as cp1251" in said(window) and "Сколько ног" in said(window)
    assert "24" in window.texts() and window.layout_faults() == []
    window.choose("Use this file")
    assert "cp1251.csv" in window.texts()
    window.choose("New game")
    (question,) = decode_questions(window.play.world.setup.extras["questions"])
    assert question.answer == 24


def test_the_encoding_can_be_corrected(window):
    window.drop(CASES / "questions/cp1251.csv")
    window.choose("Question pack")
    window.choose("Encoding")
    assert "not valid utf-8" in said(window)
    window.choose("Encoding")
    assert "Ñêîëüêî" in said(window)


def test_a_refused_file_names_its_rows_and_cannot_be_used(window):
    window.click("Calcula")
    window.choose("Quest")
    window.drop(CASES / "questions/unquoted-comma.csv")
    window.choose("Use this file")
    assert "row 2" in said(window) and "row 3" in said(window)
    window.press("ESCAPE")
    assert "The game's own" in window.texts()


def test_a_list_is_picked_from_a_folder_and_can_be_taken_back(window):
    (folder := user_folder("words") / "Year 3").mkdir(parents=True)
    for name in ("week.txt", "~$week.xlsx", "photo.png"):
        (folder / name).write_text("one\ntwo\n")
    window.click("Dice Party")
    for label in ("Start", "Word list", "Year 3"):
        window.choose(label)
    assert [item.label for item in window.shell.scene.menu.items] == ["week.txt", "Back"]
    window.choose("week.txt")
    window.choose("Use this file")
    assert "week.txt" in window.texts()
    for label in ("Word list", "The game's own", "Adventure"):
        window.choose(label)
    assert "words" not in window.play.world.setup.extras
    window.drop(folder / "week.txt")
    assert window.shell.scene is window.play and window.shows("Leave the run")


@pytest.mark.parametrize("repeats", [0, 12])
def test_the_pages_show_every_entry_once_on_the_smallest_screen(open_window, tmp_path, repeats):
    words = [f"{a}{b}x" for a in "bcdfgh" for b in "aeiouylmnr"]
    (tmp_path / "list.txt").write_text("\n".join(words + words[:repeats]))
    window = open_window(size=(800, 480))
    window.drop(tmp_path / "list.txt")
    window.choose("Word list")
    seen = []
    while not (seen and window.shows("← 1 of")):
        assert window.layout_faults() == []
        seen += [text for text in window.texts() if text in words]
        window.choose("Page")
    assert seen == words


@pytest.mark.parametrize("name", ["hebrew", "hindi", "thai"])
def test_a_list_that_no_font_can_show_is_refused_before_the_game(fontless, name):
    fontless.drop(CASES / f"words/{name}.txt")
    fontless.choose("Word list")
    fontless.choose("Use this file")
    script = "Devanagari" if name == "hindi" else name.capitalize()
    assert f"No font on this computer has some of its letters ({script})" in said(fontless)


def test_a_file_from_the_command_line_loses_only_what_cannot_be_shown(fontless, games, tmp_path):
    (path := tmp_path / "list.txt").write_text("cat\nספר\ndog\n", "utf-8")  # noqa: RUF001
    run = Simulation(games, Setup("party:adventure", extras={"words": path.read_text("utf-8")}))
    fontless.program.open_with_files(run, {"words": path}, None)
    fontless.frames()
    assert "1 of the entries" in said(fontless)
    fontless.choose("Use this file")
    assert fontless.shell.scene is fontless.play
    assert fontless.play.world.setup.extras["words"] == "cat\ndog"


def test_no_clock_runs_on_a_word_that_cannot_be_read(fontless):
    humans = {f"player_{n}": "human" for n in range(1, 5)}
    extras = {"boards": "party:words", "words": "ספר"}
    fontless.shell.start(Setup("party:adventure", 1, options=humans, extras=extras))
    fontless.frames()
    assert "No font on this computer" in said(fontless)
    fontless.press("ENTER")
    fontless.frames(5, 0.1)
    fontless.press("ENTER", "ENTER")
    game = fontless.play.world.resource(Adventure)
    left = game.ticks_left
    fontless.frames(60)
    assert (game.waiting, game.ticks_left) == (Waiting.WORD, left)
    assert fontless.shows("No font here")
    fontless.press("ENTER")
    assert game.waiting is not Waiting.WORD


@pytest.mark.skipif(sys.platform != "linux", reason="X11's own protocol")
@pytest.mark.parametrize("offer", ["text/uri-list", "XdndAware"], ids=["files", "something else"])
def test_a_drag_of_one_type_is_accepted_only_if_it_is_files(window, offer):
    from pyglet.libs.x11 import xlib

    real = window.window
    for kind in ("XdndEnter", "XdndPosition", *["XdndDrop"] * (offer != "text/uri-list")):
        event = xlib.XEvent()
        event.type, event.xclient.message_type = xlib.ClientMessage, real._xdnd_atoms[kind]
        event.xclient.display = ctypes.cast(real._x_display, ctypes.POINTER(xlib.Display))
        event.xclient.data.l[:3] = real._window, 5 << 24, real._xdnd_atoms[offer]
        real.dispatch_platform_event(event)
    assert bool(real._xdnd_format) == (offer == "text/uri-list")
