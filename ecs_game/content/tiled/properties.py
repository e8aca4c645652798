"""Turns Tiled's custom properties into plain Python values."""

import math
import re
from typing import Any

from ecs_game.content.tiled import limits, schema
from ecs_game.content.tiled.context import quoted, within
from ecs_game.content.tiled.limits import Budget
from ecs_game.content.tiled.model import Rgba
from ecs_game.core.errors import InputError

_SCALAR_TYPES: dict[str, type] = {"int": int, "object": int, "float": float, "bool": bool}


def read_properties(source: schema.Properties, budget: Budget, depth: int = 0) -> dict[str, Any]:
    limits.PROPERTIES.check(len(source))
    if isinstance(source, dict):
        source = [schema.Property(name, value=value) for name, value in source.items()]
    values = {}
    for entry in source:
        if not (name := tidy_name(entry.name)):
            raise InputError("a property has no name")
        with within(f"property {quoted(name)}"):
            values[name] = _value(entry, budget, depth)
    return values


def read_colour(text: str) -> Rgba | None:
    """Reads "#rrggbb" or "#aarrggbb". An empty text is no colour."""
    if not text:
        return None
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise InputError(f"the colour {quoted(text)} is not of the form #rrggbb")
    alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha


def tidy_name(name: str) -> str:
    """Drops the stray and no-break spaces that cannot be seen in the editor."""
    return name.replace("\N{NO-BREAK SPACE}", " ").strip()


def inherit(value: Any, budget: Budget) -> Any:
    """Copies properties in depth, so that changing one object's leaves the others alone."""
    if isinstance(value, dict):
        budget.spend(limits.PROPERTIES, len(value))
        return {name: inherit(member, budget) for name, member in value.items()}
    if isinstance(value, list):
        budget.spend(limits.PROPERTIES, len(value))
        return [inherit(item, budget) for item in value]
    return value


def _value(entry: schema.Property, budget: Budget, depth: int) -> Any:
    budget.spend(limits.PROPERTIES)
    limits.NESTING.check(depth)
    if isinstance(entry.value, dict):
        return read_properties(entry.value, budget, depth + 1)
    if isinstance(entry.value, list):
        limits.PROPERTIES.check(len(entry.value))
        members = [_member(item) for item in entry.value]
        if entry.type == "class":
            return read_properties(members, budget, depth + 1)
        return [_value(member, budget, depth + 1) for member in members]
    if entry.type == "class" and not entry.value:
        return {}
    if entry.type in _SCALAR_TYPES:
        return _scalar(entry)
    return entry.value


def _member(item: Any) -> schema.Property:
    if isinstance(item, dict) and "value" in item:
        return schema.convert(item, schema.Property)
    return schema.Property(value=item)


def _scalar(entry: schema.Property) -> Any:
    try:
        value: Any = schema.convert(entry.value, _SCALAR_TYPES[entry.type])
        if not isinstance(value, float) or math.isfinite(value):
            return value
    except InputError:
        pass
    raise InputError(f"{quoted(entry.value)} is not a valid {entry.type}")
