"""Column components as objects: `position.x += 1` writes into the world's array.

An instance starts *detached*, with its values in its own `__dict__` like any dataclass. Given to an
entity, it becomes a *handle* to a row. Taken off the entity it is detached again, and when the
entity is despawned it is *stale*, since the row will soon be another entity's.
"""

from functools import partialmethod, update_wrapper
from typing import Any

import numpy as np

from ecs_game.core.errors import UsageError
from ecs_game.core.layout import Layout
from ecs_game.core.names import name_code, name_of

_DETACHED = -1
_STALE = -2


def add_field_properties(cls: type[Any], layout: Layout) -> None:
    if "__slots__" in cls.__dict__ or cls.__dataclass_params__.frozen:
        raise UsageError(f"{cls.__name__} lies in columns, so it cannot be frozen or have slots")
    cls._row = _DETACHED
    for name in layout.names:
        setattr(cls, name, _field_property(name, layout))

    if _has_plain_init(cls, layout):
        cls.__init__ = _fast_init(cls, layout)

    def detached_copy(self: Any, memo: object = None) -> Any:
        copy = object.__new__(type(self))
        copy.__dict__ = values_of(self, layout).copy()
        return copy

    cls.__copy__ = cls.__deepcopy__ = detached_copy
    if "__getstate__" not in vars(cls):  # a memoryview cannot be pickled
        cls.__getstate__ = partialmethod(values_of, layout)  # type: ignore[assignment]


def is_detached(component: Any) -> bool:
    return "_row" not in component.__dict__


def values_of(component: Any, layout: Layout) -> dict[str, Any]:
    if is_detached(component):
        values: dict[str, Any] = component.__dict__
        return values
    return {name: getattr(component, name) for name in layout.names}


def bind(handle: Any, fields: dict[str, Any], row: int) -> None:
    handle.__dict__ = {"_fields": fields, "_row": row}


def detach(handle: Any, layout: Layout) -> None:
    handle.__dict__ = values_of(handle, layout)


def make_stale(handle: Any) -> None:
    handle.__dict__["_row"] = _STALE


def _field_property(name: str, layout: Layout) -> property:
    is_text, is_vector = name in layout.text_names, name in layout.vector_names

    def read_number(self: Any) -> Any:
        row = self._row
        return self._fields[name][row] if row >= 0 else read(self)

    def read(self: Any) -> Any:
        row = self._row
        if row >= 0:
            value = self._fields[name][row]
            return name_of(value) if is_text else tuple(value.tolist())
        if row == _STALE:
            raise _stale_error(self)
        try:
            return self.__dict__[name]
        except KeyError:  # msgspec asks with hasattr which fields still need their default
            raise AttributeError(name) from None

    def write(self: Any, value: Any) -> None:
        row = self._row
        if row >= 0:
            if is_vector:
                layout.check_vector(name, value)
            try:
                self._fields[name][row] = name_code(value) if is_text else value
            except (TypeError, ValueError):
                if is_text:
                    raise
                np.asarray(self._fields[name])[row] = value  # it converts a float for an int
        elif row == _DETACHED:
            self.__dict__[name] = value
        else:
            raise _stale_error(self)

    return property(read if is_text or is_vector else read_number, write)


def _has_plain_init(cls: type[Any], layout: Layout) -> bool:
    """Whether `@dataclass` wrote it, and all that it does is to set each field."""
    code = getattr(cls.__init__, "__code__", None)
    return (
        code is not None
        and code.co_filename == "<string>"
        and code.co_varnames[1 : code.co_argcount] == layout.names
        and "__setattr__" not in vars(cls)
        and cls.__bases__ == (object,)
        and not hasattr(cls, "__post_init__")
    )


def _fast_init(cls: type[Any], layout: Layout) -> Any:
    """The same `__init__`, past the properties: through them it is a sixth of a spawn's cost."""
    names = ", ".join(layout.names)
    lines = [
        f"def __init__(__self, {names}):",
        "    __values = __self.__dict__",
        f"    if '_row' in __values: return __original(__self, {names})",
        *(f"    __values[{name!r}] = {name}" for name in layout.names),
    ]
    scope: dict[str, Any] = {"__original": cls.__init__}
    exec("\n".join(lines), scope)  # as `dataclasses` does; only the names of fields are in it
    scope["__init__"].__defaults__ = cls.__init__.__defaults__
    return update_wrapper(scope["__init__"], cls.__init__)


def _stale_error(handle: Any) -> UsageError:
    return UsageError(
        f"this {type(handle).__name__} belonged to an entity that was despawned; "
        "keep the entity's id and call world.get(entity, ...) when you need it"
    )
