"""The pictures, sound files and written music of mods."""

import io
import json
import wave
from pathlib import Path

from PIL import Image

from ecs_game.content.aseprite import read_aseprite
from ecs_game.frontend.audio.decoding import read_audio
from ecs_game.frontend.audio.notation import read_chords, read_notes
from ecs_game.frontend.audio.render import MAX_SOUND_BYTES
from ecs_game.frontend.graphics.sheets import read_image

PLATFORMER = Path(__file__).parents[2] / "examples/games/platformer"


def test_pictures(fuzz, tmp_path):
    def saved_as(kind, mode="RGB", **options):
        data = io.BytesIO()
        Image.linear_gradient("L").resize((24, 16)).convert(mode).save(data, kind, **options)
        return data.getvalue()

    def load(data):
        (tmp_path / "sheet.png").write_bytes(data)
        assert read_image(tmp_path / "sheet.png").mode == "RGBA"

    samples = [saved_as(kind) for kind in ("PNG", "JPEG", "GIF", "BMP", "WEBP")]
    samples += [saved_as("PNG", mode, transparency=1) for mode in ("1", "L", "P", "I;16")]
    fuzz(load, samples, rounds=300)


def test_sound_files(fuzz, tmp_path):
    def recorded(channels, width):
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((channels, width, 22_050, 0, "NONE", ""))
            file.writeframes(bytes(range(48)))
        return data.getvalue()

    def load(data):
        (tmp_path / "sound.wav").write_bytes(data)
        assert read_audio(tmp_path / "sound.wav", MAX_SOUND_BYTES).seconds > 0

    samples = [recorded(channels, width) for channels in (1, 2) for width in (1, 2, 3, 4)]
    floats = samples[-1][:20] + b"\3" + samples[-1][21:]
    fuzz(load, [*samples, floats], rounds=300)


def test_notes_and_chords(fuzz):
    def load(data):
        kind, _, line = data.decode(errors="replace").partition("=")
        if kind == "chords":
            assert read_chords(line, {"turn": "Dm7 G7"})
        else:
            assert read_notes(line, {"run": "r t f o"}, 4)

    samples = [b"notes=C4:2 E4+G4! . | $run | x? F#5:0.5 Bb2:2.5", b"chords=C Am | $turn | Fmaj7"]
    fuzz(load, samples, rounds=300)


def test_an_aseprite_file(fuzz, tmp_path):
    sample = json.loads((PLATFORMER / "art/squirrel.json").read_bytes())

    def load(case):
        data = case if isinstance(case, bytes) else json.dumps(case, default=repr).encode()
        (tmp_path / "a.json").write_bytes(data)
        assert read_aseprite(tmp_path / "a.json").frames

    fuzz(load, [sample, json.dumps(sample).encode()], rounds=100)


def test_an_ogg_file(fuzz, tmp_path):
    def load(data):
        (tmp_path / "a.ogg").write_bytes(data)
        assert read_audio(tmp_path / "a.ogg", MAX_SOUND_BYTES).seconds > 0

    fuzz(load, [(PLATFORMER / "audio/jump.ogg").read_bytes()], rounds=50)
