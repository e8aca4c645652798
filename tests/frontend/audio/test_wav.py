import struct
import wave
from contextlib import suppress

import numpy as np
import pytest

from ecs_game.core.errors import InputError
from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio.render import render_music, render_sound
from ecs_game.frontend.audio.wav import read_wav


def wav(data=b"\0\0", encoding=1, channels=1, rate=22_050, bits=16, extension=b""):
    header = struct.pack("<HHIIHH", encoding, channels, rate, 0, 0, bits) + extension
    chunks = {b"LIST": b"odd", b"fmt ": header, b"data": data}
    return b"RIFF\0\0\0\0WAVE" + b"".join(
        name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)
        for name, body in chunks.items()
    )


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "x.wav").write_bytes(data)
        return read_wav(tmp_path / "x.wav", 1000)

    return read


@pytest.mark.parametrize(
    "file",
    [
        wav(b"\x40", bits=8),
        wav(b"\0\xc0"),
        wav(b"\0\0\xc0", bits=24),
        wav(b"\0\0\0\xc0", bits=32),
        wav(struct.pack("<f", -0.5), encoding=3, bits=32),
        wav(b"\0\xc0", encoding=0xFFFE, extension=bytes(8) + b"\1" + bytes(15)),
    ],
    ids=["8", "16", "24", "32", "float", "extensible"],
)
def test_each_encoding_of_minus_a_half(read, file):
    assert read(file).frames.tolist() == [[-16384, -16384]]


@pytest.mark.filterwarnings("error")
def test_floats_out_of_range_are_tamed(read):
    file = wav(struct.pack("<2f", float("nan"), float("inf")), encoding=3, channels=2, bits=32)
    assert read(file).frames.tolist() == [[0, 32767]]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"OggS" + bytes(40), "not a WAV file"),
        (b"RIFF\0\0\0\0WAVE", "no format chunk"),
        (wav(encoding=2), "save it as 16-bit PCM"),
        (wav(channels=6), "6 channels"),
        (wav(rate=0), "0 samples a second"),
        (wav(b""), "holds no sound"),
        (wav(bytes(1000)), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused(read, file, message):
    with pytest.raises(InputError, match=message):
        read(file)


def test_a_file_cut_anywhere_is_read_or_refused(read):
    file = wav(bytes(24), channels=2, bits=24)
    for length in range(len(file)):
        with suppress(InputError):
            assert len(read(file[:length]).frames) > 0


def test_a_mods_file_plays_as_it_is(load_mod, tmp_path):
    frames = np.arange(-100, 100, dtype="<i2").reshape(-1, 2)
    with wave.open(str(tmp_path / "x.wav"), "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        file.writeframes(frames.tobytes())
    catalog = load_mod("[sound.x]\nfile = 'x.wav'\n[music.x]\nfile = 'x.wav'").catalog
    for clip in (
        render_sound(catalog, catalog.get(SoundType, "mod:x")),
        render_music(catalog, catalog.get(Music, "mod:x")),
    ):
        assert clip.rate == 44_100
        assert np.array_equal(clip.frames, frames)
