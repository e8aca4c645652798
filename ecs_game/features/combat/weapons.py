"""Weapons. Players and monsters use the same ones, built in data from up to four parts."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ecs_game.core import maths
from ecs_game.core.catalog import ref
from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import component
from ecs_game.core.schema import Count, EntityId, NonNegative, Positive
from ecs_game.core.world import World
from ecs_game.features.appearance.sprites import Colour, SpriteId, play_clip
from ecs_game.features.audio.sounds import SoundId
from ecs_game.features.bodies.movement import Condition, Movement
from ecs_game.features.health.hits import Health
from ecs_game.features.health.status import StatusId
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.spatial.position import Position

WeaponId = Annotated[str, ref("weapon")]
"""The id of a `[weapon.NAME]` table."""

_Degrees = Annotated[float, Meta(ge=0, le=360)]
_CLIP_SECONDS = 0.25


@dataclass(frozen=True, kw_only=True)
class Shot:
    """The part of a weapon that fires projectiles."""

    speed: Positive
    range: Positive = 320.0
    radius: NonNegative = 3.0
    count: Count = 1
    spread: _Degrees = 9.0
    """Between neighbouring shots of one volley."""
    pierce: Count = 0
    """How many bodies it passes through."""
    jumps: Count = 0
    """How many times its hit jumps on, to the nearest enemy that it has not hit yet."""
    jump_range: NonNegative = 60.0
    lands_on_aim: bool = False
    """Ends at the point aimed at, if that is nearer than its range."""
    spawns: EntityId = ""
    """Appears where it ends."""
    entity: EntityId = ""
    """Flies with it, for a shot that needs components. Despawning either ends both."""
    sprite: SpriteId = ""
    burst: SpriteId = ""
    glow: Colour = (0, 0, 0)
    sound: SoundId = ""
    """Where it ends."""


@dataclass(frozen=True, kw_only=True)
class Swing:
    """The part of a weapon that strikes an arc in front."""

    reach: Positive
    """From the wielder's centre to the target's edge, in px."""
    arc: _Degrees = 120.0
    sprite: SpriteId = ""


@dataclass(frozen=True, kw_only=True)
class Dash:
    """The part of a weapon that hurls its wielder forward, to hit whatever it touches."""

    speed: Positive
    seconds: Positive


@dataclass(frozen=True, kw_only=True)
class Summon:
    """The part of a weapon that calls up creatures, each chosen at random from `entities`."""

    entities: Annotated[tuple[EntityId, ...], Meta(min_length=1)]
    count: Annotated[int, Meta(ge=0, le=100)] = 1
    distance: NonNegative = 32.0


@dataclass(frozen=True, kw_only=True)
class WeaponType:
    """The definition of a weapon, from a `[weapon.NAME]` table."""

    title: str = ""
    icon: SpriteId = ""
    damage: NonNegative = 0.0
    mana: NonNegative = 0.0
    cooldown: NonNegative = 0.3
    """Seconds."""
    knockback: NonNegative = 0.0
    """The px/s that it gives a mass of 1."""
    status: StatusId = ""
    clip: str = "attack"
    sound: SoundId = ""
    hit_sound: SoundId = ""
    shake: NonNegative = 0.0
    """px that the screen shakes by."""
    minion_limit: Annotated[int, Meta(ge=0, le=1000)] = 6
    """It summons and spawns nothing while its wielder has this many minions alive."""
    shot: Shot | None = None
    swing: Swing | None = None
    dash: Dash | None = None
    summon: Summon | None = None


@component(
    "daedalus:Weapon",
    columns=True,
    requires=(Position,),
    replicated=("kind", "haste", "extra_shots", "extra_pierce"),
)
@dataclass
class Weapon:
    """A component: the weapon that an entity wields, its cooldown and its bonuses.

    Bonuses are fractions: damage = base * (1 + bonus).
    """

    kind: WeaponId = ""
    melee_bonus: float = 0.0
    ranged_bonus: float = 0.0
    haste: NonNegative = 0.0
    """cooldown = base / (1 + haste)."""
    extra_shots: Count = 0
    extra_pierce: Count = 0
    power: NonNegative = 1.0
    """Multiplies all damage, after the bonuses."""
    ready_at: int = 0
    """A tick."""


@dataclass(frozen=True)
class WeaponUsed:
    """An event: an entity attacked from (x, y). Each part of the weapon handles it."""

    entity: int
    weapon: str
    x: float
    y: float
    direction: tuple[float, float]
    """A unit vector."""
    distance: float
    """To the point aimed at, in px."""
    power: float


def can_use_weapon(world: World, entity: int, kind: str = "") -> bool:
    """Returns whether an entity can act, has cooled down, and has the mana for a weapon.

    `kind` is by default the weapon that it wields.
    """
    weapon = world.require(entity, Weapon)
    if world.tick < weapon.ready_at or not (kind := kind or weapon.kind):
        return False
    mana = world.get(entity, Mana)
    if not world.catalog.get(WeaponType, kind).mana <= (mana.current if mana else 0.0) + 1e-9:
        return False
    health, condition = world.get(entity, Health), world.get(entity, Condition)
    return not (health and health.current <= 0) and not (condition and condition.disabled)


def use_weapon(
    world: World, entity: int, aim: tuple[float, float], kind: str = "", power: float = 1.0
) -> bool:
    """Attacks toward a point if the entity can. Returns whether it did."""
    if not can_use_weapon(world, entity, kind):
        return False
    weapon, position = world.require(entity, Weapon), world.require(entity, Position)
    kind = kind or weapon.kind
    weapon_type = world.catalog.get(WeaponType, kind)
    if mana := world.get(entity, Mana):
        mana.current = max(0.0, mana.current - weapon_type.mana)
    weapon.ready_at = world.tick + max(1, to_ticks(weapon_type.cooldown / (1 + weapon.haste)))

    x, y = position.x, position.y
    distance = maths.hypot(aim[0] - x, aim[1] - y)
    movement = world.get(entity, Movement)
    if distance > 0:
        direction = ((aim[0] - x) / distance, (aim[1] - y) / distance)
    else:
        direction = (movement.facing_x, movement.facing_y) if movement else (1.0, 0.0)
    if movement:
        movement.facing_x, movement.facing_y = direction
    play_clip(world, entity, weapon_type.clip, _CLIP_SECONDS)
    world.send(WeaponUsed(entity, kind, x, y, direction, distance, power * weapon.power))
    return True
