"""Reads lines of notes and of chords. docs/audio.md describes both."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ecs_game.core.errors import InputError, suggest

_MAX_LINE_LENGTH = 20_000
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "5": (0, 7, 7),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7b5": (0, 3, 6, 10),
    "dim": (0, 3, 6),
    "aug": (0, 4, 8),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}
_STRENGTHS = {"": 1.0, "!": 1.4, "?": 0.5}
_KEY = re.compile(r"([A-G])([#b]?)([0-8])")
_CHORD = re.compile(r"([A-G])([#b]?)(.*)")
_TOKEN = re.compile(r"([^:!?]+)([!?]?)(?::([0-9]{1,3}(?:\.[0-9]{1,3})?))?")
_CHORD_NOTES = frozenset("crtfo123456789")
HIT, REST = "x", "."


@dataclass(frozen=True)
class Token:
    """A written note, rest or stack of notes."""

    symbols: tuple[str, ...]
    steps: float
    strength: float

    @property
    def follows_chords(self) -> bool:
        return not _CHORD_NOTES.isdisjoint(self.symbols)


@dataclass(frozen=True)
class Chord:
    root: int
    """Semitones above C."""
    intervals: tuple[int, ...]

    def keys(self, symbol: str, lowest: int) -> list[int]:
        """The MIDI keys that a symbol means. Keeping to one octave leads the voices smoothly."""
        voicing = sorted({lowest + (self.root + step - lowest) % 12 for step in self.intervals})
        if symbol == "c":
            return voicing
        if symbol.isdigit():
            octave, index = divmod(int(symbol) - 1, len(voicing))
            return [voicing[index] + 12 * octave]
        above = {"r": 0, "t": self.intervals[1], "f": self.intervals[2], "o": 12}[symbol]
        return [lowest + (self.root - lowest) % 12 + above]


def read_key(name: str) -> int:
    """The MIDI key of a name such as "C4", which is 60."""
    if not (match := _KEY.fullmatch(name)):
        raise InputError(f"{name!r} is not a note; write one as C4, F#5 or Bb2")
    return _LETTERS[match[1]] + _ACCIDENTALS[match[2]] + 12 * (int(match[3]) + 1)


def read_notes(line: str, patterns: Mapping[str, str], bar: int | None = None) -> list[Token]:
    """The tokens of a line. With `bar`, each bar must have that many steps."""
    tokens: list[Token] = []
    for number, text in enumerate(_expand(line, patterns).split("|"), 1):
        in_bar = [_read_token(word) for word in text.split()]
        steps = sum(token.steps for token in in_bar)
        # A note may be held over a bar line, so whole multiples pass.
        if bar and (steps == 0 or abs(steps - bar * round(steps / bar)) > 1e-6):
            raise InputError(f"bar {number} ({text.strip()!r}) has {steps:g} steps, not {bar}")
        tokens += in_bar
    return tokens


def read_chords(line: str, patterns: Mapping[str, str]) -> list[list[Chord]]:
    """The chords of each bar, which share it equally."""
    bars = [text.split() for text in _expand(line, patterns).split("|")]
    for number, names in enumerate(bars, 1):
        if not 1 <= len(names) <= 8:
            raise InputError(f"bar {number} has {len(names)} chords, but needs 1 to 8")
    return [[_read_chord(name) for name in names] for names in bars]


def _expand(line: str, patterns: Mapping[str, str]) -> str:
    def look_up(match: re.Match[str]) -> str:
        if match[1] not in patterns:
            raise InputError(f"there is no pattern {match[1]!r}{suggest(match[1], patterns)}")
        return patterns[match[1]]

    expanded = re.sub(r"\$(\w+)", look_up, line)
    if "$" in expanded:
        raise InputError("$ must start the name of a pattern, and patterns cannot hold patterns")
    if len(expanded) > _MAX_LINE_LENGTH:
        raise InputError(f"with its patterns it is longer than {_MAX_LINE_LENGTH:,} characters")
    return expanded


@lru_cache(maxsize=4096)
def _read_token(word: str) -> Token:
    if not (match := _TOKEN.fullmatch(word)):
        raise InputError(f"{word!r} is not a note; write one as C4, C4:2 or C4!:2")
    symbols = tuple(match[1].split("+"))
    for symbol in symbols:
        if symbol not in _CHORD_NOTES and symbol not in (HIT, REST):
            read_key(symbol)
    steps = float(match[3] or 1)
    if steps < 0.25:
        raise InputError(f"{word!r} is shorter than a quarter of a step")
    return Token(symbols, steps, _STRENGTHS[match[2]])


def _read_chord(name: str) -> Chord:
    match = _CHORD.fullmatch(name)
    if not match or match[3] not in _QUALITIES:
        endings = ", ".join(filter(None, _QUALITIES))
        raise InputError(f"{name!r} is not a chord; write a root, then nothing or one of {endings}")
    return Chord(_LETTERS[match[1]] + _ACCIDENTALS[match[2]], _QUALITIES[match[3]])
