"""The bot of the Descent and the Horde. It has a dodge, and choices to make."""

import math

import numpy as np
from numpy.random import Generator

from ecs_game.api import (
    AI,
    Body,
    Command,
    Health,
    Mana,
    Movement,
    Player,
    Position,
    Skill,
    Terrain,
    Velocity,
    WeaponType,
    World,
    maths,
    to_ticks,
)
from ecs_game.games.theseus.bots.errands import next_errand
from ecs_game.games.theseus.bots.footwork import Vector, toward
from ecs_game.games.theseus.bots.spellcraft import best_slot, prefers_range
from ecs_game.games.theseus.bots.threats import safest_way, threats_to
from ecs_game.games.theseus.coop import fallen_friend
from ecs_game.games.theseus.dodging import Dodge
from ecs_game.games.theseus.hero import Hero, distance_between, hero_of
from ecs_game.games.theseus.spells import spell_action
from ecs_game.games.theseus.traits import Guard, Heals

_FLAWLESS = Skill(reaction=0.18, aim_error=0.0, map_knowledge=1.0)

# All in px.
_SHOOT_WITHIN = 165.0
_ARCHERS_DISTANCE = 95.0
_HEALER_FIRST = 120.0  # how much nearer a healer seems
_CROWD_WITHIN = 70.0

_A_CROWD = 7
_LAPSES = 0.5  # the share of its decisions that overlook all danger, for each second of reaction
_FUMBLES = 1.2  # likewise, of the dodges that it needs and does not make


class Delver:
    def __init__(
        self, seat: int, skill: Skill = _FLAWLESS, random: Generator | None = None
    ) -> None:
        self._seat, self._skill, self._random = seat, skill, random
        self._command = Command()
        self._next_decision = 0

    def __call__(self, world: World) -> Command:
        if world.tick >= self._next_decision:
            reaction = self._skill.reaction * (0.7 + 0.6 * self._luck())
            self._next_decision = world.tick + to_ticks(reaction / 2)
            self._command = self._decide(world, hero_of(world, self._seat), 0.75 * reaction)
        return self._command

    def _luck(self) -> float:
        return self._random.random() if self._random else 0.5

    def _decide(self, world: World, hero: int, unnoticed: float) -> Command:
        if not hero or world.require(hero, Health).dead:
            return Command()
        at = world.require(hero, Position)
        here, actions, aim = (at.x, at.y), ["sprint"], None
        target, crowd = _survey(world, here)
        if target:
            attack, aim = _attack(world, hero, target)
            actions += attack
            wish = _manoeuvre(world, hero, target, crowd)
        else:
            goal, action = next_errand(world, hero)
            wish, aim = toward(world, at, goal), (goal.x, goal.y) if goal else None
            actions += [action] if action and action not in self._command.actions else []
        if self._luck() >= _LAPSES * self._skill.reaction:
            wish, is_cornered = _avoid_harm(world, hero, wish, unnoticed)
            is_able = "dodge" not in self._command.actions
            if is_cornered and is_able and self._luck() >= _FUMBLES * self._skill.reaction:
                actions.append("dodge")
        return Command.of(wish, aim and self._shaky(here, aim), actions)

    def _shaky(self, here: Vector, aim: Vector) -> Vector:
        if self._random is None:
            return aim
        error, dx, dy = self._skill.aim_offset(self._random), aim[0] - here[0], aim[1] - here[1]
        cos, sin = maths.cos(error), maths.sin(error)
        return here[0] + dx * cos - dy * sin, here[1] + dx * sin + dy * cos


def _survey(world: World, here: Vector) -> tuple[int, Vector | None]:
    """The enemy to attack; and, if many are near, the way out from among them."""
    rows = world.rows(AI)
    if not len(rows):
        return 0, None
    positions = world.columns(Position)
    dx, dy = here[0] - positions["x"][rows], here[1] - positions["y"][rows]
    squared = dx * dx + dy * dy + 1
    close, way_out = squared < _CROWD_WITHIN * _CROWD_WITHIN, None
    if np.count_nonzero(close) >= _A_CROWD:
        way_out = math.fsum(dx[close] / squared[close]), math.fsum(dy[close] / squared[close])
    gaps = np.sqrt(squared) - _HEALER_FIRST * world.mask(Heals)[rows]
    return int(world.entities[rows[gaps.argmin()]]), way_out


