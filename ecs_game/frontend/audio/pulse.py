"""Plays through PulseAudio or PipeWire, as one stream that a thread mixes.

pyglet's own driver opens a stream for each sound, waits for the server at every call, and never
connects again once the server has gone.
"""

import ctypes
import sys
import threading
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import kernel
from ecs_game.frontend.audio.samples import RATE, Clip

_BLOCK_FRAMES = RATE // 50
_BUFFER_BYTES = 4 * round(0.1 * RATE)  # long enough for the thread to wait its turn at the GIL
_RETRY_SECONDS = 1.0
_PLAYBACK, _DEFAULT = 1, 2**32 - 1
_INT16 = 3 if sys.byteorder == "little" else 4


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", ctypes.c_int), ("rate", ctypes.c_uint32), ("channels", ctypes.c_uint8))


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL("libpulse-simple.so.0")
    library.pa_simple_new.restype = ctypes.c_void_p
    return library


@dataclass(eq=False)
class PulseVoice:
    stream: "PulseStream"
    clip: Clip
    loop: bool
    volume: float = 1.0
    position: float = 0.0
    """In the clip's frames."""
    gain: float | None = None
    """The volume at the end of the last block, from which the next one glides."""

    @property
    def failed(self) -> bool:
        return not self.stream.connected

    def play(self) -> None:
        self.stream.voices += (self,)

    def delete(self) -> None:
        self.stream.voices = tuple(voice for voice in self.stream.voices if voice is not self)


class PulseStream:
    """Only its thread talks to the server. Raises OSError if the library is not installed."""

    def __init__(self) -> None:
        self.connected = False
        self.voices: tuple[PulseVoice, ...] = ()
        """Replaced and never changed, so the thread needs no lock."""
        self._library = _library()
        self._closed = threading.Event()
        threading.Thread(target=self._run, name="daedalus-pulse", daemon=True).start()

    def voice(self, clip: Clip, loop: bool) -> PulseVoice:
        return PulseVoice(self, clip, loop)

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.is_set():
            if handle := self._connect():
                try:
                    self._feed(handle)
                finally:
                    self.connected = False
                    self._library.pa_simple_free(handle)
            self._closed.wait(_RETRY_SECONDS)

    def _connect(self) -> ctypes.c_void_p:
        spec = ctypes.byref(_SampleSpec(_INT16, RATE, 2))
        buffering = (ctypes.c_uint32 * 5)(_DEFAULT, _BUFFER_BYTES, _DEFAULT, _DEFAULT, _DEFAULT)
        query = None, b"Daedalus", _PLAYBACK, None, b"Game", spec, None, buffering, None
        return ctypes.c_void_p(self._library.pa_simple_new(*query))

    def _feed(self, handle: ctypes.c_void_p) -> None:
        """Returns when the server has gone. Each write waits for room, which sets the pace."""
        mix_block((self.voice(Clip(np.zeros((1, 2), np.int16)), loop=False),))
        self.connected = True  # only now that the kernels are compiled
        while not self._closed.is_set():
            data = mix_block(self.voices).tobytes()
            if self._library.pa_simple_write(handle, data, ctypes.c_size_t(len(data)), None) < 0:
                return


def mix_block(voices: tuple[PulseVoice, ...]) -> NDArray[np.int16]:
    """The next 20 ms of them all. Kernels keep the GIL, where NumPy would lose it at each call."""
    block = np.zeros((_BLOCK_FRAMES, 2), np.float32)
    for voice in voices:
        step, volume = voice.clip.rate / RATE, float(voice.volume)
        start = volume if voice.gain is None else voice.gain
        _add_clip(block, voice.clip.frames, voice.position, step, start, volume, voice.loop)
        voice.position, voice.gain = voice.position + step * _BLOCK_FRAMES, volume
    return _to_int16(block)


@kernel
def _add_clip(
    block: NDArray[np.float32],
    frames: NDArray[np.int16],
    position: float,
    step: float,
    first_gain: float,
    last_gain: float,
    loop: bool,
) -> None:
    count = len(frames)
    for index in range(len(block) if count else 0):
        at = position + step * index
        before = int(at)
        if before >= count and not loop:
            return
        gain = first_gain + (last_gain - first_gain) * index / len(block)
        for side in range(2):
            this = float(frames[before % count, side])
            following = (
                float(frames[(before + 1) % count, side]) if loop or before + 1 < count else 0.0
            )
            block[index, side] += gain * (this + (following - this) * (at - before))


@kernel
def _to_int16(block: NDArray[np.float32]) -> NDArray[np.int16]:
    samples = np.empty(block.shape, np.int16)
    for index in range(len(block)):
        for side in range(2):
            samples[index, side] = round(min(32767.0, max(-32767.0, block[index, side])))
    return samples
