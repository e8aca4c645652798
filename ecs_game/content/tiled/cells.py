"""Decodes a rectangle of cells from CSV, a JSON list or base64, compressed or not."""

import base64
import re
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from ecs_game.content.tiled import schema
from ecs_game.content.tiled.context import quoted
from ecs_game.core.errors import InputError

_CELL_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32  # tells the two apart by their header
_NOT_CSV = re.compile(r"[^0-9,\s][^,\s]{0,20}|[0-9]{11}", re.ASCII)


def decode_cells(chunk: schema.Chunk, encoding: str, compression: str) -> NDArray[np.uint32]:
    """Returns tile ids indexed [y, x]. The caller has checked that the chunk's size is bearable."""
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        cells = np.array(chunk.data, np.uint32)
    elif encoding == "base64":
        cells = _from_base64(chunk.data, compression, count)
    elif encoding in ("csv", ""):
        cells = _from_csv(chunk.data)
    else:
        raise InputError(f"unknown encoding {quoted(encoding)}; use CSV or base64")
    if cells.size != count:
        raise InputError(
            f"holds {cells.size:,} cells, but {chunk.width}x{chunk.height} needs {count:,}"
        )
    return cells.reshape(chunk.height, chunk.width)


def _from_csv(text: str) -> NDArray[np.uint32]:
    if stray := _NOT_CSV.search(text):
        raise InputError(f"{quoted(stray[0])} is not a tile id")
    numbers = np.fromstring(text.replace(",", " ").strip(), np.int64, sep=" ")
    if (largest := numbers.max(initial=0)) > 0xFFFFFFFF:
        raise InputError(f"{quoted(largest)} is not a tile id")
    return numbers.astype(np.uint32)


def _from_base64(text: str, compression: str, count: int) -> NDArray[np.uint32]:
    try:
        packed = base64.b64decode(text.encode().translate(None, b" \t\r\n"), validate=True)
    except ValueError:
        raise InputError("its base64 data is damaged") from None
    # Unpacking stops one byte past the layer's size, which defuses a compression bomb.
    data = _unpack(packed, compression, count * _CELL_BYTES + 1)
    if len(data) > count * _CELL_BYTES:
        raise InputError(f"holds more than the {count:,} cells that its size allows")
    return np.frombuffer(data, "<u4", len(data) // _CELL_BYTES).astype(np.uint32, copy=False)


def _unpack(packed: bytes, compression: str, most_bytes: int) -> bytes:
    try:
        match compression:
            case "":
                return packed
            case "zlib" | "gzip":
                stream = zlib.decompressobj(_ZLIB_OR_GZIP)
                data = stream.decompress(packed, most_bytes)
                if len(data) < most_bytes and not stream.eof:
                    raise InputError(f"its {compression} data is cut short")
                return data
            case "zstd":
                return zstandard.ZstdDecompressor().stream_reader(packed).read(most_bytes)
    except (zlib.error, zstandard.ZstdError):
        raise InputError(f"its {compression} data is damaged") from None
    raise InputError(f"unknown compression {quoted(compression)}; use zlib, gzip or zstd")
