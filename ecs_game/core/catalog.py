"""The loaded content: every prototype, by type and id, and the folders that assets lie in."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath
from types import MappingProxyType
from typing import Any, TypeVar

from msgspec import Meta

from ecs_game.core.errors import InputError, UsageError, suggest

T = TypeVar("T")

_MAX_SUGGESTIONS = 2_000


def ref(section: str) -> Meta:
    """Marks a str field as the id of other content: `Annotated[str, ref("entity")]`.

    The loader adds the file's namespace to a bare id, and refuses one that names nothing.
    The section "asset" means a file in a plugin's asset folders.
    """
    return Meta(extra={"ref": section})


@dataclass(frozen=True)
class Prototype:
    """A template for entities: the components of one `[entity.NAME]` table."""

    components: tuple[Any, ...]


@dataclass(frozen=True)
class Authorship:
    """A file that defined a piece of content, or changed it."""

    plugin: str
    file: Path
    values: dict[str, Any]


@dataclass
class CatalogData:
    """The side of a catalog that the loader and the engine's tools use."""

    sections: dict[str, type[Any]] = field(default_factory=lambda: {"entity": Prototype})
    entries: dict[type[Any], dict[str, Any]] = field(default_factory=lambda: {Prototype: {}})
    folders: dict[str, list[Path]] = field(default_factory=dict)
    """Each plugin's asset folders."""
    authors: dict[tuple[str, str], list[Authorship]] = field(default_factory=dict)
    """By section and id."""
    code_entries: dict[type[Any], dict[str, Any]] = field(default_factory=dict)
    """Content that plugins add as code, by type and id. Reloading the files leaves it."""
    view_sections: set[str] = field(default_factory=set)
    """The sections that change only how a run looks, sounds or is controlled."""
    edits: list[Callable[[], None]] = field(default_factory=list)
    """From `after_content`, to run each time that the files have been loaded."""
    renamed: dict[tuple[str, str], str] = field(default_factory=dict)
    """The sections that have given way to a mod's, by owner and former name."""

    def rename_section(self, section: str, owner: str) -> str:
        """Returns the new name. The owner's own ids are still found under the old one."""
        name = self.renamed[owner, section] = f"{owner}_{section}"
        self.sections[name] = self.sections.pop(section)
        if section in self.view_sections:
            self.view_sections ^= {section, name}
        return name

    def section_of(self, section: str, id: str) -> str:
        return self.renamed.get((id.partition(":")[0], section), section)

    def asset_id(self, path: Path) -> str | None:
        """The id of a file, which holds on another machine as its path does not."""
        path = path.resolve()
        for namespace, folders in self.folders.items():
            for folder in folders:
                if path.is_relative_to(folder):
                    return f"{namespace}:{path.relative_to(folder).as_posix()}"
        return None


class Catalog:
    """The content that was loaded from TOML files, by class and id, and the asset files.

    It is `world.catalog` and `app.catalog`. Content never changes during a tick, and is not saved.
    """

    def __init__(self, data: CatalogData | None = None) -> None:
        """Engine only."""
        self.data = data or CatalogData()
        """Engine only."""

    def get(self, cls: type[T], id: str) -> T:
        """Returns the content of that class with that id. Raises InputError if there is none."""
        try:
            entry: T = self.data.entries[cls][id]
        except KeyError:
            known = self.all(cls)
            section = next(name for name, held in self.data.sections.items() if held is cls)
            raise InputError(f"there is no {section} {id!r}{suggest(id, known)}") from None
        return entry

    def all(self, cls: type[T]) -> Mapping[str, T]:
        """Returns all content of a class by id, in the order of loading.

        Raises UsageError if no plugin has added the class with `App.add_content_type`.
        """
        if cls not in self.data.entries:
            raise UsageError(f"{cls.__name__} is not content; call app.add_content_type first")
        return MappingProxyType(self.data.entries[cls])

    def asset(self, id: str) -> Path:
        """Returns the path of the file that an id such as "mine:tiles/cave.png" names.

        Raises InputError if there is no such file in that plugin's asset folders.
        """
        namespace, _, name = id.partition(":")
        relative = PurePosixPath(name)
        if relative.is_absolute() or ".." in relative.parts or "\\" in name or ":" in name:
            raise InputError(f"the asset {id!r} must be a path inside its plugin, with / in it")
        for folder in self.data.folders.get(namespace, ()):
            if os.path.isfile(path := folder / relative):  # noqa: PTH113 - never raises
                if not path.resolve().is_relative_to(folder):
                    raise InputError(f"the asset {id!r} is a link that leaves its plugin")
                return path
        known = (
            f"{namespace}:{path.relative_to(folder).as_posix()}"
            for folder in self.data.folders.get(namespace, ())
            for path in islice(folder.rglob("*.*"), _MAX_SUGGESTIONS)
        )
        raise InputError(f"there is no asset {id!r}{suggest(id, known, or_list=False)}")
