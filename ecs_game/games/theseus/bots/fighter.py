"""The bot of Story and Endless: it fights what it sees, and otherwise runs errands."""

import math

from numpy.random import Generator

from ecs_game.api import (
    AI,
    Body,
    Command,
    Condition,
    Health,
    Mana,
    Mood,
    Position,
    PowerUp,
    Skill,
    Terrain,
    Velocity,
    Weapon,
    WeaponType,
    World,
    enemies_near,
    flow_field,
    maths,
    would_collect,
)
from ecs_game.games.theseus.bosses import Boss, Fight
from ecs_game.games.theseus.bots.footwork import Vector, choose_direction, toward
from ecs_game.games.theseus.bots.senses import HumanSenses, Senses
from ecs_game.games.theseus.bots.spellcraft import best_slot
from ecs_game.games.theseus.coop import fallen_friend
from ecs_game.games.theseus.hero import Hero, distance_between, hero_of
from ecs_game.games.theseus.props import Chest, Exit, within_reach
from ecs_game.games.theseus.spells import spell_action

# All in px.
_ENGAGE_WITHIN = 170.0
_SHOOT_WITHIN = 150.0
_WARY_DISTANCE = 85.0
_LOOT_DETOUR = 400.0
_CHEST_DETOUR = 900.0
_CROWD_WITHIN = 90.0

_HEAVY = 5.0  # a mass that the sword does not knock away
_A_CROWD = 6


class Fighter:
    def __init__(self, seat: int, senses: Senses | None = None) -> None:
        self._seat, self._senses = seat, senses or Senses()
        self._command = Command()

    def __call__(self, world: World) -> Command:
        if self._senses.is_due(world):
            self._command = _decide(world, hero_of(world, self._seat), self._senses)
        return self._command


def skilled_fighter(seat: int, skill: Skill, random: Generator) -> Fighter:
    return Fighter(seat, HumanSenses(skill, random))


def _decide(world: World, hero: int, senses: Senses) -> Command:
    if not hero or (health := world.require(hero, Health)).dead:
        return Command()
    here = world.require(hero, Position)
    enemies = enemies_near(world, here.x, here.y, _ENGAGE_WITHIN, health.team)
    enemies = senses.look(world, here, enemies)
    actions, aim = ["sprint"], None
    if enemies:
        attack, aim = _attack(world, hero, enemies)
        actions, aim = actions + attack, aim and senses.aim(here, aim)
    if world.get(within_reach(world, hero), Chest):
        actions.append("interact")
    if friend := fallen_friend(world, hero):
        wish = toward(world, here, friend)
    elif enemies:
        wish = _manoeuvre(world, hero, enemies, senses)
    else:
        wish = toward(world, here, _errand(world, hero, senses))
    return Command.of(choose_direction(world, hero, wish, senses.notices_after), aim, actions)


def _attack(world: World, hero: int, enemies: list[int]) -> tuple[list[str], Vector | None]:
    here, there = world.require(hero, Position), world.require(enemies[0], Position)
    arms, distance = world.require(hero, Hero), distance_between(here, there)
    # Many shots at once outdo the sword even at arm's length.
    if (
        distance <= _sword_reach(world, hero, enemies[0])
        and not world.require(hero, Weapon).extra_shots
    ):
        return ["melee"], (there.x, there.y)
    slot = best_slot(world, hero, enemies[0]) if distance <= _SHOOT_WITHIN else 0
    if not slot:
        return [], None
    spell = world.catalog.get(WeaponType, arms.spells[slot - 1])
    if spell.mana > world.require(hero, Mana).current:  # it saves up for the best
        return [], None
    velocity = world.get(enemies[0], Velocity) or Velocity()
    lead = 0.7 * distance / spell.shot.speed if spell.shot else 0.0
    return ["shoot", spell_action(slot)], (there.x + velocity.x * lead, there.y + velocity.y * lead)


def _sword_reach(world: World, hero: int, enemy: int) -> float:
    sword = world.require(hero, Hero).sword
    swing = world.catalog.get(WeaponType, sword).swing if sword else None
    return (swing.reach if swing else 0.0) + (world.get(enemy, Body) or Body()).radius


