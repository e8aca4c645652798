"""Column components as objects: `position.x += 1` writes into the world's array.

An instance starts *loose*, with its values in its own `__dict__` like any dataclass. Given to an
entity, it becomes a *handle* to a row. Taken off the entity it is loose again, and when the
entity is despawned it is *stale*, since the row will soon be someone else's.
"""

from typing import Any

from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Columns, Layout
from ecs_game.core.names import name_code, name_of

LOOSE = -1
STALE = -2


def make_fields_live(cls: type[Any], layout: Layout) -> None:
    if "__slots__" in cls.__dict__ or cls.__dataclass_params__.frozen:
        raise UsageError(f"{cls.__name__} lies in columns, so it cannot be frozen or have slots")
    cls._row = LOOSE
    for name in layout.names:
        setattr(cls, name, _live_field(name, is_text=name in layout.text_names))

    def loose_copy(self: Any, memo: object = None) -> Any:
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__.copy() if self._row == LOOSE else _values(self, layout)
        return copy

    cls.__copy__ = cls.__deepcopy__ = loose_copy


def bind(handle: Any, fields: dict[str, Columns], row: int) -> None:
    handle.__dict__ = {"_fields": fields, "_row": row}


def loosen(handle: Any, layout: Layout) -> None:
    handle.__dict__ = _values(handle, layout)


def _values(handle: Any, layout: Layout) -> dict[str, Any]:
    return {name: getattr(handle, name) for name in layout.names}


def _live_field(name: str, *, is_text: bool) -> property:
    def read(self: Any) -> Any:
        row = self._row
        if row >= 0:
            value = self._fields[name].item(row)
            return name_of(value) if is_text else value
        try:
            return _own_values(self)[name]
        except KeyError:  # msgspec asks with hasattr which fields still need their default
            raise AttributeError(name) from None

    def write(self: Any, value: Any) -> None:
        row = self._row
        if row >= 0:
            self._fields[name][row] = name_code(value) if is_text else value
        else:
            _own_values(self)[name] = value

    return property(read, write)


def _own_values(handle: Any) -> dict[str, Any]:
    if handle._row == STALE:
        raise UsageError(
            f"this {type(handle).__name__} belonged to an entity that was despawned; "
            "keep the entity's id and call world.get(entity, ...) when you need it"
        )
    values: dict[str, Any] = handle.__dict__
    return values
