"""Dataclasses to and from MessagePack, NumPy arrays included. Nothing is ever unpickled."""

import dataclasses
import re
from typing import Any, get_origin

import msgspec
import numpy as np

from ecs_game.core.errors import UsageError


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


def encode_state(id: str, value: Any, hint: Any) -> bytes:
    """Encodes a resource or some components. Raises UsageError, naming the field, if it cannot."""
    try:
        return encode(value)
    except (TypeError, OverflowError) as error:
        raise _unsavable(id + _faulty_field(value), str(error)) from None


def encode_checked(id: str, value: Any, hint: Any) -> bytes:
    """Like `encode_state`, and raises too if the bytes could not be decoded again."""
    data = encode_state(id, value, hint)
    _decode_state(id, data, hint)
    return data


def canonical(id: str, value: Any, hint: Any) -> bytes:
    """The same bytes before a save and after the load, even if a float field held the int 0."""
    return _encode_sorted(_decode_state(id, encode_state(id, value, hint), hint))


def _decode_state(id: str, data: bytes, hint: Any) -> Any:
    try:
        return decode(data, hint)
    except (TypeError, msgspec.ValidationError) as error:
        cause, _, path = str(error).partition(" - at `$")
        raise _unsavable(id + re.sub(r"^\[\d+\]|`$", "", path), cause) from None


def _faulty_field(value: Any) -> str:
    for instance in value if isinstance(value, list) else [value]:
        for field in dataclasses.fields(instance) if dataclasses.is_dataclass(instance) else ():
            try:
                encode(getattr(instance, field.name))
            except (TypeError, OverflowError):
                return f".{field.name}"
    return ""


def _unsavable(field: str, cause: str) -> UsageError:
    return UsageError(f"{field} holds what could not be saved and loaded: {cause}")
