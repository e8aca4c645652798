"""What a run has amounted to, for its summary."""

from dataclasses import dataclass, field
from typing import Any

from ecs_game.api import AI, TICK_RATE, Damaged, Died, Health, Kind, Outcome, World, resource
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.props import Chest, Interacted


@resource("theseus:Tally")
@dataclass
class Tally:
    """A resource: the figures of a solo run. A retry takes back the stage's kills and chests."""

    kills: dict[str, int] = field(default_factory=dict)
    """By prototype id."""
    chests: int = 0
    damage_taken: float = 0.0
    deaths: int = 0

    @property
    def total_kills(self) -> int:
        """Of every kind."""
        return sum(self.kills.values())


@dataclass(frozen=True)
class RunEnded:
    """An event: the run has been won, lost or finished. A lost story may go on, with a retry."""

    outcome: Outcome


def end_run(world: World, outcome: Outcome) -> None:
    world.outcome = outcome
    world.send(RunEnded(outcome))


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
    """Of a party, its first hero's power-ups and health."""
    tally, hero = world.resource(Tally), world.query(Hero)[0][0]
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
