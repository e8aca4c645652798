"""What every drawing needs: the atlas, the batch, the sheets and the font."""

from contextlib import AbstractContextManager
from functools import cached_property
from hashlib import blake2b

import arcade
from arcade.texture_atlas import DefaultTextureAtlas
from PIL import Image

from ecs_game.core.catalog import Catalog
from ecs_game.frontend.graphics.batch import Batch
from ecs_game.frontend.graphics.blit import Blitter
from ecs_game.frontend.graphics.mesh_batch import MeshBatch
from ecs_game.frontend.graphics.meshes import Mesh, Pen
from ecs_game.frontend.graphics.palettes import PaletteFilter
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.quads import Quads


class Gpu(Pictures):
    def __init__(self, context: arcade.ArcadeContext, catalog: Catalog) -> None:
        self.context = context
        self._atlas = DefaultTextureAtlas((2048, 2048), border=1, ctx=context, capacity=8)
        # The atlas frees a texture that no one holds. Equal pictures share one, so this is
        # bounded by the art, however many levels are loaded.
        self._textures: dict[str, tuple[int, arcade.Texture]] = {}
        self.batch = Batch(context, self._atlas)
        self.blitter = Blitter(context)
        self._mesh_batch = MeshBatch(context)
        super().__init__(catalog)

    @cached_property
    def palette_filter(self) -> PaletteFilter:
        return PaletteFilter(self.context)

    def draw(self, quads: Quads) -> None:
        self.batch.draw(quads)

    def draw_mesh(self, mesh: Mesh, pen: Pen) -> None:
        self._mesh_batch.draw(mesh, pen)

    def lent_to_arcade(self, bottom: float | None) -> AbstractContextManager[None]:
        return self.batch.lent_to_arcade(bottom)

    def add_texture(self, image: Image.Image) -> int:
        key = f"{image.size}{blake2b(image.tobytes(), digest_size=12).hexdigest()}"
        if key not in self._textures:
            box = arcade.hitbox.algo_bounding_box
            texture = arcade.Texture(image, hit_box_algorithm=box, hash=key)
            self._textures[key] = self._atlas.add(texture)[0], texture
        return self._textures[key][0]

    def add_temporary_texture(self, image: Image.Image) -> tuple[int, object]:
        texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        return self._atlas.add(texture)[0], texture
