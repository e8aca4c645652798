import struct
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile

from ecs_game.api import create_app
from ecs_game.core.errors import InputError
from ecs_game.features.audio.sounds import Music, SoundType
from ecs_game.frontend.audio.decoding import read_audio
from ecs_game.frontend.audio.render import render_music, render_sound

PCM = bytes.fromhex("0100000000001000800000aa00389b71")  # its GUID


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
        return read_audio(tmp_path / "x.wav", 1000)

    return read


@pytest.mark.parametrize(
    "file",
    [
        wav(b"\x40", bits=8),
        wav(b"\0\xc0"),
        wav(b"\0\0\xc0", bits=24),
        wav(b"\0\0\0\xc0", bits=32),
        wav(struct.pack("<f", -0.5), encoding=3, bits=32),
        wav(b"\0\xc0", encoding=0xFFFE, extension=struct.pack("<HHI", 22, 16, 4) + PCM),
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
        (b"OggS" + bytes(40), "cannot be read as WAV, OGG, MP3 or FLAC"),
        (b"RIFF\0\0\0\0WAVE", "No 'data' chunk"),
        (wav(encoding=2), "Invalid bit width"),
        (wav(channels=6), "6 channels"),
        (wav(rate=100), "100 samples a second"),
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


def tone(path, seconds=0.5, rate=44_100, **options):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)
    soundfile.write(path, np.column_stack((wave, wave / 2)), rate, **options)
    return path


@pytest.mark.parametrize("name", ["x.ogg", "x.mp3", "x.flac", "X.OGG"])
def test_compressed_files_keep_their_pitch_length_and_sides(load_mod, tmp_path, name):
    tone(tmp_path / name)
    catalog = load_mod(f"[sound.x]\nfile = '{name}'\n[music.x]\nfile = '{name}'").catalog
    for clip in (
        render_sound(catalog, catalog.get(SoundType, "mod:x")),
        render_music(catalog, catalog.get(Music, "mod:x")),
    ):
        assert clip.seconds == pytest.approx(0.5, abs=0.001)
        assert np.abs(np.fft.rfft(clip.frames[:, 0])).argmax() / clip.seconds == pytest.approx(440)
        assert clip.frames.std(axis=0) / 32768 == pytest.approx((0.354, 0.177), rel=0.03)


def test_a_file_is_known_by_its_content_and_not_its_name(tmp_path):
    assert read_audio(tone(tmp_path / "x.wav", format="OGG"), 10**6).seconds == 0.5


def test_a_small_file_of_long_silence_is_refused(tmp_path):
    soundfile.write(tmp_path / "x.flac", np.zeros(80_000), 8000)
    with pytest.raises(InputError, match="longer than the limit of 5 s"):
        read_audio(tmp_path / "x.flac", 40_000, whole=False)


@pytest.mark.parametrize("name", ["x.ogg", "x.mp3", "x.flac"])
def test_a_damaged_compressed_file_is_read_or_refused(tmp_path, name):
    data, dice = tone(tmp_path / name, 0.2).read_bytes(), np.random.default_rng(1)
    for place in dice.integers(len(data), size=30):
        for damaged in (data[:place], data[:place] + dice.bytes(4) + data[place + 4 :]):
            (tmp_path / name).write_bytes(damaged)
            with suppress(InputError):
                assert 0 < read_audio(tmp_path / name, 10**6).seconds < 200


def test_a_mod_with_an_ogg_file():
    catalog = create_app(mods=[Path(__file__).parents[1] / "art/cases/sound-ogg"]).catalog
    (sound,) = (each for each in catalog.all(SoundType).values() if each.file)
    assert np.abs(render_sound(catalog, sound).frames).max() > 1000
