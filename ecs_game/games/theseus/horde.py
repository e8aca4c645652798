"""Horde: ten minutes against a crowd that grows to thousands."""

import math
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
    Player,
    Position,
    Scenery,
    Score,
    Terrain,
    Weapon,
    World,
    can_use_weapon,
    drop_loot,
    enemies_near,
    enter_level,
    flow_field,
    maths,
    resource,
    spawn_batch,
    to_ticks,
    use_weapon,
)
from ecs_game.games.theseus.boons.build import Build, boons_taken, give_boon, offer_boons
from ecs_game.games.theseus.bosses import Boss
from ecs_game.games.theseus.coop import join_party, party_strength, seats_of, standing
from ecs_game.games.theseus.dodging import Dodge
from ecs_game.games.theseus.dressing import Ground
from ecs_game.games.theseus.experience import Experience, drop_gem, gain_level
from ecs_game.games.theseus.hero import Hero
from ecs_game.games.theseus.maps import START, ground_of, placed, read_level, scenery_of
from ecs_game.games.theseus.rules import MAIN, HordeEvent, HordeRules, scale_enemies
from ecs_game.games.theseus.tally import Tally, end_run, solo_stats, to_seconds
from ecs_game.games.theseus.traits import Elite, promote

AUTO_FIRE_EVERY = 0.05  # seconds

_PILLAR_SPACING = 12  # cells
_BORDER = 3  # cells
_SPAWN_BEYOND = 400.0  # px: off the screen
_SPAWN_WITHIN = (480.0, 900.0)  # px: for the first crowd and for the last
_RECRUIT_EVERY = 30  # ticks between surveys of where recruits can appear
_LOOT_WITHIN = 110.0  # px
_FIRE_WITHIN = 170.0  # px
_SURGE = 10.0  # seconds that the crowd takes to reach the size that an event asks for
_STACKS_A_MINUTE = 2  # about what a run gathers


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


@dataclass(frozen=True)
class HordeEventBegan:
    title: str
    text: str


def start_horde(world: World) -> None:
    rules = world.catalog.get(HordeRules, MAIN)
    world.set_resource(PhysicsSettings.for_crowd(max(rules.crowd)))
    scale_enemies(world, alert=True)
    arena = read_level(world, rules.art, rules.ambient) if world.setup.map else _arena(world, rules)
    enter_level(world, *arena)
    for seat in seats_of(world):
        _equip(world, join_party(world, seat, "theseus:horde_hero"))
    minute = _first_minute(world)
    world.set_resource(Horde(clock=to_ticks(60 * minute), kills_owed=rules.kills_per_drop))
    for _ in range(_STACKS_A_MINUTE * minute):
        _stack(world, rules)
        _owe_more_kills(world.resource(Horde), rules)
    for _ in range(round(rules.levels_per_minute * minute)):
        gain_level(world, rules)
        _take_the_first_offer(world)


def _first_minute(world: World) -> int:
    return int(world.setup.options.get("minute", 0))


def _equip(world: World, hero: int) -> None:
    """A hero from a save of release 0.1 lacks both."""
    world.add(hero, Build(pool="horde"))
    if world.get(hero, Dodge) is None:
        world.add(hero, Dodge())


def _take_the_first_offer(world: World) -> None:
    for hero, build in world.query(Build):
        offer, build.offer = build.offer, ()
        if offer:
            give_boon(world, hero, offer[0])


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
    horde, heroes = world.resource(Horde), standing(world)
    rules = world.catalog.get(HordeRules, MAIN)
    horde.clock += 1
    for hero, _ in world.query(Hero, without=(Build,)):
        _equip(world, hero)
    if not heroes:
        end_run(world, Outcome.LOST)
    elif horde.clock >= to_ticks(rules.seconds):
        for _, _, health in world.query(Hero, Health):
            health.shielded = True
        end_run(world, Outcome.WON)
    else:
        here = world.require(heroes[0], Position)
        _recruit(world, horde, rules, here)
        for event in world.cache(_events_by_tick).get(horde.clock, ()):
            _begin_event(world, event, here)
    horde.largest_crowd = max(horde.largest_crowd, len(world.rows(AI)))


def _events_by_tick(world: World) -> dict[int, list[HordeEvent]]:
    """A tick late, so that a practice run has the event of its first minute."""
    events: dict[int, list[HordeEvent]] = {}
    for event in world.catalog.get(HordeRules, MAIN).events:
        events.setdefault(to_ticks(event.at) + 1, []).append(event)
    return events


def past_events(world: World) -> list[HordeEvent]:
    clock, events = world.resource(Horde).clock, world.catalog.get(HordeRules, MAIN).events
    return [event for event in events if to_ticks(event.at) < clock]


def _begin_event(world: World, event: HordeEvent, here: Position) -> None:
    world.send(HordeEventBegan(event.title, event.text))
    if not event.entity:
        return
    first, terrain = world.random("theseus:horde").uniform(0, math.tau), world.resource(Terrain)
    angles = [first + math.radians(event.arc) * each / event.count for each in range(event.count)]
    ring = [
        (maths.cos(angle) * event.distance, maths.sin(angle) * event.distance) for angle in angles
    ]
    spots = np.reshape([terrain.nearest_open(here.x + dx, here.y + dy) for dx, dy in ring], (-1, 2))
    for entity in spawn_batch(world, event.entity, *spots.T).tolist():
        if health := world.get(entity, Health):
            health.maximum *= event.health
            health.current *= event.health
        if event.elite and world.get(entity, AI) is not None:
            promote(world, entity, event.elite)


