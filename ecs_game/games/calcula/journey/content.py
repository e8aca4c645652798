"""The shapes of the Journey's content. The numbers and words are in resources/calcula/journey."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from ecs_game.api import Colour, Count, Positive, SpriteId, ref

FoeId = Annotated[str, ref("foe")]
SpellId = Annotated[str, ref("spell")]
_AtLeastOne = Annotated[int, Meta(ge=1, le=1000)]
_SOME = Meta(min_length=1)

Trick = Literal["", "regrows", "shifts", "shield", "echo", "charges", "steals", "mirror", "exact"]


@dataclass(frozen=True, kw_only=True)
class Foe:
    """A `[foe.NAME]` table: a monster of the Journey."""

    title: str
    portrait: SpriteId
    health: _AtLeastOne
    strand: str = ""
    """Of the skills that it likes to ask about."""
    weak_to: SpellId = ""
    """That spell does 1 more damage."""
    greeting: str
    farewell: str = ""
    trick: Trick = ""
    rule: str = ""
    """Its trick, in words for the player."""


@dataclass(frozen=True, kw_only=True)
class Land:
    """A `[land.NAME]` table: a region of the Journey. Its boss comes after its last stop."""

    title: str
    backdrop: SpriteId
    at: tuple[int, int]
    """On the map, in px."""
    stars: Count
    """That open it."""
    stops: Annotated[tuple[str, ...], _SOME]
    foes: Annotated[tuple[FoeId, ...], _SOME]
    boss: FoeId
    toughness: Positive = 1.0
    """Multiplies the health of its monsters, but not of its boss."""
    arrival: str


@dataclass(frozen=True, kw_only=True)
class Unlock:
    title: str
    text: str
    stars: Count = 0
    """That earn it."""


@dataclass(frozen=True, kw_only=True)
class Spell(Unlock):
    """A `[spell.NAME]` table: what a right answer does."""

    damage: _AtLeastOne
    easier_by: Annotated[float, Meta(ge=-0.5, le=0.5)] = 0.0
    """Added to the chance of a right answer that its questions are chosen for."""
    heals: Count = 0
    wards: bool = False
    """The next blow costs no heart."""
    streak_bonus: Count = 0
    """1 more damage for each right answer before it in a row, up to this."""
    colour: Colour


@dataclass(frozen=True, kw_only=True)
class Gear(Unlock):
    """A `[gear.NAME]` table: something that always helps, once it is earned."""

    sprite: SpriteId
    hearts: Count = 0
    strengthens: SpellId = ""
    """By 1."""


@dataclass(frozen=True, kw_only=True)
class Companion(Unlock):
    """A `[companion.NAME]` table: a friend, of whom one comes along at a time."""

    sprite: SpriteId
    full_second_try: bool = False
    """A hint or a second try does not halve the damage."""
    every_third: Count = 0
    """More damage, for each third right answer in a row."""
    wards: bool = False
    """At the start of each fight."""
    heals: Count = 0
    """After each fight."""


@dataclass(frozen=True, kw_only=True)
class JourneyRules:
    """The `[journey.main]` table."""

    lands: Annotated[tuple[Annotated[str, ref("land")], ...], _SOME]
    fights_a_stop: _AtLeastOne
    hearts: _AtLeastOne
    sitting: _AtLeastOne
    """A sitting ends with the first fight that is won after so many questions."""
    looks: dict[str, Annotated[tuple[str, ...], _SOME]]
    """The choices for each part. The hero's sprite is "calcula:hero", with each after a "_"."""
    ending: str
