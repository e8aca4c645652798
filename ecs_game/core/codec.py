"""Dataclasses to and from MessagePack, NumPy arrays included. Nothing is ever unpickled."""

from typing import Any, get_origin

import msgspec
import numpy as np


def _encode_numpy(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be saved")


def _decode_numpy(hint: Any, value: Any) -> Any:
    if (get_origin(hint) or hint) is not np.ndarray:
        raise TypeError(f"a {hint} cannot be loaded")
    dtype, shape, data = msgspec.convert(value, tuple[str, tuple[int, ...], bytes])
    if len(dtype) != 3 or dtype[0] not in "<>|" or dtype[1] not in "biuf":
        raise ValueError(f"{dtype!r} is not a type of number")
    return np.frombuffer(data, dtype).reshape(shape).copy()


encode = msgspec.msgpack.Encoder(enc_hook=_encode_numpy).encode
_encode_sorted = msgspec.msgpack.Encoder(enc_hook=_encode_numpy, order="deterministic").encode


def decode(data: bytes, hint: Any) -> Any:
    return msgspec.msgpack.decode(data, type=hint, dec_hook=_decode_numpy)


def canonical(value: Any, hint: Any) -> bytes:
    """The same bytes before a save and after the load, even if a float field held the int 0."""
    return _encode_sorted(decode(encode(value), hint))
