"""Gods and boons as content. A boon is any mix of stats, a damage bonus and a triggered effect."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.api import Colour, NonNegative, Positive, Share, SpriteId, StatusId, WeaponId, ref

BoonId = Annotated[str, ref("boon")]
GodId = Annotated[str, ref("god")]

Trigger = Literal[
    "",
    "timer",
    "attack",
    "swing",
    "cast",
    "hit",
    "melee_hit",
    "spell_hit",
    "kill",
    "hurt",
    "block",
    "dodge",
    "near_miss",
    "slam",
    "respite",
]

_POWER_PER_RANK = 0.5


@dataclass(frozen=True, kw_only=True)
class God:
    """A `[god.NAME]` table: who gives a family of boons."""

    title: str
    icon: SpriteId
    colour: Colour
    greeting: str = ""


@dataclass(frozen=True, kw_only=True)
class Stats:
    """What is added to a hero. All but the first six are fractions: 0.1 is 10%."""

    health: float = 0.0
    mana: float = 0.0
    regeneration: float = 0.0
    """Mana a second."""
    shots: int = 0
    pierce: int = 0
    dodges: int = 0
    speed: float = 0.0
    melee: float = 0.0
    ranged: float = 0.0
    haste: float = 0.0
    armour: float = 0.0
    """The share of each hit that is taken off."""
    knockback: float = 0.0
    area: float = 0.0
    """Widens each `[area]`."""


@dataclass(frozen=True, kw_only=True)
class DamageBonus:
    """A fraction that is added to each of the hero's hits that meets a condition."""

    amount: Positive
    when: Literal["always", "unhurt", "slowed", "attacking", "desperate"] = "always"
    """The enemy is at full health, is slowed, or is winding up or recovering; or the hero is below
    half of his health."""
    chance: Share = 1.0


@dataclass(frozen=True, kw_only=True)
class Boon:
    """A `[boon.NAME]` table. Each rank after the first adds half to its amounts."""

    title: str
    god: GodId
    text: str = ""
    """A sentence about its effect or bonus. Its figures are written as {damage}, {chance},
    {cooldown}, {every}, {count}, {seconds}, {interval}, {heal}, {mana}, {gold}, {bonus},
    {revives}, {status_seconds}, {status_damage} and {slow}. Its stats describe themselves."""
    ranks: Annotated[int, Meta(ge=1, le=20)] = 3
    needs: tuple[BoonId, ...] = ()
    """It is offered only to a hero who has all of these."""
    evolves: BoonId = ""
    """It needs this boon at its last rank, and takes its place."""
    only_in: Literal["", "descent", "horde"] = ""
    gives: Stats = Stats()
    bonus: DamageBonus | None = None
    revives: Share = 0.0
    """Once, a hit that would kill leaves the hero with this share of his health."""

    on: Trigger = ""
    """What sets off its effect. A "near_miss" is a hit that a dodge avoided, a "block" is one that
    a ward took, and a "respite" is a cleared room or a gained level."""
    against: StatusId = ""
    """The enemy that was hit or killed must have this status."""
    chance: Share = 1.0
    every: Annotated[int, Meta(ge=1, le=100)] = 1
    """Only each so-manyth time."""
    cooldown: NonNegative = 0.0
    """The least seconds between two effects, and a timer's period. Haste shortens it."""
    weapon: WeaponId = ""
    """Used for free, aimed at the enemy concerned or else at the nearest."""
    from_target: bool = False
    """The weapon is used from where that enemy is, and not from the hero."""
    status: StatusId = ""
    """Given to the enemy that was hit."""
    heal: NonNegative = 0.0
    mana: NonNegative = 0.0
    gold: NonNegative = 0.0
    ward: bool = False
    """Gives a ward, which takes the next hit."""
    reflects: NonNegative = 0.0
    """Turns back the enemies' shots within so many px."""


def power_of(rank: int) -> float:
    return 1 + _POWER_PER_RANK * (rank - 1)
