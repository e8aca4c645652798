"""The Horde's levels: each kill drops a gem, and enough gems bring a choice of boons."""

from dataclasses import dataclass

import numpy as np

from ecs_game.api import Position, World, maths, resource, table
from ecs_game.games.theseus.boons.build import Build, add_stats, offer_boons
from ecs_game.games.theseus.boons.effects import trigger
from ecs_game.games.theseus.coop import standing
from ecs_game.games.theseus.rules import MAIN, HordeRules

GATHER_EVERY = 1 / 30  # seconds
MAX_GEMS = 400
"""Past this, the gem that is furthest away joins the newest, so that nothing is lost."""

_GEM_SPEED = 260.0  # px/s
_PICKED_WITHIN = 12.0  # px


@table("theseus:Gem")
@dataclass
class Gem:
    x: float = 0.0
    y: float = 0.0
    worth: int = 1


@resource("theseus:Experience")
@dataclass
class Experience:
    """A party shares it."""

    level: int = 1
    gems: int = 0
    """Toward the next level."""


@dataclass(frozen=True)
class GemsGathered:
    pass


def gems_needed(rules: HordeRules, level: int) -> int:
    base, scale, power = rules.experience
    return base + round(scale * maths.pow(level, power))


def drop_gem(world: World, at: Position, worth: int = 1) -> None:
    world.table(Gem).add(x=at.x, y=at.y, worth=worth)


def gather_gems(world: World) -> None:
    gems, rules = world.table(Gem), world.catalog.get(HordeRules, MAIN)
    experience, heroes = world.resource(Experience), standing(world)
    for hero in heroes if len(gems) else ():
        rows, at = gems.columns(), world.require(hero, Position)
        dx, dy = at.x - rows["x"], at.y - rows["y"]
        away = np.sqrt(dx * dx + dy * dy)
        step = (away <= rules.magnet) * _GEM_SPEED * GATHER_EVERY / np.maximum(away, 1.0)
        rows["x"] += dx * step
        rows["y"] += dy * step
        gone = away <= _PICKED_WITHIN
        if gone.any():
            experience.gems += int(rows["worth"][gone].sum())
            world.send(GemsGathered())
        if (surplus := len(rows) - MAX_GEMS) > 0 and not gone[-1]:
            furthest = away[:-1].argsort(kind="stable")[-surplus:]
            furthest = furthest[~gone[furthest]]
            rows["worth"][-1] += rows["worth"][furthest].sum()
            gone[furthest] = True
        gems.remove(gone)
    if heroes and experience.gems >= (needed := gems_needed(rules, experience.level)):
        experience.gems -= needed
        gain_level(world, rules)


def gain_level(world: World, rules: HordeRules) -> None:
    world.resource(Experience).level += 1
    for hero, _ in world.query(Build):
        add_stats(world, hero, rules.per_level)
        trigger(world, hero, "respite")
        offer_boons(world, hero)
