import json
import subprocess
import sys

import numpy as np
import pytest

from ecs_game.api import (
    Damage,
    InputError,
    Outcome,
    Position,
    Recording,
    Replay,
    SaveSlot,
    Setup,
    Simulation,
    create_app,
)
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.hero import hero_of
from ecs_game.games.theseus.props import Exit, Sign

# The last has the very canvas of the first, only enlarged more.
SIZES = [(800, 480)]  # the smallest canvas
SIZES += [
    pytest.param(size, marks=pytest.mark.slow) for size in ((800, 600), (1280, 720), (1920, 1080))
]


def open_from_launcher(window, label):
    labels = [button.label for button in window.shell.scene._buttons]
    window.press("ESCAPE", *["RIGHT"] * (labels.index(label) + 1), "ENTER")


def teleport(window, cls, dx=0):
    world = window.play.world
    at = world.query(cls, Position)[0][2]
    world.add(hero_of(world), Position(at.x + dx, at.y))
    window.frames(25)


def hurt(window, entity):
    window.play.world.send(Damage(entity, 1e6))
    window.frames(25)


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_is_reached_by_keyboard_and_no_text_is_clipped_or_overlaps(open_window, size):
    window = open_window(size=size)

    def check(text):
        window.until(lambda: window.shows(text))
        assert window.layout_faults() == []

    def look_at_each_item():
        for _ in window.shell.scene.menu.items:
            window.press("DOWN")
            assert window.layout_faults() == []

    check("Theseus")
    open_from_launcher(window, "Options")
    look_at_each_item()
    window.choose("Controls")
    for section in [item.label for item in window.shell.scene.menu.items[:-1]]:
        window.choose(section)
        look_at_each_item()
        window.press("ENTER")
        check("Press a key")
        window.frames(seconds=6)
        window.press("ESCAPE")
    window.press("ESCAPE", "ESCAPE")
    for label, text in (("Credits", "pymunk"), ("Scores", "No scores yet")):
        open_from_launcher(window, label)
        check(text)
        window.press("ESCAPE")
    open_from_launcher(window, "Help")
    for game in [item.label for item in window.shell.scene.menu.items[:-1]]:
        window.choose(game)
        for _ in range(4):
            assert not window.shows("{")
            assert window.layout_faults() == []
            window.press("RIGHT")
        window.press("ESCAPE")
    window.press("ESCAPE", "UP", "ENTER")

    for mode, text in (("Endless", "Wave 1"), ("Horde", "alive"), ("Duel", "0 : 0")):
        window.choose(mode)
        look_at_each_item()
        window.choose("Start")
        window.frames(100)
        check(text)
        window.press("ESCAPE")
        check("Paused")
        window.press("UP", "ENTER", "ESCAPE")

    window.choose("Story")
    window.choose("Start")
    while window.shows("Skip"):
        assert window.layout_faults() == []
        window.press("ENTER")
    check("The Nest")
    window.press("T", "M")
    check("The Nest")
    window.press("M")
    teleport(window, Sign, -18)
    window.press("SPACE")
    check("Ariadne")
    hurt(window, hero_of(window.play.world))
    check("You have fallen")
    window.choose("Retry")
    for title in ("Giant Lizard", "Snake Goddess", "Minotaur"):
        window.frames(2)
        teleport(window, Boss, -120)
        check(title)
        hurt(window, window.play.world.query(Boss)[0][0])
        teleport(window, Exit)
    check("Narrator")
    window.press("ESCAPE")
    check("Total time")
    window.press("ENTER")
    check("Your name")
    window.type("Åsa Θησεύς Жук")
    window.press("ENTER")
    window.choose("Scores")
    check("Åsa Θησεύς Жук")


