"""The decorators that turn dataclasses into components, tables and resources.

One declaration serves prototypes, snapshots and the state hash.
"""

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from ecs_game.core.errors import UsageError
from ecs_game.core.handles import make_fields_live
from ecs_game.core.layout import Layout

T = TypeVar("T")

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


def declaration_of(cls: type[Any], kind: str) -> Declaration:
    found = cls.__dict__.get("_declaration")
    if not isinstance(found, Declaration) or found.kind != kind:
        raise UsageError(f"{cls.__name__} is not a {kind}; declare it with @{kind}(...)")
    return found


def component(
    id: str, *, columns: bool = False, requires: tuple[type[Any], ...] = ()
) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as a component, under an id such as "thorns:Thorns".

    With `columns`, its fields (float, int, bool or str, each with a default) lie in an array
    that kernels can walk. Components named in `requires` are added with their defaults to an
    entity that lacks them.
    """

    def declare(cls: type[T]) -> type[T]:
        _check(id, cls)
        for required in requires:
            declaration_of(required, "component")
        layout = Layout(cls) if columns else None
        if layout:
            make_fields_live(cls, layout)
        return _mark(cls, Declaration(id, "component", cls, layout, requires))

    return declare


def table(id: str, *, extends: type[Any] | None = None) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as the columns of a table: rows too many and brief to be entities.

    A table that `extends` another adds columns to it: the two always have the same rows.
    """

    def declare(cls: type[T]) -> type[T]:
        _check(id, cls)
        if extends and declaration_of(extends, "table").extends:
            raise UsageError(f"{id} extends an extension; extend the table that owns the rows")
        return _mark(cls, Declaration(id, "table", cls, Layout(cls), extends=extends))

    return declare


def resource(id: str, *, hashed: bool = True) -> Callable[[type[T]], type[T]]:
    """Declares a dataclass as a resource: state that a world has one of.

    Pass `hashed=False` for what is saved but cannot change the play, such as scenery.
    """

    def declare(cls: type[T]) -> type[T]:
        _check(id, cls)
        try:
            cls()
        except TypeError:
            raise UsageError(f"every field of the resource {id} needs a default") from None
        return _mark(cls, Declaration(id, "resource", cls, hashed=hashed))

    return declare


def _check(id: str, cls: type[Any]) -> None:
    if not ID_PATTERN.fullmatch(id):
        raise UsageError(f"{id!r} is not an id; write it as 'my_mod:{cls.__name__}'")
    if not dataclasses.is_dataclass(cls) or "__dataclass_fields__" not in cls.__dict__:
        raise UsageError(f"{id} must be a dataclass; put @dataclass directly above the class")


def _mark(cls: type[T], declaration: Declaration) -> type[T]:
    declaration.cls._declaration = declaration
    return cls
