"""Places mono signals in a stereo room, and masters the result."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ecs_game.frontend.audio.samples import RATE, Signal, to_frames, to_gain

CEILING = to_gain(-2.0)
"""No synthesised sample is above this, which leaves room for the device's resampling."""
_LIMITER_BLOCK = 128
_PRE_DELAY = 0.015


class Mix:
    """A ring of stereo samples: whatever runs past its end sounds at its start."""

    def __init__(self, frames: int) -> None:
        self._dry = np.zeros((2, frames), np.float32)
        self._to_reverb = np.zeros(frames, np.float32)

    def add(self, signal: Signal, start: int, gain: float, pan: float, reverb: float) -> None:
        angle = (pan + 1) * math.pi / 4
        add_wrapped(self._dry[0], signal * (gain * math.cos(angle)), start)
        add_wrapped(self._dry[1], signal * (gain * math.sin(angle)), start)
        if reverb:
            add_wrapped(self._to_reverb, signal * (gain * reverb), start)

    def finish(self, room: float) -> Signal:
        """Adds the reverb, and returns the mix."""
        if self._to_reverb.any():
            response = _room_response(room)
            length = response.shape[1]
            size = 1 << (length + min(2 * length, len(self._to_reverb))).bit_length()
            spectrum = np.fft.rfft(response, size)
            for start in range(0, len(self._to_reverb), size - length):
                block = self._to_reverb[start : start + size - length]
                wet = np.fft.irfft(np.fft.rfft(block, size, norm="ortho") * spectrum, norm="ortho")
                for side in (0, 1):
                    add_wrapped(self._dry[side], wet[side, : len(block) + length], start)
        return self._dry


def add_wrapped(ring: Signal, signal: Signal, start: int) -> None:
    start %= len(ring)
    while len(signal):
        count = min(len(signal), len(ring) - start)
        ring[start : start + count] += signal[:count]
        signal, start = signal[count:], 0


def master(stereo: Signal, measure: Callable[[Signal], float], loudness: float) -> Signal:
    """Brings a mix to a loudness in LUFS, and ducks the peaks that would pass the ceiling."""
    stereo *= to_gain(loudness - measure(stereo))
    frames = stereo.shape[1]
    starts = np.arange(0, frames, _LIMITER_BLOCK)
    peaks = np.maximum.reduceat(np.abs(stereo).max(axis=0), starts)
    if peaks.max() > CEILING:
        allowed = CEILING / np.maximum(peaks, CEILING)
        # The minimum spans more blocks than the mean, so smoothing never lets a peak through.
        held = np.min([np.roll(allowed, shift) for shift in range(-3, 4)], axis=0)
        smooth = np.mean([np.roll(held, shift) for shift in range(-2, 3)], axis=0)
        gains = np.interp(np.arange(frames), [*starts, frames], [*smooth, smooth[0]])
        stereo *= gains.astype(np.float32)
    return stereo


@lru_cache(maxsize=8)
def _room_response(room: float) -> Signal:
    """Decaying noise, different in each ear, in which the treble dies first."""
    frames = to_frames(room)
    size = 1 << frames.bit_length()
    time = np.arange(frames) / RATE
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    noise = np.fft.rfft(np.random.default_rng(1).standard_normal((2, size)))
    # Reverberant bass is only mud.
    noise *= hertz**2 / (hertz**2 + 180**2)
    dull = 1 / (1 + (hertz / 2200) ** 2)
    bright = (1 - dull) / (1 + (hertz / 6000) ** 2)
    response = np.zeros((2, frames))
    for band, seconds in ((dull, room), (bright, 0.45 * room)):
        response += np.fft.irfft(noise * band)[:, :frames] * 10 ** (-3 * time / seconds)
    response *= np.clip(time / _PRE_DELAY - 1, 0, 1)
    # Scaled so that a send of 1 is about as loud as the dry sound in the midrange.
    scaled: Signal = (0.4 * response / np.sqrt(np.square(response[0]).sum())).astype(np.float32)
    return scaled
