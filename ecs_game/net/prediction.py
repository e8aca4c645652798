"""Prediction: a player's own commands take effect at once, and the server's word corrects them."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.layout import Columns
from ecs_game.core.world import World
from ecs_game.features.health import Condition, Health
from ecs_game.features.mana import Mana
from ecs_game.features.movement import Body, Movement, Player, Position, Velocity
from ecs_game.features.players import MovementPredictor, steer
from ecs_game.features.projectiles import Projectile, sweep
from ecs_game.features.terrain import Terrain
from ecs_game.features.weapons import Weapon
from ecs_game.net.mode import OnlineMode
from ecs_game.net.replication import Own

TELEPORT = 48.0  # px; a longer jump is shown as one
_AGREEMENT = 0.01  # px, and px/s
_EASING = 0.82  # of a correction is still to be shown after a tick
_MOST_AHEAD = TICK_RATE  # commands


@dataclass
class _Guess:
    number: int
    command: Command
    position: complex
    velocity: complex
    mana_spent: float
    attacked: bool


class Prediction:
    """Of one entity of the mirror's world. Points are complex numbers, x + yj."""

    def __init__(self, world: World, mode: OnlineMode, entity: int) -> None:
        self.entity = entity
        self.correction = 0.0
        """The px by which the latest snapshot moved the player."""
        self._world, self._mode = world, mode
        self._predictor = MovementPredictor(world, entity)
        self._guesses: deque[_Guess] = deque(maxlen=_MOST_AHEAD)
        at = world.require(entity, Position)
        self._position, self._velocity = complex(at.x, at.y), 0j
        self._unshown = 0j
        self._rules: tuple[bool, float, float] | None = None
        self._shots: Columns = world.table(Projectile).columns()[:0].copy()
        self._shot_numbers = np.zeros(0, np.int64)

    def correct(self, own: Own, done: int) -> None:
        """Goes back to the server's state, and runs the commands since then again."""
        confirmed = None
        while self._guesses and self._guesses[0].number <= done:
            confirmed = self._guesses.popleft()
        self._correct_vitals(own)
        position, velocity = complex(own.x, own.y), complex(own.speed_x, own.speed_y)
        rules, self._rules = self._rules, (own.health > 0, own.bonus, own.slow)
        if confirmed and rules == self._rules:
            error = abs(confirmed.position - position) + abs(confirmed.velocity - velocity)
            if error < _AGREEMENT:
                self.correction = 0.0
                return
        before = self._position
        self._restart(own)
        for guess in self._guesses:
            guess.position, guess.velocity = self._walk(guess.command)
        self.correction = abs(self._position - before)
        self._unshown += before - self._position
        if abs(self._unshown) > TELEPORT:
            self._unshown = 0j

    def step(self, number: int, command: Command) -> None:
        world, entity = self._world, self.entity
        mana, weapon = world.get(entity, Mana) or Mana(), world.get(entity, Weapon) or Weapon()
        mana_before, ready_at = mana.current, weapon.ready_at
        self._place(self._position)
        player, movement = world.require(entity, Player), world.require(entity, Movement)
        steer(player, movement, world.get(entity, Health), command)
        self._attack(number, command)
        spent, attacked = mana_before - mana.current, weapon.ready_at != ready_at
        mana.current = min(mana.maximum, mana.current + mana.regeneration * TICK)
        self._guesses.append(_Guess(number, command, *self._walk(command), spent, attacked))
        self._unshown *= _EASING
        # The physics moves a body by the velocity of the tick before, so the next position is
        # already decided. Showing it makes a key answer in the very next frame.
        self._place(self._position + self._velocity * TICK + self._unshown)

    def forget_commands(self) -> None:
        """They went to a connection that is gone."""
        self._guesses.clear()

    def fly_shots(self, done: int) -> Columns:
        """The shots of the commands after `done`; snapshots show those of the earlier ones."""
        world = self._world
        if len(self._shots):
            _, ended = sweep(
                self._shots,
                world.resource(Terrain).cells,
                world.rows(Health, Position),
                world.entities,
                world.columns(Position),
                world.columns(Body),
                world.columns(Health),
            )
            kept = ~ended & (self._shot_numbers > done)
            self._shots, self._shot_numbers = self._shots[kept], self._shot_numbers[kept]
        return self._shots

    def _attack(self, number: int, command: Command) -> None:
        world, table = self._world, self._world.table(Projectile)
        table.clear()
        self._mode.act(world, self.entity, command)
        world._settle()
        if len(table):
            for rider in table.columns()["rider"].tolist():  # the server's will be replicated
                world.despawn(rider)
            self._shots = np.concatenate((self._shots, table.columns()), dtype=self._shots.dtype)
            self._shot_numbers = np.append(self._shot_numbers, [number] * len(table))

    def _correct_vitals(self, own: Own) -> None:
        world, entity, guesses = self._world, self.entity, self._guesses
        if health := world.get(entity, Health):
            health.current = own.health
        if mana := world.get(entity, Mana):
            current = own.mana
            for guess in guesses:
                current = min(mana.maximum, current - guess.mana_spent + mana.regeneration * TICK)
            mana.current = max(0.0, current)
        if (weapon := world.get(entity, Weapon)) and not any(guess.attacked for guess in guesses):
            weapon.ready_at = world.tick + own.cooldown - len(guesses)

    def _restart(self, own: Own) -> None:
        world, entity = self._world, self.entity
        self._position, self._velocity = complex(own.x, own.y), complex(own.speed_x, own.speed_y)
        self._place(self._position)
        velocity = world.require(entity, Velocity)
        velocity.x, velocity.y = own.speed_x, own.speed_y
        world.require(entity, Movement).bonus = own.bonus
        if condition := world.get(entity, Condition):
            condition.slow = own.slow
        self._predictor.reset(world, entity)

    def _walk(self, command: Command) -> tuple[complex, complex]:
        self._position = complex(*self._predictor.step(command))
        self._velocity = complex(*self._predictor.velocity)
        return self._position, self._velocity

    def _place(self, point: complex) -> None:
        position = self._world.require(self.entity, Position)
        position.x, position.y = point.real, point.imag
