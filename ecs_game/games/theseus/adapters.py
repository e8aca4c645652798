"""What learning agents see of Theseus, and what they are rewarded for."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ecs_game.api import (
    AI,
    TICK_RATE,
    EnvAdapter,
    Health,
    Mana,
    Mood,
    Movement,
    Position,
    PowerUp,
    Projectile,
    Velocity,
    Weapon,
    World,
)
from ecs_game.games.theseus.duel import Duellist
from ecs_game.games.theseus.hero import hero_of
from ecs_game.games.theseus.horde import Horde
from ecs_game.games.theseus.spells import spell_actions
from ecs_game.games.theseus.tally import Tally

_DAMAGE_PER_POINT = 20.0
_KILLS_PER_POINT = 10.0  # in the horde


def _status(world: World, seat: int) -> list[float]:
    hero = hero_of(world, seat)
    health, mana = world.require(hero, Health), world.require(hero, Mana)
    movement = world.require(hero, Movement)
    return [
        health.current / health.maximum,
        mana.current / (mana.maximum or 1),
        float(world.tick >= world.require(hero, Weapon).ready_at),
        movement.facing_x,
        movement.facing_y,
    ]


def _attackers(world: World, seat: int) -> ArrayLike:
    """The enemies that a player would see winding up an attack."""
    rows, moods = world.rows(AI), world.columns(AI)["mood"]
    rows = rows[moods[rows] == Mood.WINDING_UP]
    at, speed = world.columns(Position)[rows], world.columns(Velocity)[rows]
    return np.array((at["x"], at["y"], speed["x"], speed["y"])).T


def _hostile_shots(world: World, seat: int) -> ArrayLike:
    shots = world.table(Projectile).columns()
    is_hostile = shots["team"] != world.require(hero_of(world, seat), Health).team
    fields = np.array((shots["x"], shots["y"], shots["speed_x"], shots["speed_y"]))
    return fields.compress(is_hostile, axis=1).T


def _rival(world: World, seat: int) -> ArrayLike:
    rival = hero_of(world, 1 - seat)
    at, speed = world.require(rival, Position), world.require(rival, Velocity)
    return [] if world.require(rival, Health).dead else [(at.x, at.y, speed.x, speed.y)]


def _endless_score(world: World, seat: int) -> float:
    tally = world.resource(Tally)
    return tally.total_kills - tally.damage_taken / _DAMAGE_PER_POINT


def _horde_score(world: World, seat: int) -> float:
    tally, seconds = world.resource(Tally), world.resource(Horde).clock / TICK_RATE
    return seconds + tally.total_kills / _KILLS_PER_POINT - tally.damage_taken / _DAMAGE_PER_POINT


def _lives_lost(world: World, seat: int) -> float:
    """With the share of this one that is gone, so that each hit counts at once."""
    hero = hero_of(world, seat)
    health = world.require(hero, Health)
    hurt = 0.0 if health.dead else 1 - health.current / health.maximum
    return world.require(hero, Duellist).deaths + hurt


ENDLESS_ADAPTER = EnvAdapter(
    score=_endless_score,
    layers={"enemies": AI, "attackers": _attackers, "shots": _hostile_shots, "loot": PowerUp},
    status=_status,
    buttons=(("shoot", "melee"), ("sprint",), spell_actions(3)),
    aims=True,
)
HORDE_ADAPTER = replace(ENDLESS_ADAPTER, score=_horde_score)
DUEL_ADAPTER = EnvAdapter(
    score=lambda world, seat: _lives_lost(world, 1 - seat) - _lives_lost(world, seat),
    layers={"rival": _rival, "shots": _hostile_shots},
    status=lambda world, seat: [*_status(world, seat), _status(world, 1 - seat)[0]],
    buttons=(("shoot",), ("sprint",)),
    sight=576.0,  # the whole arena
    nearest=4,
)
