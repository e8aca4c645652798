"""Which plugins a saved run needs: those whose things are in it, and those that shape it."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import structs

from ecs_game.core import codec
from ecs_game.core.app import App
from ecs_game.core.snapshot import Snapshot

_ENGINE = "daedalus"
_NAMESPACE = re.compile(r"\b([a-z][a-z0-9_]*):\S")


def with_needed_plugins(app: App, snapshot: Snapshot) -> tuple[Snapshot, list[str]]:
    """Returns the snapshot less what other plugins made by merely reading, and those it needs."""
    game = _plugins_of_mode(app, snapshot.setup.mode)
    needed = {_ENGINE, *game}
    needed |= {id for id in app.registry.plugins if _has_rules_for(app, id, snapshot.setup.mode)}
    needed |= _authors_of_rules(app, game)
    resources = {
        id: state
        for id, state in snapshot.resources.items()
        if id.partition(":")[0] in needed or not _is_default(app, id, state)
    }
    snapshot = structs.replace(snapshot, resources=resources)
    if not needed.issuperset(app.registry.plugins):
        present = namespaces_in(snapshot) | needed.intersection(dict(app.mods))
        needed |= present | _authors_of_rules(app, present - {_ENGINE})
    return snapshot, [id for id in app.registry.plugins if id in needed]


def namespaces_in(snapshot: Snapshot) -> set[str]:
    """The namespace of each id that the state holds, as a type or as text."""
    encoded = [
        codec.encode(snapshot.setup),
        *snapshot.resources.values(),
        *(part.objects for part in snapshot.parts.values() if part.objects),
    ]
    texts = {*snapshot.parts, *snapshot.resources, *snapshot.streams, *snapshot.names}
    for data in encoded:
        texts.update(_texts(codec.decode(data, Any)))
    return {namespace for text in texts for namespace in _NAMESPACE.findall(text)}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)


def _has_rules_for(app: App, plugin: str, mode: str) -> bool:
    """Code that is limited to no mode is taken to be for the games that its plugin requires."""
    modes = app.load_log.modes_ruled.get(plugin, ())
    is_named = any(id in modes for id in app.registry.lineage(mode))
    if is_named or "" not in modes:
        return is_named
    all_games = {id.partition(":")[0] for id in app.registry.modes}
    its_games = all_games & _with_dependencies(app, plugin) - {plugin}
    return not its_games or bool(its_games & _plugins_of_mode(app, mode))


def _plugins_of_mode(app: App, mode: str) -> set[str]:
    """Its own plugin, those of the modes that it extends, and all that they require."""
    owners = app.registry.namespaces_of(mode)
    return {id for owner in owners for id in _with_dependencies(app, owner)}


def _authors_of_rules(app: App, owners: Collection[str]) -> set[str]:
    """The plugins that change the owners' content or the engine's, or add to the owners' sections.

    A new entry in one of the engine's sections does nothing until something names it.
    """
    data, found = app.catalog.data, set[str]()
    for (section, id), authors in data.authors.items():
        if section in data.view_sections:
            continue
        if app.load_log.section_owners.get(section) in owners:
            found.update(author.plugin for author in authors)
        elif id.partition(":")[0] in (_ENGINE, *owners):
            found.update(author.plugin for author in authors[1:])
    return found


def _with_dependencies(app: App, plugin: str) -> set[str]:
    found, waiting = set[str](), [plugin]
    while waiting:
        found.add(id := waiting.pop())
        waiting += app.load_log.dependencies.get(id, set()) - found
    return found


def _is_default(app: App, id: str, state: bytes) -> bool:
    cls = app.registry.declarations[id].cls
    return state == codec.encode(cls())
