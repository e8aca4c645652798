"""The game's components, resources and events, and ways to read them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ecs_game.api import (
    TILE,
    Count,
    Health,
    Position,
    Sprite,
    SpriteId,
    World,
    component,
    kinds_with,
    resource,
)
from ecs_game.api.teaching import Question
from ecs_game.games.calcula.rules import Line, Region, rules_of

MODE = "calcula:quest"

Cell = tuple[int, int]

_MAX_AMOUNT = 10**9
_Amount = Annotated[int, Meta(ge=0, le=_MAX_AMOUNT)]


@component("calcula:Figure", requires=(Position, Sprite))
@dataclass
class Figure:
    """Someone who fills a cell, and how both faces show them."""

    title: str = "Stranger"
    symbol: Annotated[str, Meta(min_length=1, max_length=1)] = "M"
    portrait: SpriteId = ""
    """Up to 110 px a side, facing right, anchored at the feet. By default, the map's sprite."""
    picture: str = ""
    """The portrait for a terminal."""
    greetings: tuple[str, ...] = ()


@component("calcula:Wizard", requires=(Figure, Health))
@dataclass
class Wizard:
    damage: _Amount = 5
    gold: _Amount = 0
    experience: _Amount = 0
    level: Annotated[int, Meta(ge=1)] = 1
    boost: int = 0
    """Added to the next hit that lands."""
    satchel: list[str] = field(default_factory=list)
    """The prototypes of the items that are carried."""


@component("calcula:Monster", requires=(Figure, Health))
@dataclass
class Monster:
    damage: _Amount = 10
    gold: _Amount = 10
    experience: _Amount = 10
    topics: tuple[str, ...] = ()
    """Ids with their namespace. With none, it asks about everything."""
    extra_tiers: float = 0.0
    """Added to the tier of its questions."""
    per_region: tuple[Annotated[int, Meta(ge=0, le=10)], ...] = ()
    """How many live in the first region, the second, and so on."""
    boss: bool = False
    """Fights only when the rest of its region is cleared."""
    farewell: str = ""
    question: Question | None = None
    """What it is asking. Running away does not change it."""


@component("calcula:Shop", requires=(Figure,))
@dataclass
class Shop:
    """Sells every prototype that has `Ware`."""


@component("calcula:Ware", requires=(Sprite,))
@dataclass
class Ware:
    title: str = "Curio"
    price: Count = 10
    heal: Count = 0
    boost: Count = 0

    @property
    def effect(self) -> str:
        gains = ((self.heal, "health"), (self.boost, "damage"))
        return ", ".join(f"+{gain} {what}" for gain, what in gains if gain)


@component("calcula:Hint", requires=(Position,))
@dataclass
class Hint:
    text: str = ""
    read: bool = False


class Screen(StrEnum):
    MAP = "map"
    CHOICE = "choice"
    ENCOUNTER = "encounter"
    FIGHT = "fight"
    SHOP = "shop"
    INVENTORY = "inventory"


@resource("calcula:Quest")
@dataclass
class Quest:
    """Where the game stands."""

    hero: int = 0
    region: int = 0
    ground: list[str] = field(default_factory=list)
    screen: Screen = Screen.MAP
    other: int = 0
    """Who is being met, fought or bought from."""
    confirming_reset: bool = False
    defeated: int = 0
    messages: list[str] = field(default_factory=list)
    story: list[Line] = field(default_factory=list)
    """Both are what the last command brought."""


@dataclass(frozen=True)
class Cue:
    """Something happened that a face may want to show, sound or act on."""

    name: str


def amount(value: float) -> int:
    """Gold, experience or damage: whole, and within what a save can hold."""
    return min(round(value), _MAX_AMOUNT)


def say(world: World, message: str, cue: str = "") -> None:
    world.resource(Quest).messages.append(message)
    if cue:
        world.send(Cue(cue))


def wizard_of(world: World) -> Wizard:
    return world.require(world.resource(Quest).hero, Wizard)


def called(world: World, entity: int, *, capital: bool = False) -> str:
    """As a sentence names someone: "the Centaur", but a boss or a shop by name."""
    title, monster = world.require(entity, Figure).title, world.get(entity, Monster)
    if monster is None or monster.boss:
        return title
    return f"{'The' if capital else 'the'} {title}"


def region_of(world: World) -> Region:
    return world.catalog.get(Region, rules_of(world).regions[world.resource(Quest).region])


def question_of(world: World) -> Question | None:
    """What the player is being asked now."""
    quest = world.resource(Quest)
    monster = world.get(quest.other, Monster)
    return monster.question if monster and quest.screen is Screen.FIGHT else None


def health_of(world: World, entity: int) -> int:
    return round(world.require(entity, Health).current)


def cell_of(world: World, entity: int) -> Cell:
    position = world.require(entity, Position)
    return int(position.x // TILE), int(position.y // TILE)


def centre_of(cell: Cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE


def hint_at(world: World, cell: Cell) -> Hint | None:
    return next((hint for each, hint in world.query(Hint) if cell_of(world, each) == cell), None)


def monsters(world: World) -> list[int]:
    return [entity for entity, _ in world.query(Monster) if world.exists(entity)]


def at_shop(world: World) -> bool:
    return world.get(world.resource(Quest).other, Shop) is not None


def is_shielded(world: World, entity: int) -> bool:
    """Whether this is a boss who still has followers."""
    monster = world.get(entity, Monster)
    return bool(monster and monster.boss) and any(
        not world.require(each, Monster).boss for each in monsters(world)
    )


def experience_for(world: World, level: int) -> int:
    """The total that reaches a level."""
    return rules_of(world).level_cost * level * (level - 1) // 2


def wares(world: World) -> dict[str, Ware]:
    """The shop's goods by prototype: healing first, and the cheapest of each kind first."""
    found = kinds_with(world.catalog, Ware).items()
    return dict(sorted(found, key=lambda each: (not each[1].heal, each[1].price)))


def carried(world: World) -> list[tuple[str, Ware]]:
    goods = world.cache(wares)
    return [(id, goods[id]) for id in wizard_of(world).satchel if id in goods]
