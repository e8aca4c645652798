"""Theseus himself: how commands become spells and sword strokes."""

from dataclasses import dataclass, field

from ecs_game.api import (
    Collected,
    Command,
    Died,
    Health,
    InputError,
    Kind,
    Mana,
    Movement,
    Player,
    Position,
    PowerUp,
    Weapon,
    WeaponId,
    WeaponType,
    World,
    component,
    enemies_near,
    maths,
    play_clip,
    spawn,
    to_ticks,
    use_weapon,
)
from ecs_game.games.theseus.dodging import Dodge, run_dodge
from ecs_game.games.theseus.spells import spell_action, spell_actions

HERO = "theseus:hero"
HERO_ACTIONS = ("sprint", "shoot", "auto_shoot", "melee", "interact", *spell_actions())

_AUTO_AIM_RANGE = 240.0  # px
_FIZZLE_PAUSE = 0.4  # seconds between complaints about mana


@component("theseus:Hero", requires=(Player, Health, Mana, Weapon), replicated=("spells", "sword"))
@dataclass
class Hero:
    """A component of each player's character. The spell that he has chosen is `Weapon.kind`."""

    spells: tuple[WeaponId, ...] = ()
    """In the order of their slots."""
    sword: WeaponId = ""
    """The weapon of the action "melee"."""
    power_ups: dict[str, int] = field(default_factory=dict)
    """How many he has picked up, by prototype id."""
    reading: int = 0
    """Engine only. The sign that he is reading."""
    interacting: bool = False
    """Engine only. Whether "interact" was held in the last tick."""
    fizzled_at: int = -1000
    """Engine only."""


@component("theseus:Start", requires=(Position,))
@dataclass
class Start:
    """Where a hero enters a map."""


@dataclass(frozen=True)
class Fizzled:
    """A spell was tried without the mana for it."""

    entity: int


@dataclass(frozen=True)
class PickedUp:
    """`Collected`, with all that a view needs, for a client that no longer has the power-up."""

    entity: int
    gain: str
    rare: bool


@dataclass
class Attainments:
    """What a hero brought to a stage, as far as saves of release 0.1 tell it."""

    health: float = 100.0
    max_health: float = 100.0
    max_mana: float = 100.0
    speed_bonus: float = 0.0
    melee_bonus: float = 0.0
    ranged_bonus: float = 0.0
    spell: str = ""
    power_ups: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, world: World, entity: int) -> "Attainments":
        health, weapon = world.require(entity, Health), world.require(entity, Weapon)
        return cls(
            health.current,
            health.maximum,
            world.require(entity, Mana).maximum,
            world.require(entity, Movement).bonus,
            weapon.melee_bonus,
            weapon.ranged_bonus,
            weapon.kind,
            dict(world.require(entity, Hero).power_ups),
        )

    def give_to(self, world: World, entity: int) -> None:
        health, weapon = world.require(entity, Health), world.require(entity, Weapon)
        mana = world.require(entity, Mana)
        health.current, health.maximum = self.health, self.max_health
        mana.current = mana.maximum = self.max_mana
        weapon.melee_bonus, weapon.ranged_bonus = self.melee_bonus, self.ranged_bonus
        weapon.kind = self.spell
        world.require(entity, Movement).bonus = self.speed_bonus
        world.require(entity, Hero).power_ups = dict(self.power_ups)


def hero_of(world: World, seat: int = 0) -> int:
    """Returns the entity of a seat's hero, or 0. Each stage and retry gives him a new one."""
    return next((entity for entity, player in world.query(Player) if player.seat == seat), 0)


def starts_of(world: World) -> list[tuple[float, float]]:
    """Where heroes may enter. Every map is given one, unless a mod has broken its prototype."""
    if starts := [(at.x, at.y) for _, _, at in world.query(Start, Position)]:
        return starts
    raise InputError("entity theseus:start: it needs the component Start")


def spawn_hero(world: World, kind: str = HERO, spot: tuple[float, float] | None = None) -> int:
    entity = spawn(world, kind, *(spot or starts_of(world)[0]))
    if world.get(entity, Hero) is None:
        raise InputError(f"entity {kind}: a player needs the component Hero")
    world.require(entity, Health).remains = True  # every mode looks at him after his death
    return entity


def learn_spell(world: World, entity: int, spell: str) -> int:
    """Puts a weapon into a hero's next spell slot, unless he has it. Returns its slot, from 1.

    Raises InputError if there is no such weapon, and UsageError if the entity is no hero.
    """
    hero = world.require(entity, Hero)
    world.catalog.get(WeaponType, spell)
    if spell not in hero.spells:
        hero.spells = (*hero.spells, spell)
    return hero.spells.index(spell) + 1


def choose_spell(world: World, entity: int, command: Command) -> None:
    for slot, spell in enumerate(world.require(entity, Hero).spells, 1):
        if spell_action(slot) in command.actions:
            world.require(entity, Weapon).kind = spell


def wield_weapons(world: World) -> None:
    for entity, _, player in world.query(Hero, Player):
        act(world, entity, world.commands[player.seat])


def act(world: World, entity: int, command: Command) -> None:
    if dodge := world.get(entity, Dodge):
        run_dodge(world, entity, dodge, command)
    if not command.actions:
        return
    choose_spell(world, entity, command)
    if world.tick < world.require(entity, Weapon).ready_at:
        return
    if "melee" in command.actions and (sword := world.require(entity, Hero).sword):
        use_weapon(world, entity, _aim(world, entity, command), sword)
    elif "auto_shoot" in command.actions:
        cast(world, entity, _aim(world, entity, Command()))
    elif "shoot" in command.actions:
        cast(world, entity, _aim(world, entity, command))


def cast(world: World, entity: int, aim: tuple[float, float]) -> None:
    if use_weapon(world, entity, aim):
        return
    hero, weapon = world.require(entity, Hero), world.require(entity, Weapon)
    cost = world.catalog.get(WeaponType, weapon.kind).mana if weapon.kind else 0.0
    lacks_mana = world.require(entity, Mana).current < cost
    if lacks_mana and world.tick >= max(weapon.ready_at, hero.fizzled_at + to_ticks(_FIZZLE_PAUSE)):
        hero.fizzled_at = world.tick
        world.send(Fizzled(entity))


def _aim(world: World, entity: int, command: Command) -> tuple[float, float]:
    """The command's point; failing that the nearest enemy; failing that straight ahead."""
    if command.aim:
        return command.aim
    position, team = world.require(entity, Position), world.require(entity, Health).team
    if enemies := enemies_near(world, position.x, position.y, _AUTO_AIM_RANGE, team):
        target = world.require(enemies[0], Position)
        return target.x, target.y
    return ahead_of(world, entity)


def ahead_of(world: World, entity: int) -> tuple[float, float]:
    position, movement = world.require(entity, Position), world.require(entity, Movement)
    return position.x + movement.facing_x * 100, position.y + movement.facing_y * 100


def distance_between(a: Position, b: Position) -> float:
    return maths.hypot(a.x - b.x, a.y - b.y)


def count_power_up(world: World, collected: Collected) -> None:
    hero, kind = world.get(collected.collector, Hero), world.get(collected.item, Kind)
    if hero and kind:
        hero.power_ups[kind.id] = hero.power_ups.get(kind.id, 0) + 1
        is_rare = world.require(collected.item, PowerUp).rare
        world.send(PickedUp(collected.collector, collected.gain, is_rare))


def fall(world: World, died: Died) -> None:
    if hero := world.get(died.entity, Hero):
        hero.reading = 0
        play_clip(world, died.entity, "death")
