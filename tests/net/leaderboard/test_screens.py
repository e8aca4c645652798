"""The leaderboard in the real window."""

import dataclasses
import json
import socket
import threading

import pytest

from ecs_game.api import Score, Setup, create_app
from ecs_game.api.testing import play_out
from ecs_game.storage.scores import ScoreBook

SIZES = [(1280, 720), (1920, 1080), (800, 600), (800, 480)]


@pytest.fixture
def settings(home):
    def write(**fields):
        home.mkdir(exist_ok=True)
        (home / "settings.json").write_text(json.dumps({"version": 1} | fields))

    return write


@pytest.fixture
def sees(eventually):
    return lambda window, words: eventually(lambda: window.frames() or window.shows(words))


def lose_a_run(window, **more):
    """In the first wave of Endless, by standing still."""
    window.shell.start(Setup("theseus:endless", 0, "insane", **more))
    simulation = window.play.simulation
    while simulation.world.outcome == "running":
        simulation.step()
    window.frames(20, 0.1)


def open_scores(window, *table):
    from ecs_game.api.view import scores_screen

    window.shell.push(scores_screen(window.shell, *table))
    window.frames()


@pytest.mark.slow
def test_from_typing_an_address_to_a_verified_score(window, start_server, sees, eventually):
    server = start_server()
    window.click("Options")
    window.choose("Leaderboard")
    assert window.shows("No server is set")
    window.choose("Set a server")
    window.type("no good")
    window.press("ENTER")
    assert window.shows("not a server's address")
    window.type(f"127.0.0.1:{server.port}")
    window.press("ENTER")
    sees(window, "Connected.")
    window.press("ESCAPE", "ESCAPE")

    lose_a_run(window)
    window.choose("A top ten score")
    window.type("Ariadne")
    window.press("ENTER")
    sees(window, "Sent to the leaderboard.")
    eventually(lambda: server.rows(difficulty="insane") == [("Ariadne", 1, True)])
    window.choose("Scores")
    sees(window, "up to date")
    assert window.texts().count("Ariadne") == 2
    window.press("DOWN", "DOWN", "RIGHT")
    assert window.shows("Verified.")


@pytest.mark.slow
def test_each_human_of_a_party_is_named_and_verified_by_gamepad_alone(
    open_window, settings, server, sees, eventually
):
    settings(score_server=server.address)
    window = open_window()

    def pad(*buttons):
        for button in buttons:
            window.shell.internals.router.press(button, 0)
            window.shell.internals.router.release(button, 0)
            window.frames()

    humans = {"player_1": "human", "player_2": "human"}
    window.shell.start(Setup("party:squares", 0, "hard", options=humans))
    play_out(window.play.simulation)
    for _ in range(20):  # past the podium
        window.frames(20, 0.1)
        if window.shows("Enter your name"):
            break
        pad("a")
    assert window.shows("Enter your name")
    pad("a", "a")  # the first keeps "Player 1"
    pad("dpright", "a", "dpleft", "a")  # the second picks the letter A, and then OK
    sees(window, "Sent to the leaderboard.")

    def verified():
        return {
            name
            for name, _, proven in server.rows(mode="party:squares", difficulty="hard")
            if proven
        }

    eventually(lambda: verified() == {"Player 1", "A"})
    pad("dpdown", "a")
    sees(window, "up to date")
    assert window.texts().count("A") == 2


