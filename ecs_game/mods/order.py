"""The order that mods load in. It follows from their manifests, never from where they lie."""

import heapq
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from ecs_game.core.errors import ModError, suggest
from ecs_game.mods.discovery import Mod
from ecs_game.mods.manifest import MANIFEST, Relation


def load_order(mods: Iterable[Mod]) -> list[Mod]:
    """Each after all that it waits for. Of those that could come next: a game, then by id."""
    by_id: dict[str, Mod] = {}
    for mod in sorted(mods, key=lambda mod: (mod.id, mod.path)):
        if (first := by_id.setdefault(mod.id, mod)).path != mod.path:
            raise ModError(mod.id, f"is there twice: {first.path} and {mod.path}")
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for id, mod in by_id.items():
        _check_relations(mod, by_id)
        earlier = mod.manifest.related("requires", "optional", "after")
        sorter.add(id, *(other.id for other in earlier if other.id in by_id))
        for later in mod.manifest.related("before"):
            if later.id in by_id:
                sorter.add(later.id, id)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        blamed = max(id for id in cycle if not by_id[id].shipped)
        raise ModError(blamed, f"these mods wait for each other: {' -> '.join(cycle)}") from None
    ready: list[tuple[bool, str]] = []
    ordered = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heapq.heappush(ready, (not by_id[id].shipped, id))
        _, id = heapq.heappop(ready)
        sorter.done(id)
        ordered.append(by_id[id])
    return ordered


def with_requirements(ids: Iterable[str], mods: Mapping[str, Mod]) -> set[str]:
    """These, and those among `mods` that they need, however indirectly."""
    wanted, waiting = set(), list(ids)
    while waiting:
        if (id := waiting.pop()) in mods and id not in wanted:
            wanted.add(id)
            waiting += [other.id for other in mods[id].manifest.related("requires")]
    return wanted


def dependents(id: str, mods: Mapping[str, Mod]) -> set[str]:
    """Those among `mods` that need this one, however indirectly."""
    direct = {
        mod.id
        for mod in mods.values()
        if any(other.id == id for other in mod.manifest.related("requires"))
    }
    return {each for each in mods if direct & with_requirements([each], mods)}


def _check_relations(mod: Mod, by_id: Mapping[str, Mod]) -> None:
    for key in ("requires", "optional", "conflicts"):
        for relation in mod.manifest.related(key):
            if fault := _fault(key, relation, by_id):
                raise ModError(mod.id, f"{mod.path / MANIFEST}: {key}: {fault}")


def _fault(key: str, relation: Relation, by_id: Mapping[str, Mod]) -> str:
    if relation.id not in by_id:
        hint = suggest(relation.id, by_id, or_list=False)
        return f"needs {relation}, which is missing or off{hint}" if key == "requires" else ""
    version = by_id[relation.id].manifest.version
    if key == "conflicts":
        return f"cannot be on together with {relation}" if relation.allows(version) else ""
    return "" if relation.allows(version) else f"needs {relation}, and found version {version}"
