"""Sends seeded random events to the window. $ECS_GAME_FUZZ_SEED gives it another seed."""

import os
import random
import secrets
import time
import traceback
from collections import Counter

from ecs_game.api import TICK

SEED = int(os.environ.get("ECS_GAME_FUZZ_SEED", "1"))
COMMON_KEYS = ["UP", "DOWN", "LEFT", "RIGHT", "ENTER"] * 3 + [*"WASD", "SPACE", "ESCAPE"]
OTHER_KEYS = [*"BCEFGHIJKLMPQRTUXYZ", *(f"_{digit}" for digit in range(10)), "BACKSPACE", "TAB"]
OTHER_KEYS += ["LSHIFT", "RSHIFT", "RCTRL", "LCOMMAND", "NUM_ENTER", "F3", "F3", "F3", "F11", "F12"]
TEXTS = [*"abhiqsw019 -./:?%{", "é", "e\u0301", "Ж", "名", "🎲", "٣", "²", "\u202e", "\r", "\0"]
TEXTS += ["\ud83c", "1/0", "9" * 60, "W" * 300]
SIZES = [(800, 480), (800, 480), (801, 601), (1203, 721), (1280, 720), (1900, 480), (800, 1100)]
SIZES += [(320, 200), (1, 1)]  # a tiling window manager ignores the least size
FRAME_SECONDS = [0, TICK / 4, TICK, TICK, TICK, 3 * TICK, 0.1, 0.1, 5]


