"""Topics: named generators of questions, which any plugin can add to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from ecs_game.core.app import App
from ecs_game.core.catalog import Catalog
from ecs_game.core.errors import UsageError
from ecs_game.features.questions.question import Question


@dataclass(frozen=True)
class Topic:
    """A kind of question. `generate(random, tier)` returns a new one, of a tier from 1 to 5."""

    title: str
    generate: Callable[[np.random.Generator, int], Question]


def add_topic(app: App, name: str, topic: Topic) -> None:
    """Adds a topic to an app, with the id "namespace:name"."""
    known, id = app.catalog.data.code_entries.get(Topic), app.registry.qualify(name)
    if known is None:
        raise UsageError('topics need the feature "questions"; give it to create_app')
    if id in known:
        raise UsageError(f"there is already a topic {id}")
    known[id] = topic
    app.load_log.note_rule(app.registry.current_plugin())


def all_topics(catalog: Catalog) -> Mapping[str, Topic]:
    """Returns every topic by id, in the order of adding."""
    return MappingProxyType(catalog.data.code_entries.get(Topic, {}))
