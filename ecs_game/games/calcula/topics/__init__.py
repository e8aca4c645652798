"""The game's topics. In each, a higher tier has larger numbers, and often more steps."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ecs_game.api import App
from ecs_game.api.teaching import Question, Topic, add_topic
from ecs_game.games.calcula.topics import calculating, counting, measuring, patterns
from ecs_game.games.calcula.topics.writing import Draft

_Writer = Callable[[np.random.Generator, int], Draft]

_TOPICS: tuple[tuple[str, _Writer], ...] = (
    ("Sums", calculating.sums),
    ("Times tables", calculating.times_tables),
    ("Division", calculating.division),
    ("Negative numbers", calculating.negatives),
    ("Order of operations", calculating.order_of_operations),
    ("Powers", calculating.powers),
    ("Roots", calculating.roots),
    ("Perimeter", measuring.perimeter),
    ("Area", measuring.area),
    ("Angles", measuring.angles),
    ("Percentages", measuring.percentages),
    ("Equations", patterns.equations),
    ("Sequences", patterns.sequences),
    ("Primes", patterns.primes),
    ("Common divisors", patterns.gcd),
    ("Common multiples", patterns.lcm),
    ("Factorials", counting.factorials),
    ("Combinations", counting.combinations),
    ("Volumes", measuring.volumes),
)


def add_topics(app: App) -> None:
    for title, write in _TOPICS:
        add_topic(app, write.__name__, Topic(title, partial(_generate, write)))


def _generate(write: _Writer, random: np.random.Generator, tier: int) -> Question:
    return Question(*write(random, tier), f"calcula:{write.__name__}", tier)