class Monkey:
    """Errors go to the crash handler, as they do for a player. `faults` has all that it caught."""

    def __init__(self, driver, monkeypatch):
        from ecs_game.frontend.debug import crashes

        self.driver, self.window, self.shell = driver, driver.window, driver.shell
        self.program = driver.program
        self.chance = random.Random(SEED)
        self.seen, self.faults, self.events = Counter(), {}, Counter()
        self._app, self._place, self._down = self.shell.app, "", set()
        self.rival = None
        recover = crashes.recover

        def note_and_recover(shell, error):
            if not isinstance(error, PlantedError):
                trace = "".join(traceback.format_exception(error))
                self.faults.setdefault(trace, f"from {self._place}, seed {SEED}")
            recover(shell, error)

        self.program.catches_errors = True
        monkeypatch.setattr(crashes, "recover", note_and_recover)
        monkeypatch.setattr(secrets, "randbelow", lambda limit: self.chance.randrange(limit))
        self.program.exit = self.shell.internals.stack.go_home  # as if the game were started again

    def visit(self, place, route, events, round=0):
        """Whenever it has strayed from the place for a while, it is led back."""
        self._place = f"{place}, round {round}"
        self.chance.seed(f"{SEED} {place} {round}")
        start, strayed = None, 0
        for _ in range(events):
            if start is None or strayed > 15:
                self.go_home()
                route(self)
                start, strayed = self.shell.scene, 0
            scene = self.shell.scene
            view = getattr(scene, "view", scene)
            shown = view._front() if hasattr(view, "_front") else view  # one that another hosts
            self.seen.update(map(type, {scene, view, shown}))
            self._act()
            self._pass_time()
            strayed += start not in self.shell.internals.stack.scenes

    def go_home(self):
        from ecs_game.frontend.screens.loading import Loading
        from ecs_game.storage.folders import user_folder

        self.wait_until(lambda: not isinstance(self.shell.scene, Loading))
        if self.rival:
            self.rival.leave()
            self.rival = None
        self.shell.internals.stack.go_home()
        self.shell.internals.preferences.change(lambda settings: settings.bindings.clear())
        self.shell.internals.preferences.set("full_screen", False)
        self.window.on_activate()
        if self.shell.app is not self._app:
            for file in user_folder().glob("mods.json*"):
                file.unlink()
            self.shell.internals.set_app(self._app)
            self.shell.internals.stack.go_home()

    def follow(self, *labels):
        """Uses the items of menus, without the time that drawing each one would take."""
        for label in labels:
            scene = self.shell.scene
            if not hasattr(scene, "menu"):
                cards = [entry.game.title for entry in scene._games]
                buttons = [button.label for button in scene._buttons]
                scene._use(
                    *(0, cards.index(label)) if label in cards else (1, buttons.index(label))
                )
                continue
            shown = [item.label for item in scene.menu.items]
            places = [place for place, each in enumerate(shown) if each.startswith(label)]
            assert places, f"{label!r} is not among {shown}"
            scene.menu._use(places[0], 1)

    def wait_until(self, condition):
        deadline = time.monotonic() + 300  # only so that a broken test does not hang
        while not condition():
            assert time.monotonic() < deadline, self.driver.texts()
            self.window.on_update(TICK)
            time.sleep(TICK)

    def _act(self):
        kinds = {"key": 45, "text": 10, "move": 10, "click": 20, "drag": 4, "wheel": 6}
        kinds |= {"resize": 2, "focus": 3}
        (kind,) = self.chance.choices(list(kinds), list(kinds.values()))
        self.events[kind] += 1
        getattr(self, f"_{kind}")()

    def _pass_time(self):
        """Often there is no frame between two events, as when the computer is slow."""
        for _ in range(self.chance.choice([0, 1, 1, 2, 6])):
            self.window.on_update(self.chance.choice(FRAME_SECONDS))
        if self.rival:
            self.rival.poll()
        if self.chance.random() < 0.4:
            self.driver.frames(0)

    def _key(self):
        from pyglet.window import key

        chance = self.chance
        if self._down and chance.random() < 0.25:
            self._down.remove(symbol := chance.choice(sorted(self._down)))
            self.window.on_key_release(symbol, 0)
            return
        name = chance.choice(COMMON_KEYS if chance.random() < 0.7 else OTHER_KEYS)
        symbol = getattr(key, name) if chance.random() < 0.98 else chance.randrange(2**33)
        self.window.on_key_press(symbol, chance.choice([0] * 30 + [key.MOD_SHIFT, key.MOD_COMMAND]))
        if len(name.lstrip("_")) == 1:
            self.window.on_text(name[-1].lower())
        if chance.random() < 0.2:
            self._down.add(symbol)
        else:
            self.window.on_key_release(symbol, 0)

    def _text(self):
        self.window.on_text(self.chance.choice(TEXTS))

    def _point(self):
        """Mostly on something that answers the mouse; now and then outside the window."""
        (width, height), spots = self.window.get_size(), self.shell.internals.router.hotspots
        if spots and self.chance.random() < 0.7:
            box, scale = self.chance.choice(spots).box, self.shell.internals.scale
            x = (box.x + self.chance.random() * box.width) * scale
            return int(x), height - int((box.y + box.height / 2) * scale)
        return self.chance.randint(-50, width + 50), self.chance.randint(-50, height + 50)

    def _move(self):
        self.window.on_mouse_motion(*self._point(), 1, 1)

    def _click(self):
        point, button = self._point(), self.chance.choice([1] * 12 + [2, 4, 8])
        for _ in range(self.chance.choice([1, 1, 1, 2])):
            self.window.on_mouse_press(*point, button, 0)
            self.window.on_mouse_release(*point, button, 0)

    def _drag(self):
        self.window.on_mouse_press(*self._point(), 1, 0)
        self._pass_time()
        self.window.on_mouse_drag(*(end := self._point()), 1, 1, 1, 0)
        self._pass_time()
        self.window.on_mouse_release(*end, 1, 0)

    def _wheel(self):
        self.window.on_mouse_scroll(*self._point(), 0, self.chance.choice([1, -1, 0, 0.1, -40]))

    def _resize(self):
        size = self.chance.choice(SIZES)
        if not self.window.fullscreen:
            self.driver.resize(*size)

    def _focus(self):
        (self.window.on_deactivate if self.chance.random() < 0.4 else self.window.on_activate)()


class PlantedError(Exception):
    pass
