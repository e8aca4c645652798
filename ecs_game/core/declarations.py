"""The decorators that turn dataclasses into components, tables and resources.

One declaration serves prototypes, snapshots and the state hash.
"""

import dataclasses
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from ecs_game.core.errors import UsageError, suggest
from ecs_game.core.handles import add_field_properties
from ecs_game.core.layout import Layout

T = TypeVar("T")

Replicated = bool | tuple[str, ...]

ID_PATTERN = re.compile(r"[a-z][a-z0-9_]*:[A-Za-z][A-Za-z0-9_]*")


@dataclass(frozen=True)
class Declaration:
    id: str
    kind: Literal["component", "table", "resource"]
    cls: type[Any]
    layout: Layout | None = None
    requires: tuple[type[Any], ...] = ()
    extends: type[Any] | None = None
    hashed: bool = True
    saved: bool = True
    is_marker: bool = False
    replicated: tuple[str, ...] | None = None
    """The fields that an online server sends to its clients; None if it sends nothing of it."""


def declaration_of(cls: type[Any], kind: str) -> Declaration:
    if not isinstance(cls, type):
        raise UsageError(f"pass the {kind}'s class, and not {cls!r}")
    found = cls.__dict__.get("__declaration__")
    if not isinstance(found, Declaration) or found.kind != kind:
        raise UsageError(f"{cls.__name__} is not a {kind}; declare it with @{kind}(...)")
    return found


def component(
    id: str,
    *,
    columns: bool = False,
    requires: tuple[type[Any], ...] = (),
    saved: bool = True,
    replicated: Replicated = False,
) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as a component, under an id such as "thorns:Thorns".

    With `columns`, its values lie in an array that NumPy and kernels can walk. Each field then
    needs a default, and is a float, int, bool or str, or a vector such as `tuple[float, float]`.
    A class with no fields is a marker, and needs no `@dataclass`. The components in `requires`
    are added, with their defaults, to an entity that lacks them.

    With `saved=False` it is left out of saves, clones and the state hash, so it can hold any
    object, such as a view's sprite. It must then never affect the simulation.

    With `replicated=True`, the server of any online mode sends it to the clients, and after that
    each change. A tuple of names, such as `("colour",)`, sends only those fields. Annotate a field
    that holds an entity as `Entity`, and it arrives as the client's id for that entity.
    """

    def declare(cls: type[T]) -> type[T]:
        is_plain = "__dataclass_fields__" not in cls.__dict__ and "__init__" not in cls.__dict__
        if is_plain and cls.__bases__ == (object,) and not inspect.get_annotations(cls):
            dataclass(cls)
        _check(id, cls)
        for required in requires:
            declaration_of(required, "component")
        is_marker = not dataclasses.fields(cls)  # type: ignore[arg-type]
        sent = _replicated_fields(id, cls, replicated)
        if sent is not None and not saved:
            raise UsageError(f"{id} is not saved, so it cannot be replicated; drop one of the two")
        layout = Layout(cls) if columns and not is_marker else None
        if layout:
            add_field_properties(cls, layout)
        declaration = Declaration(
            id,
            "component",
            cls,
            layout,
            requires,
            saved=saved,
            is_marker=is_marker,
            replicated=sent,
        )
        return _mark(cls, declaration)

    return declare


def table(
    id: str, *, extends: type[Any] | None = None, replicated: Replicated = False
) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as the columns of a table, under an id such as "mine:Spark".

    A table holds rows that are too many and too short-lived to be entities. Its fields are as a
    column component's. One that `extends` another adds columns to it: both have the same rows.

    `replicated` is as for a `component`, but the rows are sent whole whenever one has changed.
    """

    def declare(cls: type[T]) -> type[T]:
        _check(id, cls)
        if extends and declaration_of(extends, "table").extends:
            raise UsageError(f"{id} extends an extension; extend the table that owns the rows")
        sent = _replicated_fields(id, cls, replicated)
        if extends and sent is not None and declaration_of(extends, "table").replicated is None:
            raise UsageError(f"{id} cannot be replicated, since the table that it extends is not")
        declaration = Declaration(id, "table", cls, Layout(cls), extends=extends, replicated=sent)
        return _mark(cls, declaration)

    return declare


def resource(
    id: str, *, hashed: bool = True, replicated: Replicated = False
) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as a resource: state that a world has one of, such as the score.

    Every field needs a default. Pass `hashed=False` for what is saved but cannot affect the
    simulation, such as scenery. `replicated` is as for a `component`.
    """

    def declare(cls: type[T]) -> type[T]:
        _check(id, cls)
        try:
            cls()
        except TypeError:
            raise UsageError(f"every field of the resource {id} needs a default") from None
        sent = _replicated_fields(id, cls, replicated)
        return _mark(cls, Declaration(id, "resource", cls, hashed=hashed, replicated=sent))

    return declare


def _check(id: str, cls: type[Any]) -> None:
    if not ID_PATTERN.fullmatch(id):
        raise UsageError(f"{id!r} is not an id; write it as 'my_mod:{cls.__name__}'")
    if not dataclasses.is_dataclass(cls) or "__dataclass_fields__" not in cls.__dict__:
        raise UsageError(f"{id} must be a dataclass; put @dataclass directly above the class")


def _replicated_fields(id: str, cls: type[Any], replicated: Replicated) -> tuple[str, ...] | None:
    fields = dataclasses.fields(cls)
    names = tuple(field.name for field in fields)
    if isinstance(replicated, bool):
        return names if replicated else None
    if not isinstance(replicated, tuple | list):
        raise UsageError(f"{id}: replicated= takes True, or a tuple of the names of fields")
    for name in replicated:
        if name not in names:
            raise UsageError(f"{id} has no field {name!r} to replicate{suggest(str(name), names)}")
    for field in fields:
        has_default = (field.default, field.default_factory) != (dataclasses.MISSING,) * 2
        if field.name not in replicated and not has_default:
            raise UsageError(f"{id}.{field.name} is not replicated, so clients need its default")
    return tuple(name for name in names if name in replicated)


def _mark(cls: type[T], declaration: Declaration) -> type[T]:
    declaration.cls.__declaration__ = declaration
    return cls
