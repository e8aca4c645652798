"""`mod explain`: who defined a thing, and who changed which of its fields."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ecs_game.content.checking import Appended
from ecs_game.core.app import App
from ecs_game.core.errors import InputError, suggest


@dataclass(frozen=True)
class Deed:
    mod: str
    what: str
    file: str = ""
    values: dict[str, str] = field(default_factory=dict)
    """As they are written in TOML, by their dotted key."""


@dataclass(frozen=True)
class Story:
    kind: str
    id: str
    deeds: list[Deed]
    """In the order of loading, so a later value wins."""


def explain(app: App, name: str) -> list[Story]:
    """All that goes by an id such as "theseus:slime" or just "slime", or all that a mod did."""
    stories = [
        Story(kind, id, [Deed(mod, what) for mod, what in deeds])
        for (kind, id), deeds in app._history.items()
    ]
    for (section, id), authors in app.catalog._authors.items():
        deeds = [
            Deed(
                author.plugin,
                "defined it" if author is authors[0] else "patched it",
                str(author.file),
                dict(_flattened(author.values, "")),
            )
            for author in authors
        ]
        stories.append(Story(section, id, deeds))
    wanted = name.strip().lower()
    if wanted in app._plugins:
        return [story for story in stories if any(deed.mod == wanted for deed in story.deeds)]
    found = [story for story in stories if wanted in _names_of(story)]
    if not found:
        known = {story.id if ":" in name else story.id.partition(":")[2] for story in stories}
        raise InputError(f"nothing is called {name!r}{suggest(name, {*known, *app._plugins})}")
    return found


def _names_of(story: Story) -> set[str]:
    ids = story.id.lower(), story.id.partition(":")[2].lower()
    return {*ids, *(f"{story.kind}.{id}" for id in ids)}


def _flattened(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        key = prefix + name.rpartition(":")[2]
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{key}.")
        else:
            text = json.dumps(value, ensure_ascii=False, default=str)
            yield (f"{key}.append" if isinstance(value, Appended) else key), text
