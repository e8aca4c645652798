"""The horde's crowd in Box2D 3, with its default four sub-steps. The engine only steers it."""

from collections import Counter
from collections.abc import Mapping
from time import perf_counter

import numpy as np
import pyb2d3 as box2d

from ecs_game.api import TICK, TILE, Body, Movement, Position, Terrain
from ecs_game.bench.arena import Arena, player_heading
from ecs_game.bench.horde import Horde
from ecs_game.features.navigation.seeking import follow_flow_fields
from ecs_game.features.physics.walls import outline

_METRE = TILE  # px; Box2D is tuned for bodies of about a metre


class Box2DCrowd:
    def __init__(self, arena: Arena, seed: int) -> None:
        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        horde = Horde(arena, seed)
        horde.tick()  # so that every enemy has its target
        world = self._world = horde.simulation.world
        self._space, self._bodies = box2d.World(gravity=(0, 0)), box2d.Bodies()
        self._space.sleeping_enabled = False
        slippery = box2d.surface_material(friction=0)
        walls = self._space.create_static_body()
        for ends in outline(world.resource(Terrain).cells):
            segment = box2d.segment(*(tuple(end) for end in np.array(ends) / _METRE))
            walls.create_shape(box2d.shape_def(material=slippery), segment)
        for _, at, body in world.query(Position, Body):
            position, radius = (at.x / _METRE, at.y / _METRE), body.radius / _METRE
            made = self._space.create_dynamic_body(position=position, fixed_rotation=True)
            shape = box2d.shape_def(material=slippery, density=body.mass / (np.pi * radius**2))
            made.create_shape(shape, box2d.circle(radius=radius))
            self._bodies.append(made)

    def tick(self) -> None:
        world = self._world
        positions, movements = world.columns(Position), world.columns(Movement)
        positions["x"], positions["y"] = self._bodies.get_positions().T * _METRE
        follow_flow_fields(world)
        movements["x"][0], movements["y"][0] = player_heading(self.work["ticks"])
        wanted = np.column_stack((movements["x"], movements["y"])) * movements["speed"][:, None]
        velocities = self._bodies.get_linear_velocities()
        velocities += (wanted / _METRE - velocities) * world.columns(Body)["grip"][:, None] * TICK
        self._bodies.set_linear_velocities(velocities)
        started = perf_counter()
        self._space.step(TICK, 4)
        self.timings = {"step": perf_counter() - started}
        self.work["ticks"] += 1
