"""The kinds of content that the Descent adds. The numbers are in resources/theseus/descent."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.api import (
    AssetId,
    Count,
    EntityId,
    InputError,
    MusicId,
    NonNegative,
    Positive,
    Share,
    SpriteId,
    ref,
)
from ecs_game.games.theseus.boons.content import BoonId, Stats
from ecs_game.games.theseus.rules import Ambient, Difficulty

PIECE_WIDTH, PIECE_HEIGHT = 9, 5  # cells

RewardId = Annotated[str, ref("reward")]
RoomId = Annotated[str, ref("room")]
_Few = Annotated[int, Meta(ge=0, le=20)]
_SOME = Meta(min_length=1)


@dataclass(frozen=True, kw_only=True)
class HeroType:
    """A `[hero.NAME]` table: one whom a player can choose."""

    title: str
    text: str
    entity: EntityId


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A `[piece.NAME]` table: a part of a room, drawn as 5 lines of 9 characters.

    "." is floor, "=" paving, "#" wall, "~" a pool and "o" an obstacle. Any other character is a
    prototype on floor, from its `things` or the Descent's. It may be mirrored either way.
    """

    tags: Annotated[tuple[str, ...], _SOME]
    plan: str
    things: dict[str, EntityId] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if [len(line) for line in self.plan.split()] != [PIECE_WIDTH] * PIECE_HEIGHT:
            raise InputError(f"a piece's plan has {PIECE_HEIGHT} lines of {PIECE_WIDTH} characters")


@dataclass(frozen=True, kw_only=True)
class Reward:
    """A `[reward.NAME]` table: what a door promises, a shop sells or a shrine bargains."""

    title: str
    icon: SpriteId = ""
    """With none, the god's."""
    weight: NonNegative = 0.0
    """How likely a door is to promise it."""
    price: Count = 0
    """In gold, where it is sold."""
    boons: _Few = 0
    rank_ups: _Few = 0
    gold: Count = 0
    heal: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    """A share of full health. Below 0 it is a price in blood, which never kills."""
    gives: Stats = field(default_factory=Stats)


@dataclass(frozen=True, kw_only=True)
class RoomType:
    """A `[room.NAME]` table: what happens behind a door."""

    title: str
    text: str = ""
    icon: SpriteId = ""
    """Shown on its door."""
    pieces: tuple[str, ...] = ()
    """The tags of the pieces that it is made from, in place of its region's."""
    waves: _Few = 0
    """A room with any gives the reward that its door showed."""
    strength: Positive = 1.0
    """Multiplies the size of each wave."""
    elites: _Few = 0
    boss: bool = False
    challenge: Literal["", "time", "unhurt"] = ""
    seconds: NonNegative = 0.0
    """The limit of a challenge against time."""
    prize: RewardId = ""
    """A second reward, which a challenge must be met for."""
    wares: tuple[RewardId, ...] = ()
    """Up to `stock` of these are laid out."""
    stock: Annotated[int, Meta(ge=1, le=5)] = 3
    sells: bool = False
    """Its wares cost their price. Otherwise one of them may be taken."""
    keeper: EntityId = ""


@dataclass(frozen=True, kw_only=True)
class Foe:
    entity: EntityId
    cost: Annotated[float, Meta(ge=0.1)]
    """Of a wave's budget."""
    after: Count = 0
    """The rooms of its region that come before its first."""
    most: Annotated[int, Meta(ge=1, le=100)] = 12
    """In one wave."""


@dataclass(frozen=True, kw_only=True)
class Region:
    """A `[region.NAME]` table: a stretch of rooms with a look, a cast and a boss of its own."""

    title: str
    motto: str = ""
    art: AssetId
    """A map whose tile set its rooms are drawn with."""
    ambient: Ambient = (0.7, 0.7, 0.76)
    music: MusicId = ""
    boss_music: MusicId = ""
    pieces: Annotated[tuple[str, ...], _SOME]
    """The tags of the pieces that its rooms are made from."""
    foes: Annotated[tuple[Foe, ...], _SOME]
    boss: EntityId
    budget: tuple[Annotated[float, Meta(ge=0, le=200)], Annotated[float, Meta(ge=0, le=200)]]
    """Of each wave in its first room, and in its last."""
    health: Positive = 1.0
    damage: Positive = 1.0
    elite_chance: Share = 0.0
    """That a wave has one."""


@dataclass(frozen=True, kw_only=True)
class Hardship:
    """A `[hardship.NAME]` table: multipliers. Hardship N is the first N tables together."""

    text: str
    health: Positive = 1.0
    damage: Positive = 1.0
    speed: Positive = 1.0
    budget: Annotated[float, Meta(gt=0, le=4)] = 1.0
    prices: Positive = 1.0
    healing: NonNegative = 1.0
    elite_chance: Share = 0.0
    """Added."""


@dataclass(frozen=True, kw_only=True)
class DescentRules:
    regions: Annotated[tuple[Annotated[str, ref("region")], ...], _SOME]
    steps: Annotated[
        tuple[Annotated[tuple[RoomId, ...], Meta(min_length=1, max_length=3)], ...], _SOME
    ]
    """For each room of a region, what its doors lead to."""
    first_room: RoomId
    secret_room: RoomId
    secret_chance: Share
    """That a room with a fight has a cracked wall."""
    boss_reward: RewardId
    gold_per_room: Count
    warning: NonNegative
    """Seconds for which a spawn is announced."""
    slam_damage: NonNegative
    """To an enemy that is knocked into a wall or a prop."""
    things: dict[str, EntityId]
    """What the characters of every piece stand for."""
    difficulties: dict[str, Difficulty]
    forced: tuple[BoonId, ...] = ()
    """For experiments: each hero's first choices offer only these, one after another."""
