"""Drives real pyglet players, on pyglet's silent driver."""

import gc
import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import wait

import numpy as np
import pytest

from ecs_game.content.loading import load_content
from ecs_game.core.errors import InputError
from ecs_game.frontend.audio import Audio, quiet_audio_start
from ecs_game.frontend.audio.playback import MAX_EFFECTS, MAX_PIECES

FRAME = 1 / 60
CONTENT = (
    "[instrument.plain]\n"
    "[sound.blip]\nlayers = [{ decay = 0.1 }]\nvoices = 2\n"
    "[sound.loud]\nlayers = [{ decay = 2 }]\nloudness = -12\n"
    + "".join(f"[sound.s{n}]\nlayers = [{{ decay = 0.6 }}]\n" for n in range(30))
    + "".join(
        f"[music.m{n}]\narrangement = ['a']\nroom = 0.2\nsections.a.chords = 'C'\n"
        "parts.lead = { instrument = 'plain', notes = 'c:8' }\n"
        for n in range(6)
    )
)


@pytest.fixture
def device(monkeypatch):
    with quiet_audio_start():
        device = pytest.importorskip("ecs_game.frontend.audio.device", exc_type=ImportError)
    from pyglet.media import player
    from pyglet.media.drivers.silent import create_audio_driver

    driver = create_audio_driver()
    monkeypatch.setattr(player, "get_audio_driver", lambda: driver)
    monkeypatch.setattr(device, "is_audible", lambda: True)
    yield device
    driver.delete()


@pytest.fixture
def app(load_mod):
    return load_mod(CONTENT)


@pytest.fixture
def audio(device, app):
    audio = Audio(app.catalog)
    yield audio
    audio.close()


def run(audio, seconds):
    for _ in range(round(seconds / FRAME)):
        audio.update(FRAME)
        wait(audio._clips._pieces.values())


def volumes(audio):
    return sorted(voice.volume for voice in audio._output.voices)


def pull(voice, frames):
    voice.pause()
    voice.source._position = 0
    return np.frombuffer(voice.source.get_audio_data(4 * frames).data, np.int16).reshape(-1, 2)


def test_a_sound_frees_its_player_when_it_ends(audio):
    audio.play("mod:blip")
    audio.update(5.0)
    assert len(audio._output.voices) == 1, "a hitch must not cut a sound short"
    run(audio, 1)
    assert len(audio._output.voices) == 0


def test_an_unknown_id_is_refused(audio):
    with pytest.raises(InputError, match="did you mean 'mod:blip'"):
        audio.play("mod:blop")
    with pytest.raises(InputError, match="no music"):
        audio.play_music("mod:blip")


def test_one_sound_is_limited_by_its_cooldown_and_voices(audio):
    for _ in range(500):
        audio.play("mod:loud")
    assert len(audio._output.voices) == 1
    for _ in range(30):
        audio.update(FRAME)
        audio.play("mod:loud")
    assert len(audio._output.voices) == 3


def test_a_loud_sound_is_heard_through_a_crowd(audio):
    for _ in range(10):
        for number in range(30):
            audio.play(f"mod:s{number}")
        audio.update(FRAME)
    assert len(audio._output.voices) == MAX_EFFECTS
    audio.play("mod:loud")
    assert len(audio._output.voices) == MAX_EFFECTS
    assert audio._effects[-1].id == "mod:loud"


def test_pan_and_pitch(audio):
    rates = set()
    for _ in range(8):
        audio.play("mod:blip", pan=-1)
        (voice,) = audio._output.voices
        rates.add(voice.source.audio_format.sample_rate)
        frames = pull(voice, 1000)
        assert frames[:, 0].any()
        assert not frames[:, 1].any()
        run(audio, 1)
    assert len(rates) > 1
    assert max(rates) / min(rates) < 2 ** (1.5 / 12)


def test_volumes_apply_at_once(audio):
    audio.play_music("mod:m0")
    run(audio, 1)
    audio.play("mod:blip", volume=0.5)
    audio.set_volumes(0.5, 0.8, 0.4)
    assert volumes(audio) == pytest.approx([0.1, 0.4])
    audio.set_volumes(7, float("nan"), -1)
    assert volumes(audio) == [0, 0]


def test_music_cross_fades_and_does_not_restart(audio):
    audio.play_music("mod:m0")
    run(audio, 1)
    first = set(audio._output.voices)
    audio.play_music("mod:m0")
    run(audio, 1)
    assert audio._output.voices == first
    audio.play_music("mod:m1")
    run(audio, 0.2)
    assert [0 < volume < 1 for volume in volumes(audio)] == [True, True]
    run(audio, 2)
    assert volumes(audio) == [1]
    assert audio._output.voices != first
    audio.play_music(None)
    run(audio, 2)
    assert len(audio._output.voices) == 0


