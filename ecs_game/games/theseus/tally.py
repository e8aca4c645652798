"""What a run has amounted to, for its summary."""

from dataclasses import dataclass, field
from typing import Any

from ecs_game.api import AI, TICK_RATE, Damaged, Died, Health, Kind, World, resource
from ecs_game.games.theseus.hero import Hero, hero_of
from ecs_game.games.theseus.props import Chest, Interacted


@resource("theseus:Tally")
@dataclass
class Tally:
    kills: dict[str, int] = field(default_factory=dict)
    chests: int = 0
    damage_taken: float = 0.0
    deaths: int = 0

    @property
    def total_kills(self) -> int:
        return sum(self.kills.values())


def count_death(world: World, died: Died) -> None:
    tally = world.resource(Tally)
    if world.get(died.entity, Hero):
        tally.deaths += 1
    elif world.get(died.entity, AI) and (kind := world.get(died.entity, Kind)):
        tally.kills[kind.id] = tally.kills.get(kind.id, 0) + 1


def count_damage(world: World, damaged: Damaged) -> None:
    if world.get(damaged.target, Hero):
        world.resource(Tally).damage_taken += damaged.amount


def count_chest(world: World, interacted: Interacted) -> None:
    if world.get(interacted.entity, Chest):
        world.resource(Tally).chests += 1


def solo_stats(world: World) -> dict[str, Any]:
    tally, hero = world.resource(Tally), hero_of(world)
    return {
        "kills": tally.total_kills,
        "power_ups": sum(world.require(hero, Hero).power_ups.values()),
        "damage_taken": round(tally.damage_taken, 1),
        "health": round(world.require(hero, Health).current, 1),
    }


def clock_text(seconds: float, *, exact: bool = False) -> str:
    """Such as "12:05", or "12:05.38" if exact."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths // 100:02}" + (f".{hundredths % 100:02}" if exact else "")


def to_seconds(ticks: int) -> float:
    return round(ticks / TICK_RATE, 2)
