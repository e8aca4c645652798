"""Horde: ten minutes against a crowd that grows to thousands."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_game.api import (
    AI,
    TICK_RATE,
    TILE,
    Collected,
    Died,
    Health,
    Level,
    Mana,
    Outcome,
    PhysicsSettings,
    Position,
    Scenery,
    Score,
    Weapon,
    World,
    drop_loot,
    enter_level,
    flow_field,
    maths,
    resource,
    spawn_batch,
    to_ticks,
)
from ecs_game.games.theseus.dressing import Ground
from ecs_game.games.theseus.hero import hero_of, spawn_hero
from ecs_game.games.theseus.maps import START, ground_of, placed, read_level, scenery_of
from ecs_game.games.theseus.rules import MAIN, HordeRules, scale_enemies
from ecs_game.games.theseus.tally import Tally, end_run, solo_stats, to_seconds

_PILLAR_SPACING = 12  # cells
_BORDER = 3  # cells
_SPAWN_BEYOND = 400.0  # px: off the screen
_SPAWN_WITHIN = (480.0, 900.0)  # px: for the first crowd and for the last
_RECRUIT_EVERY = 30  # ticks between surveys of where recruits can appear
_LOOT_WITHIN = 110.0  # px


@resource("theseus:Horde")
@dataclass
class Horde:
    clock: int = 0
    """Ticks survived."""
    stacks: int = 0
    """Power-ups picked up."""
    drops: int = 0
    kills_owed: float = 0.0
    """Until the next drop."""
    largest_crowd: int = 0
    muster: NDArray[np.float64] | None = None
    """Where the next recruits will appear."""


def start_horde(world: World) -> None:
    rules = world.catalog.get(HordeRules, MAIN)
    world.set_resource(PhysicsSettings.for_crowd(max(rules.crowd)))
    scale_enemies(world, alert=True)
    arena = read_level(world, rules.art, rules.ambient) if world.setup.map else _arena(world, rules)
    enter_level(world, *arena)
    hero = spawn_hero(world, "theseus:horde_hero")
    minute = world.option("minute")
    world.set_resource(Horde(clock=to_ticks(60 * minute), kills_owed=rules.kills_per_drop))
    for _ in range(5 * minute):  # about what a run has gathered by then
        _stack(world, hero, rules)
        _owe_more_kills(world.resource(Horde), rules)


def _arena(world: World, rules: HordeRules) -> tuple[Level, Scenery]:
    side, middle = rules.side, rules.side // 2
    plan = np.full((side, side), Ground.WALL, np.uint8)
    plan[_BORDER:-_BORDER, _BORDER:-_BORDER] = Ground.FLOOR
    lines, columns = np.indices(plan.shape)
    dx, dy = np.abs(columns - middle), np.abs(lines - middle)
    plan[((dx < 2) | (dy < 2) | (dx + dy < 9)) & (plan == Ground.FLOOR)] = Ground.PAVED
    placements = [placed(START, middle, middle)]
    first = (middle + _PILLAR_SPACING // 2) % _PILLAR_SPACING + _PILLAR_SPACING
    for line in range(first, side - 2 * _BORDER, _PILLAR_SPACING):
        for column in range(first, side - 2 * _BORDER, _PILLAR_SPACING):
            plan[line - 1 : line + 2, column - 1 : column + 2] = Ground.WALL
            placements.append(placed("theseus:torch", column, line + 1))
    scenery = scenery_of(world, plan, rules.art, rules.ambient)
    return Level("The Horde", ground_of(plan), placements), scenery


def run_horde(world: World) -> None:
    if world.outcome != Outcome.RUNNING:
        return
    horde, hero = world.resource(Horde), hero_of(world)
    rules = world.catalog.get(HordeRules, MAIN)
    health = world.require(hero, Health)
    horde.clock += 1
    if health.dead:
        end_run(world, Outcome.LOST)
    elif horde.clock >= to_ticks(rules.seconds):
        health.shielded = True
        end_run(world, Outcome.WON)
    else:
        _recruit(world, horde, rules, world.require(hero, Position))
    horde.largest_crowd = max(horde.largest_crowd, len(world.rows(AI)))


def _recruit(world: World, horde: Horde, rules: HordeRules, hero: Position) -> None:
    seconds = horde.clock / TICK_RATE
    progress = seconds / rules.seconds
    wanted = rules.crowd[0] + (rules.crowd[1] - rules.crowd[0]) * maths.pow(progress, rules.growth)
    random = world.random("theseus:horde")
    if horde.muster is None or horde.clock % _RECRUIT_EVERY == 0:
        scale_enemies(world, 1 + (rules.final_health - 1) * progress, alert=True)
        spots = flow_field(world, hero.x, hero.y, TILE).reachable_points()
        spots = spots if len(spots) else np.array([[hero.x, hero.y]])
        away = maths.hypot(spots[:, 0] - hero.x, spots[:, 1] - hero.y)
        first, last = _SPAWN_WITHIN
        within = first + (last - first) * min(progress, 1.0)
        ring = spots[(away >= min(_SPAWN_BEYOND, away.max())) & (away <= within)]
        horde.muster = random.choice(
            ring if len(ring) else spots, rules.spawns_per_tick * _RECRUIT_EVERY
        )
    count = min(rules.spawns_per_tick, int(wanted) - len(world.rows(AI)), len(horde.muster))
    ranks = [rank for rank in rules.ranks if rank.after <= seconds]
    if count <= 0 or not ranks:
        return
    bounds = np.cumsum([rank.weight for rank in ranks])
    chosen = bounds.searchsorted(random.random(count) * bounds[-1])
    spots, horde.muster = (
        horde.muster[:count] + random.uniform(-2, 2, (count, 2)),
        horde.muster[count:],
    )
    for index in sorted(set(chosen.tolist())):
        spawn_batch(world, ranks[index].entity, *spots[chosen == index].T)


def reward_kills(world: World, died: Died) -> None:
    """A drop waits for a kill near the hero, so that it falls where he can see it."""
    if world.get(died.entity, AI) is None:
        return
    horde = world.resource(Horde)
    horde.kills_owed -= 1
    if horde.kills_owed <= 0:
        at, hero = world.require(died.entity, Position), world.require(hero_of(world), Position)
        if abs(at.x - hero.x) + abs(at.y - hero.y) <= _LOOT_WITHIN:
            drop_loot(world, "theseus:chest", at.x, at.y, picks=1)
            _owe_more_kills(horde, world.catalog.get(HordeRules, MAIN))


def _owe_more_kills(horde: Horde, rules: HordeRules) -> None:
    horde.drops += 1
    horde.kills_owed = rules.kills_per_drop * maths.pow(rules.drop_growth, horde.drops)


def stack_power_up(world: World, collected: Collected) -> None:
    _stack(world, collected.collector, world.catalog.get(HordeRules, MAIN))


def _stack(world: World, hero: int, rules: HordeRules) -> None:
    horde, weapon = world.resource(Horde), world.require(hero, Weapon)
    horde.stacks += 1
    weapon.haste += rules.haste_each
    weapon.extra_shots = horde.stacks // rules.stacks_per_shot
    weapon.extra_pierce = horde.stacks // rules.stacks_per_pierce
    world.require(hero, Mana).regeneration += rules.mana_each


def horde_stats(world: World) -> dict[str, Any]:
    horde = world.resource(Horde)
    return {
        "seconds": to_seconds(horde.clock),
        "enemies": len(world.rows(AI)),
        "largest_crowd": horde.largest_crowd,
        **solo_stats(world),
    }


def horde_scores(world: World) -> list[Score]:
    if world.setup.map or world.option("minute") != 0:
        return []
    seconds = world.resource(Horde).clock // TICK_RATE
    return [Score(value=seconds, tiebreak=world.resource(Tally).total_kills)]
