"""Synthesises one note of an instrument."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecs_game.features.audio.sounds import Instrument, Wave
from ecs_game.frontend.audio.samples import RATE, Signal, to_frames, to_gain

_TABLE_SIZE = 8192
_MAX_HARMONICS = 300
_MAX_HZ = 0.48 * RATE
_PLUCK_POINT = 0.17
_VIBRATO_ONSET = 1.5
"""In cycles. A player settles on a note before shaking it."""
_HOP = 256
_WINDOW = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)
_BIN_HZ = np.maximum(np.fft.rfftfreq(2 * _HOP, 1 / RATE), 20).astype(np.float32)


def synthesise(
    instrument: Instrument, hertz: float, held: float, glide: float = 1.0, seed: int = 0
) -> Signal:
    """A note held for some seconds, and its release. Its pitch ends at `glide` times `hertz`."""
    if instrument.sustain == 0:
        held = min(held, instrument.attack + 2 * instrument.decay)
    time = np.arange(to_frames(held + instrument.release), dtype=np.float32) / RATE
    random = np.random.default_rng(seed)

    tone: Signal
    if instrument.wave == "noise":
        tone = 0.5 * random.standard_normal(len(time), np.float32)
    else:
        tone = _oscillate(instrument, _pitch_curve(instrument, hertz, glide, time), time)
    if instrument.noise:
        hiss = random.standard_normal(len(time), np.float32)
        tone += instrument.noise * hiss * _fall(time, instrument.noise_decay)
    if instrument.drive:
        tone = np.tanh(tone * (1 + instrument.drive))
    return _filter(instrument, tone) * _envelope(instrument, held, time)


def _fall(time: Signal, decay: float) -> Signal:
    # The floor keeps clear of denormal floats, which are many times slower.
    level: Signal = np.exp(np.maximum(time * (-3 / decay), -30))
    return level


def _sine(cycles: Signal) -> Signal:
    # Whole cycles are dropped first, as float32 is too coarse for the phase of a long note.
    angle: Signal = (cycles - np.floor(cycles)).astype(np.float32) * (2 * np.pi)
    return np.sin(angle, out=angle)


def _pitch_curve(instrument: Instrument, hertz: float, glide: float, time: Signal) -> Signal:
    semitones = time * float(12 * np.log2(glide) / time[-1])
    if instrument.bend:
        semitones += instrument.bend * _fall(time, instrument.bend_decay)
    if instrument.vibrato:
        cycles = time * instrument.vibrato_rate
        semitones += instrument.vibrato * np.minimum(cycles / _VIBRATO_ONSET, 1) * _sine(cycles)
    curve: Signal = np.minimum(hertz * np.exp2(semitones / 12), _MAX_HZ)
    return curve


def _oscillate(instrument: Instrument, pitch: Signal, time: Signal) -> Signal:
    cycles = np.cumsum(pitch, dtype=np.float64) / RATE
    highest = float(pitch.max())
    phase = cycles
    if instrument.fm:
        depth = instrument.fm / (2 * np.pi) * _fall(time, instrument.fm_decay)
        phase = cycles + depth * _sine(cycles * instrument.fm_ratio)

    table = _wavetable(instrument.wave, min(max(int(_MAX_HZ / highest), 1), _MAX_HARMONICS))
    tone = _look_up(table, phase)
    if instrument.detune:
        # Uneven, so that the two copies do not beat in step.
        for share, offset in ((1.0, 0.31), (-0.83, 0.57)):
            tone += 0.7 * _look_up(table, phase * 2 ** (share * instrument.detune / 1200) + offset)
        tone *= 0.7
    for ratio, amplitude, decay in instrument.overtones:
        if ratio * highest < _MAX_HZ:
            tone += amplitude * _fall(time, decay) * _sine(cycles * ratio)
    return tone


def _look_up(table: Signal, cycles: Signal) -> Signal:
    return table.take((cycles * _TABLE_SIZE).astype(np.int64) & (_TABLE_SIZE - 1))


@lru_cache(maxsize=256)
def _wavetable(wave: Wave, harmonics: int) -> Signal:
    """One cycle with no harmonic above the given one, so that nothing aliases."""
    number = np.arange(1, harmonics + 1)
    odd = number % 2
    amplitudes = {
        "sine": 1.0 * (number == 1),
        "triangle": np.sin(number * np.pi / 2) / number**2,
        "saw": 1 / number,
        "square": odd / number,
        "reed": (0.35 + 0.65 * odd) / number**0.8,
        "string": np.sin(number * np.pi * _PLUCK_POINT) / number**1.35,
    }[wave]
    spectrum = np.zeros(_TABLE_SIZE // 2 + 1, complex)
    spectrum[1 : harmonics + 1] = -1j * amplitudes
    cycle = np.fft.irfft(spectrum)
    table: Signal = (0.7 * cycle / cycle.std()).astype(np.float32)
    return table


def _filter(instrument: Instrument, tone: Signal) -> Signal:
    """Shapes the spectrum frame by frame, since NumPy has no fast recursive filter."""
    hops = len(tone) // _HOP + 2
    gain = _response(instrument, np.arange(hops, dtype=np.float32)[:, None] * (_HOP / RATE))
    if gain is None:
        return tone
    padded = np.zeros((hops + 1) * _HOP, np.float32)
    padded[_HOP : _HOP + len(tone)] = tone
    # The window is applied half before and half after, which hides the seams between frames.
    half_window = np.sqrt(_WINDOW)
    frames = sliding_window_view(padded, 2 * _HOP)[::_HOP] * half_window
    shaped = np.fft.irfft(np.fft.rfft(frames, norm="ortho") * gain, norm="ortho") * half_window
    joined: Signal = (shaped[:-1, _HOP:] + shaped[1:, :_HOP]).ravel()[: len(tone)]
    return joined


def _response(instrument: Instrument, time: Signal) -> Signal | None:
    """The filter's gain by frame and frequency, or None if it is wide open."""
    is_open = (
        instrument.lowpass == Instrument.lowpass and instrument.highpass == Instrument.highpass
    )
    if is_open and not (instrument.sweep or instrument.damping or instrument.formants):
        return None
    relative: Signal = _BIN_HZ / instrument.lowpass
    if instrument.sweep:
        relative = relative / np.exp2(instrument.sweep * _fall(time, instrument.sweep_decay))
    gain = 1 / np.sqrt(1 + np.square(np.square(relative)))
    if instrument.highpass > Instrument.highpass:
        gain /= np.sqrt(1 + (instrument.highpass / _BIN_HZ) ** 4)
    if instrument.resonance:
        gain *= 1 + (to_gain(instrument.resonance) - 1) * _peak(relative)
    if instrument.formants:
        gain *= 0.25 + sum(_peak(_BIN_HZ / formant) for formant in instrument.formants)
    if instrument.damping:
        gain = gain * _fall(time * _BIN_HZ / 1000, 3 / instrument.damping)
    response: Signal = gain.astype(np.float32)
    return response


def _peak(relative: Signal) -> Signal:
    """A resonance at 1, about a third of an octave wide."""
    gain: Signal = 1 / (1 + np.square(4 * (relative - 1 / relative)))
    return gain


def _envelope(instrument: Instrument, held: float, time: Signal) -> Signal:
    since_peak = np.maximum(time - instrument.attack, 0)
    level: Signal = _fall(since_peak, instrument.decay) * (1 - instrument.sustain)
    level += instrument.sustain
    level *= np.minimum(time / instrument.attack, 1)
    level *= np.square(np.clip(1 - (time - held) / instrument.release, 0, 1))
    if instrument.tremolo:
        level *= 1 - instrument.tremolo * np.square(_sine(time * (instrument.tremolo_rate / 2)))
    return level
