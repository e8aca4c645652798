"""Sounds, music and instruments as content. `frontend.audio` turns them into samples."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.core.catalog import ref
from ecs_game.core.errors import InputError
from ecs_game.core.schema import AssetId, Share

SoundId = Annotated[str, ref("sound")]
"""The id of a `[sound.NAME]` table."""

MusicId = Annotated[str, ref("music")]
"""The id of a `[music.NAME]` table."""

InstrumentId = Annotated[str, ref("instrument")]

Wave = Literal["sine", "triangle", "saw", "square", "reed", "string", "noise"]

_Seconds = Annotated[float, Meta(ge=0.001, le=8)]
_Delay = Annotated[float, Meta(ge=0, le=8)]
_Hertz = Annotated[float, Meta(ge=20, le=15_000)]
_Rate = Annotated[float, Meta(gt=0, le=200)]
_Ratio = Annotated[float, Meta(gt=0, le=32)]
_Amount = Annotated[float, Meta(ge=0, le=24)]
_Level = Annotated[float, Meta(ge=-40, le=12)]
_Loudness = Annotated[float, Meta(ge=-40, le=-10)]
_Pan = Annotated[float, Meta(ge=-1, le=1)]
_Tempo = Annotated[float, Meta(ge=30, le=600)]
_Notes = Annotated[str, Meta(max_length=4000)]
_Section = Annotated[dict[str, _Notes], Meta(max_length=17)]


@dataclass(frozen=True, kw_only=True)
class Instrument:
    """An `[instrument.NAME]` table: an oscillator, then a filter, then an envelope."""

    wave: Wave = "sine"
    pitch: _Hertz = 220.0
    """Of a drum hit or a layer. A written note has its own."""
    overtones: Annotated[tuple[tuple[_Ratio, Share, _Seconds], ...], Meta(max_length=8)] = ()
    """Added sines, for bells and bars: (times the pitch, amplitude, decay)."""
    detune: Annotated[float, Meta(ge=0, le=100)] = 0.0
    """Cents. Adds a copy above and one below, as in an ensemble."""
    fm: _Amount = 0.0
    """Radians of phase modulation, by a sine at `fm_ratio` times the pitch."""
    fm_ratio: _Ratio = 1.0
    fm_decay: _Seconds = 8.0
    noise: Annotated[float, Meta(ge=0, le=4)] = 0.0
    """Breath, a pick or a snare."""
    noise_decay: _Seconds = 8.0
    drive: _Amount = 0.0

    bend: Annotated[float, Meta(ge=-48, le=48)] = 0.0
    """Semitones off pitch at the start."""
    bend_decay: _Seconds = 0.1
    vibrato: _Amount = 0.0
    """Semitones."""
    vibrato_rate: _Rate = 5.3
    tremolo: Share = 0.0
    tremolo_rate: _Rate = 6.0

    lowpass: _Hertz = 15_000.0
    highpass: _Hertz = 20.0
    resonance: _Amount = 0.0
    """dB of peak at `lowpass`."""
    sweep: Annotated[float, Meta(ge=-8, le=8)] = 0.0
    """Octaves that `lowpass` is off at the start."""
    sweep_decay: _Seconds = 0.3
    damping: Annotated[float, Meta(ge=0, le=100)] = 0.0
    """How much faster high partials die, as on a string: 1/s for each kHz."""
    formants: Annotated[tuple[_Hertz, ...], Meta(max_length=4)] = ()
    """The fixed resonances of a throat or a body."""

    attack: _Seconds = 0.003
    decay: _Seconds = 0.5
    """Like every decay here, the time in which 95% of the way is gone."""
    sustain: Share = 0.0
    release: _Seconds = 0.05


@dataclass(frozen=True, kw_only=True)
class Layer(Instrument):
    """One strand of a sound: an instrument written in place, and how it is played."""

    seconds: _Seconds | None = None
    """How long it is held. The default is its attack and its decay."""
    at: _Delay = 0.0
    to: _Hertz | None = None
    """Glides to this pitch."""
    level: _Level = 0.0
    pan: _Pan = 0.0
    repeat: Annotated[int, Meta(ge=1, le=32)] = 1
    every: _Seconds = 0.1
    step: Annotated[float, Meta(ge=-12, le=12)] = 0.0
    """Semitones from one repeat to the next."""
    fade: Annotated[float, Meta(ge=-12, le=12)] = 0.0
    """dB lost from one repeat to the next."""
    scatter: Share = 0.0
    """Makes the time, pitch and level of repeats uneven."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One player in a piece or a jingle."""

    instrument: InstrumentId
    notes: _Notes = ""
    """In a piece, what it plays in each section that does not name it."""
    level: _Level = 0.0
    """dB against the other parts, which are all made equally loud first."""
    pan: _Pan = 0.0
    lowest: Annotated[str, Meta(max_length=3)] = "G3"
    """Notes taken from the chords start here."""
    transpose: Annotated[int, Meta(ge=-36, le=36)] = 0
    legato: Annotated[float, Meta(ge=0.1, le=8)] = 0.95
    """The share of its written length that a note is held."""
    reverb: Share = 0.3
    echo: Share = 0.0


@dataclass(frozen=True, kw_only=True)
class SoundType:
    """A `[sound.NAME]` table: a WAV, OGG, MP3 or FLAC file, or layers and parts to synthesise."""

    file: AssetId = ""
    layers: Annotated[tuple[Layer, ...], Meta(max_length=12)] = ()
    parts: Annotated[tuple[Part, ...], Meta(max_length=8)] = ()
    tempo: _Tempo = 150.0
    """Of the parts, whose steps are quarters of a beat."""
    reverb: Share = 0.1
    room: Annotated[float, Meta(ge=0.1, le=4)] = 0.5
    """Seconds for the reverb to fall by 60 dB."""
    loudness: _Loudness = -18.0
    """LUFS of its loudest 100 ms."""
    variation: Annotated[float, Meta(ge=0, le=6)] = 0.7
    """Each play is up to this many semitones off."""
    cooldown: _Delay = 0.05
    voices: Annotated[int, Meta(ge=1, le=8)] = 3
    """How many plays of it may overlap."""

    def __post_init__(self) -> None:
        if bool(self.file) == bool(self.layers or self.parts):
            raise InputError("a sound needs either a file, or layers or parts")


@dataclass(frozen=True, kw_only=True)
class Music:
    """A `[music.NAME]` table: a WAV, OGG, MP3 or FLAC file, or a score. Either loops."""

    file: AssetId = ""
    tempo: _Tempo = 120.0
    """Beats a minute."""
    beat: Annotated[int, Meta(ge=1, le=12)] = 2
    """Steps in a beat."""
    bar: Annotated[int, Meta(ge=1, le=48)] = 8
    """Steps in a bar."""
    swing: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    """The share of a step by which every second one is late."""
    room: Annotated[float, Meta(ge=0.1, le=4)] = 1.8
    loudness: _Loudness = -21.0
    """LUFS of the whole loop."""
    parts: Annotated[dict[str, Part], Meta(max_length=16)] = field(default_factory=dict)
    patterns: Annotated[dict[str, _Notes], Meta(max_length=64)] = field(default_factory=dict)
    sections: Annotated[dict[str, _Section], Meta(max_length=32)] = field(default_factory=dict)
    """Each holds `chords`, and notes by the name of the part."""
    arrangement: Annotated[tuple[str, ...], Meta(max_length=64)] = ()

    def __post_init__(self) -> None:
        if bool(self.file) == bool(self.arrangement):
            raise InputError("music needs either a file or an arrangement")