def test_accents_greek_and_cyrillic_have_glyphs_of_their_own(window):
    from ecs_game.api.view import Dialog

    def picture(text):
        window.shell.push(Dialog(window.shell, text))
        image = np.array(window.screenshot())[310:350, 600:680].tobytes()
        window.shell.close(window.shell.scene)
        return image

    letters = ["e", "é", "è", "ő", "ł", "ß", "λ", "ώ", "Ж", "й", "=", "≠"]
    assert len({picture(letter) for letter in letters}) == len(letters)
    assert picture("e\u0301") == picture("é")


def test_a_best_run_keeps_its_recording_to_watch(window, begin):
    begin(window, "endless")
    window.frames(4000)
    assert window.play.world.outcome == Outcome.LOST
    window.press("ENTER")
    window.type("Ada")
    window.press("ENTER")
    window.choose("Scores")
    window.choose("1. Ada")
    replay = window.shell.scene
    assert (replay.watching, window.shows("Replay")) == (True, True)
    window.frames(4000)
    assert replay.world.outcome == Outcome.LOST
    assert window.shows("Fallen in wave 1")
    assert SaveSlot("theseus:endless").saved_at is None


@pytest.mark.parametrize("mode", ["story", "endless", "horde"])
def test_closing_the_window_suspends_a_run_and_continue_resumes_it(open_window, begin, mode):
    window = open_window()
    begin(window, mode)
    window.hold("D")
    window.frames(200)
    state = window.play.simulation.state_hash()
    window = open_window()
    window.shell.resume(f"theseus:{mode}")
    assert window.play.simulation.state_hash() == state
    window.shell.close(window.play)
    window.frames()
    window.click("Continue")
    assert window.play.world.setup.mode == f"theseus:{mode}"


def test_a_new_stage_is_autosaved_and_a_new_run_asks_before_replacing_it(window, begin, games):
    begin(window)
    teleport(window, Boss, -120)
    hurt(window, window.play.world.query(Boss)[0][0])
    teleport(window, Exit)
    assert SaveSlot("theseus:story").load(games).stats()["stage"] == 2
    window.shell.close(window.play)
    window.shell.start(Setup("theseus:story"))
    window.choose("Continue the saved run")
    assert window.play.simulation.stats()["stage"] == 2


@pytest.mark.parametrize(
    ("mode", "options"),
    [("story", {"stage": 3}), ("endless", {"wave": 4}), ("horde", {"minute": 1}), ("endless", {})],
)
def test_practice_leaves_the_save_alone_even_when_it_ends(window, games, home, mode, options):
    SaveSlot(f"theseus:{mode}").save(Simulation(games, Setup(f"theseus:{mode}")))
    before = {path: path.read_bytes() for path in home.glob("saves/*")}
    for outcome in (Outcome.RUNNING, Outcome.LOST):
        window.shell.start(Setup(f"theseus:{mode}", options=options))
        if not options:
            window.choose("Play without saving")
        window.frames(2)
        window.play.save()
        window.play.world.outcome = outcome
        window.play.leave()
    assert {path: path.read_bytes() for path in home.glob("saves/*")} == before


def test_a_practice_run_that_was_saved_goes_on_being_saved(window, games):
    slot = SaveSlot("theseus:endless")
    slot.save(Simulation(games, Setup("theseus:endless", options={"wave": 4})))
    window.shell.resume("theseus:endless")
    window.frames(5)
    window.play.leave()
    assert slot.load(games).world.tick > 0


def test_a_damaged_save_falls_back_and_says_so(window, begin, home):
    begin(window, "endless")
    window.play.save()
    tick = window.play.world.tick
    window.frames(50)
    window.shell.close(window.play)
    save = home / "saves/theseus-endless.ecssnap"
    save.write_bytes(save.read_bytes()[:-9])
    window.shell.resume("theseus:endless")
    window.frames()
    assert window.shows("The save was damaged")
    assert "set aside" in " ".join(window.texts())
    assert window.play.world.tick == tick


