import io
import signal
import subprocess
import sys

import pytest

from ecs_game.api import InputError, Outcome, Recording, SaveSlot, Setup, Simulation, create_app
from ecs_game.api.teaching import QUESTION_PACK
from ecs_game.games.calcula import profiles
from ecs_game.games.calcula.asking import Lessons
from ecs_game.games.calcula.bot import play_well
from ecs_game.games.calcula.journey.commands import journey_well
from ecs_game.games.calcula.journey.state import JOURNEY
from ecs_game.games.calcula.learning.learners import Learner, prepare
from ecs_game.games.calcula.learning.tutor import Pupil
from ecs_game.games.calcula.state import MODE, Screen
from ecs_game.storage.scores import ScoreBook


@pytest.fixture
def terminal(games, monkeypatch):
    """Plays some lines in this process, and returns what was printed."""

    def play(*lines, encoding="utf-8", **setup):
        data = b"".join(
            (each if isinstance(each, bytes) else each.encode()) + b"\n" for each in lines
        )
        out = io.TextIOWrapper(io.BytesIO(), encoding)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
            patch.setattr(sys, "stdout", out)
            games.mode(MODE).terminal(games, Setup(MODE, 1, **setup))
        return out.buffer.getvalue().decode(encoding)

    return play


@pytest.fixture
def saved(games, as_game):
    return lambda profile="": as_game(SaveSlot(MODE, profile).load(games))


def lines_until(game, condition):
    lines = []
    while not condition(game):
        lines.append(play_well(game.world).text)
        game.type(lines[-1])
    return lines