def _manoeuvre(world: World, hero: int, enemies: list[int], senses: Senses) -> Vector:
    here = world.require(hero, Position)
    near = [world.require(enemy, Position) for enemy in enemies[: 4 * _A_CROWD]]
    crowd = [at for at in near if distance_between(here, at) < _CROWD_WITHIN]
    loot = _nearest_loot(world, hero, senses)
    gap = distance_between(here, near[0])
    if loot and distance_between(here, loot) < max(gap, 40.0) * 2:
        return toward(world, here, loot)
    if len(crowd) >= _A_CROWD or world.require(hero, Weapon).extra_shots:
        return _away_from(world, here, crowd) if crowd else (0.0, 0.0)
    target = enemies[0]
    mind, body = world.get(target, AI), world.get(target, Body)
    open_to_attack = world.require(target, Condition).disabled or (
        mind and mind.mood == Mood.RECOVERING
    )
    wanted = _sword_reach(world, hero, target) - 4
    if body and body.mass >= _HEAVY and not open_to_attack:
        wanted = _WARY_DISTANCE
    if gap > wanted:
        return toward(world, here, near[0])
    return _away_from(world, here, near[:1]) if gap < wanted - 10 else (0.0, 0.0)


def _away_from(world: World, here: Position, threats: list[Position]) -> Vector:
    """Straight away if there is room, and otherwise round to the side."""
    push_x = push_y = 0.0
    for at in threats:  # the nearer, the harder it pushes
        dx, dy = here.x - at.x, here.y - at.y
        squared = dx * dx + dy * dy or 1.0
        push_x, push_y = push_x + dx / squared, push_y + dy / squared
    angle = maths.atan2(push_y, push_x)
    terrain = world.resource(Terrain)
    for turn in (0.0, 0.7, -0.7, 1.4, -1.4, 2.0, -2.0):
        x, y = maths.cos(angle + turn), maths.sin(angle + turn)
        if terrain.can_walk(here.x, here.y, here.x + 48 * x, here.y + 48 * y):
            return x, y
    return 0.0, 0.0


def _nearest_loot(world: World, hero: int, senses: Senses) -> Position | None:
    wanted = [
        at for _, item, at in world.query(PowerUp, Position) if would_collect(world, hero, item)
    ]
    return _nearest(world, hero, list(filter(senses.knows, wanted)), _LOOT_DETOUR)


def _errand(world: World, hero: int, senses: Senses) -> Position | None:
    """Loot, then chests, then whatever ends the stage or the wave."""
    chests = [at for _, chest, at in world.query(Chest, Position) if not chest.opened]
    chests = list(filter(senses.knows, chests))
    if goal := _nearest_loot(world, hero, senses) or _nearest(world, hero, chests, _CHEST_DETOUR):
        return goal
    if world.resource(Fight).state != "over":
        return _search(world, hero, [at for _, _, at in world.query(Boss, Position)], senses)
    if exits := [at for _, _, at in world.query(Exit, Position)]:
        return _search(world, hero, exits, senses)
    rows, positions = world.rows(AI), world.columns(Position)
    if not len(rows) or world.require(hero, Weapon).extra_shots:
        return None
    here = world.require(hero, Position)
    nearest = maths.hypot(positions["x"][rows] - here.x, positions["y"][rows] - here.y).argmin()
    return world.require(int(world.entities[rows[nearest]]), Position)


def _search(world: World, hero: int, goals: list[Position], senses: Senses) -> Position | None:
    """The nearest of the goals or, while it knows of none, the next place to look."""
    known = list(filter(senses.knows, goals))
    if goals and not known and (place := senses.unexplored(world, world.require(hero, Position))):
        return place
    return _nearest(world, hero, known or goals, math.inf)


def _nearest(world: World, hero: int, goals: list[Position], limit: float) -> Position | None:
    here = world.require(hero, Position)
    walks = [
        (flow_field(world, at.x, at.y).distance(here.x, here.y), index)
        for index, at in enumerate(goals)
        if distance_between(here, at) < limit
    ]
    walk, index = min(walks, default=(math.inf, 0))
    return goals[index] if walk < limit else None
