"""Turns the content of a sound or a piece into a clip."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError
from ecs_game.features.audio.sounds import Instrument, Layer, Music, Part, SoundType
from ecs_game.frontend.audio.decoding import read_audio
from ecs_game.frontend.audio.loudness import integrated_loudness, peak_loudness
from ecs_game.frontend.audio.mixer import Mix, add_wrapped, master
from ecs_game.frontend.audio.samples import Clip, Signal, to_clip, to_frames, to_gain
from ecs_game.frontend.audio.score import (
    MAX_SOUND_SECONDS,
    Note,
    Score,
    naming,
    score_jingle,
    score_music,
)
from ecs_game.frontend.audio.synth import synthesise

MAX_SOUND_BYTES = 4 * 2**20
MAX_MUSIC_BYTES = 48 * 2**20
_MAX_NOTE_LENGTH = 16.0
_MAX_NOTE_SECONDS = 6000.0
"""Bounds the work of rendering one piece or sound."""
_ECHO_BEATS = 0.75
_UNEVENNESS = 0.08
"""No player strikes two notes alike."""
_INAUDIBLE = to_gain(-50.0)

_checked: set[int] = set()  # pieces that have passed, so that a reload lays out only what changed


def check_audio(catalog: Catalog) -> None:
    """Raises InputError for the first sound or piece that could not be rendered."""
    for id, sound in catalog.all(SoundType).items():
        with naming(f"sound {id}"):
            if sound.file:
                read_audio(catalog.asset(sound.file), MAX_SOUND_BYTES, whole=False)
            else:
                _sound_seconds(catalog, sound, _affordable(catalog, score_jingle(sound)))
    instruments = repr(catalog.all(Instrument))
    for id, music in catalog.all(Music).items():
        with naming(f"music {id}"):
            if music.file:
                read_audio(catalog.asset(music.file), MAX_MUSIC_BYTES, whole=False)
            elif (digest := hash((repr(music), instruments))) not in _checked:
                _affordable(catalog, score_music(music))
                _checked.add(digest)


def render_music(catalog: Catalog, music: Music) -> Clip:
    """One turn of the loop. The tails of its last notes sound at its start."""
    if music.file:
        return read_audio(catalog.asset(music.file), MAX_MUSIC_BYTES)
    score = _affordable(catalog, score_music(music))
    frames = to_frames(score.seconds)
    mix = Mix(frames)
    for part, notes in score.lines:
        track = _perform(catalog, part, notes, frames)
        gain = to_gain(part.level - integrated_loudness(track))
        _add_part(mix, part, track, gain, score.beat)
    return to_clip(master(_centred(mix.finish(music.room)), integrated_loudness, music.loudness))


def render_sound(catalog: Catalog, sound: SoundType) -> Clip:
    if sound.file:
        return read_audio(catalog.asset(sound.file), MAX_SOUND_BYTES)
    score = _affordable(catalog, score_jingle(sound))
    dry = to_frames(_sound_seconds(catalog, sound, score)) + 1
    mix = Mix(dry + to_frames(sound.room))
    for part, notes in score.lines:
        track = _perform(catalog, part, notes, dry)
        _add_part(mix, part, track, to_gain(part.level - peak_loudness(track)), score.beat)
    for seed, layer in enumerate(sound.layers):
        track = np.zeros(dry, np.float32)
        for start, strike in _strikes(layer, seed):
            add_wrapped(track, strike, to_frames(start))
        mix.add(track, 0, to_gain(layer.level - peak_loudness(track)), layer.pan, sound.reverb)
    return to_clip(master(_trimmed(mix.finish(sound.room)), peak_loudness, sound.loudness))


def _affordable(catalog: Catalog, score: Score) -> Score:
    total = 0.0
    for part, notes in score.lines:
        release = catalog.get(Instrument, part.instrument).release
        total += sum(_held(part, note) + release for note in notes)
    if total > _MAX_NOTE_SECONDS:
        raise InputError(f"its notes add up to more than {_MAX_NOTE_SECONDS:,.0f} s")
    return score


def _sound_seconds(catalog: Catalog, sound: SoundType, score: Score) -> float:
    """How long it lasts before the reverb."""
    ends = [
        layer.at + (layer.repeat - 1 + layer.scatter) * layer.every + _hold(layer) + layer.release
        for layer in sound.layers
    ]
    for part, notes in score.lines:
        tail = catalog.get(Instrument, part.instrument).release
        tail += 2 * _ECHO_BEATS * score.beat if part.echo else 0.0
        ends.append(max(note.start + _held(part, note) for note in notes) + tail)
    if max(ends) > MAX_SOUND_SECONDS:
        raise InputError(
            f"it lasts {max(ends):.1f} s, more than the limit of {MAX_SOUND_SECONDS:g} s"
        )
    return max(ends)


def _held(part: Part, note: Note) -> float:
    # Rounded, so that notes which are written alike share one rendering.
    return round(min(max(note.length * part.legato, 0.005), _MAX_NOTE_LENGTH), 3)


def _hold(layer: Layer) -> float:
    return layer.seconds or layer.attack + layer.decay


def _perform(catalog: Catalog, part: Part, notes: list[Note], frames: int) -> Signal:
    instrument = catalog.get(Instrument, part.instrument)

    @lru_cache(maxsize=96)
    def tone(key: int | None, held: float) -> Signal:
        hertz = instrument.pitch if key is None else 440 * 2 ** ((key - 69) / 12)
        return synthesise(instrument, hertz, held, seed=abs(key or 0))

    track = np.zeros(frames, np.float32)
    touches = np.random.default_rng(len(notes)).normal(1, _UNEVENNESS, len(notes)).tolist()
    for note, touch in zip(notes, touches, strict=True):
        signal = tone(note.key, _held(part, note)) * (note.strength * touch)
        add_wrapped(track, signal, to_frames(note.start))
    return track


def _add_part(mix: Mix, part: Part, track: Signal, gain: float, beat: float) -> None:
    mix.add(track, 0, gain, part.pan, part.reverb)
    if part.echo:
        for count, pan in ((1, -0.7), (2, 0.7)):
            mix.add(track, to_frames(count * _ECHO_BEATS * beat), gain * part.echo / count, pan, 0)


def _strikes(layer: Layer, seed: int) -> Iterator[tuple[float, Signal]]:
    random = np.random.default_rng(seed)
    glide = layer.to / layer.pitch if layer.to else 1.0
    for count in range(layer.repeat):
        late, off_pitch, weaker = (layer.scatter * random.random(3) * (count > 0)).tolist()
        hertz = layer.pitch * 2 ** (count * layer.step / 12 + off_pitch - layer.scatter / 2)
        strike = synthesise(layer, hertz, _hold(layer), glide, seed=32 * seed + count)
        # Counted from the loudest repeat, which is the last one if they swell.
        lost = count * layer.fade - min(0.0, (layer.repeat - 1) * layer.fade)
        yield layer.at + (count + late) * layer.every, strike * to_gain(-lost - 9 * weaker)


def _centred(stereo: Signal) -> Signal:
    stereo -= stereo.mean(axis=1, keepdims=True)
    return stereo


def _trimmed(stereo: Signal) -> Signal:
    """Drops the inaudible tail, and leaves both ends and the mean at zero."""
    level = np.abs(stereo).max(axis=0)
    stereo = stereo[:, : np.flatnonzero(level >= _INAUDIBLE * level.max())[-1] + 64]
    frames = stereo.shape[1]
    stereo *= np.minimum(np.arange(frames)[::-1] / min(frames / 4, 320), 1)
    arch = np.hanning(frames)
    stereo -= stereo.mean(axis=1, keepdims=True) * arch / arch.mean()
    return stereo
