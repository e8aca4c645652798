"""Reads the audio files of mods: WAV, OGG, MP3 and FLAC."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import InputError
from ecs_game.frontend.audio.samples import Clip

_FORMATS = ("WAV", "WAVEX", "OGG", "MP3", "FLAC")
_BLOCK = 2**16  # frames


def read_audio(path: Path, limit: int, *, whole: bool = True) -> Clip:
    """Decodes a mono or stereo file of at most `limit` bytes and frames, or raises InputError.

    Without `whole` it decodes only the start, which is enough to check the file.
    """
    import soundfile

    data, blocks, length = read_bytes(path, limit), list[NDArray[np.int16]](), 0
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate = file.samplerate
            if file.format not in _FORMATS:
                raise InputError(f"{path}: is {file.format}; save it as WAV, OGG, MP3 or FLAC")
            if file.channels > 2:
                raise InputError(f"{path}: has {file.channels} channels; save it as mono or stereo")
            if not 8000 <= rate <= 192_000:
                raise InputError(f"{path}: has {rate:,} samples a second; use 8,000 to 192,000")
            # A file that is cut short, or was streamed, states no length or an absurd one.
            stated = file.frames if file.frames < 2**40 else 0
            while max(length, stated) <= limit and (whole or not blocks):
                if not len(block := file.read(_BLOCK, "float32", always_2d=True)):
                    break
                scaled = np.nan_to_num(block[:, [0, -1]]).clip(-1, 32767 / 32768) * 32768
                blocks.append(np.rint(scaled).astype(np.int16))
                length += len(block)
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise InputError(f"{path}: cannot be read as WAV, OGG, MP3 or FLAC: {cause}") from None
    if max(length, stated) > limit:
        raise InputError(f"{path}: lasts longer than the limit of {limit // rate:,} s at its rate")
    if not length:
        raise InputError(f"{path}: holds no sound")
    return Clip(np.ascontiguousarray(np.concatenate(blocks)), rate)
