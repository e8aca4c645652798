"""The wrapping of every binary file: what it is, its version, its length and its checksum."""

import struct
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec
import zstandard

from ecs_game.core import codec
from ecs_game.core.errors import IncompatibleError, InputError
from ecs_game.core.own_game import product_name

MAX_FILE_BYTES = 256 * 2**20  # bytes, packed or unpacked

_MAGIC = b"DAEDALUS"
_HEADER = struct.Struct("<8s4sHQ32s")


@dataclass(frozen=True)
class Format:
    name: str
    tag: bytes
    version: int

    def pack(self, value: Any) -> bytes:
        data = codec.encode(value)
        if len(data) > MAX_FILE_BYTES:  # it could never be read again
            raise InputError(f"the {self.name} is larger than {MAX_FILE_BYTES >> 20} MiB")
        payload = compress(data)
        checksum = _checksum(self.version, payload)
        return _HEADER.pack(_MAGIC, self.tag, self.version, len(payload), checksum) + payload

    def unpack(self, data: bytes, hint: Any) -> Any:
        return self.parse(self.payload(data), hint)

    def payload(self, data: bytes) -> bytes:
        if not data:
            raise InputError(f"the {self.name} is empty")
        if not (_MAGIC + self.tag).startswith(data[:12]):
            raise InputError(f"this is not a {product_name()} {self.name}")
        if len(data) < _HEADER.size:
            raise InputError(f"the {self.name} is cut off inside its header")
        _, _, version, length, checksum = _HEADER.unpack_from(data)
        payload = data[_HEADER.size :]
        if len(payload) < length:
            raise InputError(f"the {self.name} is cut off: {len(payload)} of {length} bytes remain")
        if len(payload) > length or checksum != _checksum(version, payload):
            raise InputError(f"the {self.name} was altered or damaged: its checksum does not match")
        if version > self.version:
            raise IncompatibleError(
                f"the {self.name} is of version {version}, and this game reads up to "
                f"{self.version}; update the game"
            )
        return payload

    def parse(self, compressed: bytes, hint: Any, *, like: bytes = b"") -> Any:
        try:
            return codec.decode(self.decompress(compressed, like=like), hint)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"the {self.name} is malformed: {error}") from None

    def decompress(self, compressed: bytes, *, like: bytes = b"") -> bytes:
        try:
            if not 0 <= zstandard.frame_content_size(compressed) <= MAX_FILE_BYTES:
                raise InputError(f"the {self.name} unpacks to more than {MAX_FILE_BYTES >> 20} MiB")
            return zstandard.ZstdDecompressor(_dictionary(like)).decompress(compressed)
        except zstandard.ZstdError as error:
            raise InputError(f"the {self.name} is malformed: {error}") from None


SNAPSHOT = Format("save", b"SNAP", version=2)
RECORDING = Format("recording", b"RECD", version=2)


def compress(data: bytes, *, like: bytes = b"") -> bytes:
    """What the data has in common with `like` takes no room, and needs `like` to be read."""
    return zstandard.ZstdCompressor(1, _dictionary(like)).compress(data)


def _dictionary(like: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(like, zstandard.DICT_TYPE_RAWCONTENT) if like else None


def _checksum(version: int, payload: bytes) -> bytes:
    return sha256(version.to_bytes(2) + payload).digest()
