"""Lays out a piece or a jingle as notes in time."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ecs_game.core.errors import InputError, suggest
from ecs_game.features.audio.sounds import Music, Part, SoundType
from ecs_game.frontend.audio.notation import (
    HIT,
    REST,
    Chord,
    Token,
    read_chords,
    read_key,
    read_notes,
)

MAX_MUSIC_SECONDS = 180.0
MAX_SOUND_SECONDS = 8.0
_MAX_NOTES = 20_000
_JINGLE_BEAT = 4

_Changes = list[tuple[float, Chord]]
"""Each chord, with the step that it starts on."""


class Note(NamedTuple):
    start: float
    length: float
    key: int | None
    """A MIDI key, or None for the instrument's own pitch."""
    strength: float


@dataclass(frozen=True)
class Score:
    """Times are in seconds."""

    lines: list[tuple[Part, list[Note]]]
    seconds: float
    beat: float


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Starts the message of any InputError with where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def score_music(music: Music) -> Score:
    step = 60 / music.tempo / music.beat
    lines: dict[str, list[Note]] = {name: [] for name in music.parts}
    start = 0
    for name in music.arrangement:
        if name not in music.sections:
            raise InputError(f"there is no section {name!r}{suggest(name, music.sections)}")
        with naming(f"section {name}"):
            changes, steps = _read_harmony(music, music.sections[name])
            if (start + steps) * step > MAX_MUSIC_SECONDS:
                raise InputError(f"it ends after the limit of {MAX_MUSIC_SECONDS:g} s")
            for player, part in music.parts.items():
                with naming(f"part {player}"):
                    line = music.sections[name].get(player, part.notes)
                    tokens = _fill(music, line, steps)
                    lines[player] += _timed(_play(part, tokens, changes), start, step, music.swing)
        start += steps
        if sum(map(len, lines.values())) > _MAX_NOTES:
            raise InputError(f"it has more than {_MAX_NOTES:,} notes")
    played = [(music.parts[player], notes) for player, notes in lines.items() if notes]
    if not played or start * step < 1:
        raise InputError("it needs at least one note, and must last a second or more")
    return Score(played, start * step, 60 / music.tempo)


def score_jingle(sound: SoundType) -> Score:
    step = 60 / sound.tempo / _JINGLE_BEAT
    lines = []
    for number, part in enumerate(sound.parts, 1):
        with naming(f"part {number}"):
            notes = _timed(_play(part, read_notes(part.notes, {}), []), 0, step, 0.0)
            if not notes:
                raise InputError("it has no notes")
            lines.append((part, notes))
    end = max((note.start + note.length for _, notes in lines for note in notes), default=0.0)
    return Score(lines, end, 60 / sound.tempo)


def _read_harmony(music: Music, section: dict[str, str]) -> tuple[_Changes, int]:
    """A section's chords, and its length in steps."""
    for name in section:
        if name != "chords" and name not in music.parts:
            raise InputError(f"there is no part {name!r}{suggest(name, music.parts)}")
    if "chords" not in section:
        raise InputError("it needs chords, which set its length")
    with naming("chords"):
        bars = read_chords(section["chords"], music.patterns)
    changes = [
        ((number + index / len(chords)) * music.bar, chord)
        for number, chords in enumerate(bars)
        for index, chord in enumerate(chords)
    ]
    return changes, len(bars) * music.bar


def _fill(music: Music, line: str, steps: int) -> list[Token]:
    """Repeats a line to the length of its section."""
    if not line.strip():
        return []
    tokens = read_notes(line, music.patterns, music.bar)
    written = round(sum(token.steps for token in tokens))
    if steps % written:
        raise InputError(
            f"its {written // music.bar} bars do not divide the section's {steps // music.bar}"
        )
    return tokens * (steps // written)


def _play(part: Part, tokens: list[Token], changes: _Changes) -> Iterator[Note]:
    """Yields notes timed in steps."""
    lowest = read_key(part.lowest)
    starts = [start for start, _ in changes]
    position = 0.0
    for token in tokens:
        end = position + token.steps
        if token.follows_chords and not changes:
            raise InputError("a sound has no chords to take notes from; name the notes")
        while position < end - 1e-6:
            until, chord = end, None
            if token.follows_chords:
                # A held note is struck again where the chord changes under it.
                following = bisect_right(starts, position + 1e-6)
                chord = changes[following - 1][1]
                until = min([end, *starts[following : following + 1]])
            for symbol in token.symbols:
                for key in _keys(symbol, chord, lowest):
                    shifted = None if key is None else key + part.transpose
                    yield Note(position, until - position, shifted, token.strength)
            position = until


def _keys(symbol: str, chord: Chord | None, lowest: int) -> list[int] | list[None]:
    if symbol in (HIT, REST):
        return [None] * (symbol == HIT)
    return chord.keys(symbol, lowest) if chord and len(symbol) == 1 else [read_key(symbol)]


def _timed(notes: Iterator[Note], offset: int, step: float, swing: float) -> list[Note]:
    """Turns steps into seconds."""

    def seconds(position: float) -> float:
        return (position + swing * (1 - abs(position % 2 - 1))) * step

    timed: list[Note] = []
    for start, length, key, strength in notes:
        if len(timed) == _MAX_NOTES:
            raise InputError(f"it has more than {_MAX_NOTES:,} notes")
        begins = seconds(start)
        timed.append(Note(offset * step + begins, seconds(start + length) - begins, key, strength))
    return timed
