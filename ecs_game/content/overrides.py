"""Applies `Setup.overrides`: each is one more patch, after those of every plugin."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecs_game.content.checking import spelt_as
from ecs_game.content.loading import Loader
from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import InputError, suggest

_MAX_PARTS = 16


def overridden(app: App, overrides: Mapping[str, Any]) -> Catalog:
    """A new catalog; the app's stays as it is. Raises InputError, naming the override at fault."""
    data = app.catalog.data
    loader = Loader(app, {key: list(authors) for key, authors in data.authors.items()})
    sections = set()
    for key, value in overrides.items():
        label = f"the override {key[:200]}"
        parts = key.split(".", _MAX_PARTS)
        if len(parts) < 3 or len(parts) > _MAX_PARTS:
            raise InputError(
                f"{label}: write it as SECTION.ID.FIELD, such as entity.a:b.Sprite.name"
            )
        section = spelt_as(parts[0], data.sections, label, "section")
        id = _full_id(parts[1], data.entries[data.sections[section]], label, section)
        patch = copy.deepcopy(value)
        for name in reversed(parts[2:]):
            patch = {name: patch}
        loader.patch(section, id, patch, Path(label))
        sections.add(section)
    entries = data.entries | loader.convert(sections)
    loader.check_references()
    return Catalog(replace(data, entries=entries, authors=loader.authors))


def _full_id(name: str, known: Mapping[str, Any], label: str, section: str) -> str:
    """The namespace may be left out if only one plugin has that name."""
    name = name.strip().lower()
    found = [id for id in known if name in (id, id.partition(":")[2])]
    if len(found) > 1:
        raise InputError(f"{label}: write {' or '.join(found)}")
    if not found:
        raise InputError(f"{label}: there is no {section} {name[:80]!r}{suggest(name, known)}")
    return found[0]
