"""Reads the WAV files of mods, with no codec."""

import struct
from pathlib import Path

import numpy as np

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import InputError
from ecs_game.frontend.audio.samples import Clip, to_clip

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_ENCODINGS = {(_PCM, 8), (_PCM, 16), (_PCM, 24), (_PCM, 32), (_FLOAT, 32)}
_MAX_CHUNKS = 256


def read_wav(path: Path, limit: int) -> Clip:
    """Decodes a mono or stereo file of at most `limit` bytes, or raises InputError."""
    chunks = _chunks(path, memoryview(read_bytes(path, limit)))
    header, data = chunks.get(b"fmt ", b""), chunks.get(b"data", b"")
    if len(header) < 16:
        raise InputError(f"{path}: is a damaged WAV file: it has no format chunk")
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if encoding == _EXTENSIBLE and len(header) >= 26:
        (encoding,) = struct.unpack_from("<H", header, 24)
    if (encoding, bits) not in _ENCODINGS:
        raise InputError(f"{path}: has an encoding that is not supported; save it as 16-bit PCM")
    if channels not in (1, 2):
        raise InputError(f"{path}: has {channels} channels; save it as mono or stereo")
    if not 8000 <= rate <= 96_000:
        raise InputError(f"{path}: has {rate:,} samples a second; use 8,000 to 96,000")
    width = bits // 8
    count = len(data) // (width * channels) * channels
    if count == 0:
        raise InputError(f"{path}: holds no sound")

    if encoding == _FLOAT:
        floats = np.nan_to_num(np.frombuffer(data, "<f4", count)).reshape(-1, channels)
        return to_clip(floats.T[[0, -1]], rate)
    octets = np.frombuffer(data, np.uint8, count * width).reshape(-1, width)
    if width == 1:
        samples = (octets.astype(np.int16) - 128) * 256
    else:
        samples = np.ascontiguousarray(octets[:, -2:]).view("<i2")
    return Clip(np.ascontiguousarray(samples.reshape(-1, channels)[:, [0, -1]], np.int16), rate)


def _chunks(path: Path, file: memoryview) -> dict[bytes, memoryview]:
    if bytes(file[:4]) != b"RIFF" or bytes(file[8:12]) != b"WAVE":
        raise InputError(f"{path}: is not a WAV file, the only kind of audio file that is read")
    chunks: dict[bytes, memoryview] = {}
    offset = 12
    for _ in range(_MAX_CHUNKS):
        if offset + 8 > len(file):
            break
        name, size = struct.unpack_from("<4sI", file, offset)
        # A size past the end is let through: tools that stream cannot go back to write it.
        chunks.setdefault(name, file[offset + 8 : offset + 8 + size])
        offset += 8 + size + size % 2
    return chunks
