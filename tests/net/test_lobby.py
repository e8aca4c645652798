"""Online play in the real window."""

import socket
from functools import partial

import pytest

from ecs_game.api import Command, Damaged, Health, Position, Setup, Simulation
from ecs_game.api.online import Stage
from ecs_game.api.testing import events_of
from ecs_game.games.theseus.duel import Duellist
from ecs_game.net import protocol
from ecs_game.net.client import Client
from ecs_game.net.link import SocketLink
from ecs_game.net.mirror import Mirror
from ecs_game.net.protocol import Enter

MODE = "theseus:online"
SIZES = [(1920, 1080), (800, 600), (800, 480), (1280, 720)]


def open_lobby(window):
    window.program.open(Simulation(window.shell.app, Setup(MODE)))
    window.frames()


def check_layout(window):
    for size in SIZES:
        window.shell.settings.large_text = size == (800, 480)  # the smallest canvas
        window.resize(*size)
        window.frames()
        assert not window.layout_faults(), size


def seat_window(window, network, request):
    """The window's player, on the stepped network."""
    from ecs_game.frontend.online.play import OnlinePlay

    player = network.join("Ann", request)
    play = OnlinePlay(window.shell, player.mirror, lambda: None)
    window.shell.push(play)
    network.players.remove(player)

    def run(ticks):
        for _ in range(ticks):
            network.run(1)
            window.window.on_update(1 / 60)
        window.frames(0)

    return player, run


@pytest.mark.slow
def test_hosting_finding_joining_and_stopping(window, games, wait_for):
    open_lobby(window)
    window.choose("Your name")
    window.type("Ariadne")
    window.press("ENTER")
    check_layout(window)
    window.choose("Host a game")
    wait_for(lambda: window.shows("ping"), window.frames)
    check_layout(window)
    hosting = window.shell.scene
    url = f"ws://127.0.0.1:{hosting._server.port}"

    guest = Client(
        partial(SocketLink, url), protocol.hello_from(games, MODE, "Bob"), Enter("quick")
    )
    wait_for(
        lambda: guest.joined and window.shows(": Bob"), lambda: [guest.poll(), window.frames()]
    )
    mirror = Mirror(games, games.mode(MODE), guest, guest.joined)

    def both():
        mirror.step(Command())
        window.frames()

    window.click(": Bob")
    wait_for(lambda: window.shows("Ping") and window.shows("You"), both)
    assert [line.name for line in window.play.client.board.standings] == ["Bob", "Ariadne"]
    window.press("ESCAPE")
    window.choose("Leave the room")
    wait_for(lambda: guest.board.stage is Stage.WAITING, both)

    from ecs_game.frontend.online.lobby import Lobby

    window.shell.push(neighbour := Lobby(window.shell, MODE))
    window.choose("Search the local network")
    wait_for(lambda: window.shows("1 playing"), both)
    assert window.shows("Ariadne")
    check_layout(window)
    window.shell.close(neighbour)
    window.press("ESCAPE")
    window.choose("Stop")
    wait_for(lambda: guest.failure, both)
    assert guest.failure == "the server was stopped"


def test_a_bad_or_dead_address_is_explained(window, wait_for):
    open_lobby(window)
    window.choose("Type an address")
    window.type("no such")
    check_layout(window)
    window.press("ENTER")
    assert window.shows("is not an address")
    window.press("ENTER")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        window.choose("Type an address")
        window.type(f"127.0.0.1:{closed.getsockname()[1]}")
        window.press("ENTER")
        wait_for(lambda: window.shows("No server answers there."), window.frames)


def test_keys_and_mouse_play_and_no_menu_stops_the_match(window, network):
    ann, run = seat_window(window, network, Enter("quick"))
    bob = network.join("Bob")
    run(30)
    ann.put_at(56, 168)
    bob.put_at(56, 120)
    run(30)
    before = ann.on_screen(Position).y
    window.hold("S")
    run(1)
    assert ann.on_screen(Position).y > before
    window.release("S")
    window.hold("W")
    run(5)
    window.release("W")
    hits = events_of(bob.mirror.simulation, Damaged)
    window.press("C")
    run(40)
    assert hits[0].amount == 10 and bob.on_server(Health).current <= 90

    window.press("ESCAPE")
    assert window.shows("The match goes on.")
    bob.command = Command.of(aim=(56, 168), actions=["shoot"])
    run(40)
    assert ann.on_screen(Health).current < 100

    bob.on_server(Duellist).points = 5
    run(20)
    assert window.shows("Bob wins")
    window.choose("Rematch")
    bob.client.ask_for_rematch()
    run(30)
    assert window.shell.scene is window.play and window.shows("Fight!")

    ann.go_offline()
    network.now += 6
    run(2)
    assert window.shows("Reconnecting")
    network.now += 31
    run(2)
    assert window.shows("did not come back")


@pytest.mark.parametrize("count", [1, 16])
def test_the_match_and_its_scoreboard_fit_every_window(window, network, count):
    for _ in range(count - 1):
        network.join("Hippolyta", Enter("quick", 16))
        network.players.clear()
    _, run = seat_window(window, network, Enter("quick", 16))
    run(30)
    check_layout(window)
    window.press("ESCAPE")
    check_layout(window)
    assert sum("Hippolyta" in text for text in window.texts()) == count - 1


@pytest.mark.slow
def test_after_a_crash_the_lobby_offers_the_seat_back(open_window, serve, wait_for):
    server, window = serve(), open_window()
    open_lobby(window)
    window.choose("Type an address")
    window.type(server.url)
    window.press("ENTER")
    wait_for(lambda: window.shows("Quick match"), window.frames)
    window.choose("Open a private room")
    wait_for(lambda: window.shows("Waiting for a rival"), window.frames)
    joined = window.play.client.joined
    window.play.client.fail("the game crashed")
    window.shell.internals.stack.scenes.remove(window.play)

    window = open_window()
    open_lobby(window)
    window.choose("Rejoin your match")
    wait_for(lambda: window.shows(f"Room {joined.code}"), window.frames)
    assert window.play.client.joined.token == joined.token
