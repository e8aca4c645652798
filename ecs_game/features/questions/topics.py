"""Topics: named generators of questions, which any plugin can add to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from weakref import WeakKeyDictionary

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import UsageError
from ecs_game.features.questions.question import Question


@dataclass(frozen=True)
class Topic:
    """`generate` takes a stream of random numbers and a tier from 1 to 5."""

    title: str
    generate: Callable[[np.random.Generator, int], Question]


# A generator is code, so it lies beside the catalog, whose entries are replaced at each reload.
_TOPICS: WeakKeyDictionary[Catalog, dict[str, Topic]] = WeakKeyDictionary()


def add_topic(app: App, name: str, topic: Topic) -> None:
    """Adds a topic, with the id "namespace:name"."""
    known, id = _TOPICS.setdefault(app.catalog, {}), app._qualify(name)
    if id in known:
        raise UsageError(f"there is already a topic {id}")
    known[id] = topic


def all_topics(catalog: Catalog) -> Mapping[str, Topic]:
    """Every topic by id, in the order of adding."""
    return MappingProxyType(_TOPICS.get(catalog, {}))
