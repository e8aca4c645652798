"""The kinds of content that Theseus adds. The numbers are in resources/theseus."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from ecs_game.api import (
    AssetId,
    Count,
    EntityId,
    MusicId,
    NonNegative,
    Positive,
    Scaling,
    Share,
    SpriteId,
    World,
    maths,
    ref,
)
from ecs_game.games.theseus.boons.content import Stats

MAIN = "theseus:main"
"""The id of each mode's one table of rules."""

_CrowdSize = Annotated[int, Meta(ge=0, le=30_000)]
_AtLeastOne = Annotated[int, Meta(ge=1, le=100_000)]
Ambient = tuple[NonNegative, NonNegative, NonNegative]


@dataclass(frozen=True, kw_only=True)
class Difficulty:
    """Multipliers for every enemy."""

    health: Positive = 1.0
    damage: NonNegative = 1.0
    speed: Positive = 1.0


def scale_enemies(world: World, health: float = 1.0, *, alert: bool = False) -> None:
    """Enemies from now on follow the run's difficulty, with `health` on top."""
    difficulty = world.catalog.get(Difficulty, f"theseus:{world.setup.difficulty}")
    world.set_resource(
        Scaling(difficulty.health * health, difficulty.damage, difficulty.speed, alert)
    )


@dataclass(frozen=True, kw_only=True)
class Crowd:
    entity: EntityId
    count: Annotated[int, Meta(ge=0, le=500)]


@dataclass(frozen=True, kw_only=True)
class LabyrinthRules:
    """What a generated version of a stage holds."""

    size: tuple[Annotated[int, Meta(ge=110, le=512)], Annotated[int, Meta(ge=30, le=512)]]
    boss: EntityId
    chests: Annotated[int, Meta(ge=0, le=100)] = 0
    crowds: tuple[Crowd, ...] = ()
    shrines: tuple[EntityId, ...] = ()
    sign: str = ""


@dataclass(frozen=True, kw_only=True)
class Stage:
    map: AssetId
    motto: str = ""
    music: MusicId = ""
    boss_music: MusicId = ""
    boss_health: Positive = 1.0
    """Multiplies its boss's, so that the fight lasts against the power-ups gathered by then."""
    ambient: Ambient = (0.6, 0.6, 0.66)
    labyrinth: LabyrinthRules | None = None
    """Without it, the stage keeps its own map in a shifting labyrinth."""


@dataclass(frozen=True, kw_only=True)
class StoryRules:
    stages: Annotated[tuple[Annotated[str, ref("stage")], ...], Meta(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class Line:
    speaker: str
    text: str
    portrait: SpriteId = ""


@dataclass(frozen=True, kw_only=True)
class CutsceneScript:
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class SpiritRules:
    """One spirit, and one more for every `kills_each` kills of what it `counts`."""

    entity: EntityId
    counts: tuple[EntityId, ...]
    kills_each: _AtLeastOne
    most: Count = 6


@dataclass(frozen=True, kw_only=True)
class WaveCurve:
    """How many of an enemy come in each wave of a range."""

    entity: EntityId
    waves: tuple[_AtLeastOne, _AtLeastOne]
    base: float = 0.0
    scale: float = 0.0
    centre: float = 0.0
    power: Annotated[int, Meta(ge=-3, le=3)] = 1

    def count(self, wave: int) -> float:
        offset = wave - self.centre
        return self.base + (self.scale * maths.pow(offset, self.power) if offset else 0.0)


@dataclass(frozen=True, kw_only=True)
class EndlessRules:
    map: AssetId
    ambient: Ambient = (0.66, 0.64, 0.7)
    health_per_wave: NonNegative
    luck: tuple[NonNegative, NonNegative]
    """The range of the random factor on each count."""
    repeat: tuple[_AtLeastOne, _AtLeastOne]
    """After the last of these waves, their counts come round again."""
    waves_per_extra_drop: _AtLeastOne
    warning: NonNegative
    rest: NonNegative
    """Both in seconds."""


@dataclass(frozen=True, kw_only=True)
class CoopRules:
    health_each: NonNegative
    """What each hero after the first adds to enemies' health, as a fraction."""
    revive_reach: Positive
    """px."""
    revive_seconds: Positive
    revive_health: Share
    safety: NonNegative
    """Seconds of invulnerability after that."""
    leash: tuple[Positive, Positive]
    """How far apart heroes at one machine can be, across and down, in px."""


@dataclass(frozen=True, kw_only=True)
class Rank:
    entity: EntityId
    weight: Positive
    after: NonNegative = 0.0
    """Seconds before the first of them comes."""
    until: NonNegative = 0.0
    """Seconds after which no more come; 0 for never."""


@dataclass(frozen=True, kw_only=True)
class HordeEvent:
    at: NonNegative
    """Seconds."""
    title: str
    text: str = ""
    entity: EntityId = ""
    count: Annotated[int, Meta(ge=0, le=2_000)] = 1
    distance: Positive = 230.0
    """px from the heroes."""
    arc: Annotated[float, Meta(ge=0, le=360)] = 360.0
    """The degrees of the ring that they stand on."""
    health: Positive = 1.0
    elite: Annotated[str, ref("elite")] = ""
    music: MusicId = ""
    """Plays from then on."""
    crowd: _CrowdSize = 0
    """From then on, the crowd is at least so large."""


@dataclass(frozen=True, kw_only=True)
class HordeRules:
    seconds: Positive
    side: Annotated[int, Meta(ge=64, le=512)]
    """Of the arena, in cells."""
    art: AssetId
    """A map whose tile set the arena is drawn with."""
    ambient: Ambient = (0.72, 0.74, 0.8)
    crowd: tuple[_CrowdSize, _CrowdSize]
    """Live enemies at the start and at the end."""
    growth: Positive
    """The power of time that the crowd follows."""
    spawns_per_tick: _AtLeastOne
    final_health: Positive
    kills_per_drop: _AtLeastOne
    drop_growth: Annotated[float, Meta(ge=1, le=10)]
    """Each drop takes this many times the kills of the one before."""
    haste_each: NonNegative
    mana_each: NonNegative
    """What each power-up adds to haste, and to mana a second."""
    stacks_per_shot: _AtLeastOne
    stacks_per_pierce: _AtLeastOne
    ranks: Annotated[tuple[Rank, ...], Meta(min_length=1)]
    events: tuple[HordeEvent, ...] = ()
    music: MusicId = ""
    experience: tuple[_AtLeastOne, NonNegative, Annotated[float, Meta(ge=0, le=4)]] = (5, 1.0, 2.0)
    """With (a, b, c), the level after N takes a + b × N ^ c gems. Each kill drops one."""
    magnet: NonNegative = 60.0
    """The px from which a gem flies to a hero."""
    per_level: Stats = field(default_factory=Stats)
    levels_per_minute: NonNegative = 3.0
    """That a practice run is given, for each minute that it skips."""


@dataclass(frozen=True, kw_only=True)
class DuelRules:
    map: AssetId
    ambient: Ambient = (0.74, 0.72, 0.78)
    points: _AtLeastOne
    respawn: NonNegative
    safety: NonNegative
    """Seconds of invulnerability after a respawn."""
    aim_assist: NonNegative
    """Degrees either side of the facing within which a shot turns to the opponent."""
    arenas: dict[str, AssetId] = field(default_factory=dict)
    """The maps that an online room can choose besides `map`, by name."""
    pickup_every: Positive = 8.0
    """Seconds, in an online room that has pickups."""
    most_pickups: Count = 3
