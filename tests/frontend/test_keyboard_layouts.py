"""Real key events from the X server, under other layouts than the US one."""

import json
import os
import shutil
import subprocess
import time

import pytest

from ecs_game.api import Setup, Weapon
from ecs_game.games.calcula import state
from ecs_game.games.theseus.hero import hero_of

# X11's key codes, named as on a US keyboard.
W, A, S, D, TWO, THREE, SEMICOLON, SHIFT = 25, 38, 39, 40, 11, 12, 47, 50


@pytest.fixture
def keyboard(window, xdotool):
    if not shutil.which("setxkbmap"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("setxkbmap is not installed")

    class Keyboard:
        def use(self, layout):
            subprocess.run(["setxkbmap", layout], check=True)
            self.settle()
            window.frames(1, 0.5)

        def send(self, *command):
            xdotool(*command)
            self.settle()

        def settle(self):
            time.sleep(0.03)
            window.frames(2)

    keyboard = Keyboard()
    keyboard.send("windowfocus", "--sync", window.window._window, "key", SHIFT)
    yield keyboard
    keyboard.use("us")


def walking_keys(window):
    return "".join(window.shell.controls.label(f"daedalus:{way}") for way in WAYS)


WAYS = {"up": (W, (0, -1)), "left": (A, (-1, 0)), "down": (S, (0, 1)), "right": (D, (1, 0))}


def test_walking_and_spells_stay_in_place_and_show_the_keys_own_labels(window, keyboard, begin):
    begin(window)
    world = window.play.world
    for layout, labels in (("fr", "ZQSD"), ("ru", "ЦФЫВ"), ("us", "WASD")):
        keyboard.use(layout)
        assert (walking_keys(window), window.shell.controls.label("theseus:spell_2")) == (
            labels,
            "2",
        )
        for code, move in WAYS.values():
            keyboard.send("keydown", code)
            assert world.commands[0].move == move
            keyboard.send("keyup", code)
        # Shift goes down while the key is held, and changes what that key would type.
        for code, spell in ((TWO, "lightning"), (THREE, "freeze")):
            keyboard.send("keydown", code, "keydown", SHIFT, "keyup", code, "keyup", SHIFT)
            assert world.require(hero_of(world), Weapon).kind == f"theseus:{spell}"
        assert not window.shell.controls.internals.down


def test_a_key_whose_release_was_missed_works_at_its_next_press(window, keyboard):
    window.window.pressed_keys.add(ord("w"))
    window.window.on_activate()
    keyboard.send("keydown", W)
    assert window.shell.controls.held("daedalus:up")
    keyboard.send("keyup", W)


def test_bindings_that_name_a_symbol_still_mean_the_key_that_has_it(keyboard, open_window, home):
    keys = {"up": "Z", "left": "USER_KEY(26)", "down": "M", "right": "AMPERSAND"}
    bindings = {f"daedalus:{action}": {"keys": [key]} for action, key in keys.items()}
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "bindings": bindings}))
    keyboard.use("fr")
    window = open_window()
    assert walking_keys(window) == "ZQM1"
    keyboard.send("keydown", SEMICOLON)
    assert window.shell.controls.held("daedalus:down")
    keyboard.send("keyup", SEMICOLON)


def test_a_new_binding_stays_on_its_key_when_the_layout_changes(window, keyboard):
    keyboard.use("fr")
    window.click("Options")
    for label in ("Controls", "All games", "Walk down"):
        window.choose(label)
    keyboard.send("key", W)
    assert window.shows("Walk down (conflict!)") and walking_keys(window) == "ZQZD"
    keyboard.use("ru")
    assert walking_keys(window) == "ЦФЦВ"


def test_calculas_single_keys_go_by_position_and_its_lines_by_letter(window, keyboard):
    window.shell.start(Setup(state.MODE, 1))
    window.frames(2)
    window.press("ESCAPE")
    world = window.play.world
    for layout, hint in (("fr", "ZQSD"), ("ru", "ЦФЫВ")):
        keyboard.use(layout)
        assert window.shows(hint) and not window.layout_faults()
        keyboard.send("key", A)
        assert world.commands[0].text == "a"
        window.frames(30)
        window.press("ENTER")
        keyboard.send("key", W)
        window.press("ENTER")
        assert world.commands[0].text == hint[0].lower()
