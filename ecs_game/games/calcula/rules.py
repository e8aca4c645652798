"""The shapes of the game's content. The numbers and words are in resources/calcula."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.api import Count, EntityId, Positive, Share, SpriteId, World, ref


@dataclass(frozen=True, kw_only=True)
class Line:
    """One speech of the story."""

    speaker: str
    portrait: SpriteId
    text: str


@dataclass(frozen=True, kw_only=True)
class Region:
    """A `[region.NAME]` table."""

    title: str
    boss: EntityId
    shop: EntityId
    hints: Annotated[tuple[str, ...], Meta(max_length=12)]
    arrival: tuple[Line, ...]
    scenery: SpriteId
    """A sheet of water, road and plants. The ground is the sprite named like it, plus "_ground"."""
    backdrop: SpriteId
    extra_tiers: float = 0.0
    """Added to the tier of every question."""
    toughness: Positive = 1.0
    """Multiplies the health, gold and experience of its monsters, but not of its boss."""


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """What a difficulty changes."""

    extra_tiers: float = 0.0
    damage: Positive = 1.0
    leaves_out: tuple[str, ...] = ()
    """Topics that come up only if they are chosen."""


@dataclass(frozen=True, kw_only=True)
class QuestRules:
    """The `[quest.main]` table."""

    hero: EntityId
    hint: EntityId
    regions: Annotated[tuple[Annotated[str, ref("region")], ...], Meta(min_length=1)]
    size: tuple[Annotated[int, Meta(ge=30, le=60)], Annotated[int, Meta(ge=10, le=30)]]
    level_cost: Annotated[int, Meta(ge=1)]
    """The experience from level 1 to 2. From level n it takes n times as much."""
    damage_per_level: Count
    satchel_size: Count
    comes_back_after: Count
    """How many other questions are asked before a missed kind returns."""
    difficulties: dict[str, Challenge]
    ending: tuple[Line, ...]
    healing_after_a_win: Share = 0.0
    """Of full health. It does not heal past that."""


def rules_of(world: World) -> QuestRules:
    return world.catalog.get(QuestRules, "calcula:main")


def challenge_of(world: World) -> Challenge:
    return rules_of(world).difficulties.get(world.setup.difficulty, Challenge())