@pytest.fixture
def process():
    """The real program, read up to its first prompt."""
    started = []

    def start(*python_options, stderr=subprocess.STDOUT, mode=MODE):
        command = [sys.executable, *python_options, "-m", "ecs_game", "play", mode, "--text"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        started.append(subprocess.Popen([*command, "--seed", "1"], **pipes))
        read_page(started[-1])
        return started[-1]

    yield start
    for each in started:
        with each:
            each.kill()


def read_page(process):
    page = b""
    while not page.replace(b"\r", b"").endswith(b"\n> "):
        chunk = process.stdout.read1()
        assert chunk, page
        page += chunk


def send(process, line):
    process.stdin.write(line.encode() + b"\n")
    process.stdin.flush()
    read_page(process)


@pytest.mark.slow
def test_killing_it_mid_fight_or_after_a_purchase_loses_nothing(process, terminal, game, saved):
    for moment in (
        lambda game: game.question and game.world.resource(Lessons).asked,
        lambda game: game.wizard.satchel,
    ):
        running = process()
        for line in lines_until(game, moment):
            send(running, line)
        with pytest.raises(InputError, match="open in another copy"):
            terminal()
        running.kill()
        running.wait()
        assert saved().simulation.state_hash() == game.simulation.state_hash()


@pytest.mark.parametrize("every", [24, pytest.param(1, marks=pytest.mark.slow)])
def test_killing_a_journey_after_any_command_loses_nothing(process, games, every):
    run, running = Simulation(games, prepare(Setup(JOURNEY, 1))), None
    for count in range(1, 25):
        running = running or process(mode=JOURNEY)
        run.step(command := journey_well(run.world))
        send(running, command.text)
        if count % every == 0:
            running.kill()
            running = running.wait() and None
            assert SaveSlot(JOURNEY).load(games).state_hash() == run.state_hash()
            assert Learner("").pupil().estimate == run.world.resource(Pupil).estimate


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_saves_and_exits_cleanly_and_arcade_is_never_loaded(process, saved, tmp_path):
    with (tmp_path / "errors").open("wb") as errors:
        running = process("-X", "importtime", stderr=errors)
        send(running, "i")
        running.send_signal(signal.SIGINT)
        assert b"saved" in running.stdout.read()
        assert running.wait() == 0
    log = (tmp_path / "errors").read_text()
    assert "calcula.page" in log
    assert not [word for word in ("arcade", "pyglet", "Traceback") if word in log]
    assert saved().quest.screen is Screen.INVENTORY


@pytest.mark.slow
def test_a_whole_game_from_a_pipe_is_scored_and_then_comes_a_new_one(
    terminal, games, game, monkeypatch
):
    monkeypatch.setattr("ecs_game.games.calcula.terminal.session.new_seed", lambda: 1)
    lines = lines_until(game, lambda game: game.world.outcome == Outcome.WON)
    out = terminal("profile Ada", *lines)
    assert "You win!" in out
    assert SaveSlot(MODE, "Ada").saved_at is None
    (entry,) = ScoreBook().tables(games.mode(MODE), "easy")[""]
    assert (entry.name, entry.value) == ("Ada", 100)
    assert Recording.from_bytes(entry.recording_path.read_bytes()).ticks == game.world.tick
    assert "Ada takes place 1" in out
    assert "Welcome back" not in terminal("profile Ada").partition("Hello, Ada")[2]


def test_after_a_death_the_next_start_is_a_new_game(terminal, games, game):
    assert "Game over" in terminal(*lines_until(game, lambda game: game.question), *["-777"] * 12)
    assert "Health 100 " in terminal()
    assert ScoreBook().tables(games.mode(MODE), "easy") == {"": []}


@pytest.mark.parametrize(
    ("line", "advice"),
    [(b"1" * 2**20, "too long"), (b"1\x00\xff\x01", "not text"), (b"", "typed nothing")],
    ids=["1 MB", "invalid", "empty"],
)
def test_a_bad_line_in_a_fight_costs_nothing(terminal, game, saved, line, advice):
    out = terminal(*lines_until(game, lambda game: game.question), line)
    assert out.count(advice) == 1
    assert out.rstrip().endswith("Your game is saved. Goodbye!")
    assert (saved().health, saved().question) == (100, game.question)


def test_q_quits_and_the_next_start_resumes(terminal, game, saved):
    assert "reset  " in terminal("h", *lines_until(game, lambda game: game.question), "q", "run")
    assert f"Question: {game.question.text}" in terminal()


def test_profiles_keep_their_own_game_topics_and_report(terminal, game, saved, home):
    lines = lines_until(game, lambda game: game.question)
    out = terminal(*lines, "-777", "report", "export", "profile Ada", "topics 7", "report")
    assert "0 of 1 right, 0%" in out
    assert "No questions have been answered" in out
    assert (home / "reports" / "calcula-report-Guest.csv").exists()
    assert (saved().health, saved("Ada").health) == (90, 100)
    profiles.change("", lambda profile: profile.topics.append("calcula:roots"))
    assert "Question: square root of " in terminal(encoding="ascii")


def test_a_save_that_needs_a_missing_mod_blocks_only_its_own_profile(terminal, new_game, home):
    game = new_game(app=create_app({"luck": lambda app: None}))
    game.world.random("luck:charms")
    SaveSlot(MODE).save(game.simulation)
    before = {path: path.read_bytes() for path in home.glob("saves/*")}
    out = terminal("d", "topics", "report", "profiles", "profile Ada", "profile guest", "i", "q")
    assert out.count("No game is open") == out.count("needs the mod luck") == 2
    assert out.rstrip().endswith("Your game is saved. Goodbye!")
    assert SaveSlot(MODE, "Ada").saved_at
    with pytest.raises(InputError, match="needs the mod luck"):
        terminal("q", "profile Ada")
    assert {path: path.read_bytes() for path in before} == before


def test_a_damaged_profiles_file_is_set_aside_and_the_player_is_told(terminal, home):
    (home / "calcula").mkdir(parents=True)
    (home / "calcula" / "profiles.json").write_text("{")
    assert "profiles.json.damaged-1" in terminal()


def test_for_a_screen_reader_there_are_words_and_no_pictures(terminal):
    terminal("Pictures  OFF")
    out = terminal("look")
    assert "Penny's Shop: " in out
    assert not [mark for mark in (". . .", "---", "\x1b") if mark in out]


def test_a_teachers_file_never_silently_replaces_a_game_or_goes_unused(
    terminal, game, saved, tmp_path
):
    (tmp_path / "own.csv").write_text("question,answer\nLegs?,4\n")
    extras = {"questions": QUESTION_PACK(tmp_path / "own.csv")}
    terminal(*lines_until(game, lambda game: game.wizard.gold))
    assert "Type reset" in terminal(extras=extras)
    assert saved().wizard.gold == game.wizard.gold
    terminal("reset", "yes", extras=extras)
    assert saved().world.setup.extras["questions"] == extras["questions"]
