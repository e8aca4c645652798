"""A program for `test_real_time`: plays an online Descent in a real window, by pressing keys."""

import json
import sys
import time

from ecs_game.api import AI, Position, Setup, Simulation, create_app
from ecs_game.api.view_testing import WindowDriver
from ecs_game.games.theseus.api import Build, Descent, hero_of
from ecs_game.games.theseus.bots.footwork import toward
from ecs_game.games.theseus.descent.dealing import fixture_near
from ecs_game.games.theseus.descent.state import Door, Ware

address, name, picture = sys.argv[1:]
window = WindowDriver(create_app(), (800, 480))
window.shell.settings.detail = "low"
deadline, last_frame = time.monotonic() + 600, time.monotonic()


def run_until(condition, each_frame=lambda: None):
    global last_frame
    while not condition():
        assert time.monotonic() < deadline, window.texts()
        each_frame()
        time.sleep(0.015)
        before, last_frame = last_frame, time.monotonic()
        window.frames(1, last_frame - before)


def press_keys():
    world = window.play.world
    hero = hero_of(world, window.play.mirror.seat)
    if window.play.mirror.overlays:
        window.press("ENTER")
    elif hero:
        here = world.require(hero, Position)
        wanted = {"fight": AI, "reward": Ware, "free": Door}[world.resource(Descent).phase]
        goals = [at for _, _, at in world.query(wanted, Position)]
        goal = min(goals, key=lambda at: abs(at.x - here.x) + abs(at.y - here.y), default=None)
        x, y = toward(world, here, goal and Position(goal.x, goal.y + 12 * (wanted is Door)))
        is_far = goal and abs(goal.x - here.x) + abs(goal.y - here.y) > (70 if wanted is AI else 0)
        keys = {"A": x < -0.3, "D": x > 0.3, "W": y < -0.3, "S": y > 0.3}
        keys = {key: down and is_far for key, down in keys.items()} | {"C": wanted is AI}
        for key, down in keys.items():
            (window.hold if down else window.release)(key)
        if wanted is not AI and fixture_near(world, hero) and world.tick % 20 < 10:
            window.press("SPACE")


window.program.open(Simulation(window.shell.app, Setup("theseus:descent_online")))
for item, text in (("Your name", name), ("Type an address", address)):
    window.choose(item)
    window.type(text)
    window.press("ENTER")
run_until(lambda: window.shows("Quick match"))
window.choose("Difficulty")
window.choose("Quick match")
run_until(lambda: window.shows("Ping") and window.play.client.board.match == 1)
run_until(lambda: len(window.play.world.rows(AI)) > 3, press_keys)
window.screenshot().save(picture)
run_until(lambda: window.play.world.resource(Descent).depth == 2, press_keys)
boons = sorted(id for _, build in window.play.world.query(Build) for id in build.boons)
print(json.dumps({"boons": boons, "ping": window.play.client.ping}))
window.close()
