"""`mod explain`: who defined a thing, and who changed which of its fields."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from ecs_game.content.checking import Appended
from ecs_game.core.app import App
from ecs_game.core.errors import InputError, suggest


@dataclass(frozen=True)
class Action:
    mod: str
    what: str
    file: str = ""
    values: dict[str, str] = field(default_factory=dict)
    """As they are written in TOML, by their dotted key."""


@dataclass(frozen=True)
class History:
    kind: str
    id: str
    actions: list[Action]
    """In the order of loading, so a later value wins."""

    def to_json(self) -> dict[str, Any]:
        """Returns the form that `mod explain --json` prints."""
        return {"kind": self.kind, "id": self.id, "deeds": [asdict(each) for each in self.actions]}


def explain(app: App, name: str) -> list[History]:
    """Returns the history of each thing named "theseus:slime" or "slime", or that a mod touched."""
    histories = [
        History(kind, id, [Action(mod, what) for mod, what in actions])
        for (kind, id), actions in app.load_log.history.items()
    ]
    for (section, id), authors in app.catalog.data.authors.items():
        actions = [
            Action(
                author.plugin,
                "defined it" if author is authors[0] else "patched it",
                str(author.file),
                dict(_flattened(author.values, "")),
            )
            for author in authors
        ]
        histories.append(History(section, id, actions))
    wanted = name.strip().lower()
    if wanted in app.registry.plugins:
        return [
            history
            for history in histories
            if any(action.mod == wanted for action in history.actions)
        ]
    found = [history for history in histories if wanted in _names_of(history)]
    if not found:
        known = {
            history.id if ":" in name else history.id.partition(":")[2] for history in histories
        }
        raise InputError(
            f"nothing is called {name!r}{suggest(name, {*known, *app.registry.plugins})}"
        )
    return found


def _names_of(history: History) -> set[str]:
    ids = history.id.lower(), history.id.partition(":")[2].lower()
    return {*ids, *(f"{history.kind}.{id}" for id in ids)}


def _flattened(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        key = prefix + name.rpartition(":")[2]
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{key}.")
        else:
            text = json.dumps(value, ensure_ascii=False, default=str)
            yield (f"{key}.append" if isinstance(value, Appended) else key), text
