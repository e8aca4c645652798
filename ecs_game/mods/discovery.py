"""Finds mods and reads their manifests. It never runs their code."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from packaging.version import Version

from ecs_game.content.files import read_text
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.errors import InputError
from ecs_game.mods.manifest import (
    MANIFEST,
    MAX_MANIFEST_BYTES,
    Manifest,
    parse_manifest,
)
from ecs_game.mods.packages import read_zip_index
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder

GAMES = ("theseus", "calcula", "party")
ENTRY_POINTS = "ecs_game.mods"
MODS_PACKAGE = "ecs_game_mods"
"""The code of a folder or zip is imported as `ecs_game_mods.ID`."""
CODE = "plugin.py"


@dataclass(frozen=True)
class Mod:
    manifest: Manifest
    path: Path
    """Its folder or zip."""
    module: str
    """The one with its `plugin` function; "" if it is all data."""
    shipped: bool = False

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def title(self) -> str:
        return self.manifest.title or self.id


@dataclass
class Installed:
    """What is in the player's mods folder, or installed by pip."""

    mods: dict[str, Mod] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    """Why something there cannot be used, by its name."""


@dataclass
class Choices:
    enabled: dict[str, str] = field(default_factory=dict)
    """The name of each one's folder or zip: another file that claims its id is not on."""


def choices_document() -> Document[Choices]:
    return Document(user_folder() / "mods.json", Choices, version=1)


def enabled_ids() -> list[str]:
    """The mods that the player has turned on. Some may be gone or faulty by now."""
    chosen = choices_document().peek().enabled
    mods = installed_mods().mods if chosen else {}
    return sorted(id for id, name in chosen.items() if id not in mods or mods[id].path.name == name)


def choices_warnings() -> list[str]:
    """What the player should be told of the list of mods that are on. Damage is set aside."""
    document = choices_document()
    try:
        document.read()
    except InputError as error:
        return [f"All mods are off. {error}"]
    return document.notices


def remember_enabled(mods: Iterable[Mod], off: Collection[str]) -> None:
    def change(choices: Choices) -> None:
        choices.enabled = {id: name for id, name in choices.enabled.items() if id not in off}
        choices.enabled |= {mod.id: mod.path.name for mod in mods}

    choices_document().update(change)


def shipped_game(id: str) -> Mod:
    manifest = _read_manifest(shipped_folder(f"resources/{id}"))
    return Mod(manifest, shipped_folder(f"resources/{id}"), f"ecs_game.games.{id}", shipped=True)


def read_mod(path: Path, package: str = "") -> Mod:
    """From a folder, its manifest or a zip. `package` is the name that pip installed it under."""
    if path.name.lower() == MANIFEST:
        path = path.parent
    try:
        if path.is_dir():
            manifest, has_code = _read_manifest(path), (path / CODE).is_file()
        elif path.is_file():
            text, names = read_zip_index(path)
            manifest, has_code = _parsed(text, path / MANIFEST), CODE in names
        else:
            raise InputError(f"{path}: there is no such folder or zip")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}") from None
    if manifest.id in GAMES:
        raise InputError(
            f"{path / MANIFEST}: id: {manifest.id!r} is one of the games; take another"
        )
    package = package or f"{MODS_PACKAGE}.{manifest.id}"
    return Mod(manifest, path.resolve(), f"{package}.plugin" if has_code else "")


def installed_mods() -> Installed:
    """Of two with one id, the later version counts."""
    installed, found = Installed(), []
    for path in sorted(user_folder("mods").glob("[!._]*")):
        if path.is_dir() or path.suffix.lower() == ".zip":
            try:
                found.append(read_mod(path))
            except InputError as error:
                installed.faults[path.name] = str(error)
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.value):
        package = entry.value.partition(":")[0].strip()
        try:
            found.append(read_mod(_package_folder(package), package))
        except InputError as error:
            installed.faults[entry.name] = str(error)
    found.sort(key=lambda mod: Version(mod.manifest.version), reverse=True)
    for mod in sorted(found, key=lambda mod: mod.id):
        if (first := installed.mods.setdefault(mod.id, mod)) is not mod:
            installed.faults[mod.path.name] = (
                f"{mod.path}: {first.path} is used as {mod.id} instead"
            )
    return installed


def _package_folder(package: str) -> Path:
    # Only the top level is looked up, because looking inside a package imports it.
    top, *inner = package.split(".")
    spec = find_spec(top) if top.isidentifier() else None
    for location in (spec.submodule_search_locations or ()) if spec else ():
        if (folder := Path(location, *inner)).is_dir():
            return folder
    raise InputError(f"the entry point {package!r} must name a package that holds a {MANIFEST}")


def _read_manifest(folder: Path) -> Manifest:
    path = next((path for path in folder.iterdir() if path.name.lower() == MANIFEST), None)
    if path is None:
        inner = next(folder.glob(f"*/{MANIFEST}"), None)
        hint = f"the mod seems to be {inner.parent}" if inner else "`ecs-game mod new` makes a mod"
        raise InputError(f"{folder}: has no {MANIFEST}; {hint}")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{path}: is a link that leaves the mod")
    return _parsed(read_text(path, MAX_MANIFEST_BYTES), path)


def _parsed(text: str, path: Path) -> Manifest:
    try:
        return parse_manifest(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
