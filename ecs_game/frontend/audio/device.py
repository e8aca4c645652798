"""Plays clips through pyglet. Importing this module opens the audio device."""

import ctypes
import sys
from typing import Any

import numpy as np
import pyglet

from ecs_game.frontend.audio.samples import Clip

# pyglet.media imports pyglet.gl, which would otherwise open a hidden window.
pyglet.options["shadow_window"] = False

from pyglet.media import Player, Source, get_audio_driver  # noqa: E402
from pyglet.media.codecs import AudioData, AudioFormat  # noqa: E402

_FRAME_BYTES = 4
_ALC_CONNECTED = 0x313


def is_audible() -> bool:
    """False if pyglet found no device, or only PulseAudio, for which its driver is too slow."""
    driver = get_audio_driver()
    return driver is not None and type(driver).__name__ not in ("SilentDriver", "PulseAudioDriver")


def may_use_pulse() -> bool:
    """On Linux, unless the player has left it out of $ARCADE_SOUND_BACKENDS or $PYGLET_AUDIO."""
    return sys.platform == "linux" and "pulse" in pyglet.options.audio


def is_lost_for_good() -> bool:
    """OpenAL never finds its device again, as after a restart of the sound server."""
    driver = get_audio_driver()
    if type(driver).__name__ != "OpenALDriver":
        return False
    from pyglet.media.drivers.openal import lib_alc

    device, connected = driver.device._al_device, ctypes.c_int(1)  # noqa: SLF001
    if lib_alc.alcIsExtensionPresent(device, b"ALC_EXT_disconnect") != b"\0":
        lib_alc.alcGetIntegerv(device, _ALC_CONNECTED, 1, ctypes.byref(connected))
    return not connected.value


def follow_default_device() -> None:
    """Stops XAudio2 when its device goes, and starts it when one comes. It may raise.

    pyglet does that from its clock, where an error ends the game; and it calls the players that it
    had, through weak proxies that are dead by then.
    """
    if (engine := getattr(get_audio_driver(), "_xa2_driver", None)) is None:
        return
    check = engine._check_state  # noqa: SLF001
    pyglet.clock.unschedule(check)
    try:
        check(0.0)
    except Exception:
        try:
            engine._delete_driver()  # noqa: SLF001
        finally:  # or a half-started engine would pass for a working one
            engine._xaudio2 = None  # noqa: SLF001
        raise
    finally:
        engine._players.clear()  # noqa: SLF001


class _EndlessSource(Source):  # type: ignore[misc]
    """A clip over and over, or once and then silence.

    pyglet's own looping leaves a gap. And a source that ends posts an event, which keeps its
    player alive until an event loop takes it.
    """

    def __init__(self, clip: Clip, loop: bool) -> None:
        self.audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=clip.rate)
        self._frames = clip.frames
        self._loop = loop
        self._position = 0

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> Any:
        start, count = self._position, int(num_bytes) // _FRAME_BYTES
        self._position += count
        if self._loop:
            indices = np.arange(start, start + count) % len(self._frames)
            data = self._frames.take(indices, axis=0).tobytes()
        else:
            data = self._frames[start : start + count].tobytes().ljust(count * _FRAME_BYTES, b"\0")
        return AudioData(data, len(data))


class Voice(Player):  # type: ignore[misc]
    """A player of one clip. `failed` is set if the device goes, or raises on pyglet's thread."""

    _audio_player: Any

    def __init__(self, clip: Clip, loop: bool) -> None:
        super().__init__()
        self.failed = False
        self.queue(_EndlessSource(clip, loop))

    def delete(self) -> None:
        output = self._audio_player
        try:
            if hasattr(output, "alsource"):
                # pyglet's OpenAL player leaks the buffers that are still queued when it is deleted.
                output.stop()
                output.clear()
            super().delete()
        finally:
            # Even after a failure, so that the finaliser does not raise again and print.
            self._audio_player = self._source = None
            if output is not None:
                # pyglet's thread may still hold it, if deleting failed.
                output.work = output.on_driver_destroy = _do_nothing

    def _create_audio_player(self) -> None:
        super()._create_audio_player()
        output = self._audio_player
        work, destroy = output.work, output.on_driver_destroy

        def guarded_work() -> None:
            try:
                work()
            except Exception:
                self.failed = True

        def on_driver_destroy() -> None:
            self.failed = True
            destroy()

        output.on_driver_destroy = on_driver_destroy
        # An exception there would print, and end the thread that feeds every player.
        output.work = guarded_work
        # pyglet drops or repeats samples to keep up with video, which clicks.
        output.get_audio_time_diff = lambda audio_time: (0, False)


def _do_nothing() -> None:
    pass
