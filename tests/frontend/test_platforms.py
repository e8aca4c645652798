"""What other systems do differently, played back on this one."""

import ctypes
import os
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random
from textwrap import dedent
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from ecs_game.api import SaveSlot


@pytest.mark.skipif(sys.platform == "darwin", reason="its density cannot be faked")
@pytest.mark.parametrize("dpi", [120, 192])
def test_a_dense_screen_shows_the_whole_picture_and_the_mouse_finds_it(window, monkeypatch, dpi):
    usual = window.screenshot()
    box = next(box for text, box in window.shell.internals.canvas.drawn_texts if text == "Credits")
    monkeypatch.setattr(pyglet.options, "dpi_scaling", "stretch")
    monkeypatch.setattr(window.window, "_dpi", dpi)
    assert window.window.width == int(1280 * 96 / dpi)
    assert window.screenshot().tobytes() == usual.tobytes()
    points = window.shell.internals.scale * 96 / dpi
    x, y = int((box.x + 5) * points), window.window.height - int((box.y + 5) * points)
    window.window.on_mouse_press(x, y, 1, 0)
    window.frames()
    assert window.shows("pymunk")


def test_a_macs_shortcuts_are_not_play_and_leave_no_key_stuck(window, begin):
    from pyglet.window import key

    begin(window, "endless")
    controls = window.shell.controls
    window.hold("D")
    window.window.on_key_press(key.LCOMMAND, key.MOD_COMMAND)
    window.window.on_key_press(key.W, key.MOD_COMMAND)
    assert (controls.held("daedalus:up"), controls.held("daedalus:right")) == (False, True)
    window.window.on_key_release(key.LCOMMAND, 0)
    assert not controls.held("daedalus:right")


def test_each_systems_chord_switches_to_full_screen(window, monkeypatch):
    from pyglet.window import key

    asked, launcher = [], window.shell.scene
    monkeypatch.setattr(window.window, "set_fullscreen", asked.append)
    for chord in ((key.ENTER, key.MOD_ALT), (key.F, key.MOD_CTRL | key.MOD_COMMAND)):
        window.shell.settings.full_screen = False
        window.window.on_key_press(*chord)
    assert (asked, window.shell.scene) == ([True, True], launcher)


def test_a_touchpads_stream_of_fractions_moves_as_far_as_the_whole_notches(window):
    window.click("Options")
    menu = window.shell.scene.menu
    for notches, count, focus in ((-0.125, 24, 3), (-0.125, 1, 4), (-1, 3, 7), (5, 1, 6)):
        for _ in range(count):
            window.window.on_mouse_scroll(0, 0, 0, notches)
        assert menu.focus == focus
        window.frames(1, 0.5)


