"""Measures loudness with the K-weighting and the gates of ITU-R BS.1770, in 100 ms blocks."""

import numpy as np
from numpy.typing import NDArray

from ecs_game.frontend.audio.samples import RATE, Signal

_BLOCK = RATE // 10
_SILENCE = 1e-12


def _k_weights() -> Signal:
    """The power that each bin of a block adds: a high shelf of 4 dB, and a low cut."""
    hertz = np.fft.rfftfreq(_BLOCK, 1 / RATE)
    shelf = (1 + 10**0.4 * (hertz / 1682) ** 4) / (1 + (hertz / 1682) ** 4)
    low_cut = (hertz**2 / (hertz**2 + 38.1**2)) ** 2
    weights: Signal = (2.02 * shelf * low_cut / _BLOCK).astype(np.float32)
    return weights


_WEIGHTS = _k_weights()


def integrated_loudness(signal: Signal) -> float:
    """LUFS of the whole, leaving out the pauses."""
    powers = _block_powers(signal)
    spans = np.convolve(powers, np.full(4, 0.25), "valid")
    return _to_lufs(spans[spans >= 0.1 * spans.mean()].mean())


def peak_loudness(signal: Signal) -> float:
    """LUFS of the loudest block."""
    return _to_lufs(_block_powers(signal).max())


def _block_powers(signal: Signal) -> NDArray[np.float64]:
    powers = np.zeros(-(-signal.shape[-1] // _BLOCK))
    for channel in np.atleast_2d(signal):
        blocks = np.pad(channel, (0, -len(channel) % _BLOCK)).reshape(-1, _BLOCK)
        spectra = np.fft.rfft(blocks, norm="ortho")
        # Not a matrix product, which would wake BLAS's threads.
        powers += np.einsum("ij,j->i", spectra.real**2 + spectra.imag**2, _WEIGHTS)
    return powers


def _to_lufs(power: float) -> float:
    return float(-0.691 + 10 * np.log10(max(power, _SILENCE)))
