"""Boxes that tumble into a heap: a tick, and their sprites made ready for the GPU."""

from collections import Counter
from collections.abc import Mapping
from time import perf_counter

import numpy as np

from ecs_game.api import (
    App,
    Collider,
    Contact,
    Mode,
    PhysicsSettings,
    Position,
    RigidBody,
    Rotation,
    Setup,
    Simulation,
    Sprite,
    create_app,
)
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.sprite_kernels import FrameState
from ecs_game.frontend.graphics.sprite_layout import SpriteLayout

SIDE, GRAVITY, FRICTION = 16.0, 900.0, 0.7
ITERATIONS = 10
"""pymunk's default, and so Arcade's."""
_PITCH, _ROWS = 24.0, 20


def layout(boxes: int, seed: int) -> tuple[list[list[float]], list[tuple[float, ...]]]:
    """Returns the x, y and angle of each box, and the x, y, width and height of the bin's sides."""
    rows, columns = np.divmod(np.arange(boxes), max(1, boxes // _ROWS))
    random, width = np.random.default_rng(seed), _PITCH * (columns.max() + 1)
    xs, ys = _PITCH * (columns + 0.5) + random.uniform(-1, 1, boxes), -_PITCH * (rows + 0.5)
    walls = [(width / 2, 50, width + 200, 100), *((x, -500, 100, 1000) for x in (-50, width + 50))]
    return np.column_stack((xs, ys, random.uniform(0, 1.5, boxes))).tolist(), list(walls)


class Boxes:
    def __init__(self, boxes: int, seed: int) -> None:
        def plugin(app: App) -> None:
            app.add_mode(Mode(id="bench:boxes", title="", start=lambda _: None, capacity=boxes + 3))

        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        self._simulation = Simulation(create_app({"bench": plugin}), Setup("bench:boxes"))
        world, (poses, walls) = self._simulation.world, layout(boxes, seed)
        world.set_resource(PhysicsSettings(gravity=(0, GRAVITY), rigid_iterations=ITERATIONS))
        for x, y, width, height in walls:
            world.spawn(Position(x, y), Collider(width=width, height=height, friction=FRICTION))
        for x, y, angle in poses:
            shape = Collider(width=SIDE, height=SIDE, friction=FRICTION)
            world.spawn(
                Position(x, y), Rotation(angle), RigidBody(), shape, Sprite("theseus:slime")
            )
        self._view = -100.0, -1000.0, float(walls[0][2]), 1100.0
        self._layout = SpriteLayout(Pictures(world.catalog).sheets)

    def tick(self) -> None:
        world = self._simulation.world
        self._layout.remember(world)
        self._simulation.step()
        started = perf_counter()
        moment = FrameState(*self._view, world.tick, 0.5, False, False, side_view=True)
        self.quads, self.count = self._layout.sprites(world, moment)
        self.timings = {**self._simulation.timings, "sprites": perf_counter() - started}
        self.work["contacts"] += len(world.table(Contact))
        self.work["boxes"] += self.count