def test_a_crash_is_reported_in_a_program_with_no_console(window, home, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    window.program.catches_errors = True
    window.program.guard(lambda: 1 / 0)
    window.press("F12")
    assert window.shows("Something went wrong")
    names = [path.name for path in (*home.glob("logs/*"), *home.glob("screenshots/*"))]
    assert len(names) == 2
    assert not set("".join(names)) & set('<>:"\\|?*')


def in_a_process(program, **variables):
    command = [sys.executable, "-c", dedent(program)]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_xbox_pads_sticks_point_as_all_others_do(window, monkeypatch):
    """pyglet's own classes, over a stand-in for Windows's libraries."""
    windows = MagicMock()
    windows.com.pIUnknown, windows.types.BYTE = ctypes.c_void_p, ctypes.c_ubyte
    windows.types.VARIANT = ctypes.c_int
    windows.LoadLibrary().XInputGetState.return_value = 1167  # no pad is connected
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    for name, module in {"": windows, ".types": windows.types, ".constants": windows}.items():
        monkeypatch.setitem(sys.modules, f"pyglet.libs.win32{name}", module)
    xinput = runpy.run_path(str(Path(pyglet.__file__).parent / "input/win32/xinput.py"))
    manager = xinput["_device_manager"]
    manager._exit.set()
    device, controls = manager.all_devices[0], window.shell.controls
    pad = xinput["XInputController"](device, {"name": "Xbox", "guid": "XINPUTCONTROLLER"})
    window.shell.internals.router.gamepads.connect(pad)
    state = device.xinput_state.Gamepad
    state.sThumbLY, state.sThumbRY = 32767, -32768  # XInput's up, and its down
    manager._on_state_change(device)
    window.frames()
    assert (controls.stick("left"), controls.stick("right")) == ((0, -1), (0, 1))


@pytest.mark.parametrize("first", ["api", "api.view", "api.online_view", "api.view_testing"])
def test_the_window_opens_though_the_gamepad_code_cannot_start(display, first):
    assert "[] True" in in_a_process(f"""
        import sys

        class Broken:
            def find_spec(self, name, *_):
                if name in ("pyglet.input.linux", "pyglet.input.macos", "pyglet.input.win32"):
                    raise RuntimeError("no gamepads here")

        sys.meta_path.insert(0, Broken())
        import ecs_game.{first}
        from ecs_game.api import create_app
        from ecs_game.frontend.desktop.display import open_program

        program = open_program(create_app(games=()))
        program.show_launcher()
        program.update(0.1)
        print(program.shell.controls.gamepads, program.window.visible)
    """)


@pytest.mark.parametrize("where", ["the clock", "a tick"])
def test_the_run_is_saved_whatever_ends_the_main_loop(window, begin, games, monkeypatch, where):
    begin(window, "endless")
    window.frames(5)
    play, tick = window.play, window.play.world.tick

    def loop():
        window.shell.close(window.shell.scene)  # the loading screen
        if where == "a tick":
            play.internals.before_tick.append(sys.exit)
            window.frames(2)
        raise ReferenceError

    monkeypatch.setattr("arcade.run", loop)
    monkeypatch.setattr("ecs_game.frontend.desktop.signals.on_termination", lambda _: None)
    monkeypatch.setattr(window.window, "close", lambda: None)
    with pytest.raises(SystemExit if where == "a tick" else ReferenceError):
        window.program.run(lambda: None)
    saved = SaveSlot("theseus:endless").load(games)
    assert saved.world.tick == (0 if where == "a tick" else tick), (
        "its keyframe, after a broken tick"
    )


@pytest.mark.parametrize("rate", [60, 144])
def test_frames_keep_the_displays_rate_though_each_sleep_runs_over(rate):
    from pyglet.clock import Clock

    from ecs_game.frontend.desktop.pacing import FramePacer

    now, frames, random = 1000.0, [], Random(1)
    clock = Clock(lambda: now)
    pacer = FramePacer(clock, frames.append, rate)

    def run_for(seconds):
        nonlocal now
        frames.clear()
        end = now + seconds
        while now < end:
            now += clock.get_sleep_time(True) + random.uniform(0, 0.002)
            clock.tick()
        return len(frames)

    assert run_for(10) == pytest.approx(10 * rate, abs=2)
    assert sum(frames) == pytest.approx(10, abs=0.03)
    now += 5
    assert run_for(1) == pytest.approx(rate, abs=3), "a stall is followed by no burst"
    pacer.stop()
    assert run_for(0.001) == 0


@pytest.mark.parametrize(("left", "monitor"), [(-900, 0), (100, 0), (500, 1), (5000, 1)])
def test_full_screen_takes_the_monitor_that_the_window_is_on(window, monkeypatch, left, monitor):
    screens = [SimpleNamespace(x=x, y=0, width=960, height=1200) for x in (0, 960)]
    asked = []
    monkeypatch.setattr(window.window.display, "get_screens", lambda: screens)
    monkeypatch.setattr(window.window, "get_location", lambda: (left, 50))
    monkeypatch.setattr("arcade.Window.set_fullscreen", lambda *_, screen: asked.append(screen))
    window.press("F11")
    assert asked == [screens[monitor]]
