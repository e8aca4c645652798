"""Where a sitting stands, and what the learner has earned."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from ecs_game.api import World, resource
from ecs_game.games.calcula.journey.content import (
    Companion,
    Foe,
    Gear,
    JourneyRules,
    Land,
    Spell,
    Unlock,
)
from ecs_game.games.calcula.learning.records import PROGRESS, STARS, progress_in
from ecs_game.games.calcula.learning.tutor import Pupil

JOURNEY = "calcula:journey"

U = TypeVar("U", bound=Unlock)


class Stage(StrEnum):
    GRADE = "grade"
    PLACEMENT = "placement"
    CAMP = "camp"
    LOOK = "look"
    FRIENDS = "friends"
    GEAR = "gear"
    FORK = "fork"
    FIGHT = "fight"


@dataclass
class Fight:
    foe: str
    health: int
    most: int
    turns: int = 0
    run: int = 0
    """Right answers in a row, in this fight."""
    last_spell: str = ""
    shielded: bool = False


@resource("calcula:Sitting")
@dataclass
class Sitting:
    stage: Stage = Stage.CAMP
    hearts: int = 0
    warded: bool = False
    spell: str = ""
    fork: list[str] = field(default_factory=list)
    """The monsters to choose between."""
    fight: Fight | None = None
    """It waits, with its wounds, while the hero is in camp."""
    missed_skills: list[str] = field(default_factory=list)
    victories: int = 0
    stars_before: int = 0


@dataclass(frozen=True)
class Place:
    land: Land
    number: int
    """Of the land, from 0."""
    fight: int
    fights: int
    """In the land, with its boss."""
    stop: str
    stars_wanted: int
    """Still, for the next land. Until then the hero patrols this one."""

    @property
    def is_cleared(self) -> bool:
        return self.fight >= self.fights

    @property
    def at_boss(self) -> bool:
        return self.fight == self.fights - 1


def journey_rules(world: World) -> JourneyRules:
    return world.catalog.get(JourneyRules, "calcula:main")


def lands(world: World) -> list[Land]:
    return [world.catalog.get(Land, id) for id in journey_rules(world).lands]


def stars(world: World) -> int:
    """The most that the learner has had: a change of grade works the estimate out afresh."""
    pupil = world.resource(Pupil)
    return max(pupil.estimate.stars(), progress_in(pupil.settings.get(STARS, "")))


def fights_won(world: World) -> int:
    return progress_in(world.resource(Pupil).settings.get(PROGRESS, ""))


def place_of(world: World) -> Place:
    left, each_stop, all_lands = fights_won(world), journey_rules(world).fights_a_stop, lands(world)
    number = wanted = 0
    while left >= (fights := len(all_lands[number].stops) * each_stop + 1):
        if number + 1 == len(all_lands):
            break
        if left == fights and (wanted := max(0, all_lands[number + 1].stars - stars(world))):
            break
        number, left = number + 1, left - fights
    land = all_lands[number]
    stop = land.stops[left // each_stop] if left < fights - 1 else "The lair"
    return Place(
        land, number, min(left, fights), fights, "On patrol" if left >= fights else stop, wanted
    )


def earned(world: World, cls: type[U]) -> dict[str, U]:
    own = stars(world)
    return {id: each for id, each in world.catalog.all(cls).items() if each.stars <= own}


def all_earned(world: World) -> list[Unlock]:
    return [
        *earned(world, Spell).values(),
        *earned(world, Companion).values(),
        *earned(world, Gear).values(),
    ]


def companion_of(world: World) -> Companion | None:
    friends = earned(world, Companion)
    chosen = world.resource(Pupil).settings.get("companion", "")
    return friends.get(chosen) or next(iter(friends.values()), None)


def full_hearts(world: World) -> int:
    return journey_rules(world).hearts + sum(gear.hearts for gear in earned(world, Gear).values())


def look_of(world: World) -> dict[str, str]:
    settings = world.resource(Pupil).settings
    return {
        part: settings[part] if settings.get(part) in choices else choices[0]
        for part, choices in journey_rules(world).looks.items()
    }


def hero_sprite(world: World) -> str:
    return "_".join(("calcula:hero", *look_of(world).values()))


def foe_of(world: World, fight: Fight) -> Foe:
    return world.catalog.get(Foe, fight.foe)
