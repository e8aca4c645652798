import json
import math
import time

import pytest

from ecs_game.api import Damage, Mana, Movement, Position, PowerUp, Projectile, Weapon, WeaponUsed
from ecs_game.api.testing import events_of
from ecs_game.games.theseus.hero import hero_of
from ecs_game.games.theseus.props import Chest
from ecs_game.games.theseus.tally import Tally


def test_real_key_and_mouse_events_walk_shoot_open_a_chest_and_pause(window, xdotool):
    def send(*command):
        xdotool(*command)
        time.sleep(0.02)
        window.frames()

    def walk(key, arrived):
        send("keydown", key)
        for _ in range(600):
            if arrived():
                break
            window.frames(2)
        send("keyup", key)
        assert arrived()

    handle = window.window._window
    send("windowfocus", "--sync", handle)
    for keys, shown in (
        (["Return"], "Endless"),
        (["Down", "Return"], "Labyrinth"),
        (["Return"], "Skip"),
    ):
        send("key", *keys)
        window.until(lambda shown=shown: window.shows(shown))
    send("key", "Escape")
    window.until(lambda: window.shows("100/100"))
    world = window.play.world
    hero = world.require(hero_of(world), Position)
    chest = min(
        (at for _, _, at in world.query(Chest, Position)),
        key=lambda at: math.dist((at.x, at.y), (hero.x, hero.y)),
    )

    used = events_of(window.play.simulation, WeaponUsed)
    send("key", "2")
    send("mousemove", "--window", handle, 1200, 360, "click", 1)
    window.until(lambda: used)
    assert (used[0].weapon, round(used[0].direction[0])) == ("theseus:lightning", 1)
    assert world.require(hero_of(world), Mana).current < 90
    window.frames(40)
    send("click", 3)
    window.until(lambda: used[-1].weapon == "theseus:sword")

    walk("d", lambda: hero.x >= chest.x - 12)
    walk("w", lambda: hero.y <= chest.y + 22)
    send("key", "space")
    window.until(lambda: world.resource(Tally).chests == 1)
    assert len(world.query(PowerUp)) == 2

    send("key", "Escape")
    window.until(lambda: window.shows("Paused"))
    tick = world.tick
    window.frames(30)
    assert world.tick == tick
    send("key", "Escape")
    window.until(lambda: world.tick > tick)


@pytest.mark.parametrize(
    ("keys", "way"),
    [("W UP", (0, -1)), ("A LEFT", (-1, 0)), ("S DOWN", (0, 1)), ("D RIGHT", (1, 0))],
)
def test_both_wasd_and_the_arrows_walk(window, begin, keys, way):
    begin(window)
    movement = window.play.world.require(hero_of(window.play.world), Movement)
    for key in keys.split():
        window.hold(key)
        window.frames(2)
        assert (movement.x, movement.y) == way
        window.hold("LSHIFT")
        window.frames(2)
        assert abs(movement.x + movement.y) == 1.3
        window.release(key), window.release("LSHIFT")


def test_the_numbers_and_the_wheel_choose_spells_and_c_casts(window, begin):
    begin(window)
    weapon = window.play.world.require(hero_of(window.play.world), Weapon)
    for key, spell in (("3", "freeze"), ("2", "lightning"), ("1", "fireball")):
        window.press(key)
        assert weapon.kind == f"theseus:{spell}"
    window.window.on_mouse_scroll(0, 0, 0, 1)
    window.frames(2)
    assert weapon.kind == "theseus:freeze"
    window.press("C")
    assert len(window.play.world.table(Projectile)) == 1


def test_a_tap_just_before_the_weapon_is_ready_is_not_lost(window, begin):
    begin(window)
    used = events_of(window.play.simulation, WeaponUsed)
    window.press("C")
    window.frames(5)
    window.press("C")
    window.frames(40)
    assert len(used) == 2


