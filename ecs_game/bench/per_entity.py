"""The horde workload as esper and pymunk are usually written: an object and a loop for each thing.

It is the yardstick, so it is written to be fast within that style. It shares the engine's flow
field search, merged walls, physics settings and collector settings, and it stays as it is.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import esper
import numpy as np
import pymunk

from ecs_game.bench.arena import Arena, player_heading
from ecs_game.core.clock import TICK
from ecs_game.core.collector import set_gc_thresholds
from ecs_game.features.navigation.pathfinding import STEP_X, STEP_Y, Pathfinder
from ecs_game.features.physics.walls import outline
from ecs_game.features.tiles.terrain import OPEN, TILE

# As in content/horde.toml.
_RADIUS, _GRIP, _SPEED, _HEALTH = 5.0, 14.0, 50.0, 60.0
_PLAYER_MASS, _PLAYER_GRIP, _PLAYER_SPEED = 2000.0, 24.0, 117.0
_SHOT_SPEED, _SHOT_RANGE, _SHOT_RADIUS, _DAMAGE, _KNOCKBACK = 250.0, 320.0, 3.0, 2.0, 60.0
_POISON_TICKS, _POISON_INTERVAL, _POISON_DAMAGE = 300, 60, 1.0
_STRAIGHT_WITHIN = 3  # cells

Grid = dict[tuple[int, int], list[tuple[int, float, float]]]

_world_numbers = itertools.count()


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Physical:
    body: pymunk.Body
    shape: pymunk.Circle


@dataclass(slots=True)
class Health:
    current: float


@dataclass(slots=True)
class Poison:
    ticks_left: int
    next_pulse: int


@dataclass(slots=True)
class Shot:
    speed_x: float
    speed_y: float
    range: float


class PerEntityHorde:
    def __init__(self, arena: Arena, seed: int) -> None:
        set_gc_thresholds()
        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        self._arena = arena
        self._random = np.random.default_rng(seed)
        self._tick = 0
        self._world = f"per-entity-{next(_world_numbers)}"
        esper.switch_world(self._world)

        self._space = space = pymunk.Space()
        space.iterations = arena.physics.iterations
        space.use_spatial_hash(arena.physics.cell_size, arena.physics.buckets)
        space.add(*(pymunk.Segment(space.static_body, *ends, 0) for ends in outline(arena.cells)))
        self._open: list[list[bool]] = (arena.cells == OPEN).tolist()
        self._pathfinder = Pathfinder(arena.cells == OPEN)
        self._goal = (-1, -1)
        self._next_stops: list[list[list[float]]] = []
        self._player = self._add_body(*arena.middle, _PLAYER_MASS).body
        self._replace(arena.enemies, arena.projectiles)

    def tick(self) -> None:
        esper.switch_world(self._world)
        self._steer()
        self._space.step(TICK)
        spent = self._move_shots(self._read_bodies())
        self._pulse_poison()
        self._replace(self._bury(), spent)
        esper.clear_dead_entities()
        self._tick += 1

    def _add_body(self, x: float, y: float, mass: float) -> Physical:
        body = pymunk.Body(mass, math.inf)
        body.position = x, y
        shape = pymunk.Circle(body, _RADIUS)
        self._space.add(body, shape)
        return Physical(body, shape)

    def _steer(self) -> None:
        (x, y), speed = player_heading(self._tick), self._player.velocity
        pull = _PLAYER_MASS * _PLAYER_GRIP
        self._player.force = (
            (x * _PLAYER_SPEED - speed.x) * pull,
            (y * _PLAYER_SPEED - speed.y) * pull,
        )
        goal_x, goal_y = self._player.position
        goal = int(goal_x // TILE), int(goal_y // TILE)
        if goal != self._goal:
            self._goal, self._next_stops = goal, self._flow_toward(goal)
        next_stops = self._next_stops
        for _, (position, physical) in esper.get_components(Position, Physical):
            to_x, to_y, distance = next_stops[int(position.y // TILE)][int(position.x // TILE)]
            if distance <= _STRAIGHT_WITHIN or distance == math.inf:
                to_x, to_y = goal_x, goal_y
            dx, dy = to_x - position.x, to_y - position.y
            scale = _SPEED / (math.hypot(dx, dy) or 1.0)
            speed_x, speed_y = physical.body.velocity
            physical.body.force = (dx * scale - speed_x) * _GRIP, (dy * scale - speed_y) * _GRIP

    def _flow_toward(self, goal: tuple[int, int]) -> list[list[list[float]]]:
        """For each cell: the centre of the next one on the way, and its own distance."""
        distances = self._pathfinder.distances(goal)
        totals = [
            np.where(
                self._pathfinder.moves >> bit & 1,
                np.roll(distances, (-dy, -dx), (0, 1)) + math.hypot(dx, dy) + bit * 1e-9,
                np.inf,
            )
            for bit, (dx, dy) in enumerate(zip(STEP_X, STEP_Y, strict=True))
        ]
        best = np.argmin(totals, axis=0)
        lines, columns = np.indices(distances.shape)
        to_x = (columns + np.take(STEP_X, best) + 0.5) * TILE
        to_y = (lines + np.take(STEP_Y, best) + 0.5) * TILE
        flow: list[list[list[float]]] = np.dstack((to_x, to_y, distances)).tolist()
        return flow

    def _read_bodies(self) -> Grid:
        """Copies the positions out of pymunk, and sorts the enemies into a grid."""
        grid = defaultdict(list)
        right, bottom = len(self._open[0]) * TILE, len(self._open) * TILE
        for entity, (position, physical) in esper.get_components(Position, Physical):
            x, y = physical.body.position
            if not (
                0 < x < right and 0 < y < bottom and self._open[int(y // TILE)][int(x // TILE)]
            ):
                x, y = physical.body.position = position.x, position.y  # squeezed into a wall
            position.x, position.y = x, y
            grid[int(x // TILE), int(y // TILE)].append((entity, x, y))
        return grid

    def _move_shots(self, grid: Grid) -> int:
        spent = 0
        for entity, (position, shot) in esper.get_components(Position, Shot):
            dx, dy = shot.speed_x * TICK, shot.speed_y * TICK
            enemy = _first_in_the_way(grid, position.x, position.y, dx, dy)
            x = position.x = position.x + dx
            y = position.y = position.y + dy
            shot.range -= _SHOT_SPEED * TICK
            if enemy:
                self._hit(enemy, shot)
            if enemy or shot.range <= 0 or not self._open[int(y // TILE)][int(x // TILE)]:
                esper.delete_entity(entity)
                spent += 1
        return spent

    def _hit(self, enemy: int, shot: Shot) -> None:
        self.work["hits"] += 1
        esper.component_for_entity(enemy, Health).current -= _DAMAGE
        scale = _KNOCKBACK / _SHOT_SPEED
        body = esper.component_for_entity(enemy, Physical).body
        body.apply_impulse_at_local_point((shot.speed_x * scale, shot.speed_y * scale))
        if poison := esper.try_component(enemy, Poison):
            poison.ticks_left = _POISON_TICKS
        else:
            esper.add_component(enemy, Poison(_POISON_TICKS, _POISON_INTERVAL))

    def _pulse_poison(self) -> None:
        for entity, (poison, health) in esper.get_components(Poison, Health):
            poison.ticks_left -= 1
            poison.next_pulse -= 1
            if poison.next_pulse <= 0:
                poison.next_pulse = _POISON_INTERVAL
                health.current -= _POISON_DAMAGE
                self.work["poison_pulses"] += 1
            if poison.ticks_left <= 0:
                esper.remove_component(entity, Poison)

    def _bury(self) -> int:
        dead = [entity for entity, health in esper.get_component(Health) if health.current <= 0]
        for entity in dead:
            physical = esper.component_for_entity(entity, Physical)
            self._space.remove(physical.body, physical.shape)
            esper.delete_entity(entity)
        return len(dead)

    def _replace(self, enemies: int, shots: int) -> None:
        self.work["replaced"] += enemies
        for x, y in self._arena.random_points(self._random, enemies).tolist():
            esper.create_entity(Position(x, y), self._add_body(x, y, 1.0), Health(_HEALTH))
        angles = self._random.uniform(0, math.tau, shots).tolist()
        points = self._arena.random_points(self._random, shots).tolist()
        for (x, y), angle in zip(points, angles, strict=True):
            speed = math.cos(angle) * _SHOT_SPEED, math.sin(angle) * _SHOT_SPEED
            esper.create_entity(Position(x, y), Shot(*speed, _SHOT_RANGE))


def _first_in_the_way(grid: Grid, x: float, y: float, dx: float, dy: float) -> int:
    """An enemy that a shot touches anywhere along this tick's move, or 0."""
    reach = _RADIUS + _SHOT_RADIUS
    squared_length = dx * dx + dy * dy
    left, right = (x, x + dx) if dx > 0 else (x + dx, x)
    top, bottom = (y, y + dy) if dy > 0 else (y + dy, y)
    for column in range(int((left - reach) // TILE), int((right + reach) // TILE) + 1):
        for line in range(int((top - reach) // TILE), int((bottom + reach) // TILE) + 1):
            for enemy, enemy_x, enemy_y in grid.get((column, line), ()):
                to_x, to_y = enemy_x - x, enemy_y - y
                along = (to_x * dx + to_y * dy) / squared_length
                along = 0.0 if along < 0 else 1.0 if along > 1 else along
                to_x, to_y = to_x - along * dx, to_y - along * dy
                if to_x * to_x + to_y * to_y <= reach * reach:
                    return enemy
    return 0
