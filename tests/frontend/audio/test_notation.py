import pytest

from ecs_game.core.errors import InputError
from ecs_game.features.audio.sounds import Music, Part
from ecs_game.frontend.audio import check_audio
from ecs_game.frontend.audio.score import score_music


def played(notes, chords="C", **changes):
    """The notes of a piece whose steps last a second, four to the bar."""
    fields = {
        "parts": {"lead": Part(instrument="any", notes=notes, lowest="G3")},
        "sections": {"a": {"chords": chords}},
        "arrangement": ("a",),
    }
    return score_music(Music(tempo=60, beat=1, bar=4, **fields | changes)).lines[0][1]


def test_notes_rests_stacks_and_accents():
    assert played("C4:1.5 .:0.5 F#4+Bb4! x?") == [
        (0, 1.5, 60, 1.0),
        (2, 1, 66, 1.4),
        (2, 1, 70, 1.4),
        (3, 1, None, 0.5),
    ]


@pytest.mark.parametrize(
    ("notes", "keys"),
    [("r t f o", [62, 65, 69, 74]), ("1 2 3 4", [57, 62, 65, 69]), ("c:4", [57, 62, 65])],
)
def test_notes_taken_from_the_chord(notes, keys):
    assert [note.key for note in played(notes, "Dm")] == keys


def test_a_held_chord_note_follows_a_change():
    assert played("r:4", "C G") == [(0, 2, 60, 1), (2, 2, 55, 1)]


def test_a_pattern_repeats_through_each_section():
    notes = played("$beat", "C | C", patterns={"beat": "x:4"}, arrangement=("a", "a"))
    assert [note.start for note in notes] == [0, 4, 8, 12]


def test_a_section_can_silence_a_part():
    sections = {"a": {"chords": "C", "lead": ""}, "b": {"chords": "C"}}
    assert played("x:4", sections=sections, arrangement=("a", "b")) == [(4, 4, None, 1)]


def test_swing_delays_every_second_step():
    assert [note.start for note in played("x x x x", swing=0.25)] == [0, 1.25, 2, 3.25]


@pytest.mark.parametrize(
    ("notes", "changes", "message"),
    [
        ("H4:4", {}, "section a: part lead: 'H4' is not a note"),
        ("C4:", {}, "'C4:' is not a note"),
        ("C4:0", {}, "shorter than a quarter"),
        ("x:4 | x:3", {}, r"bar 2 \('x:3'\) has 3 steps, not 4"),
        ("x:4 |", {}, "bar 2 .* has 0 steps"),
        ("x:8", {"chords": "C | C | C"}, "2 bars do not divide the section's 3"),
        ("x:4", {"chords": "Cminor"}, "chords: 'Cminor' is not a chord"),
        ("x:4", {"chords": ""}, "bar 1 has 0 chords"),
        ("$bet", {"patterns": {"beat": "x:4"}}, "did you mean 'beat'"),
        ("$a", {"patterns": {"a": "$a"}}, "patterns cannot hold patterns"),
        ("$a " * 100, {"patterns": {"a": "x " * 400}}, "longer than 20,000"),
        ("x:4", {"arrangement": ("b",)}, "no section 'b'"),
        ("x:4", {"sections": {"a": {}}}, "needs chords"),
        ("x:4", {"sections": {"a": {"chords": "C", "led": ""}}}, "did you mean 'lead'"),
        ("x:4", {"arrangement": ("a",) * 46}, "limit of 180 s"),
        ("x+" * 999 + "x:4", {"arrangement": ("a",) * 21}, "more than 20,000 notes"),
        (".:4", {}, "at least one note"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_score_is_refused(notes, changes, message):
    with pytest.raises(InputError, match=message):
        played(notes, **changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[sound.a]", "either a file, or layers or parts"),
        ("[music.a]", "either a file or an arrangement"),
        ("[sound.a]\nlayers = [{ pitch = 0 }]", "pitch"),
        ("[sound.a]\nlayers = [{ at = 8 }]", "sound mod:a: .* limit of 8 s"),
        ("[sound.a]\nparts = [{ instrument = 'none', notes = 'x' }]", "no instrument"),
        ("[instrument.i]\n[sound.a]\nparts = [{ instrument = 'i' }]", "part 1: it has no notes"),
        ("[instrument.i]\n[sound.a]\nparts = [{ instrument = 'i', notes = 'c' }]", "no chords"),
        ("[sound.a]\nfile = 'audio.toml'", "sound mod:a: .* cannot be read as WAV"),
        ("[music.a]\nfile = 'none.wav'", "no asset"),
    ],
)
def test_faulty_content_is_refused(load_mod, text, message):
    with pytest.raises(InputError, match=message):
        check_audio(load_mod(text).catalog)
