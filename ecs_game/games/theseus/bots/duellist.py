"""The bot of the duel. Like a person there, it aims by walking, unless it has a pointer."""

import math

import numpy as np

from ecs_game.api import (
    Command,
    Health,
    Mana,
    Player,
    Position,
    Skill,
    Terrain,
    World,
    flow_field,
    maths,
)
from ecs_game.games.theseus.bots.footwork import Vector, choose_direction
from ecs_game.games.theseus.bots.senses import HumanSenses, Senses
from ecs_game.games.theseus.bots.spellcraft import best_slot
from ecs_game.games.theseus.hero import Hero, distance_between, hero_of
from ecs_game.games.theseus.spells import spell_action

_REACTION = {"beginner": 24, "easy": 15, "hard": 10, "insane": 6}  # ticks between decisions
_SHOOT_WITHIN = 130.0  # px
_RESTED = 50.0  # mana
_SPENT = 10.0


class DuelBot:
    def __init__(self, seat: int, *, points: bool = False) -> None:
        self._seat, self._points = seat, points
        self._command = Command()
        self._resting = False
        self._senses = Senses()

    def __call__(self, world: World) -> Command:
        if self._is_due(world):
            self._command = self._decide(world, hero_of(world, self._seat))
        return self._command

    def _is_due(self, world: World) -> bool:
        return (world.tick + 3 * self._seat) % _REACTION[world.setup.difficulty] == 0

    def _way_to(self, world: World, here: Position, there: Position) -> Vector:
        return flow_field(world, there.x, there.y).direction(here.x, here.y)

    def _decide(self, world: World, hero: int) -> Command:
        rivals = [
            (entity, at)
            for entity, _, at, health in world.query(Player, Position, Health)
            if entity != hero and not health.dead
        ]
        if not hero or not rivals:
            return Command()
        here, mana = world.require(hero, Position), world.require(hero, Mana).current
        rival, there = min(rivals, key=lambda each: distance_between(here, each[1]))
        self._resting = mana < (_RESTED if self._resting else _SPENT)
        # A whim that follows from the run, so that the bot needs no random stream of its own.
        whim = np.random.default_rng([world.setup.seed, world.tick, self._seat]).random()
        aim, late = self._senses.aim(here, (there.x, there.y)), self._senses.notices_after
        angle = maths.atan2(aim[1] - here.y, aim[0] - here.x)
        sees = world.resource(Terrain).can_see(here.x, here.y, there.x, there.y)
        if sees and not self._resting and distance_between(here, there) < _SHOOT_WITHIN:
            if self._points:
                aside = _heading(angle + math.copysign(1.5, whim - 0.5))
                return Command.of(
                    choose_direction(world, hero, aside, late),
                    aim,
                    ["shoot", *_choice(world, hero, rival)],
                )
            if whim < 0.6:
                return Command.of(_heading(angle), None, ["shoot", *_choice(world, hero, rival)])
            wish = _heading(angle + math.copysign(1.5, whim - 0.8))
        elif self._resting:
            wish = _heading(angle + math.pi + (whim - 0.5) * 3)
        else:
            wish = self._way_to(world, here, there)
        return Command.of(choose_direction(world, hero, wish, late))


class SkilledDuelBot(DuelBot):
    """Plays as a person would, whatever the difficulty."""

    def __init__(
        self, seat: int, skill: Skill, random: np.random.Generator, *, points: bool = False
    ) -> None:
        super().__init__(seat, points=points)
        self._senses = HumanSenses(skill, random)
        self._skill, self._random = skill, random

    def _is_due(self, world: World) -> bool:
        return self._senses.is_due(world)

    def _way_to(self, world: World, here: Position, there: Position) -> Vector:
        """The arena is in full view, so even a stranger finds the way half of the time."""
        if self._random.random() < (1 + self._skill.map_knowledge) / 2:
            return super()._way_to(world, here, there)
        return _heading(maths.atan2(there.y - here.y, there.x - here.x))


def _choice(world: World, hero: int, rival: int) -> list[str]:
    """The action that chooses a spell, if he has more than one."""
    slot = best_slot(world, hero, rival) if len(world.require(hero, Hero).spells) > 1 else 0
    return [spell_action(slot)] if slot else []


def _heading(angle: float) -> Vector:
    """One of the eight directions that keys give."""
    eighth = round(angle / (math.pi / 4)) * math.pi / 4
    return maths.cos(eighth), maths.sin(eighth)
