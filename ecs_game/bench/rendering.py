"""A frame's preparation for the GPU: interpolating, culling, animating, sorting, and text."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from time import perf_counter

import numpy as np

from ecs_game.api import App, Mode, Position, Setup, Simulation, create_app, spawn
from ecs_game.frontend.graphics.canvas import Canvas
from ecs_game.frontend.graphics.effects import Effects
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.sprite_kernels import FrameState
from ecs_game.frontend.graphics.sprite_layout import SpriteLayout

FIELD = (1600.0, 900.0)  # px that the sprites wander over
VIEW = (160.0, 90.0, 1280.0, 720.0)  # about two thirds of it, so that most are drawn
DAMAGE_NUMBERS = 200


class SpritePreparation:
    def __init__(self, sprites: int, seed: int, numbers: int = DAMAGE_NUMBERS) -> None:
        def plugin(app: App) -> None:
            app.add_assets(Path(__file__).parent / "content")
            app.add_mode(
                Mode(id="bench:render", title="", start=lambda world: None, capacity=sprites)
            )

        self.work: Counter[str] = Counter()
        self.timings: Mapping[str, float] = {}
        self.world = Simulation(create_app({"bench": plugin}), Setup("bench:render")).world
        random = np.random.default_rng(seed)
        for x, y in (random.random((sprites, 2)) * FIELD).tolist():
            spawn(self.world, "bench:walker", x, y)
        self._steps = random.uniform(-1, 1, (sprites, 2))
        self._pictures = Pictures(self.world.catalog)
        self._layout = SpriteLayout(self._pictures.sheets)
        self._effects = Effects(self._pictures)
        for number, (x, y) in enumerate(random.random((numbers, 2)) * FIELD):
            self._effects.word(str(number), x, y, seconds=1e9)

    def tick(self) -> None:
        world = self.world
        started = perf_counter()
        self._layout.remember(world)
        positions = world.columns(Position).view(np.float64).reshape(-1, 2)
        positions += self._steps if world.tick // 60 % 2 else -self._steps
        world.tick += 1
        moved = perf_counter()
        self.quads, self.count = self._layout.sprites(
            world, FrameState(*VIEW, world.tick, 0.5, False, True)
        )
        laid_out = perf_counter()
        canvas = Canvas(self._pictures, int(VIEW[2]), int(VIEW[3]), time=0.0)
        self._effects.draw_in_air(canvas)
        self.work["damage_numbers"] += len(canvas.drawn_texts)
        canvas.flush()
        self.timings = {
            "move": moved - started,
            "sprites": laid_out - moved,
            "damage numbers": perf_counter() - laid_out,
        }
        self.work["sprites_in_view"] += self.count
