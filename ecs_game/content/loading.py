"""Loads the TOML files of every plugin into the catalog, in stages.

1. Read: each `[section.NAME]` table defines an id, or patches another plugin's.
2. Inherit: a table with `extends` starts from another, patches and all.
3. Convert: each becomes its dataclass, and every id that was mentioned must exist.
4. Edit: the functions that plugins gave to `after_content` run.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ecs_game.content.checking import (
    Appended,
    Checker,
    Reference,
    convert,
    parse_toml,
    qualified,
    spelt_as,
)
from ecs_game.content.files import read_text
from ecs_game.core.additions import COMPONENTS_SINCE_API_2
from ecs_game.core.app import App
from ecs_game.core.catalog import Authorship, Prototype
from ecs_game.core.declarations import Declaration
from ecs_game.core.errors import InputError, ModError, suggest

MAX_CONTENT_BYTES = 2**20  # bytes
MAX_CONTENT_FILES = 2_000  # for each plugin
_MAX_INHERITANCE_DEPTH = 32
_NOT_CONTENT = ("mod.toml", "pyproject.toml", "ruff.toml")
_NAME = re.compile(r"[a-z][a-z0-9_]*:\w{1,64}")

_Key = tuple[str, str]  # section and id


def load_content(app: App) -> None:
    """Fills the app's catalog. If any file is at fault, the catalog stays as it was."""
    loader = Loader(app)
    for namespace, folders in app.catalog.data.folders.items():
        for path in _content_files(folders):
            loader.read(path, namespace)
    entries = loader.convert(app.catalog.data.sections)
    loader.check_references()
    app.catalog.data.entries = entries
    app.catalog.data.authors = loader.authors
    for edit in app.catalog.data.edits:
        edit()


def find_component(app: App, name: str, namespace: str, key: str, owner: str = "") -> Declaration:
    """The component that a file means: by its id, or by its class name.

    Of several with one name, the file's own counts, then the engine's, then that of the `owner`
    of what is patched, then that of a mod that the file's mod needs.
    """
    by_name: dict[str, list[Declaration]] = {}
    for declared in app.registry.declared("component"):
        written = declared.id if ":" in name else declared.id.split(":")[1]
        by_name.setdefault(written, []).append(declared)
    hint = app.registry.feature_hint(name if ":" in name else f"daedalus:{name}")
    if hint and name not in by_name:
        raise InputError(f"{key}: unknown component {name!r}{hint}")
    found = by_name[spelt_as(name, by_name, key, "component")]
    if app.load_log.apis.get(namespace, 1) == 1:
        later = {id for id in COMPONENTS_SINCE_API_2 if not id.startswith(f"{namespace}:")}
        found = [each for each in found if each.id not in later] or found
    for near in (
        {namespace},
        {"daedalus"},
        {owner},
        app.load_log.dependencies.get(namespace, set()),
    ):
        found = [each for each in found if each.id.split(":")[0] in near] or found
    if len(found) > 1:
        ids = " or ".join(f'"{each.id}"' for each in found)
        raise InputError(f"{key}: several mods have a component {name}; write {ids}")
    return found[0]


def _content_files(folders: list[Path]) -> list[Path]:
    paths = []
    for folder in folders:
        for path in folder.rglob("*.[tT][oO][mM][lL]"):
            parts = path.relative_to(folder).parts
            hidden = parts[0] == "tests" or any(part.startswith(".") for part in parts)
            if not hidden and path.name.lower() not in _NOT_CONTENT:
                paths.append(path)
            if len(paths) > MAX_CONTENT_FILES:
                raise InputError(f"{folder}: holds more than {MAX_CONTENT_FILES} content files")
    return sorted(paths, key=Path.as_posix)