def test_music_loops_with_no_gap(audio):
    audio.play_music("mod:m0")
    run(audio, 1)
    (voice,) = audio._output.voices
    loop = audio._clips.music("mod:m0").frames
    assert np.array_equal(pull(voice, 2 * len(loop)), np.vstack([loop, loop]))


def test_a_hundred_changes_of_music_keep_few_players_and_pieces(audio):
    for change in range(100):
        audio.play_music(f"mod:m{change % 6}")
        run(audio, 0.2)
        assert len(audio._output.voices) <= MAX_PIECES
    assert len(audio._clips._pieces) <= 4


def test_reload_plays_the_new_content(audio, app, tmp_path):
    audio.play_music("mod:m0")
    run(audio, 1)
    (tmp_path / "audio.toml").write_text(CONTENT.replace("'C'", "'C | G'"))
    load_content(app)
    audio.reload(audio._catalog)
    run(audio, 2)
    (voice,) = audio._output.voices
    assert len(voice.source._frames) == 4 * voice.source.audio_format.sample_rate
    (tmp_path / "audio.toml").write_text("")
    load_content(app)
    audio.reload(audio._catalog)
    run(audio, 2)
    assert len(audio._output.voices) == 0


def test_nothing_plays_after_close(audio):
    audio.play("mod:blip")
    audio.close()
    audio.play("mod:loud")
    audio.play_music("mod:m0")
    run(audio, 6)
    assert len(audio._output.voices) == 0


@pytest.mark.parametrize("sounds", [2_000, pytest.param(10_000, marks=pytest.mark.slow)])
def test_memory_and_players_are_flat_over_thousands_of_sounds(audio, device, sounds):
    def play(count):
        for number in range(count):
            audio.play(f"mod:s{number % 30}", pan=0.5)
            assert audio._starts == 1
            audio.update(0.1)
        run(audio, 2)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    play(100)
    tracemalloc.start()
    try:
        before, after = play(100), play(sounds)
    finally:
        tracemalloc.stop()
    assert after - before < 5 * sounds
    assert len(audio._output.voices) == 0
    assert not any(type(each) is device.Voice for each in gc.get_objects())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("broken", ["__init__", "play", "set_volume", "delete", "prefill_audio"])
def test_a_failing_device_is_silent_and_recovers(audio, monkeypatch, capfd, broken):
    from pyglet.media.drivers.silent.adaptation import SilentAudioPlayer

    audio.play_music("mod:m0")
    run(audio, 1)
    with monkeypatch.context() as patch:
        patch.setattr(SilentAudioPlayer, broken, lambda *_: 1 / 0)
        audio.play("mod:blip")
        audio.set_volumes(0.5, 1, 1)
        run(audio, 1)
        gc.collect()
    run(audio, 6)
    assert volumes(audio) == [0.5]
    assert capfd.readouterr() == ("", "")


def test_a_failure_on_pyglets_thread_is_contained(audio):
    audio.play_music("mod:m0")
    run(audio, 1)
    (voice,) = audio._output.voices
    voice._audio_player._update_play_cursor = lambda: 1 / 0
    voice._audio_player.work()
    audio.update(FRAME)
    assert len(audio._output.voices) == 0
    run(audio, 6)
    assert volumes(audio) == [1]


@pytest.mark.parametrize(
    "setup",
    ["import pyglet; pyglet.options['audio'] = ('openal',)", "sys.modules['pyglet'] = None"],
)
def test_without_a_device_nothing_is_printed(setup):
    program = f"""
import sys
from ecs_game.core.app import App
from ecs_game.features.audio.sounds import Layer
from ecs_game.features.audio.sounds import SoundType
from ecs_game.features.audio.plugin import plugin as add_sound_types
from ecs_game.frontend.audio import Audio
assert "pyglet.media" not in sys.modules and "arcade" not in sys.modules
{setup}
app = App()
add_sound_types(app)
app.catalog.data.entries[SoundType]["mod:blip"] = SoundType(layers=(Layer(),))
audio = Audio(app.catalog)
audio.play("mod:blip")
audio.update(0.1)
assert len(audio._output.voices) == 0
"""
    environment = os.environ | {"ALSOFT_DRIVERS": "none", "ALSOFT_LOGLEVEL": "3"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_openal_gets_its_buffers_back():
    """They lie outside Python's heap, and the silent driver has none."""
    program = """
import numpy as np
from ecs_game.frontend.audio.output import Output
from ecs_game.frontend.audio.samples import Clip
import pyglet
pyglet.options["audio"] = ("openal",)
output = Output()
if output.ready:
    from pyglet.media import get_audio_driver
    for _ in range(300):
        output.stop(output.start(Clip(np.zeros((100, 2), np.int16)), 1.0))
    assert output.ready
    print(get_audio_driver().device.buffer_pool.get_buffer().name)
"""
    environment = os.environ | {"ALSOFT_DRIVERS": "null"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    if not done.stdout:
        pytest.skip("OpenAL is not installed")
    assert int(done.stdout) < 10, "each play made a new buffer"
