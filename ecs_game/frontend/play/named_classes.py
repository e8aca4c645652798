"""Imports the classes that plugins name as "module:Class"."""

import pkgutil
from typing import TypeVar

from ecs_game.core.errors import UsageError

T = TypeVar("T")


def subclass_named(name: str, base: type[T]) -> type[T]:
    """Raises UsageError if there is no such class, or it is not derived from `base`."""
    module, _, attribute = name.partition(":")
    try:
        found = getattr(pkgutil.resolve_name(f"{module}:"), attribute, None)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise  # the module is there, and one of its own imports failed
        raise UsageError(
            f'there is no module for {name!r}; in a mod, write f"{{__package__}}.FILE:{attribute}"'
        ) from None
    if not (isinstance(found, type) and issubclass(found, base)):
        raise UsageError(f"{name!r} must name a subclass of ecs_game.api.view.{base.__name__}")
    return found
