"""Health, and the hits that wait to land on it."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core.declarations import component, table
from ecs_game.core.layout import Rows
from ecs_game.core.schema import NonNegative, Positive
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Condition


@component(
    "daedalus:Health",
    columns=True,
    requires=(Condition,),
    replicated=("current", "maximum", "team", "remains", "dead"),
)
@dataclass
class Health:
    """Hit points. At zero, `Died` is sent, and the entity is despawned unless it `remains`."""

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
    """The tick at which its invulnerability ends."""
    hurt_at: int = -1_000_000
    """The tick of its last hit."""
    last_attacker: int = 0
    dead: bool = False

    def __post_init__(self) -> None:
        self.current = min(self.current, self.maximum)


@table("daedalus:Hit")
@dataclass
class Hit:
    """A row of the table of this tick's damage, before it is applied.

    A system that runs before "daedalus:apply_damage" can change or remove the rows.
    """

    target: int = 0
    row: int = 0
    """The target's row in the columns."""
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
    """An event that you send to hurt an entity. It is applied in the RESOLVE phase."""

    target: int
    amount: float
    source: int = 0
    """The entity that caused it, or 0."""
    push: tuple[float, float] = (0.0, 0.0)
    """An impulse: the px/s that it gives a mass of 1."""
    status: str = ""
    """The id of a status to apply."""


@dataclass(frozen=True)
class Damaged:
    """An event: a hit has lowered an entity's health."""

    target: int
    source: int
    amount: float
    weapon: str
    melee: bool
    lingering: bool
    """Whether it came from a status, such as poison."""


@dataclass(frozen=True)
class Died:
    """An event: an entity's health has reached zero. Handlers can still read its components."""

    entity: int
    killer: int


@dataclass(frozen=True)
class ManyDied:
    """An event for the engine's own use, sent ahead of the `Died` of each of these rows."""

    rows: Rows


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
