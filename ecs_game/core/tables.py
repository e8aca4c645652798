"""Tables: rows that are too many and too brief to be entities, such as projectiles."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.declarations import Declaration
from ecs_game.core.errors import UsageError
from ecs_game.core.kernels import fixed_types, uncounted_kernel
from ecs_game.core.layout import Columns, Layout
from ecs_game.core.names import name_code


class Table:
    """The rows of a `@table`, and of every table that extends it.

    Rows move when others are removed, and arrays are replaced as they grow, so fetch `columns`
    again after `add` or `remove`.
    """

    def __init__(self, parts: Iterable[Declaration]) -> None:
        """Engine only."""
        self._layouts: dict[type[Any], Layout] = {
            part.cls: part.layout for part in parts if part.layout
        }
        self._owner = next(iter(self._layouts))
        self._arrays: dict[type[Any], Columns] = {}
        self._raw: dict[type[Any], Columns] = {}
        self._bytes: dict[type[Any], NDArray[np.uint8]] = {}
        self._cells: dict[tuple[str, type[Any]], Any] = {}
        for cls, layout in self._layouts.items():
            self._reserve(cls, np.zeros(64, layout.dtype))
        self._blanks = {
            cls: _whole_rows(np.array([layout.defaults], layout.dtype))
            for cls, layout in self._layouts.items()
        }
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def columns(self, extension: type[Any] | None = None) -> Columns:
        """Returns the array of all rows, to read or write: the table's own, or an extension's."""
        return self._arrays[extension or self._owner][: self._count]

    def add(self, count: int = 1, /, **values: Any) -> Columns:
        """Appends `count` rows and returns them. Raises UsageError for an unknown column.

        Each keyword gives a column one value for all of the new rows, or an array with one for
        each.
        """
        layout = self._layouts[self._owner]
        if unknown := values and values.keys() - layout.names:
            raise UsageError(f"{self._owner.__name__} has no column {min(unknown)!r}")
        start, end = self._count, self._count + count
        for cls, array in self._arrays.items():
            if end > len(array):
                self._reserve(cls, np.resize(array, 2 * end))
            self._raw[cls][start:end] = self._blanks[cls]
        added, cells = self._arrays[self._owner][start:end], self._cells
        for name, given in values.items():
            value = name_code(given) if isinstance(given, str) else given
            if count == 1 and (cell := cells.get((name, type(value)))) is not None:
                cell[start] = value
            else:
                added[name] = value
        self._count = end
        return added

    def remove(self, unwanted: NDArray[np.bool_]) -> None:
        """Removes the rows marked in a mask, and fills the gaps with the last rows."""
        if len(unwanted) != self._count:
            raise UsageError(f"the mask has {len(unwanted)} rows and the table {self._count}")
        unwanted = np.ascontiguousarray(unwanted, np.bool_)
        for rows in self._bytes.values():
            self._count = _fill_gaps(rows, unwanted)

    def truncate(self, count: int) -> None:
        """Engine only. Keeps the first rows."""
        self._count = min(count, self._count)

    def clear(self) -> None:
        """Removes every row."""
        self._count = 0

    def _reserve(self, cls: type[Any], array: Columns) -> None:
        self._arrays[cls], self._raw[cls] = array, _whole_rows(array)
        self._bytes[cls] = array.view(np.uint8).reshape(len(array), -1)
        if cls is self._owner:  # one number is written far faster through a memoryview
            columns = ((name, array[name]) for name in self._layouts[cls].names)
            self._cells = {
                (name, type(column.item(0))): column.data
                for name, column in columns
                if column.ndim == 1
            }


def _whole_rows(array: Columns) -> Columns:
    """NumPy copies a structured row field by field, and a row of raw bytes in one go."""
    return array.view((np.void, array.itemsize))


@fixed_types
@uncounted_kernel
def _fill_gaps(rows: NDArray[np.uint8], unwanted: NDArray[np.bool_]) -> int:
    """Moves the last wanted rows, in their order, into the gaps. Returns how many are wanted."""
    kept = len(unwanted)
    for is_unwanted in unwanted:
        kept -= is_unwanted
    filler = kept
    for gap in range(kept):
        if unwanted[gap]:
            while unwanted[filler]:
                filler += 1
            for byte in range(rows.shape[1]):
                rows[gap, byte] = rows[filler, byte]
            filler += 1
    return kept