def test_options_are_applied_at_once_and_saved(open_window):
    window = open_window()
    open_from_launcher(window, "Options")
    for label in ("Difficulty", "Detail", "Screen shake", "Flashes", "Music"):
        window.choose(label)
    width = window.shell.internals.canvas.width
    window.choose("Text size")
    assert window.shell.internals.canvas.width < width
    assert window.layout_faults() == []
    settings = open_window().shell.settings
    assert (settings.difficulty, settings.detail, settings.music_volume) == ("hard", "low", 0.7)
    assert (settings.shake, settings.flashes, settings.large_text) == (False, False, True)


def test_a_saved_full_screen_that_fails_falls_back_to_a_window(open_window, home, monkeypatch):
    def refuse(*arguments):
        raise RuntimeError("no such mode")

    monkeypatch.setattr(open_window().window, "set_fullscreen", refuse)
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "full_screen": True}))
    window = open_window()
    assert (window.window.fullscreen, window.shell.settings.full_screen) == (False, False)
    assert window.shows("no such mode")


def test_f3_shows_more_at_each_press_and_f12_saves_a_screenshot(window, begin, home):
    begin(window)
    window.play.speed = 0
    window.frames(300)
    changed = []
    plain = np.array(window.screenshot()).astype(int)
    for _ in range(3):
        window.press("F3")
        changed.append((np.abs(np.array(window.screenshot()) - plain) > 60).any(axis=2).sum())
    assert 2000 < changed[0] < changed[1] < changed[2]
    window.press("F12")
    (file,) = (home / "screenshots").iterdir()
    assert window.shows(file.name)


def test_an_unexpected_error_keeps_a_save_a_log_and_the_recording(open_window, begin, home, capsys):
    broken = [True]

    def explode(world):
        if broken and world.tick == 300:
            raise ZeroDivisionError("the wheel came off")

    app = create_app({"faulty": lambda app: app.add_system(explode)})
    window = open_window(app)
    window.program.catches_errors = True
    begin(window, "endless")
    window.frames(320)
    assert window.shows("Something went wrong")
    assert str(home / "logs") in "".join(window.texts())
    assert window.layout_faults() == []
    assert "the wheel came off" in next(home.glob("logs/*.log")).read_text()

    replay = Replay(app, Recording.from_bytes(next(home.glob("logs/*.ecsrec")).read_bytes()))
    with pytest.raises((ZeroDivisionError, InputError), match="the wheel came off"):
        while not replay.finished:
            replay.step()
    broken.clear()
    saved = SaveSlot("theseus:endless").load(app)
    assert saved.world.tick == 240
    for _ in range(120):
        saved.step()
    replay = Replay(app, saved.recording())
    while not replay.finished:
        replay.step()
    assert replay.diverged_at is None


NOTHING_COMPILES = """
from ecs_game.api import *
from ecs_game.api.view_testing import WindowDriver
from ecs_game.core.kernels import KERNELS
from ecs_game.frontend.desktop.capture import play_to_tick
from ecs_game.frontend.screens.loading import compile_kernels
from ecs_game.mods.warming import warm_mods

app = create_app()
window = WindowDriver(app)
compile_kernels()
warm_mods(app)
before = [len(kernel.signatures) for kernel in KERNELS]
for mode in (mode for id, mode in app.modes.items() if not id.endswith(("_coop", "_online"))):
    options = {"wave": 33} if "wave" in mode.options else {}
    play_to_tick(window.program, Simulation(app, Setup(mode.id, options=options)), 300)
    window.press("F3", "F3", "F3", "T")
    window.press("F3")
    window.shell.close(window.play)
print([kernel.__name__ for kernel, count in zip(KERNELS, before) if len(kernel.signatures) > count])
"""


@pytest.mark.slow
def test_no_kernel_compiles_after_the_loading_screen(display):
    result = subprocess.run(
        [sys.executable, "-c", NOTHING_COMPILES], capture_output=True, text=True
    )
    assert result.stdout.strip() == "[]", result.stderr[-2000:]
