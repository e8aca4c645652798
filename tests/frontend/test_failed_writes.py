"""A full or read-only folder, and damaged or newer files: the player is told, and loses nothing."""

import dataclasses
import errno
import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from ecs_game.api import Checkpoint, Damage, Recording, SaveSlot, Setup
from ecs_game.core.envelope import SNAPSHOT
from ecs_game.games.theseus.hero import hero_of

SLOW = pytest.mark.slow
MODE = "theseus:endless"
SAVE = "saves/theseus-endless.ecssnap"
REAL_DISK = os.environ.get("ECS_GAME_TEST_DISK")  # set only by the test that has its own mounts


class Disk:
    """The user folder. In the everyday tests, it is the system's `fsync` that finds it full."""

    cause = os.strerror(errno.EROFS if REAL_DISK == "read-only" else errno.ENOSPC)

    def __init__(self, home, monkeypatch):
        self.home, self._monkeypatch = home, monkeypatch

    @contextmanager
    def failing(self):
        before = self.contents()
        with {"full": self._full, "read-only": self._read_only, None: self._mocked}[REAL_DISK]():
            yield
        after = self.contents()
        assert after.items() <= before.items(), "a file was changed or half written"
        assert {name for name in before.keys() - after.keys() if ".ecssnap" not in name} == set()

    def contents(self):
        files = (path for path in self.home.rglob("[!.]*") if path.is_file())
        return {str(path): path.read_bytes() for path in files}

    @contextmanager
    def _mocked(self):
        def refuse(descriptor):
            raise OSError(errno.ENOSPC, self.cause)

        with self._monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    @contextmanager
    def _full(self):
        with suppress(OSError), (self.home / ".filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))
        yield
        (self.home / ".filler").unlink()

    @contextmanager
    def _read_only(self):
        subprocess.run(["mount", "-o", "bind,ro", self.home, self.home], check=True)
        yield
        subprocess.run(["umount", "-l", self.home], check=True)


@pytest.fixture
def disk(home, monkeypatch):
    home.mkdir()
    if REAL_DISK:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", home], check=True)
    return Disk(home, monkeypatch)


@pytest.fixture
def small(open_window):
    """The smallest canvas, where a long message has the least room."""
    return lambda: open_window(size=(800, 480))


def told(window, *words):
    """Whether one message has all these words. Notices that have been read are dismissed."""
    window.frames()
    assert window.layout_faults() == []
    drawn = "".join(text for text, _ in window.shell.internals.canvas.drawn_texts)
    messages = [text.replace(" ", "") for text in (drawn, *window.shell.internals.notices.waiting)]
    window.shell.internals.notices.clear()
    return any(all(word.replace(" ", "") in text for word in words) for text in messages)


def open_options(window):
    from ecs_game.api.view import options_screen

    window.shell.push(options_screen(window.shell))


def reach_a_checkpoint(window):
    window.play.world.send(Checkpoint())
    window.frames(2)


def fall(window):
    window.play.world.send(Damage(hero_of(window.play.world), 1e6))
    window.frames(20, 0.1)


def enter_name(window, name):
    window.choose("A top ten")
    window.type(name)
    window.press("ENTER")


def wait_for_the_next_try(window):
    window.frames(2, 6)


def saved_tick(games):
    return SaveSlot(MODE).load(games).world.tick


def test_disk_options_still_apply_and_are_all_saved_once_there_is_room(disk, small):
    window = small()
    open_options(window)
    window.choose("Flashes")
    with disk.failing():
        window.choose("Difficulty")
        assert told(window, "Not saved: the options", "settings.json", disk.cause)
        window.press("F12")
        assert told(window, "Not saved: the screenshot", disk.cause)
        window.choose("Detail")
        assert (window.shell.settings.difficulty, window.shell.settings.detail) == ("hard", "low")
    wait_for_the_next_try(window)
    assert window.shell.internals.notices.waiting == ["Saved after all: the options."]
    settings = small().shell.settings
    assert (settings.difficulty, settings.detail, settings.flashes) == ("hard", "low", False)


def test_disk_a_run_goes_on_and_is_not_left_or_quit_unsaved_without_asking(
    disk, small, begin, games
):
    window = small()
    begin(window, "endless")
    reach_a_checkpoint(window)
    play, first = window.play, saved_tick(games)
    with disk.failing():
        reach_a_checkpoint(window)
        assert told(window, "Not saved: your run", disk.cause)
        reach_a_checkpoint(window)
        assert not told(window, "Not saved"), "once is enough"
        assert play.world.tick > first + 4
        window.press("ESCAPE")
        window.choose("Save and leave")
        assert told(window, "If you leave now, you lose your run", disk.cause)
        window.choose("Stay")
        window.window.on_close()
        assert told(window, "If you quit now, you lose your run", disk.cause)
        window.choose("Try again")
        assert (window.play, saved_tick(games)) == (play, first)
    window.choose("Try again")
    assert window.program.exiting
    assert saved_tick(games) == play.world.tick


@pytest.mark.parametrize(
    "how", ["second close", *(pytest.param(how, marks=SLOW) for how in ("button", "signal"))]
)
def test_disk_quitting_anyway_keeps_the_last_save(disk, small, begin, games, capsys, how):
    window = small()
    begin(window, "endless")
    window.play.save()
    first = saved_tick(games)
    window.frames(5)
    with disk.failing():
        if how == "signal":
            window.program.exit()
        else:
            window.window.on_close()
            assert not window.program.exiting
            window.choose("Quit anyway") if how == "button" else window.window.on_close()
    assert (window.program.exiting, saved_tick(games)) == (True, first)
    assert disk.cause in capsys.readouterr().err


def test_disk_a_score_its_name_and_the_recordings_are_held_until_there_is_room(disk, small, begin):
    window = small()
    window.program.runs.record_to = record = disk.home / "run.ecsrec"
    begin(window, "endless")
    with disk.failing():
        fall(window)
        assert told(window, "Not saved: the score", "scores.json", disk.cause)
        enter_name(window, "Ada")
        assert told(window, "The score is not saved yet")
        ticks = window.play.world.tick
        window.choose("Leave")
        assert told(window, "Not saved: the recording", disk.cause)
        window.window.on_close()
        assert told(window, "the score", "the options", "the recording", disk.cause)
        window.choose("Stay")
    wait_for_the_next_try(window)
    (table,) = json.loads((disk.home / "scores.json").read_text())["tables"].values()
    assert [entry["name"] for entry in table] == ["Ada"]
    assert (disk.home / f"recordings/{table[0]['run_id']}.ecsrec").exists()
    assert Recording.from_bytes(record.read_bytes()).ticks == ticks
    window.window.on_close()
    assert window.program.exiting


def test_disk_a_crash_says_what_was_not_written_and_holds_the_run(disk, small, begin):
    window = small()
    begin(window, "endless")
    window.frames(250)
    window.program.catches_errors = True
    with disk.failing():
        window.play.view.update = lambda seconds: 1 / 0
        window.frames()
        assert told(window, "Your run is not saved yet", "log could not be written", disk.cause)
        window.choose("OK")
    window.shell.resume(MODE)
    assert window.play.world.tick == 240


@SLOW
@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_all_of_those_hold_on_a_real_file_system(display, trouble):
    own_mounts = ["unshare", "--map-root-user", "--mount"]
    if sys.platform != "linux" or subprocess.run([*own_mounts, "true"]).returncode:
        pytest.skip("it needs a mount namespace of its own")
    result = subprocess.run(
        [*own_mounts, sys.executable, "-m", "pytest", __file__, "-m", "", "-k", "test_disk_"],
        env=os.environ | {"ECS_GAME_TEST_DISK": trouble},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-6000:]
    assert "skipped" not in result.stdout


def test_newer_settings_and_scores_are_named_and_left_as_they_are(home, small, begin):
    home.mkdir()
    newer = b'{"version": 99}'
    for name in ("settings.json", "scores.json"):
        (home / name).write_bytes(newer)
    window = small()
    assert told(window, "The default options are in use", "update the game")
    window.press("F11", "F11")
    assert told(window, "Not saved: the options", "update the game")
    begin(window, "endless")
    fall(window)
    assert told(window, "Not saved: the score", "update the game")
    window.press("ENTER", "ENTER")
    window.choose("Scores")
    assert told(window, "scores cannot be read", "update the game")
    assert not window.shows("No scores yet")
    window.program.exit()
    assert {(home / name).read_bytes() for name in ("settings.json", "scores.json")} == {newer}


def test_settings_and_scores_that_are_damaged_while_playing_are_set_aside(home, small, begin):
    window = small()
    begin(window, "endless")
    for name in ("settings.json", "scores.json"):
        (home / name).write_text('{"version": 1, "tab')
    fall(window)
    assert told(window, "scores.json cannot be used", "set aside as scores.json.damaged-1")
    enter_name(window, "Ada")
    assert told(window, "settings.json cannot be used", "set aside as settings.json.damaged-1")
    assert {path.read_text() for path in home.glob("*.damaged-1")} == {'{"version": 1, "tab'}
    window.choose("Scores")
    assert window.shows("Ada")
    open_options(window)
    window.choose("Flashes")
    (home / "settings.json").write_text("")
    window = small()
    assert told(window, "settings.json cannot be used", "The one before it was loaded")
    assert window.shell.settings.name == "Ada"


def test_a_newer_save_is_neither_opened_nor_replaced_and_a_damaged_one_is_set_aside(home, small):
    (home / "saves").mkdir(parents=True)
    newer = dataclasses.replace(SNAPSHOT, version=SNAPSHOT.version + 1).pack({})
    (home / SAVE).write_bytes(newer)
    window = small()
    window.click("Continue")
    assert told(window, "This save cannot be opened", "update the game", "It is unchanged")
    window.choose("OK")
    window.shell.start(Setup(MODE))
    window.choose("Start again")
    assert told(window, "Not saved: your run", "update the game")
    assert (home / SAVE).read_bytes() == newer
    (home / SAVE).write_bytes(b"damaged")
    reach_a_checkpoint(window)
    assert told(window, "cannot be used", "set aside")
    assert (home / f"{SAVE}.damaged-1").read_bytes() == b"damaged"


OTHER_COPY = """
import sys
from ecs_game.api import InputError, SaveSlot
slot = SaveSlot("theseus:endless")
for line in sys.stdin:
    try:
        getattr(slot, line.strip())()
        print("done", flush=True)
    except InputError:
        print("refused", flush=True)
"""


def test_a_run_is_open_in_one_copy_of_the_game_at_a_time(small, begin):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", OTHER_COPY], **pipes) as other:

        def other_copy(verb):
            print(verb, file=other.stdin, flush=True)
            return other.stdout.readline().strip()

        window = small()
        begin(window, "endless")
        assert other_copy("claim") == "refused"
        window.program.catches_errors, window.play.view.update = True, lambda seconds: 1 / 0
        window.frames()
        assert other_copy("claim") == "done"
        window.shell.resume(MODE)
        assert told(window, "open in another copy")
        window.shell.start(Setup(MODE))
        window.choose("Start again")
        assert told(window, "open in another copy")
        other_copy("release")
        window.shell.resume(MODE)
        assert other_copy("claim") == "refused"
        window.play.leave()
        assert other_copy("claim") == "done"
