"""Devices that go and come back: pyglet's XAudio2 driver, and a real PulseAudio server."""

import ctypes
import gc
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from unittest.mock import MagicMock

import numpy as np
import pytest

from ecs_game.frontend.audio.output import Output, quiet_audio_start
from ecs_game.frontend.audio.pulse import PulseVoice, mix_block
from ecs_game.frontend.audio.samples import RATE, Clip

RAMP = np.arange(1000, dtype=np.int16).repeat(2).reshape(-1, 2)


def test_the_mixer_loops_resamples_ends_and_clips():
    def heard(*voices):
        return np.vstack([mix_block(voices) for _ in range(4)])[:, 0]

    assert (heard(PulseVoice(None, Clip(RAMP), loop=True)) == np.arange(2560) % 1000).all()
    octave_up = heard(PulseVoice(None, Clip(RAMP, 2 * RATE), loop=False, volume=0.5))
    assert (octave_up[:500] == np.arange(500)).all() and not octave_up[500:].any()
    loud = [PulseVoice(None, Clip(RAMP * 30), loop=True) for _ in range(2)]
    assert (heard(*loud)[:1000] == np.minimum(np.arange(1000) * 60, 32767)).all()


@pytest.fixture
def xaudio2(monkeypatch):
    """pyglet's own driver, over a stand-in for the DLL."""
    with quiet_audio_start():
        device = pytest.importorskip("ecs_game.frontend.audio.device", exc_type=ImportError)
    from pyglet.media import player

    windows, dll, package = MagicMock(), MagicMock(), "pyglet.media.drivers.xaudio2"
    windows.com.COMObject = object
    for name in ("pyglet.libs.win32", "pyglet.media.devices", "pyglet.media.devices.base"):
        monkeypatch.setitem(sys.modules, name, windows)
    for name in (package, f"{package}.interface", f"{package}.adaptation"):
        monkeypatch.setitem(sys.modules, name, None)  # so that the entry is put back afterwards
        del sys.modules[name]
    monkeypatch.setitem(sys.modules, f"{package}.lib_xaudio2", dll)
    interface = importlib.import_module(f"{package}.interface")
    for name in ("byref", "pointer"):
        monkeypatch.setattr(interface, name, lambda value: value)
    dll.XAUDIO2_VOICE_DETAILS().InputChannels = 2
    dll.XAUDIO2_VOICE_STATE().BuffersQueued = dll.XAUDIO2_VOICE_STATE().SamplesPlayed = 0
    dll.default_dsp_calculation = ctypes.c_int()
    driver = importlib.import_module(package).create_audio_driver()
    for module in (player, device):
        monkeypatch.setattr(module, "get_audio_driver", lambda: driver)
    engine = driver._xa2_driver
    yield dll, lambda output: engine.on_default_changed(output, windows.DeviceFlow.OUTPUT)
    engine.delete()
    driver.delete()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("first_try_fails", [False, True])
def test_xaudio2_plays_on_when_its_only_device_is_replugged(xaudio2, first_try_fails):
    import pyglet

    dll, set_default_device = xaudio2
    output, clock = Output(), pyglet.clock.get_default()

    def run(seconds):
        for _ in range(2 * seconds):
            output.update(0.5)
            clock.last_ts = clock.time() + 1  # all that pyglet has scheduled is due
            clock.call_scheduled_functions(0.5)
        gc.collect()

    assert output.start(Clip(RAMP), 1.0, loop=True)
    set_default_device(None)
    run(6)
    assert not output.voices and output.start(Clip(RAMP), 1.0) is None
    set_default_device("headphones")
    if first_try_fails:
        dll.IXAudio2().CreateMasteringVoice.side_effect = [OSError("not ready"), 0]
    run(6)
    assert output.start(Clip(RAMP), 1.0)
    assert dll.IXAudio2().CreateMasteringVoice.call_count == 2 + first_try_fails
    output.close()


PLAYER = """
import select, sys
import numpy as np, pyglet
pyglet.options.audio = sys.argv[1:]
from ecs_game.frontend.audio.output import Output
from ecs_game.frontend.audio.samples import Clip
output = Output()
print(flush=True)
tone = Clip((8000 * np.sin(np.arange(64_000) * np.pi / 64)).astype(np.int16).reshape(-1, 2))
while not select.select([sys.stdin], [], [], 0.02)[0]:
    output.update(0.1)
    if not output.voices:
        output.start(tone, 1.0, loop=True)
output.close()
"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="PulseAudio is not installed")
@pytest.mark.parametrize("drivers", [("pulse",), ("openal", "pulse")])
def test_sound_returns_when_the_sound_server_is_restarted(drivers):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        own = {"HOME": folder, "XDG_RUNTIME_DIR": folder, "PULSE_SERVER": f"unix:{folder}/socket"}
        env, player = os.environ | own | {"ALSOFT_DRIVERS": "pulse"}, None
        modules = (
            "-Lmodule-null-sink sink_name=null",
            f"-Lmodule-native-protocol-unix auth-anonymous=1 socket={folder}/socket",
        )
        serve = ["pulseaudio", "-n", "--exit-idle-time=60", "--use-pid-file=no", *modules]
        try:
            for _ in range(3):
                with subprocess.Popen(serve, env=env, stderr=subprocess.DEVNULL) as server:
                    try:
                        wait_until(["pactl", "info"], env)
                        if player is None:
                            player = subprocess.Popen(
                                [sys.executable, "-c", PLAYER, *drivers],
                                stdin=subprocess.PIPE,
                                stdout=subprocess.PIPE,
                                env=os.environ | env | {"HOME": os.environ["HOME"]},
                            )
                            player.stdout.readline()
                        assert hears_the_tone(env)
                    finally:
                        server.kill()
            player.communicate(timeout=60)
            assert player.returncode == 0
        finally:
            if player:
                player.kill()


def wait_until(command, env):
    deadline = time.monotonic() + 60
    while subprocess.run(command, env=env, capture_output=True).returncode:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def hears_the_tone(env):
    record = ["parec", "--device=null.monitor", "--latency-msec=50", "--channels=1", "--rate=32000"]
    with subprocess.Popen(record, env=env, stdout=subprocess.PIPE) as recorder:
        try:
            halves = (np.frombuffer(recorder.stdout.read(32_000), np.int16) for _ in range(120))
            # 500 Hz, for half a second with no gap
            return any(abs(np.fft.rfft(half)[250]) / 8000 > 7000 for half in halves)
        finally:
            recorder.kill()