def test_two_players_share_one_keyboard_in_a_duel(window, begin):
    begin(window, "duel")
    world = window.play.world
    used = events_of(window.play.simulation, WeaponUsed)
    window.hold("W"), window.hold("DOWN")
    window.frames(3)
    assert [world.require(hero_of(world, seat), Movement).y for seat in (0, 1)] == [-1, 1]
    window.press("ENTER", "C")
    assert [use.entity for use in used] == [hero_of(world, 1), hero_of(world, 0)]


def test_either_seat_of_a_duel_can_be_a_gamepad_or_a_bot(window, begin, plug_in):
    pad = plug_in(window)
    begin(window, "duel", player_1="bot", player_2="gamepad")
    world = window.play.world
    pad.lefty = -1.0
    window.hold("DOWN")
    window.frames(30)
    assert world.require(hero_of(world, 1), Movement).y == -1
    assert any(world.commands[0].move)


def test_losing_focus_releases_every_key_and_pauses(window, begin):
    hero = begin(window)
    window.hold("D")
    window.frames(10)
    window.window.on_deactivate()
    window.frames()
    assert window.shows("Paused")
    window.window.on_activate()
    window.choose("Resume")
    window.frames(20)
    x = hero.x
    window.frames(20)
    assert hero.x == pytest.approx(x, abs=0.01)


def test_focus_that_comes_straight_back_does_not_pause(window, begin):
    begin(window)
    window.window.on_deactivate()
    window.window.on_activate()
    window.frames(2)
    assert not window.shows("Paused")


def test_an_unplugged_gamepad_goes_to_zero_and_works_when_plugged_in_again(window, begin, plug_in):
    begin(window)
    pad = plug_in(window)
    pad.leftx = pad.righttrigger = 1.0
    for change, expected in ((pad.plug, 1), (pad.unplug, 0), (pad.plug, 1)):
        change()
        window.frames(15)
        (command,) = window.play.world.commands
        assert (command.move[0], "shoot" in command.actions) == (expected, expected)


def test_the_stand_in_gamepad_has_only_what_pyglets_has(window, plug_in):
    from unittest.mock import Mock

    from pyglet.input import Controller

    real = Controller(Mock(get_controls=list), {})
    assert all(
        hasattr(real, name) for name in vars(plug_in(window)).keys() - {"tap", "plug", "unplug"}
    )


def test_a_gamepad_alone_starts_pauses_and_leaves_a_run(window, plug_in):
    pad = plug_in(window)
    pad.tap("a", "down", "down", "down", "a", "a")
    assert window.play.world.setup.mode == "theseus:endless"
    pad.tap("start")
    assert window.shows("Paused")
    pad.tap("up", "a")
    assert window.shows("Continue")


def test_a_mouse_alone_gets_round_the_menus(window):
    for text in ("Options", "Screen shake"):
        window.click(text)
    assert not window.shell.settings.shake
    for text in ("Back", "Theseus", "Story", "Start", "Skip"):
        window.click(text)
    window.until(lambda: window.shows("The Nest"))


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (1013, 671), (1920, 1080)])
@pytest.mark.parametrize("points_per_px", [1, 0.5])
def test_shots_go_to_the_point_under_the_cursor_at_any_size(
    window, begin, monkeypatch, size, points_per_px
):
    """A marker is found in the picture, and clicked. At 0.5, events come in HiDPI points."""
    import numpy as np
    from pyglet.window import mouse

    hero = begin(window)
    window.resize(*size)
    target = (round(hero.x) + 90, round(hero.y) + 40)
    view = window.play.view
    monkeypatch.setattr(
        view,
        "_draw_prompts",
        lambda canvas, *_: canvas.rect(target[0] - 1, target[1] - 7, 2, 2, (255, 0, 255)),
    )
    window.frames(240)
    y, x = np.argwhere((np.array(window.screenshot()) == (255, 0, 255)).all(axis=2)).mean(axis=0)
    for name, px in zip(("width", "height"), size, strict=True):
        monkeypatch.setattr(type(window.window), name, px * points_per_px, raising=False)
    window.window.on_mouse_press(
        x * points_per_px, (size[1] - 1 - y) * points_per_px, mouse.LEFT, 0
    )
    window.window.on_update(1 / 60)
    assert window.play.world.commands[0].aim == pytest.approx(target, abs=1)


