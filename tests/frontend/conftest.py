from types import SimpleNamespace

import pytest

from ecs_game.api import Position, Setup
from ecs_game.games.theseus.hero import hero_of


@pytest.fixture
def begin():
    """Starts a mode of Theseus in a window, past any intro, and returns the hero's position."""

    def start(window, mode="story", **options):
        window.shell.start(Setup(f"theseus:{mode}", 1, options=options))
        if window.play.view.takes_back:
            window.press("ESCAPE")
        window.until(lambda: window.play.world.tick > 0)
        return window.play.world.require(hero_of(window.play.world), Position)

    return start


@pytest.fixture
def plug_in():
    """Connects a stand-in with the attributes of pyglet's Controller, as its manager would."""

    def connect(window):
        buttons = "a b x y back start leftshoulder rightshoulder leftstick rightstick"
        axes = "lefttrigger righttrigger leftx lefty rightx righty"
        pad = SimpleNamespace(
            **dict.fromkeys(buttons.split(), False),
            **dict.fromkeys(axes.split(), 0.0),
            dpad=SimpleNamespace(x=0, y=0),
            open=lambda: None,
        )
        gamepads = window.shell.internals.router.gamepads

        def tap(*names):
            for name in names:
                x, y = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}.get(
                    name, (0, 0)
                )
                pad.dpad = SimpleNamespace(x=x, y=y)
                setattr(pad, name, True)
                window.frames()
                pad.dpad = SimpleNamespace(x=0, y=0)
                setattr(pad, name, False)
                window.frames()

        pad.tap = tap
        pad.plug, pad.unplug = lambda: gamepads.connect(pad), lambda: gamepads.disconnect(pad)
        pad.plug()
        return pad

    return connect
