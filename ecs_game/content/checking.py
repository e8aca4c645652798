"""Checks a TOML value against the type that it will become.

msgspec converts and checks ranges. This adds what a person editing a file needs: a misspelt key
is refused with the nearest valid one, letter case is forgiven, and ids get their namespace.
"""

import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import inspect

from ecs_game.core.errors import InputError, suggest

# Within these, products and quotients of a few numbers stay finite, and ticks fit their columns.
MAX_NUMBER = 10**9
MIN_MAGNITUDE = 1e-9
_TEXTS_KEPT = 96
_MAX_DEPTH = 16
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


@dataclass(frozen=True)
class Reference:
    section: str
    id: str
    key: str


class Appended(list[Any]):
    """Written as `key.append = [...]`: it adds to a list instead of replacing it."""


@dataclass
class Checker:
    """Checks the values of one file, and collects the ids that they mention."""

    namespace: str
    references: list[Reference] = field(default_factory=list)

    def tidy(self, value: Any, cls: type[Any], key: str) -> Any:
        """The value with its keys and ids in their proper form. It may lack any key."""
        return self._walk(value, _type_info(cls), key)

    def reference(self, section: str, name: str, key: str) -> str:
        id = qualified(name, self.namespace, is_asset=section == "asset")
        if id:
            self.references.append(Reference(section, id, key))
        return id

    def _walk(self, value: Any, info: inspect.Type, key: str, may_be_blank: bool = False) -> Any:
        """An id may be blank only in a field where that is the default, and so means none."""
        if key.count(".") + key.count("[") > _MAX_DEPTH:
            raise InputError(f"{key[:80]}: nested more than {_MAX_DEPTH} deep")
        if isinstance(value, int | float):
            _check_number(value, key)
        match info, value:
            case inspect.Metadata(extra={"ref": section}), str():
                if not value.strip() and not may_be_blank:
                    raise InputError(f"{key}: cannot be empty; give the id of the {section}")
                return self.reference(section, value, key)
            case inspect.Metadata(type=inner), _:
                return self._walk(value, inner, key, may_be_blank)
            case inspect.UnionType(types=options), _:
                real = [option for option in options if not isinstance(option, inspect.NoneType)]
                only = real[0] if len(real) == 1 else inspect.AnyType()
                return self._walk(value, only, key, may_be_blank)
            case inspect.LiteralType(values=choices), str():
                return spelt_as(value, map(str, choices), key, "value")
            case (
                (inspect.DataclassType(fields=fields) | inspect.StructType(fields=fields)),
                dict(),
            ):
                types = {field.name: field.type for field in fields}
                optional = {field.name for field in fields if field.default == ""}
                return {
                    name: self._walk(each, types[name], f"{key}.{name}", name in optional)
                    for name, each in respelt(value, types, key, "key").items()
                }
            case inspect.CollectionType(), dict() if value:
                more = respelt(value, ["append"], key, "key")["append"]
                return Appended(self._walk(more if isinstance(more, list) else [more], info, key))
            case _, dict():
                item = getattr(info, "value_type", inspect.AnyType())
                return {name: self._walk(value[name], item, f"{key}.{name}") for name in value}
            case _, list():
                types_by_place = dict(enumerate(getattr(info, "item_types", ())))
                item = getattr(info, "item_type", inspect.AnyType())
                return [
                    self._walk(each, types_by_place.get(place, item), f"{key}[{place}]")
                    for place, each in enumerate(value)
                ]
        return value


def _check_number(number: float, key: str) -> None:
    if isinstance(number, float) and not math.isfinite(number):
        raise InputError(f"{key}: must be a finite number, not {number}")
    if abs(number) > MAX_NUMBER:
        raise InputError(f"{key}: the number is too large; the limit is {MAX_NUMBER:,}")
    if 0 < abs(number) < MIN_MAGNITUDE:
        raise InputError(f"{key}: {number} is too near 0; the limit is {MIN_MAGNITUDE}")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return {key: _copied(value) for key, value in _parsed(text).items()}
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}{_lookalike(text, str(error))}") from None


def _copied(value: Any) -> Any:
    """TOML has only these containers, so this is several times quicker than `copy.deepcopy`."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return [*map(_copied, value)] if isinstance(value, list) else value


@lru_cache(_TEXTS_KEPT)
def _parsed(text: str) -> dict[str, Any]:
    """Each reload, and each environment of a learning agent, reads all the files again."""
    return tomllib.loads(text)


def _lookalike(text: str, error: str) -> str:
    """Text from a web page or a word processor has spaces and quotes that only look right."""
    if place := re.search(r"at line (\d+), column (\d+)", error):
        char = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not char.isascii():
            return f"; it has a {unicodedata.name(char, 'strange character').lower()} there"
    return ""


def convert(values: Any, cls: type[Any], key: str) -> Any:
    """Makes the dataclass from values that have been tidied."""
    try:
        return msgspec.convert(values, cls)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        raise InputError(f"{key}{place.rstrip('`')}: {cause}") from None


def qualified(name: str, namespace: str, *, is_asset: bool = False) -> str:
    name = name.strip().replace("\\", "/") if is_asset else name.strip().lower()
    return name if not name or ":" in name else f"{namespace}:{name}"


def spelt_as(name: str, known: Iterable[str], key: str, what: str) -> str:
    """The known name that this one means, whatever its letter case."""
    names = list(known)
    if name in names:
        return name
    for candidate in names:
        if candidate.lower() == name.strip().lower():
            return candidate
    raise InputError(f"{key}: unknown {what} {name[:80]!r}{suggest(name, names)}")


def respelt(table: dict[str, Any], known: Iterable[str], key: str, what: str) -> dict[str, Any]:
    names = list(known)
    result: dict[str, Any] = {}
    for name, value in table.items():
        proper = spelt_as(name, names, key, what)
        if proper in result:
            raise InputError(f"{key}: {proper} is given twice")
        result[proper] = value
    return result
