import numpy as np
import pytest

from ecs_game.features.audio.sounds import Instrument, Music, SoundType
from ecs_game.frontend.audio.loudness import integrated_loudness
from ecs_game.frontend.audio.mixer import CEILING, master
from ecs_game.frontend.audio.render import render_music, render_sound
from ecs_game.frontend.audio.samples import RATE
from ecs_game.frontend.audio.synth import synthesise


def sine(hertz, seconds=2):
    return np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)


def spectrum(tone):
    """The power of the first second, in bins of 1 Hz."""
    return np.abs(np.fft.rfft(tone[:RATE] * np.blackman(RATE))) ** 2


@pytest.mark.parametrize("wave", ["sine", "triangle", "saw", "square", "reed", "string"])
def test_a_high_note_is_in_tune_and_does_not_alias(wave):
    power = spectrum(synthesise(Instrument(wave=wave, sustain=1), 2093, 1.0))
    is_harmonic = np.abs((np.arange(len(power)) + 10) % 2093 - 10) <= 10
    assert power.argmax() == 2093
    assert power[~is_harmonic].sum() < 1e-5 * power.sum()


def test_the_lowpass_falls_by_12_db_an_octave():
    plain = spectrum(synthesise(Instrument(wave="saw", sustain=1), 500, 1.0))
    dull = spectrum(synthesise(Instrument(wave="saw", sustain=1, lowpass=1000), 500, 1.0))
    assert 10 * np.log10(dull / plain)[[1000, 4000, 8000]] == pytest.approx([-3, -24, -36], abs=0.5)


def test_a_full_scale_sine_in_one_channel_measures_minus_3_lufs():
    assert integrated_loudness(sine(997)) == pytest.approx(-3.01, abs=0.1)


def test_the_limiter_holds_a_spike_and_leaves_the_rest():
    stereo = np.array([sine(440), sine(440)])
    stereo[:, RATE] = 12
    limited = master(stereo, integrated_loudness, -20)
    assert np.abs(limited).max() <= CEILING + 1e-6
    assert integrated_loudness(limited) == pytest.approx(-20, abs=0.5)


def test_the_last_notes_tail_sounds_at_the_start_of_the_loop(load_mod):
    catalog = load_mod("""
        [instrument.dot]
        decay = 0.05
        [music.late]
        arrangement = ["a"]
        parts.lead = { instrument = "dot", reverb = 1, notes = ".:7 A4" }
        sections.a.chords = "A"
    """).catalog
    frames = render_music(catalog, catalog.get(Music, "mod:late")).frames
    assert len(frames) == 2 * RATE
    assert frames[: RATE // 10].std() > 10 * frames[RATE : RATE + RATE // 10].std() > 0


@pytest.mark.parametrize(
    "layer",
    [
        "attack = 0.001, seconds = 0.001, release = 0.001",
        "attack = 8, seconds = 0.001, release = 0.001, tremolo = 1",
        "pitch = 15000, bend = 48, to = 20, vibrato = 24, fm = 24, wave = 'saw', drive = 24",
        "pitch = 20, bend = -48, lowpass = 20, highpass = 15000, sweep = -8, damping = 100",
        "repeat = 32, step = 12, fade = -12, scatter = 1, decay = 0.001",
    ],
)
@pytest.mark.filterwarnings("error")
def test_the_ends_of_every_range_render(load_mod, layer):
    catalog = load_mod(f"[sound.odd]\nloudness = -10\nlayers = [{{ {layer} }}]").catalog
    frames = render_sound(catalog, catalog.get(SoundType, "mod:odd")).frames
    assert np.abs(frames).max() <= CEILING * 32767 + 1
