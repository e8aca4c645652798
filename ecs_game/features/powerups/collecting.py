"""Power-ups, and those who pick them up. Bonuses add; they never compound."""

from dataclasses import dataclass

from ecs_game.core.clock import to_ticks
from ecs_game.core.declarations import component
from ecs_game.core.schedule import only_with
from ecs_game.core.schema import NonNegative
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Movement
from ecs_game.features.combat.weapons import Weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.loot.tables import Dropped
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.spatial.position import Position

FALL_SECONDS = 0.45
"""A drop cannot be picked up until it has landed, so that the player sees what it is."""


@component("daedalus:PowerUp", columns=True, requires=(Position,))
@dataclass
class PowerUp:
    """A component for a pickup, and what collecting it gives.

    `speed`, `melee` and `ranged` are fractions: 0.05 is 5%.
    """

    title: str = ""
    rare: bool = False
    speed: NonNegative = 0.0
    heal: NonNegative = 0.0
    max_health: NonNegative = 0.0
    """Given instead of `heal` to one who is not hurt."""
    max_mana: NonNegative = 0.0
    """Also refills mana."""
    melee: NonNegative = 0.0
    ranged: NonNegative = 0.0
    lands_at: int = 0
    """A tick."""


@component("daedalus:Collector", requires=(Health, Mana, Movement, Weapon))
@dataclass
class Collector:
    """A component that makes an entity collect the power-ups within its reach."""

    reach: NonNegative = 13.0
    speed_cap: NonNegative = 1.0
    """The most that `Movement.bonus` can be. At the cap, a power-up of speed stays where it is."""


@dataclass(frozen=True)
class Collected:
    """An event: a power-up was collected. Handlers can still read its components."""

    item: int
    collector: int
    gain: str
    """What it gave, in words for the player."""


def delay_pickup(world: World, dropped: Dropped) -> None:
    if power_up := world.get(dropped.entity, PowerUp):
        power_up.lands_at = world.tick + to_ticks(FALL_SECONDS)


@only_with(PowerUp)
def collect_power_ups(world: World) -> None:
    rows = world.rows(PowerUp)
    positions = world.columns(Position)
    for entity, collector, position, health in world.query(Collector, Position, Health):
        dx, dy = positions["x"][rows] - position.x, positions["y"][rows] - position.y
        in_reach = dx * dx + dy * dy <= collector.reach * collector.reach
        for item in world.entities[rows[in_reach]].tolist():
            power_up = world.require(item, PowerUp)
            ready = world.exists(item) and world.tick >= power_up.lands_at
            if ready and health.current > 0 and would_collect(world, entity, power_up):
                world.send(Collected(item, entity, ", ".join(_grant(world, entity, power_up))))
                world.despawn(item)


def would_collect(world: World, collector: int, power_up: PowerUp) -> bool:
    """Returns whether a collector can use a power-up: not one of speed, once it is at its cap."""
    cap = world.require(collector, Collector).speed_cap
    return not power_up.speed or world.require(collector, Movement).bonus < cap - 1e-9


def _grant(world: World, entity: int, power_up: PowerUp) -> list[str]:
    gains = []
    health, mana = world.require(entity, Health), world.require(entity, Mana)
    movement, weapon = world.require(entity, Movement), world.require(entity, Weapon)
    if power_up.heal and health.current < health.maximum:
        healed = min(power_up.heal, health.maximum - health.current)
        health.current = min(health.maximum, health.current + power_up.heal)
        gains.append(f"+{max(1, round(healed))} health")
    elif power_up.max_health:
        health.maximum += power_up.max_health
        health.current += power_up.max_health
        gains.append(f"+{power_up.max_health:g} max health")
    if power_up.max_mana:
        mana.maximum += power_up.max_mana
        mana.current = mana.maximum
        gains.append(f"+{power_up.max_mana:g} max mana")
    if power_up.speed:
        before = movement.bonus
        movement.bonus = min(before + power_up.speed, world.require(entity, Collector).speed_cap)
        gains.append(f"+{movement.bonus - before:.0%} speed")
    if power_up.melee:
        weapon.melee_bonus += power_up.melee
        gains.append(f"+{power_up.melee:.0%} melee damage")
    if power_up.ranged:
        weapon.ranged_bonus += power_up.ranged
        gains.append(f"+{power_up.ranged:.0%} ranged damage")
    return gains
