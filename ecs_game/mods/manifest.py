"""mod.toml: what a mod is called, and how it stands to other mods."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from ecs_game.content.checking import Checker, convert, parse_toml
from ecs_game.core.errors import InputError

API_VERSION = 2
"""The version of `ecs_game.api`. It grows with each addition, and older mods keep working."""

MANIFEST = "mod.toml"
MAX_MANIFEST_BYTES = 64 * 2**10  # bytes

_ID = r"[a-z][a-z0-9_]{0,39}"
_VERSION = r"[0-9]{1,9}(?:\.[0-9]{1,9}){0,2}"
_RESERVED = ("daedalus", "sandbox")

_Mods = Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=200)]


@dataclass(frozen=True)
class Relation:
    """Another mod, perhaps only in some versions: "thorns" or "thorns >= 1.2, < 2"."""

    id: str
    versions: SpecifierSet
    text: str

    @classmethod
    def parse(cls, text: str) -> "Relation":
        if found := re.fullmatch(rf"({_ID})\s*([<>=!~].*)?", text.strip().lower()):
            with suppress(InvalidSpecifier):
                return cls(found[1], SpecifierSet((found[2] or "").replace(" ", "")), found[0])
        raise InputError(f'cannot read {text!r}; write it as "some_mod" or "some_mod >= 1.2"')

    def allows(self, version: str) -> bool:
        return version in self.versions

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Manifest:
    id: str
    version: str
    api: Annotated[int, Meta(ge=1)]
    title: Annotated[str, Meta(max_length=40)] = ""
    description: Annotated[str, Meta(max_length=300)] = ""
    author: Annotated[str, Meta(max_length=100)] = ""
    requires: _Mods = ()
    optional: _Mods = ()
    conflicts: _Mods = ()
    before: _Mods = ()
    after: _Mods = ()

    def related(self, *keys: str) -> list[Relation]:
        """The mods under keys such as "requires"."""
        return [Relation.parse(text) for key in keys for text in getattr(self, key)]


def parse_manifest(text: str) -> Manifest:
    values = parse_toml(text)
    # First, because a later API may well have keys that this one does not know.
    for key, api in values.items():
        if key.strip().lower() == "api" and isinstance(api, int) and api > API_VERSION:
            raise InputError(
                f"api: needs API {api}, and this game has {API_VERSION}; update the game"
            )
    try:
        manifest: Manifest = convert(Checker("").tidy(values, Manifest, ""), Manifest, "")
    except InputError as error:
        raise InputError(str(error).lstrip(".: ")) from None
    check_id(manifest.id)
    if not re.fullmatch(_VERSION, manifest.version):
        raise InputError(f'version: write it as "1.0.0", not {manifest.version[:40]!r}')
    for key in ("requires", "optional", "conflicts", "before", "after"):
        try:
            if any(other.id == manifest.id for other in manifest.related(key)):
                raise InputError("names the mod itself")
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return manifest


def check_id(id: str) -> None:
    if not re.fullmatch(_ID, id):
        raise InputError(
            f"id: {id[:60]!r} must be up to 40 lower case letters, digits or _, a letter first"
        )
    if id in _RESERVED:
        raise InputError(f"id: {id!r} is the engine's own")