@contextmanager
def _blaming(author: Authorship) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause = f"{author.file}: {error}"
        raise (ModError(author.plugin, cause) if author.plugin else InputError(cause)) from None


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and lists can be appended to; any other value is replaced."""
    merged = base | changes
    for name in base.keys() & changes.keys():
        old, new = base[name], changes[name]
        if isinstance(old, dict) and isinstance(new, dict):
            merged[name] = _merged(old, new)
        elif isinstance(old, list) and isinstance(new, Appended):
            merged[name] = type(old)(old + new)  # two appends still await the inherited list
    return merged


class Loader:
    def __init__(self, app: App, authors: dict[_Key, list[Authorship]] | None = None) -> None:
        self._app = app
        self._sections = app.catalog.data.sections
        self.authors = authors or {}
        self._references: list[tuple[Authorship, Reference]] = []

    def read(self, path: Path, namespace: str) -> None:
        try:
            text = read_text(path, MAX_CONTENT_BYTES)
        except InputError as error:
            raise ModError(namespace, str(error)) from None
        with _blaming(Authorship(namespace, path, {})):
            for name, tables in parse_toml(text).items():
                if hint := self._app.registry.feature_hint(name.lower()):
                    if namespace == "daedalus":  # the engine's own content goes with its feature
                        continue
                    if name.lower() not in self._sections:
                        raise InputError(f"[{name}]: unknown section{hint}")
                section = spelt_as(name, self._sections, f"[{name}]", "section")
                if not isinstance(tables, dict):
                    raise InputError(f"{section}: write each as a table, [{section}.NAME]")
                for entry, values in tables.items():
                    self._add(section, entry, values, path, namespace)

    def _add(self, section: str, name: str, values: Any, path: Path, namespace: str) -> None:
        id, key = qualified(name, namespace), f"{section}.{name}"
        section = self._app.catalog.data.section_of(section, id)
        if not isinstance(values, dict):
            raise InputError(f"{key}: write it as a table, [{section}.NAME]")
        if not _NAME.fullmatch(id):
            raise InputError(f"{key}: a name may hold only letters, digits and _")
        earlier = self.authors.get((section, id))
        if id.startswith(f"{namespace}:") and earlier:
            raise InputError(f"{key}: already defined in {earlier[0].file}")
        if not id.startswith(f"{namespace}:") and not earlier:
            owner = id.split(":")[0]
            if (
                owner in self._app.load_log.dependencies.get(namespace, ())
                and owner not in self._app.registry.plugins
            ):
                return
            hint = suggest(id, self._ids(section), or_list=False)
            if not any(known.startswith(f"{owner}:") for _, known in self.authors):
                hint += f"; if {owner} is a mod, list it under requires or optional in mod.toml"
            raise InputError(f"{key}: nothing to patch{hint}")
        self._apply(section, id, values, Authorship(namespace, path, {}), key)

    def patch(self, section: str, id: str, values: dict[str, Any], source: Path) -> None:
        """Changes content that exists, as its owner would."""
        with _blaming(author := Authorship("", source, {})):
            self._apply(section, id, values, author, f"{section}.{id}")

    def _apply(
        self, section: str, id: str, values: dict[str, Any], author: Authorship, key: str
    ) -> None:
        checker, tidied = Checker(author.plugin or id.split(":")[0]), author.values
        for field in [field for field in values if field.lower() == "extends"]:
            tidied["extends"] = checker.reference(section, str(values.pop(field)), f"{key}.extends")
        if section == "entity":
            tidied |= self._tidy_components(values, checker, key, id.split(":")[0])
        else:
            tidied |= checker.tidy(values, self._sections[section], key)
        self.authors.setdefault((section, id), []).append(author)
        self._references += [(author, reference) for reference in checker.references]

    def _tidy_components(
        self, values: dict[str, Any], checker: Checker, key: str, owner: str
    ) -> dict[str, Any]:
        """`Name = false` takes away a component that was inherited."""
        tidied = {}
        for name, fields in values.items():
            declared = find_component(self._app, name, checker.namespace, key, owner)
            if not isinstance(fields, dict | bool):
                raise InputError(
                    f"{key}.{name}: write its fields as a table, or false to remove it"
                )
            fields = {} if fields is True else fields
            tidied[declared.id] = checker.tidy(fields, declared.cls, f"{key}.{name}")
        return tidied

    def convert(self, sections: Collection[str]) -> dict[type[Any], dict[str, Any]]:
        entries: dict[type[Any], dict[str, Any]] = {self._sections[name]: {} for name in sections}
        for (section, id), authors in self.authors.items():
            if section not in sections:
                continue
            try:
                entries[self._sections[section]][id] = self._converted(section, id)
            except InputError as error:
                with _blaming(self._author_of(str(error), section, id, authors)):
                    raise
        return entries

    def _converted(self, section: str, id: str) -> Any:
        cls, key = self._sections[section], f"{section}.{id.split(':')[1]}"
        values = self._inherited(section, id, ())
        return self._prototype(values, key) if cls is Prototype else convert(values, cls, key)

    def _author_of(
        self, fault: str, section: str, id: str, authors: list[Authorship]
    ) -> Authorship:
        """Takes the patches off, latest first, until the fault is gone."""
        while len(authors) > 1:
            latest = authors.pop()
            try:
                self._converted(section, id)
            except InputError as error:
                if str(error) == fault:
                    continue
            return latest
        return authors[0]

    def _prototype(self, values: dict[str, Any], key: str) -> Prototype:
        classes = {id: self._app.registry.declarations[id].cls for id in values}
        components = tuple(
            convert(fields, classes[id], f"{key}.{classes[id].__name__}")
            for id, fields in values.items()
            if fields is not False
        )
        self._refuse_incompatible([type(each) for each in components], key)
        return Prototype(components)

    def _refuse_incompatible(self, written: list[type[Any]], key: str) -> None:
        registry = self._app.registry
        names, waiting = {cls: cls.__name__ for cls in written}, written.copy()
        while waiting:
            cls = waiting.pop()
            for required in registry.require(cls, "component").requires:
                if required not in names:
                    names[required] = f"{required.__name__} (which {cls.__name__} requires)"
                    waiting.append(required)
        for one, other in registry.incompatible:
            if one in names and other in names:
                raise InputError(f"{key}: cannot have both {names[one]} and {names[other]}")

    def _inherited(self, section: str, id: str, heirs: tuple[str, ...]) -> dict[str, Any]:
        if id in heirs or len(heirs) > _MAX_INHERITANCE_DEPTH:
            raise InputError(f"extends goes round or too far: {' -> '.join((*heirs, id))}")
        if (section, id) not in self.authors:
            raise InputError(
                f"extends: there is no {section} {id!r}{suggest(id, self._ids(section))}"
            )
        values: dict[str, Any] = {}
        for author in self.authors[section, id]:
            values = _merged(values, author.values)
        parent = values.pop("extends", "")
        return _merged(self._inherited(section, parent, (*heirs, id)), values) if parent else values

    def check_references(self) -> None:
        for author, reference in self._references:
            id = reference.id
            section = self._app.catalog.data.section_of(reference.section, id)
            if (section, id) in self.authors:
                continue
            with _blaming(author):
                if section != "asset":
                    hint = suggest(id, self._ids(section))
                    raise InputError(f"{reference.key}: there is no {section} {id!r}{hint}")
                try:
                    self._app.catalog.asset(id)
                except InputError as error:
                    raise InputError(f"{reference.key}: {error}") from None

    def _ids(self, section: str) -> list[str]:
        return [id for held_in, id in self.authors if held_in == section]
