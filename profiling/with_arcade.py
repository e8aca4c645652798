"""Moving sprites and tumbling boxes, uploaded in bulk, and one by one as in Arcade's examples.

Neither side draws, so the renderer does not count. Arcade leaves culling to its shader.
"""

import arcade
import numpy as np
import pymunk
from plain import Peer

from ecs_game.api import SpriteType, create_app
from ecs_game.bench import boxes
from ecs_game.bench.rendering import FIELD, SpritePreparation
from ecs_game.frontend.graphics.gpu import Gpu

_window = arcade.Window(320, 200, visible=False, antialiasing=False)
_catalog = create_app().catalog


class BulkSprites(Peer):
    def __init__(self, sprites: int) -> None:
        super().__init__(sprites)
        self._preparation = SpritePreparation(sprites, seed=0, numbers=0)
        self._batch = Gpu(_window.ctx, _catalog).batch

    def tick(self) -> None:
        self._preparation.tick()
        self._batch.upload(self._preparation.quads, self._preparation.count)
        self.work["sprites"] += len(self._preparation.world.entities)


class PerSpriteUpdates(Peer):
    def __init__(self, sprites: int) -> None:
        super().__init__(sprites)
        slime = _catalog.get(SpriteType, "theseus:slime")
        clip, (width, height) = slime.clips["move"], slime.size
        sheet = arcade.load_texture(_catalog.asset(slime.image))
        assert isinstance(clip.frames, int)
        self._frames = [
            sheet.crop(n * width, clip.row * height, width, height) for n in range(clip.frames)
        ]
        self._per_tick = clip.fps / 60
        self._sprites = arcade.SpriteList[arcade.Sprite](capacity=sprites)
        random = np.random.default_rng(0)
        places = (random.random((sprites, 2)) * FIELD).tolist()
        steps = random.uniform(-1, 1, (sprites, 2)).tolist()
        self._movers = [
            (arcade.Sprite(self._frames[0], 1, x, y), dx, dy)
            for (x, y), (dx, dy) in zip(places, steps, strict=True)
        ]
        self._sprites.extend(sprite for sprite, _, _ in self._movers)
        self._tick = 0

    def tick(self) -> None:
        way = 1 if self._tick // 60 % 2 else -1
        self._tick += 1
        frames = self._frames
        for index, (sprite, dx, dy) in enumerate(self._movers):
            x, y = sprite.position
            sprite.position = x + dx * way, y + dy * way
            sprite.texture = frames[int((self._tick + index * 7) * self._per_tick) % len(frames)]
        self._sprites.sort(key=lambda sprite: -sprite.center_y)
        self._sprites.write_sprite_buffers_to_gpu()
        self.work["sprites"] += len(self._sprites)


class BulkBoxes(Peer):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._boxes, self._batch = boxes.Boxes(count, seed=0), Gpu(_window.ctx, _catalog).batch

    def tick(self) -> None:
        self._boxes.tick()
        self._batch.upload(self._boxes.quads, self._boxes.count)
        self.work["boxes"] += self._boxes.count


class EngineBoxes(Peer):
    """Arcade's PymunkPhysicsEngine, or with `is_bare` only the step of its pymunk space."""

    def __init__(self, count: int, *, is_bare: bool = False) -> None:
        super().__init__(count)
        self._is_bare, (poses, walls) = is_bare, boxes.layout(count, seed=0)
        self._engine = engine = arcade.PymunkPhysicsEngine((0, -boxes.GRAVITY))
        self._sprites = arcade.SpriteList[arcade.Sprite](capacity=count)
        for x, y, width, height in walls:
            wall = arcade.SpriteSolidColor(int(width), int(height), x, -y)
            engine.add_sprite(wall, friction=boxes.FRICTION, body_type=engine.STATIC)
        for x, y, angle in poses:
            side = int(boxes.SIDE)
            self._sprites.append(box := arcade.SpriteSolidColor(side, side, x, -y))
            engine.add_sprite(box, friction=boxes.FRICTION)
            body = engine.get_physics_object(box).body
            assert body
            body.angle = -angle
            if is_bare:  # in place of the engine's callback into Python
                body.velocity_func = pymunk.Body.update_velocity

    def tick(self) -> None:
        self._engine.step(1 / 60, resync_sprites=not self._is_bare)
        if not self._is_bare:
            self._sprites.write_sprite_buffers_to_gpu()
        self.work["boxes"] += len(self._sprites)
