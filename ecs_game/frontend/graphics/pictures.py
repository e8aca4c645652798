"""Sprites and glyphs with no GPU behind them: all of a frame's preparation, and no drawing."""

from contextlib import AbstractContextManager, nullcontext

from PIL import Image

from ecs_game.core.catalog import Catalog
from ecs_game.frontend.graphics.font import Font
from ecs_game.frontend.graphics.meshes import Mesh, Pen
from ecs_game.frontend.graphics.quads import Quads
from ecs_game.frontend.graphics.sheets import Sheets


class Pictures:
    def __init__(self, catalog: Catalog) -> None:
        self.load(catalog)

    def load(self, catalog: Catalog) -> None:
        """Forgets the sprites, so that they are read again from this catalog."""
        self.sheets = Sheets(catalog, self.add_texture)
        self.font = Font(self.sheets, self.add_temporary_texture)
        self._fonts: dict[str, Font] = {}

    def font_of(self, id: str) -> Font:
        """With "", the pixel font. Raises InputError if the id or its file is at fault."""
        if id and id not in self._fonts:
            self._fonts[id] = Font(self.sheets, self.add_temporary_texture, id)
        return self._fonts[id] if id else self.font

    def trim_fonts(self) -> None:
        for font in (self.font, *self._fonts.values()):
            font.trim()

    def lent_to_arcade(self, bottom: float | None) -> AbstractContextManager[None]:
        return nullcontext()

    def add_texture(self, image: Image.Image) -> int:
        return 0

    def add_temporary_texture(self, image: Image.Image) -> tuple[int, object]:
        """Returns the texture, and its owner. When that is dropped, the atlas frees the space."""
        return 0, None

    def draw(self, quads: Quads) -> None:
        pass

    def draw_mesh(self, mesh: Mesh, pen: Pen) -> None:
        pass
