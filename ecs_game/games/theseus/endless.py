"""Endless: waves without limit."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ecs_game.api import (
    AI,
    OPEN,
    TILE,
    Body,
    Checkpoint,
    LootTable,
    Outcome,
    Position,
    Score,
    Spawner,
    Terrain,
    World,
    drop_loot,
    enter_level,
    flow_field,
    kinds_with,
    maths,
    resource,
    spawn,
    to_ticks,
)
from ecs_game.games.theseus.coop import (
    is_wiped_out,
    join_party,
    party_strength,
    revive_all,
    seats_of,
    standing,
)
from ecs_game.games.theseus.hero import HERO, Hero
from ecs_game.games.theseus.maps import read_level
from ecs_game.games.theseus.rules import MAIN, EndlessRules, WaveCurve, scale_enemies
from ecs_game.games.theseus.tally import Tally, end_run, solo_stats

_LOOT = "theseus:chest"
_MAX_PRACTICE_DROPS = 400  # what sixty waves drop
_FIRST_REST = 1.5  # seconds
_KEEP_CLEAR = 6.0 * TILE  # around the hero
MAX_WAVE_SIZE = 2_000  # enemies, whatever a mod's curves ask for


@dataclass
class Wave:
    number: int
    spawned: dict[str, int]


@resource("theseus:Endless", replicated=("next_wave",))
@dataclass
class Endless:
    waves: list[Wave] = field(default_factory=list)
    next_wave: int = 1
    rest: int = 0
    """Ticks until the next wave; 0 while one is being fought."""


@dataclass(frozen=True)
class WaveBegan:
    """An event of Endless: a wave's `Spawner` marks are on the floor. Waves count from 1."""

    number: int


@dataclass(frozen=True)
class WaveCleared:
    """An event of Endless: a wave's last enemy has died, and its power-ups have dropped."""

    number: int


def start_endless(world: World) -> None:
    rules = world.catalog.get(EndlessRules, MAIN)
    scale_enemies(world, alert=True)
    enter_level(world, *read_level(world, rules.map, rules.ambient))
    for seat in seats_of(world):
        join_party(world, seat, HERO)
    world.set_resource(Endless(next_wave=_first_wave(world), rest=to_ticks(_FIRST_REST)))
    _make_up_for_skipped_waves(world, rules)


def _first_wave(world: World) -> int:
    return int(world.setup.options.get("wave", 1))


def _drops_after(wave: int, rules: EndlessRules) -> int:
    return 1 + wave // rules.waves_per_extra_drop


def _make_up_for_skipped_waves(world: World, rules: EndlessRules) -> None:
    """What they would have dropped lies at each hero's feet, and is picked up in the first tick."""
    drops = sum(_drops_after(wave, rules) for wave in range(1, _first_wave(world)))
    table, random = world.catalog.get(LootTable, _LOOT), world.random("theseus:practice")
    for _, _, at in world.query(Hero, Position) if drops else ():
        for kind in table.roll(random, min(drops, _MAX_PRACTICE_DROPS)):
            spawn(world, kind, at.x, at.y)


def run_waves(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    endless, rules = world.resource(Endless), world.catalog.get(EndlessRules, MAIN)
    if not standing(world):
        if is_wiped_out(world):
            end_run(world, Outcome.LOST)
    elif endless.rest:
        endless.rest -= 1
        if not endless.rest:
            _begin_wave(world, endless, rules)
    elif not len(world.rows(AI)) and not len(world.rows(Spawner)):
        cleared = endless.next_wave - 1
        revive_all(world)
        for _, _, at in world.query(Hero, Position):
            drop_loot(world, _LOOT, at.x, at.y, _drops_after(cleared, rules))
        endless.rest = max(1, to_ticks(rules.rest))
        world.send(WaveCleared(cleared))
        world.send(Checkpoint())


def _begin_wave(world: World, endless: Endless, rules: EndlessRules) -> None:
    number = endless.next_wave
    endless.next_wave += 1
    counts = _roll_counts(world, number, rules)
    endless.waves.append(Wave(number, counts))
    health = (1 + rules.health_per_wave * (number - 1)) * party_strength(world)
    scale_enemies(world, health, alert=True)
    for kind, count in counts.items():
        for spot in spawn_spots(world, kind, count):
            spawn(world, "theseus:spawn_mark", *spot, Spawner(kind, to_ticks(rules.warning)))
    world.send(WaveBegan(number))


def _roll_counts(world: World, wave: int, rules: EndlessRules) -> dict[str, int]:
    first, last = rules.repeat
    if wave > last >= first:
        wave = first + (wave - first) % (last - first + 1)
    random, (least, most) = world.random("theseus:waves"), sorted(rules.luck)
    all_curves = list(world.catalog.all(WaveCurve).values())
    curves = [curve for curve in all_curves if curve.waves[0] <= wave <= curve.waves[1]]
    counts: dict[str, int] = {}
    for curve in curves:
        wanted = math.floor(curve.count(wave) * random.uniform(least, most) + 0.5)
        if (count := min(wanted, MAX_WAVE_SIZE - sum(counts.values()))) > 0:
            counts[curve.entity] = counts.get(curve.entity, 0) + count
    return counts or {max(curves or all_curves, key=lambda curve: curve.count(wave)).entity: 1}


def spawn_spots(world: World, kind: str, count: int) -> list[tuple[float, float]]:
    """Cells where the enemy fits and can walk to a hero; if possible, not right beside one."""
    body = kinds_with(world.catalog, Body).get(kind)
    hero = world.require(standing(world)[0], Position)
    field = flow_field(world, hero.x, hero.y, body.radius if body else 0.0)
    spots = field.reachable_points()
    if not len(spots):  # a custom map too narrow for it
        spots = (np.argwhere(world.resource(Terrain).cells == OPEN)[:, ::-1] + 0.5) * TILE
    for _, _, at in world.query(Hero, Position):
        far = spots[maths.hypot(spots[:, 0] - at.x, spots[:, 1] - at.y) >= _KEEP_CLEAR]
        spots = far if len(far) else spots
    chosen = world.random("theseus:spawns").choice(spots, count, replace=count > len(spots))
    return [(x, y) for x, y in chosen.tolist()]


def wave_reached(world: World) -> int:
    """Returns the number of the latest wave of Endless or, before the first, of that one."""
    endless = world.resource(Endless)
    return max(_first_wave(world), endless.next_wave - 1)


def endless_stats(world: World) -> dict[str, Any]:
    waves = [
        {
            "wave": wave.number,
            "spawned": {kind.removeprefix("theseus:"): n for kind, n in wave.spawned.items()},
        }
        for wave in world.resource(Endless).waves
    ]
    return {"wave": wave_reached(world), **solo_stats(world), "waves": waves}


def endless_scores(world: World) -> list[Score]:
    if world.setup.map or _first_wave(world) != 1:
        return []
    return [Score(value=wave_reached(world), tiebreak=world.resource(Tally).total_kills)]