def test_with_no_server_nothing_is_queued_or_sent(window, home, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    lose_a_run(window)
    window.choose("A top ten score")
    window.press("ENTER")
    window.choose("Scores")
    assert window.shows("set a server in Options")
    assert not window.shows("Online")
    assert not (home / "unsent").exists()
    window.choose("1. Player")
    assert window.shows("Replay")


def test_a_silent_server_holds_up_no_frame_and_the_score_goes_later(
    open_window, settings, impostor, server, eventually, monkeypatch
):
    connect, connecting = socket.socket.connect, set()

    def noting_the_thread(*arguments):
        connecting.add(threading.current_thread())
        return connect(*arguments)

    monkeypatch.setattr(socket.socket, "connect", noting_the_thread)
    silent = impostor(None)
    settings(score_server=silent.address, name="Icarus")
    window = open_window()
    window.shell.internals.leaderboard._timeout = 600
    lose_a_run(window)
    window.choose("A top ten score")
    window.press("ENTER")
    eventually(lambda: silent.requests)
    assert window.shows("Sending")
    window.choose("Scores")
    assert all(map(window.shows, ("Icarus", "Waiting for the server", "1 score waits")))
    assert not window.shows("up to date")
    assert connecting and threading.main_thread() not in connecting

    settings(score_server=server.address)
    open_window()
    eventually(
        lambda: any(row[0] == "Icarus" for row in server.rows(difficulty="insane", limit=99))
    )


def test_leaving_without_a_name_still_sends_and_says_when_it_cannot(
    open_window, settings, nobody_there, sees
):
    settings(score_server=nobody_there)
    window = open_window()
    lose_a_run(window)
    window.press("ESCAPE")
    open_scores(window, "theseus:endless", "insane")
    sees(window, "The score server cannot be reached. 1 score waits to be sent.")
    assert window.shows("Player")


def test_a_score_outside_the_local_top_ten_is_sent_too(
    open_window, settings, games, nobody_there, sees
):
    for _ in range(10):
        ScoreBook().add(games.mode("theseus:endless"), "insane", Score(value=9), "Sister", None)
    settings(score_server=nobody_there, name="Brother")
    window = open_window()
    lose_a_run(window)
    sees(window, "The score is kept")
    assert window.shows("Play again")


@pytest.mark.parametrize("cause", ["mods", "your own words", "a later start"])
def test_an_unfair_run_stays_off_every_table(
    open_window, settings, nobody_there, home, tmp_path, games, monkeypatch, cause
):
    settings(score_server=nobody_there)
    app, more = games, {}
    if cause == "mods":
        (tmp_path / "tweak").mkdir()
        (tmp_path / "tweak/mod.toml").write_text('id = "tweak"\nversion = "1.0.0"\napi = 1\n')
        app = create_app(mods=[tmp_path / "tweak"])
    elif cause == "your own words":
        mode = dataclasses.replace(games.mode("theseus:endless"), files={"words": str})
        monkeypatch.setitem(games.registry.modes, mode.id, mode)
        more = {"extras": {"words": "cat"}}
    else:
        more = {"options": {"wave": 2}}
    window = open_window(app)
    lose_a_run(window, **more)
    assert window.shows("Play again")
    assert window.shows(f"A run with {cause} earns no score") == (cause != "a later start")
    assert not (home / "unsent").exists()
    assert not (home / "scores.json").exists()


def test_full_tables_fit_every_window_online_and_off(
    open_window, settings, server, games, sees, home, eventually
):
    table = ("theseus:story", "hard", "2031-05-06")
    for place in range(10):
        name = f"{place}{'W' * 29}"
        score = Score(value=3600 + place, tiebreak=12, table=table[2])
        ScoreBook().add(games.mode(table[0]), table[1], score, name, None)
        server.post(name, 10**12, mode=table[0], difficulty=table[1], table=table[2], tiebreak=1)
    settings(score_server=server.address, large_text=True)  # which gives the smallest canvases
    window = open_window()
    open_scores(window, *table)
    sees(window, "up to date")
    eventually((home / "online_scores.json").exists)

    def faults():
        found = []
        for size in SIZES:
            window.resize(*size)
            for _ in range(2):
                window.press(*["DOWN"] * 11)
                found += window.layout_faults()
        return found

    assert faults() == []
    window.click("This computer")
    assert not window.shows("unverified")
    window.click("Online")
    assert window.shows("unverified")

    with pytest.MonkeyPatch.context() as cable:
        cable.setattr(socket.socket, "connect", _unplugged)
        window = open_window()
        open_scores(window, *table)
        sees(window, "The score server cannot be reached.")
        window.click("Online")
        assert window.shows("Showing the copy from") and window.shows("0WW")
        assert faults() == []


def test_the_real_mouse_and_keys_reach_the_tables(open_window, settings, server, sees, xdotool):
    server.post("Minos", 60, mode="theseus:horde", difficulty="hard")
    settings(score_server=server.address)
    window = open_window(size=(800, 600))
    open_scores(window, "theseus:horde", "hard")
    sees(window, "up to date")
    [tab] = [box for text, box in window.shell.internals.canvas.drawn_texts if text == "Online"]
    handle, scale = window.window._window, window.shell.internals.scale
    xdotool("mousemove", "--window", handle, (tab.x + 4) * scale, (tab.y + 4) * scale, "click", 1)
    sees(window, "Minos")
    xdotool("windowfocus", handle, "key", "Left")
    sees(window, "No scores yet")


def _unplugged(*_):
    raise OSError("the network is down")
