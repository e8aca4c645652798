"""The state of a Descent, and the things that stand in its rooms."""

import math
from dataclasses import dataclass, field
from typing import Literal

from ecs_game.api import Position, World, component, resource
from ecs_game.games.theseus.descent.rules import DescentRules, Hardship, Region, RoomType
from ecs_game.games.theseus.rules import MAIN

_SHOWN = ("region", "step", "depth", "room", "phase", "gold", "entered_at", "wave", "failed")


@resource("theseus:Descent", replicated=_SHOWN)
@dataclass
class Descent:
    """A resource: how far a Descent has come."""

    region: int = 0
    """The place of the present region, from 0."""
    depth: int = 0
    """How many rooms have been entered, besides the first and the secret ones."""
    room: str = ""
    """The id of the present room's `[room]` table."""
    gold: int = 0
    """The purse, which all heroes share."""
    step: int = -1
    """Engine only. The place of the room in its region."""
    phase: Literal["fight", "reward", "free"] = "free"
    """Engine only. The doors open in the last."""
    reward: str = ""
    """Engine only."""
    god: str = ""
    """Engine only."""
    entered_at: int = 0
    """Engine only. A tick."""
    wave: int = 0
    """Engine only. How many of the room's have come."""
    elites_due: int = 0
    """Engine only."""
    failed: bool = False
    """Engine only. Whether the room's challenge is lost."""
    ended_at: int = 0
    """Engine only."""
    killer: str = ""
    """Engine only. The prototype, or else the weapon, that last hurt a hero."""
    deeds: dict[str, int] = field(default_factory=dict)
    """Engine only. Counts of what achievements ask about, such as "secrets"."""

    def note(self, deed: str, times: int = 1) -> None:
        """Engine only."""
        self.deeds[deed] = self.deeds.get(deed, 0) + times


@component("theseus:Door", requires=(Position,), replicated=True)
@dataclass
class Door:
    room: str = ""
    reward: str = ""
    god: str = ""


@component("theseus:Ware", requires=(Position,), replicated=True)
@dataclass
class Ware:
    reward: str = ""
    god: str = ""
    price: int = 0
    exclusive: bool = False
    """Taking it takes the others away."""


@dataclass(frozen=True)
class RoomEntered:
    """An event of the Descent: a room has been built, and the heroes stand in it."""

    room: str
    """The id of its `[room]` table."""
    depth: int


@dataclass(frozen=True)
class RoomCleared:
    """An event of the Descent: a room's last enemy has died, and its reward has appeared."""

    room: str
    depth: int


@dataclass(frozen=True)
class WareTaken:
    entity: int
    reward: str


def rules_of(world: World) -> DescentRules:
    return world.catalog.get(DescentRules, MAIN)


def region_id(world: World) -> str:
    regions = rules_of(world).regions
    return regions[min(world.resource(Descent).region, len(regions) - 1)]


def region_of(world: World) -> Region:
    return world.catalog.get(Region, region_id(world))


def room_of(world: World) -> RoomType:
    return world.catalog.get(RoomType, world.resource(Descent).room)


def hardships(world: World) -> list[Hardship]:
    return list(world.catalog.all(Hardship).values())[: world.option("hardship")]


def hardship(world: World, multiplier: str) -> float:
    return math.prod(float(getattr(each, multiplier)) for each in hardships(world))