def _recruit(world: World, horde: Horde, rules: HordeRules, hero: Position) -> None:
    seconds = horde.clock / TICK_RATE
    progress = seconds / rules.seconds
    wanted = rules.crowd[0] + (rules.crowd[1] - rules.crowd[0]) * maths.pow(progress, rules.growth)
    surge = max((event.crowd for event in rules.events if event.at < seconds), default=0)
    rate = max(rules.spawns_per_tick, surge // to_ticks(_SURGE))
    random = world.random("theseus:horde")
    if horde.muster is None or horde.clock % _RECRUIT_EVERY == 0:
        health = (1 + (rules.final_health - 1) * progress) * party_strength(world)
        scale_enemies(world, health, alert=True)
        spots = flow_field(world, hero.x, hero.y, TILE).reachable_points()
        spots = spots if len(spots) else np.array([[hero.x, hero.y]])
        away = maths.hypot(spots[:, 0] - hero.x, spots[:, 1] - hero.y)
        first, last = _SPAWN_WITHIN
        within = math.inf if surge else first + (last - first) * min(progress, 1.0)
        ring = spots[(away >= min(_SPAWN_BEYOND, away.max())) & (away <= within)]
        horde.muster = random.choice(ring if len(ring) else spots, rate * _RECRUIT_EVERY)
    count = min(rate, int(max(wanted, surge)) - len(world.rows(AI)), len(horde.muster))
    if count <= 0:
        return
    ranks = [rank for rank in rules.ranks if rank.after <= seconds < (rank.until or math.inf)]
    if not ranks:
        return
    bounds = np.cumsum([rank.weight for rank in ranks])
    chosen = bounds.searchsorted(random.random(count) * bounds[-1])
    spots, horde.muster = (
        horde.muster[:count] + random.uniform(-2, 2, (count, 2)),
        horde.muster[count:],
    )
    for index in sorted(set(chosen.tolist())):
        spawn_batch(world, ranks[index].entity, *spots[chosen == index].T)


def fire_by_itself(world: World) -> None:
    """A hero who is not attacking casts at the nearest enemy."""
    for hero, _, player, at in world.query(Hero, Player, Position):
        is_idle = {"shoot", "melee"}.isdisjoint(world.commands[player.seat].actions)
        if is_idle and can_use_weapon(world, hero):
            team = world.require(hero, Health).team
            if near := enemies_near(world, at.x, at.y, _FIRE_WITHIN, team):
                there = world.require(near[0], Position)
                use_weapon(world, hero, (there.x, there.y))


def reward_kills(world: World, died: Died) -> None:
    """A drop waits for a kill near a hero, so that it falls where he can see it."""
    if world.get(died.entity, AI) is None:
        return
    horde, at = world.resource(Horde), world.require(died.entity, Position)
    drop_gem(world, at, 10 if world.get(died.entity, Elite) else 1)
    if world.get(died.entity, Boss):
        for hero, _ in world.query(Build):
            offer_boons(world, hero)
    horde.kills_owed -= 1
    if horde.kills_owed <= 0 and any(
        abs(at.x - hero.x) + abs(at.y - hero.y) <= _LOOT_WITHIN
        for _, _, hero in world.query(Hero, Position)
    ):
        drop_loot(world, "theseus:chest", at.x, at.y, picks=1)
        _owe_more_kills(horde, world.catalog.get(HordeRules, MAIN))


def _owe_more_kills(horde: Horde, rules: HordeRules) -> None:
    horde.drops += 1
    horde.kills_owed = rules.kills_per_drop * maths.pow(rules.drop_growth, horde.drops)


def stack_power_up(world: World, collected: Collected) -> None:
    _stack(world, world.catalog.get(HordeRules, MAIN))


def _stack(world: World, rules: HordeRules) -> None:
    """For every hero of a party."""
    horde = world.resource(Horde)
    horde.stacks += 1
    for _, _, weapon, mana in world.query(Hero, Weapon, Mana):
        weapon.haste += rules.haste_each
        weapon.extra_shots += horde.stacks % rules.stacks_per_shot == 0
        weapon.extra_pierce += horde.stacks % rules.stacks_per_pierce == 0
        mana.regeneration += rules.mana_each


def horde_stats(world: World) -> dict[str, Any]:
    horde = world.resource(Horde)
    return {
        "seconds": to_seconds(horde.clock),
        "enemies": len(world.rows(AI)),
        "largest_crowd": horde.largest_crowd,
        "level": world.resource(Experience).level,
        **solo_stats(world),
        "boons": boons_taken(world),
    }


def horde_scores(world: World) -> list[Score]:
    if world.setup.map or _first_minute(world):
        return []
    seconds = world.resource(Horde).clock // TICK_RATE
    return [Score(value=seconds, tiebreak=world.resource(Tally).total_kills)]
