"""How a dataclass lies in an array."""

import dataclasses
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.errors import UsageError
from ecs_game.core.names import name_code

Columns = NDArray[Any]
"""A structured array: `columns["x"]` is one field of every row."""

Rows = NDArray[np.intp]
"""Indexes into columns."""

_STORED_AS = {float: np.float64, int: np.int64, bool: np.bool_, str: np.int64}


class Layout:
    def __init__(self, cls: type[Any]) -> None:
        hints = get_type_hints(cls)
        fields = dataclasses.fields(cls)
        if not fields:
            raise UsageError(f"{cls.__name__} has no fields to put in columns")
        for field in fields:
            if hints[field.name] not in _STORED_AS or field.default is dataclasses.MISSING:
                raise UsageError(
                    f"{cls.__name__}.{field.name} cannot lie in a column: "
                    "it must be a float, int, bool or str, and have a default"
                )
        self.names = tuple(field.name for field in fields)
        self.text_names = tuple(name for name in self.names if hints[name] is str)
        self.dtype = np.dtype([(name, _STORED_AS[hints[name]]) for name in self.names], align=True)
        self.defaults = self.pack({field.name: field.default for field in fields})
        self.zeros = (0,) * len(fields)

    def pack(self, values: dict[str, Any]) -> tuple[Any, ...]:
        """The values in the order and form of one row."""
        if self.text_names:
            values = values | {name: name_code(values[name]) for name in self.text_names}
        return tuple(map(values.__getitem__, self.names))
