"""The loader's notes on which plugin did what, for `mod explain`, `mod check` and messages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Recipe:
    """What an app was assembled from, so that another process can assemble the same."""

    games: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    plugins: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    mods: dict[str, Path] = field(default_factory=dict)
    """The folder of each, by id."""
    packages: dict[str, str] = field(default_factory=dict)
    """For each mod with code, the package that it is imported as."""


@dataclass
class LoadLog:
    recipe: Recipe = field(default_factory=Recipe)
    history: dict[tuple[str, str], list[tuple[str, str]]] = field(default_factory=dict)
    """For each kind and id of thing, each plugin that acted on it and its action in words."""
    modes_named: dict[str, list[str]] = field(default_factory=dict)
    """For each plugin, the modes that it has limited something to."""
    modes_ruled: dict[str, set[str]] = field(default_factory=dict)
    """For each plugin, the modes that its code acts in, where "" stands for any."""
    section_owners: dict[str, str] = field(default_factory=dict)
    """For each content section, the plugin that added it."""
    dependencies: dict[str, set[str]] = field(default_factory=dict)
    """For each mod, its required and optional mods."""
    titles: dict[str, str] = field(default_factory=dict)
    """For each mod, the title in its manifest."""
    apis: dict[str, int] = field(default_factory=dict)
    """For each mod, the version of the API that it was written for."""
    reassemble: Callable[[tuple[Path, ...]], Any] | None = None
    """Makes the same app again from the files as they now are, with these further mods."""
    given_mods: tuple[Path, ...] = ()
    """The mods from the command line."""

    def note_rule(self, plugin: str, modes: tuple[str, ...] = ()) -> None:
        self.modes_ruled.setdefault(plugin, set()).update(modes or [""])

    def note(self, plugin: str, kind: str, id: str, action: str) -> None:
        self.history.setdefault((kind, id), []).append((plugin, action))
