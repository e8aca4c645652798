"""Prediction: a player's own commands take effect at once, and the server's state corrects them."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from ecs_game.core.clock import TICK, TICK_RATE
from ecs_game.core.commands import Command
from ecs_game.core.layout import Columns
from ecs_game.core.world import World
from ecs_game.features.bodies.movement import Body, Condition, Movement, Player
from ecs_game.features.combat.projectiles import Projectile, sweep_among
from ecs_game.features.combat.weapons import Weapon
from ecs_game.features.health.hits import Health
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.players.steering import steer
from ecs_game.features.spatial.position import Position, Velocity
from ecs_game.features.tiles.terrain import Terrain
from ecs_game.net.mode import OnlineMode
from ecs_game.net.movement_predictor import MovementPredictor
from ecs_game.net.replication import Own

TELEPORT = 48.0  # px; a longer jump is shown as one
_TOLERANCE = 0.01  # px, and px/s
_EASING = 0.82  # of a correction is still to be shown after a tick
_MAX_AHEAD = TICK_RATE  # commands


@dataclass
class _PredictedStep:
    number: int
    command: Command
    dash: tuple[float, float]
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
        self._steps: deque[_PredictedStep] = deque(maxlen=_MAX_AHEAD)
        at = world.require(entity, Position)
        self._position, self._velocity = complex(at.x, at.y), 0j
        self._smoothing_offset = 0j
        self._rules: tuple[bool, float, float] | None = None
        self._shots: Columns = world.table(Projectile).columns()[:0].copy()
        self._shot_numbers = np.zeros(0, np.int64)

    def correct(self, own: Own, done: int) -> None:
        """Goes back to the server's state, and runs the commands since then again."""
        confirmed = None
        while self._steps and self._steps[0].number <= done:
            confirmed = self._steps.popleft()
        self._correct_vitals(own)
        position, velocity = complex(own.x, own.y), complex(own.speed_x, own.speed_y)
        rules, self._rules = self._rules, (own.health > 0, own.bonus, own.slow)
        if confirmed and rules == self._rules:
            error = abs(confirmed.position - position) + abs(confirmed.velocity - velocity)
            if error < _TOLERANCE:
                self.correction = 0.0
                return
        before = self._position
        self._restart(own)
        for step in self._steps:
            step.position, step.velocity = self._walk(step.command, step.dash)
        self.correction = abs(self._position - before)
        self._smoothing_offset += before - self._position
        if abs(self._smoothing_offset) > TELEPORT:
            self._smoothing_offset = 0j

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
        dash = movement.dash_x, movement.dash_y
        walked = self._walk(command, dash)
        self._steps.append(_PredictedStep(number, command, dash, *walked, spent, attacked))
        self._smoothing_offset *= _EASING
        # The physics moves a body by the velocity of the tick before, so the next position is
        # already decided. Showing it makes a key answer in the very next frame.
        self._place(self._position + self._velocity * TICK + self._smoothing_offset)

    def forget_commands(self) -> None:
        """They went to a connection that is gone."""
        self._steps.clear()

    def fly_shots(self, done: int) -> Columns:
        """The shots of the commands after `done`; snapshots show those of the earlier ones."""
        world = self._world
        if len(self._shots):
            _, ended, _, _ = sweep_among(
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
        world.flush()
        if len(table):
            for rider in table.columns()["rider"].tolist():  # the server's will be replicated
                world.despawn(rider)
            self._shots = np.concatenate((self._shots, table.columns()), dtype=self._shots.dtype)
            self._shot_numbers = np.append(self._shot_numbers, [number] * len(table))

    def _correct_vitals(self, own: Own) -> None:
        world, entity, steps = self._world, self.entity, self._steps
        if health := world.get(entity, Health):
            health.current = own.health
        if mana := world.get(entity, Mana):
            current = own.mana
            for step in steps:
                current = min(mana.maximum, current - step.mana_spent + mana.regeneration * TICK)
            mana.current = max(0.0, current)
        if (weapon := world.get(entity, Weapon)) and not any(step.attacked for step in steps):
            weapon.ready_at = world.tick + own.cooldown - len(steps)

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

    def _walk(self, command: Command, dash: tuple[float, float]) -> tuple[complex, complex]:
        self._position = complex(*self._predictor.step(command, dash))
        self._velocity = complex(*self._predictor.velocity)
        return self._position, self._velocity

    def _place(self, point: complex) -> None:
        position = self._world.require(self.entity, Position)
        position.x, position.y = point.real, point.imag
