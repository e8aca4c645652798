"""What the peers that hold plain objects share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, make_dataclass
from string import ascii_uppercase


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


@dataclass(slots=True)
class Data:
    value: float = 1.0


FRAGMENTS = [make_dataclass(f"Fragment{letter}", []) for letter in ascii_uppercase]


class Peer:
    def __init__(self, entities: int) -> None:
        self.entities = entities
        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