def _sword_reach(world: World, hero: int, enemy: int) -> float:
    sword = world.require(hero, Hero).sword
    swing = world.catalog.get(WeaponType, sword).swing if sword else None
    return (swing.reach if swing else 0.0) + world.require(enemy, Body).radius


def _is_proof_against_shots(world: World, enemy: int) -> bool:
    guard = world.get(enemy, Guard)
    return guard is not None and bool(guard.reply)


def _attack(world: World, hero: int, enemy: int) -> tuple[list[str], Vector | None]:
    here, there = world.require(hero, Position), world.require(enemy, Position)
    distance, is_proof = distance_between(here, there), _is_proof_against_shots(world, enemy)
    if distance <= _sword_reach(world, hero, enemy) + 4:
        return ["melee"], (there.x, there.y)
    is_in_sight = world.resource(Terrain).can_see(here.x, here.y, there.x, there.y)
    if is_proof or distance > _SHOOT_WITHIN or not is_in_sight:
        return [], None
    if not (slot := best_slot(world, hero, enemy)):
        return [], None
    spell = world.catalog.get(WeaponType, world.require(hero, Hero).spells[slot - 1])
    if spell.mana > world.require(hero, Mana).current:
        return [], None
    velocity = world.require(enemy, Velocity)
    lead = 0.7 * distance / spell.shot.speed if spell.shot else 0.2
    return ["shoot", spell_action(slot)], (there.x + velocity.x * lead, there.y + velocity.y * lead)


def _manoeuvre(world: World, hero: int, enemy: int, way_out: Vector | None) -> Vector:
    here, there = world.require(hero, Position), world.require(enemy, Position)
    if way_out:
        return _open_way(world, here, way_out)
    gap = distance_between(here, there)
    if friend := fallen_friend(world, hero):
        return toward(world, here, friend)
    if world.in_mode("theseus:horde") and gap > _ARCHERS_DISTANCE / 2:
        goal, _ = next_errand(world, hero)
        return toward(world, here, goal)
    wanted = _sword_reach(world, hero, enemy) - 6
    is_in_sight = world.resource(Terrain).can_see(here.x, here.y, there.x, there.y)
    if is_in_sight and prefers_range(world, hero) and not _is_proof_against_shots(world, enemy):
        wanted = _ARCHERS_DISTANCE
    if gap > wanted or not is_in_sight:
        return toward(world, here, there)
    if gap < wanted * 0.7:
        return _open_way(world, here, (here.x - there.x, here.y - there.y))
    return 0.0, 0.0


def _open_way(world: World, here: Position, wish: Vector) -> Vector:
    """That way if there is room, and otherwise round to the side."""
    angle, terrain = maths.atan2(wish[1], wish[0]), world.resource(Terrain)
    for turn in (0.0, 0.7, -0.7, 1.4, -1.4, 2.0, -2.0):
        x, y = maths.cos(angle + turn), maths.sin(angle + turn)
        if terrain.can_walk(here.x, here.y, here.x + 40 * x, here.y + 40 * y):
            return x, y
    return 0.0, 0.0


def _avoid_harm(world: World, hero: int, wish: Vector, unnoticed: float) -> tuple[Vector, bool]:
    at, movement = world.require(hero, Position), world.require(hero, Movement)
    threats = threats_to(world, (at.x, at.y), world.require(hero, Health).team, unnoticed)
    if not threats:
        return wish, False
    speed = movement.speed * (1 + movement.bonus) * world.require(hero, Player).sprint
    way, is_cornered = safest_way(world, (at.x, at.y), speed, wish, threats)
    dodge = world.get(hero, Dodge)
    return way, is_cornered and dodge is not None and dodge.charges_left >= 1
