"""How a dataclass lies in an array."""

import dataclasses
import struct
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.errors import UsageError
from ecs_game.core.names import name_code

Columns = NDArray[Any]
"""A NumPy structured array with a field for each of a dataclass's: `columns["x"]` is every x."""

Rows = NDArray[np.intp]
"""An array of row numbers, for indexing `Columns`."""

MAX_VECTOR_LENGTH = 16
_STORED_AS = {float: np.float64, int: np.int64, bool: np.bool_, str: np.int64}
_STRUCT_CODES = {float: "d", int: "q", bool: "?", str: "q"}


class Layout:
    def __init__(self, cls: type[Any]) -> None:
        hints = {name: _plain(hint) for name, hint in get_type_hints(cls).items()}
        fields = dataclasses.fields(cls)
        if not fields:
            raise UsageError(f"{cls.__name__} has no fields to put in columns")
        self.class_name = cls.__name__
        self.names = tuple(field.name for field in fields)
        self.text_names = tuple(name for name in self.names if hints[name] is str)
        types = [_column_type(cls, field, hints[field.name]) for field in fields]
        self.dtype = np.dtype(list(zip(self.names, types, strict=True)), align=True)
        self.vector_names = tuple(name for name in self.names if self.dtype[name].shape)
        self.raw_dtype = np.dtype((np.void, self.dtype.itemsize))
        """NumPy copies a structured row field by field, and a row of raw bytes in one go."""
        self._values: Callable[[Mapping[str, Any]], tuple[Any, ...]] = (
            itemgetter(*self.names)
            if len(fields) > 1 and not self.text_names and not self.vector_names
            else self.values
        )
        # "0q" pads the end as NumPy does. A vector is no number, so it goes the slow way.
        codes = "".join(_STRUCT_CODES.get(hints[name], "d") for name in self.names)
        self._pack = struct.Struct(codes + ("0q" if self.dtype.alignment > 1 else "")).pack
        self.defaults = self.values({field.name: field.default for field in fields})

    def values(self, fields: Mapping[str, Any]) -> tuple[Any, ...]:
        """The values in the order and form of one row."""
        values = [fields[name] for name in self.names]
        for name in self.text_names:
            values[self.names.index(name)] = name_code(fields[name])
        for name in self.vector_names:
            self.check_vector(name, fields[name])
        return tuple(values)

    def pack(self, fields: Mapping[str, Any]) -> bytes:
        """The bytes of one row."""
        values = self._values(fields)
        try:
            return self._pack(*values)
        except struct.error:  # NumPy converts more, such as a float for an int
            record = np.zeros(1, self.dtype)
            record[0] = values
            return record.tobytes()

    def check_vector(self, name: str, value: Any) -> None:
        (length,) = self.dtype[name].shape
        if np.shape(value) != (length,):
            raise UsageError(f"{self.class_name}.{name} takes {length} values, not {value!r}")


def _plain(hint: Any) -> Any:
    """A choice among strings is stored as any string is."""
    is_choice = get_origin(hint) is Literal and all(type(each) is str for each in get_args(hint))
    return str if is_choice else hint


def _column_type(cls: type[Any], field: dataclasses.Field[Any], hint: Any) -> np.dtype[Any]:
    if field.default is not dataclasses.MISSING:
        if hint in _STORED_AS:
            return np.dtype(_STORED_AS[hint])
        items = get_args(hint) if get_origin(hint) is tuple else ()
        if 2 <= len(items) <= MAX_VECTOR_LENGTH and set(items) in ({float}, {int}, {bool}):
            return np.dtype((_STORED_AS[items[0]], (len(items),)))
    raise UsageError(
        f"{cls.__name__}.{field.name} cannot lie in a column: it must have a default, and be a "
        f"float, int, bool or str, or a vector such as tuple[float, float] of up to "
        f"{MAX_VECTOR_LENGTH} numbers of one type"
    )
