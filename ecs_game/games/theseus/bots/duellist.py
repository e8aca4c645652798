"""The bot of the duel. Like a person there, it aims by walking, unless it has a pointer."""

import math

import numpy as np

from ecs_game.api import Command, Health, Mana, Player, Position, Terrain, World, flow_field, maths
from ecs_game.games.theseus.bots.footwork import Vector, choose_direction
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

    def __call__(self, world: World) -> Command:
        if (world.tick + 3 * self._seat) % _REACTION[world.setup.difficulty] == 0:
            self._command = self._decide(world, hero_of(world, self._seat))
        return self._command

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
        angle = maths.atan2(there.y - here.y, there.x - here.x)
        sees = world.resource(Terrain).can_see(here.x, here.y, there.x, there.y)
        if sees and not self._resting and distance_between(here, there) < _SHOOT_WITHIN:
            if self._points:
                aside = _heading(angle + math.copysign(1.5, whim - 0.5))
                return Command.of(
                    choose_direction(world, hero, aside), (there.x, there.y), ["shoot"]
                )
            if whim < 0.6:
                return Command.of(_heading(angle), None, ["shoot", *_choice(world, hero, rival)])
            wish = _heading(angle + math.copysign(1.5, whim - 0.8))
        elif self._resting:
            wish = _heading(angle + math.pi + (whim - 0.5) * 3)
        else:
            wish = flow_field(world, there.x, there.y).direction(here.x, here.y)
        return Command.of(choose_direction(world, hero, wish))


def _choice(world: World, hero: int, rival: int) -> list[str]:
    """The action that chooses a spell, if a mod has given him more than one."""
    slot = best_slot(world, hero, rival) if len(world.require(hero, Hero).spells) > 1 else 0
    return [spell_action(slot)] if slot else []


def _heading(angle: float) -> Vector:
    """One of the eight directions that keys give."""
    eighth = round(angle / (math.pi / 4)) * math.pi / 4
    return maths.cos(eighth), maths.sin(eighth)
