"""Health, and the hits that wait to land on it."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core.declarations import component, table
from ecs_game.core.schema import NonNegative, Positive, Share
from ecs_game.core.world import World


@component("daedalus:Condition", columns=True)
@dataclass
class Condition:
    """How statuses bear on an entity. All but `resistance` is worked out each tick."""

    resistance: Share = 0.0
    """The share cut from the length of a status that slows or disables."""
    slow: float = 0.0
    disabled: bool = False
    status: str = ""
    """The one to show: a disabling status comes before any other."""


@component("daedalus:Health", columns=True, requires=(Condition,))
@dataclass
class Health:
    """At zero, `Died` is sent and the entity is despawned."""

    maximum: Positive = 100.0
    current: Annotated[float, Meta(ge=0)] = math.inf
    """Starts full unless it is given."""
    team: int = 0
    """Weapons hurt only other teams. Monsters are team 0."""
    grace: NonNegative = 0.0
    """Seconds of invulnerability after a hit."""
    remains: bool = False
    """Stays in the world when dead, as a player does."""
    shielded: bool = False
    """Takes no damage at all."""
    safe_until: int = 0
    hurt_at: int = -1_000_000
    """Both are ticks."""
    last_attacker: int = 0
    dead: bool = False

    def __post_init__(self) -> None:
        self.current = min(self.current, self.maximum)


@table("daedalus:Hit")
@dataclass
class Hit:
    """Damage that has not landed yet. Run before "daedalus:apply_damage" to change it."""

    target: int = 0
    row: int = 0
    """The target's."""
    source: int = 0
    amount: float = 0.0
    push_x: float = 0.0
    push_y: float = 0.0
    """An impulse: the px/s that it gives a mass of 1."""
    weapon: str = ""
    status: str = ""
    potency: float = 1.0
    """Multiplies the damage that the status does."""
    melee: bool = False
    lingering: bool = False
    """Comes from a status: it ignores the grace after a hit, and grants none."""


@dataclass(frozen=True)
class Damage:
    """Send this to hurt an entity. It lands in the RESOLVE phase."""

    target: int
    amount: float
    source: int = 0
    push: tuple[float, float] = (0.0, 0.0)
    status: str = ""


@dataclass(frozen=True)
class Damaged:
    """A hit has landed."""

    target: int
    source: int
    amount: float
    weapon: str
    melee: bool
    lingering: bool


@dataclass(frozen=True)
class Died:
    """Health has reached zero. Handlers can still read the entity's components."""

    entity: int
    killer: int


def queue_damage(world: World, damage: Damage) -> None:
    if world.get(damage.target, Health):
        world.table(Hit).add(
            target=damage.target,
            row=world.row_of(damage.target),
            source=damage.source,
            amount=damage.amount,
            push_x=damage.push[0],
            push_y=damage.push[1],
            status=damage.status,
        )
