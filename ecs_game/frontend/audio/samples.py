"""The forms that sound takes: floats while it is being made, then a clip to play."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 32_000
"""Samples a second. It reaches 16 kHz, and renders a quarter faster than 44,100."""

Signal = NDArray[np.floating]
"""Shaped (frames,) or, for stereo, (2, frames). Full scale is 1, and long ones are float32."""


@dataclass(frozen=True, eq=False)
class Clip:
    frames: NDArray[np.int16]
    """Shaped (frames, 2)."""
    rate: int = RATE

    @property
    def seconds(self) -> float:
        return len(self.frames) / self.rate


def to_clip(stereo: Signal, rate: int = RATE) -> Clip:
    frames = np.empty((stereo.shape[1], 2), np.int16)
    for side in (0, 1):
        frames[:, side] = np.rint(np.clip(stereo[side], -1, 1) * 32767)
    return Clip(frames, rate)


def to_frames(seconds: float) -> int:
    return round(seconds * RATE)


def to_gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))