def test_a_rebinding_shows_its_conflict_works_at_once_and_survives_a_restart(open_window, begin):
    window = open_window()
    window.click("Options")
    for label in ("Controls", "All games", "Walk up"):
        window.choose(label)
    window.press("D")
    assert window.shows("Walk up (conflict!)")
    assert window.shows("Also bound to: Walk right")
    window.choose("Walk up")
    unnamed_key = 0x6C6 << 32  # as pyglet reports a key that its tables lack
    window.window.on_key_press(unnamed_key, 0)
    window.frames()
    assert not window.shows("conflict")

    window = open_window()
    begin(window)
    window.window.on_key_press(unnamed_key, 0)
    window.frames(2)
    assert window.play.world.commands[0].move == (0, -1)


def test_no_default_bindings_conflict(window):
    bindings = window.shell.controls.internals.bindings
    assert {id: found for id in bindings.actions if (found := bindings.conflicts(id))} == {}


def bound(open_window, home, **keys):
    home.mkdir(exist_ok=True)
    bindings = {f"daedalus:{action}": {"keys": [key]} for action, key in keys.items()}
    (home / "settings.json").write_text(json.dumps({"version": 1, "bindings": bindings}))
    return open_window()


def test_no_binding_takes_the_menus_controls_away(open_window, home, begin):
    window = bound(open_window, home, pause="ENTER", screenshot="DOWN", overlay="MOUSE_LEFT")
    window.click("Options")
    window.choose("Controls")
    window.choose("All games")
    window.choose("Full screen")
    window.press("ENTER")
    assert window.shows("needed for the menus")
    assert "daedalus:full_screen" not in window.shell.settings.bindings
    begin(window, "endless")
    window.press("ENTER")
    window.choose("Options")
    assert window.shows("Screen shake")
    assert not (home / "screenshots").exists()


def test_a_letter_that_is_a_hotkey_can_still_be_typed(open_window, home):
    from ecs_game.api.view import Prompt

    window = bound(open_window, home, screenshot="P", up="0000002000000000000")
    assert window.shell.controls.label("daedalus:up") == "0000002000000000000"
    window.shell.push(Prompt(window.shell, "Name", print))
    window.press("P")
    assert not (home / "screenshots").exists()
    window.press("ESCAPE", "P")
    assert (home / "screenshots").exists()


def test_a_hotkey_can_be_a_gamepads_button(window, plug_in, home):
    pad = plug_in(window)
    window.click("Options")
    for label in ("Controls", "All games", "Screenshot"):
        window.choose(label)
    pad.tap("back", "back")
    assert len(list(home.glob("screenshots/*.png"))) == 1


def test_outside_a_run_a_tap_lasts_one_frame(window):
    from ecs_game.api.view import Scene

    class Counter(Scene):
        taps = 0

        def update(self, seconds):
            self.taps += self.shell.controls.tapped("daedalus:up")

    window.shell.push(scene := Counter(window.shell))
    window.press("W")
    window.frames(5)
    assert scene.taps == 1


def test_someone_who_is_still_firing_does_not_dismiss_the_results(window, begin):
    begin(window, "endless")
    play = window.play
    play.world.send(Damage(hero_of(play.world), 1e6))
    for _ in range(20):
        window.hold("ENTER")
        window.release("ENTER")
        window.window.on_update(0.09)
    window.frames(1, 0.6)
    assert window.shows("Enter your name")
    window.choose("Leave")
    assert window.shows("Credits")
