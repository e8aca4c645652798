"""The simulation's half. It imports nothing of the window."""

from dataclasses import dataclass, field

from ecs_game.api import (
    Died,
    Health,
    Mana,
    Movement,
    NonNegative,
    Player,
    SpriteId,
    Weapon,
    World,
    component,
)

CHOICES = 3


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """A `[level_up.NAME]` table: something that a new level may offer."""

    title: str
    text: str
    icon: SpriteId
    melee: NonNegative = 0.0
    ranged: NonNegative = 0.0
    speed: NonNegative = 0.0
    health: NonNegative = 0.0
    mana: NonNegative = 0.0


@component("level_up:Experience")
@dataclass
class Experience:
    level: int = 1
    points: int = 0
    offer: list[str] = field(default_factory=list)
    """The ids of the upgrades to choose from. It is state, so a save offers the same again."""

    @property
    def needed(self) -> int:
        return 2 + 3 * self.level * self.level


def player_of(world: World, seat: int) -> int:
    return next((entity for entity, player in world.query(Player) if player.seat == seat), 0)


def experience_of(world: World, seat: int) -> Experience:
    return world.get(player_of(world, seat), Experience) or Experience()


def earn_experience(world: World, died: Died) -> None:
    if world.get(died.killer, Player) and died.killer != died.entity:
        if not world.get(died.killer, Experience):
            world.add(died.killer, Experience())
        world.require(died.killer, Experience).points += 1


def offer_upgrades(world: World) -> None:
    for _, experience in world.query(Experience):
        if experience.points >= experience.needed and not experience.offer:
            experience.points -= experience.needed
            experience.level += 1
            ids = sorted(world.catalog.all(Upgrade))
            order = world.random("level_up:offers").permutation(len(ids))
            experience.offer = [ids[place] for place in order[:CHOICES]]


def offered(world: World, seat: int) -> list[str]:
    health = world.get(player_of(world, seat), Health)
    return experience_of(world, seat).offer if health and not health.dead else []


def take_upgrade(world: World, seat: int, answer: str) -> None:
    if answer not in offered(world, seat):  # a command may hold anything
        return
    hero, upgrade = player_of(world, seat), world.catalog.get(Upgrade, answer)
    world.require(hero, Experience).offer = []
    world.require(hero, Weapon).melee_bonus += upgrade.melee
    world.require(hero, Weapon).ranged_bonus += upgrade.ranged
    world.require(hero, Movement).bonus += upgrade.speed
    health, mana = world.require(hero, Health), world.require(hero, Mana)
    health.maximum += upgrade.health
    health.current += upgrade.health
    mana.maximum += upgrade.mana
    mana.current += upgrade.mana
