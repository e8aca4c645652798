"""A program for `test_real_time`: joins a server in a real window, and duels by pressing keys."""

import json
import sys
import time

from ecs_game.api import Setup, Simulation, create_app
from ecs_game.api.view_testing import WindowDriver
from ecs_game.frontend.screens.loading import compile_kernels
from ecs_game.games.theseus.bots.duellist import DuelBot

address, name, picture = sys.argv[1:]
compile_kernels()  # as the game does at its start: the server would not wait for it in a match
window = WindowDriver(create_app(), (800, 600))
window.shell.settings.detail = "low"
deadline, last_frame = time.monotonic() + 900, time.monotonic()


def run_until(condition):
    global last_frame
    while not condition():
        assert time.monotonic() < deadline, window.texts()
        time.sleep(0.015)
        before, last_frame = last_frame, time.monotonic()
        window.frames(1, last_frame - before)


def press_keys():
    if window.shell.scene is not window.play:
        return
    command = bot(window.play.world)
    x, y = command.move
    keys = {"A": x < -0.3, "D": x > 0.3, "W": y < -0.3, "S": y > 0.3, "C": command.actions}
    for key, down in keys.items():
        (window.hold if down else window.release)(key)


window.program.open(Simulation(window.shell.app, Setup("theseus:online")))
for item, text in (("Your name", name), ("Type an address", address)):
    window.choose(item)
    window.type(text)
    window.press("ENTER")
run_until(lambda: window.shows("Quick match"))
window.choose("Quick match")
run_until(lambda: window.shows("Fight!"))
bot = DuelBot(window.play.mirror.seat)
window.play.internals.before_tick.append(press_keys)
run_until(lambda: window.shows("Rematch"))
window.screenshot().save(picture)
board = window.play.client.board
points = {line.name: line.points for line in board.standings}
print(json.dumps({"winner": board.winner, "points": points}))
window.close()
