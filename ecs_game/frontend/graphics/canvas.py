"""The drawing surface that scenes and views are handed."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from ecs_game.frontend.graphics.font import LINE_HEIGHT, GlyphQuad
from ecs_game.frontend.graphics.meshes import Mesh, Pen, as_colours, as_points
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.quads import FIELDS, Quads
from ecs_game.frontend.graphics.shaping import FONT_SIZE
from ecs_game.frontend.graphics.sheets import Frame, read_image
from ecs_game.frontend.theme import Rgba, Theme

Align = Literal["left", "centre", "right"]
"""Which part of a line of text is at its x."""

_WHITE = (255, 255, 255)
_CORNER = 8  # px, of a panel


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        """Returns whether a point is inside the box."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Hotspot(NamedTuple):
    box: Box
    on_click: Callable[[], object]
    on_hover: Callable[[], object] | None


class Canvas:
    """The surface on which a view draws shapes, sprites and text, anew in each frame.

    Later things lie on top. The unit is the art's pixel, and y grows downward. The window's canvas
    is at least 400x240.
    """

    def __init__(
        self,
        pictures: Pictures,
        width: int,
        height: int,
        time: float,
        density: float = 1,
        *,
        in_world: bool = False,
        snaps: bool = True,
    ) -> None:
        """Engine only. `density` is how many px of its target cover one of its own."""
        self.width: int = width
        self.height: int = height
        self.time: float = time
        """Seconds, for animation."""
        self._pictures, self._density = pictures, density
        self._pen = Pen(1 / density, antialiases=not (in_world and snaps))
        self._snap: Callable[[float], float] = round if snaps else float
        self._bottom = 0 if in_world else height
        # Only one of these holds anything, so that what is drawn later lies on top.
        self._numbers: list[float] = []
        self._meshes: list[Mesh] = []
        self.hotspots: list[Hotspot] = []
        """Engine only."""
        self.drawn_texts: list[tuple[str, Box]] = []
        """Engine only."""
        self.truncated_texts: list[str] = []
        """Engine only."""

    # Shapes

    def rect(self, x: float, y: float, width: float, height: float, colour: Rgba) -> None:
        """Draws a filled rectangle."""
        x, y, width, height = map(self._snap, (x, y, width, height))
        if width > 0 and height > 0:
            self._quad(
                x + width / 2, y + height / 2, width, height, self._pictures.sheets.white, colour
            )

    def outline(self, x: float, y: float, width: float, height: float, colour: Rgba) -> None:
        """Draws a rectangle's border, one px wide and inside it."""
        x, y = self._snap(x), self._snap(y)
        for side in (0, 1):
            self.rect(x, y + side * (height - 1), width, 1, colour)
            self.rect(x + side * (width - 1), y + 1, 1, height - 2, colour)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, colour: Rgba, width: float = 1
    ) -> None:
        """Draws a straight line."""
        length, angle = math.hypot(to_x - x, to_y - y), math.degrees(math.atan2(to_y - y, to_x - x))
        self._quad(
            (x + to_x) / 2,
            (y + to_y) / 2,
            length,
            width,
            self._pictures.sheets.white,
            colour,
            angle,
        )

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Rgba,
        *,
        thickness: int = 0,
        arc: float = 360,
        heading: float = 0,
    ) -> None:
        """Draws a disc or, with a thickness, a ring; or `arc` degrees of one, about a heading."""
        size, arc = 2 * max(1, min(128, round(radius))), 5 * round(min(arc, 360) / 5)

        def paint() -> Image.Image:
            image = Image.new("RGBA", (size, size))
            pen, box = ImageDraw.Draw(image), (0, 0, size - 1, size - 1)
            if thickness:
                pen.arc(box, -arc / 2, arc / 2, _WHITE, thickness)
            else:
                pen.pieslice(box, -arc / 2, arc / 2, _WHITE)
            return image

        if arc > 0:
            shape = self._pictures.sheets.shape(("disc", size, thickness, arc), paint)
            side = 2 * max(1, round(radius))
            self._quad(self._snap(x), self._snap(y), side, side, shape, colour, heading)

    def polygon(self, points: ArrayLike, colour: Rgba, *, width: float = 0) -> None:
        """Draws a filled polygon or, with a width, its outline. It may be concave.

        `points` is a list of (x, y). Where it crosses itself, the even-odd rule fills it.
        """
        self.polygons(as_points(points, (-1, 2), "a list of (x, y)")[None], colour, width=width)

    def polygons(self, shapes: ArrayLike, colour: Rgba | ArrayLike, *, width: float = 0) -> None:
        """Draws many polygons with equally many corners, from an array of (n, corners, 2).

        Here and in `lines` and `circles`, `colour` is one for all, or an array with a row for each.
        """
        shapes = as_points(shapes, (-1, -1, 2), "an array of (polygons, corners, 2)")
        self._add_meshes(*self._pen.polygons(shapes, as_colours(colour, len(shapes)), width))

    def polyline(self, points: ArrayLike, colour: Rgba, *, width: float = 1) -> None:
        """Draws joined lines through a list of (x, y). None is thinner than a px of the picture."""
        path = as_points(points, (-1, 2), "a list of (x, y)")[None]
        self._add_meshes(self._pen.strokes(path, as_colours(colour, 1), width, closed=False))

    def lines(self, ends: ArrayLike, colour: Rgba | ArrayLike, *, width: float = 1) -> None:
        """Draws many separate lines, from rows of (x, y, to_x, to_y)."""
        paths = as_points(ends, (-1, 4), "rows of (x, y, to_x, to_y)").reshape(-1, 2, 2)
        colours = as_colours(colour, len(paths))
        self._add_meshes(self._pen.strokes(paths, colours, width, closed=False))

    def circle(self, x: float, y: float, radius: float, colour: Rgba, *, width: float = 0) -> None:
        """Draws a filled circle or, with a width, a ring inside it. Unlike `disc`, it is exact."""
        self.circles([(x, y, radius)], colour, width=width)

    def circles(self, circles: ArrayLike, colour: Rgba | ArrayLike, *, width: float = 0) -> None:
        """Draws many circles, from rows of (x, y, radius)."""
        rows = as_points(circles, (-1, 3), "rows of (x, y, radius)")
        colours = as_colours(colour, len(rows))
        self._add_meshes(self._pen.circles(rows[:, :2], rows[:, 2], colours, width))

    def panel(self, x: float, y: float, width: float, height: float, tint: Rgba = _WHITE) -> None:
        """Draws the framed box that menus and dialogue sit in. Keep text 10 px inside it."""
        x, y, width, height = round(x), round(y), round(width), round(height)
        columns = (x, x + _CORNER, x + width - _CORNER, x + width)
        lines = (y, y + _CORNER, y + height - _CORNER, y + height)
        for down in range(3):
            for across in range(3):
                left, right, top, bottom = *columns[across : across + 2], *lines[down : down + 2]
                piece = self._panel_piece(across, down)
                self._quad(
                    (left + right) / 2, (top + bottom) / 2, right - left, bottom - top, piece, tint
                )

    def bar(
        self, x: float, y: float, width: float, height: float, share: float, colour: Rgba
    ) -> None:
        """Draws a progress bar, filled from the left. Any fraction above 0 is visible."""
        self.rect(x, y, width, height, Theme.INK)
        self.rect(x + 1, y + 1, width - 2, height - 2, Theme.RAISED)
        filled = math.ceil((width - 2) * max(0.0, min(1.0, share)))
        self.rect(x + 1, y + 1, filled, height - 2, colour)
        if height >= 6:
            self.rect(x + 1, y + 1, filled, 1, (255, 255, 255, 90))
            self.rect(x + 1, y + height - 2, filled, 1, (0, 0, 0, 70))

    def dim(self, opacity: float = 0.6) -> None:
        """Darkens all that is drawn so far, for something to go on top of it."""
        self.rect(0, 0, self.width + 1, self.height + 1, (*Theme.INK, round(255 * opacity)))
        self.hotspots.clear()
        self.drawn_texts.clear()
        self.truncated_texts.clear()

    # Sprites

    def sprite(
        self,
        id: str,
        x: float,
        y: float,
        clip: str = "idle",
        *,
        time: float | None = None,
        scale: float = 1,
        flip: bool = False,
        angle: float = 0,
        tint: Rgba = _WHITE,
    ) -> None:
        """Draws a sprite with its anchor at (x, y), `time` seconds into a clip.

        Its angle is clockwise.
        """
        frame = self._pictures.sheets.get(id).clip(clip).at(self.time if time is None else time)
        across = -scale if flip else scale
        dx, dy = frame.x * across, frame.y * scale
        if angle:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            dx, dy = dx * cos - dy * sin, dx * sin + dy * cos
        self._quad(
            self._snap(x) + dx,
            self._snap(y) + dy,
            frame.width * across,
            frame.height * scale,
            frame,
            tint,
            angle,
        )

    # Text

    def measure(self, text: str, scale: int = 1, *, font: str = "") -> int:
        """Returns the width of a line of text. Its height is 12 * scale.

        Here and below, `font` is the id of a `[font]`, whose size then takes the place of 11 px.
        """
        face = self._pictures.font_of(font)
        return math.ceil(face.measure(text) * scale * face.scale)

    def shorten(self, text: str, width: float, *, font: str = "") -> str:
        """Returns the text, cut short with … if it is wider than this."""
        face = self._pictures.font_of(font)
        return face.shorten(text, width / face.scale)

    def wrap(self, text: str, width: float, scale: int = 1, *, font: str = "") -> tuple[str, ...]:
        """Returns the lines that a paragraph breaks into at this width."""
        face = self._pictures.font_of(font)
        return face.wrap(text, width / (scale * face.scale))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Rgba = Theme.TEXT,
        *,
        align: Align = "left",
        scale: int = 1,
        outline: bool = True,
        max_width: float | None = None,
        font: str = "",
    ) -> int:
        """Draws one line with its top at y, cut short at `max_width`. Returns its width."""
        face = self._pictures.font_of(font)
        size, top = scale * face.scale, self._snap(y)
        if max_width is not None and face.measure(text) * size > max_width:
            self.truncated_texts.append(text)
            text = face.shorten(text, max_width / size)
        width = math.ceil(face.measure(text) * size)
        left = self._snap(x) - {"left": 0, "centre": width // 2, "right": width}[align]
        self._glyphs(face.lay_out(text, outline, self._zoom(size)), left, top, colour, size)
        if text.strip():
            self.drawn_texts.append((text, Box(left, top + size, width, (LINE_HEIGHT - 2) * size)))
        return width

    def highlight(
        self, text: str, length: int, x: float, y: float, colour: Rgba, *, scale: int = 1
    ) -> Box:
        """Colours the first `length` characters of a line that `text` drew from (x, y).

        Returns where they lie. Unlike drawing the line in two parts, it works in scripts whose
        letters join, or run from right to left.
        """
        font, x, y = self._pictures.font, round(x), round(y)
        glyphs = font.lay_out(text, False, self._zoom(scale))
        self._glyphs((glyph for glyph in glyphs if glyph.place < length), x, y, colour, scale)
        left, right = font.extent(text, length)
        return Box(x + left * scale, y, (right - left) * scale, LINE_HEIGHT * scale)

    def shrunk_text(self, text: str, box: Box, colour: Rgba) -> None:
        """Engine only. One line, made smaller until it is as wide as the box."""
        font = self._pictures.font
        scale = box.width / font.measure(text)
        top = box.y + (box.height - LINE_HEIGHT * scale) / 2
        self._glyphs(font.lay_out(text, False, self._zoom(scale)), box.x, top, colour, scale)
        self.drawn_texts.append((text, box))

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        colour: Rgba = Theme.TEXT,
        *,
        align: Align = "left",
        scale: int = 1,
        outline: bool = True,
        font: str = "",
    ) -> int:
        """Draws wrapped text in a column whose left edge is x. Returns its height."""
        lines = self.wrap(text, width, scale, font=font)
        pitch = math.ceil(LINE_HEIGHT * scale * self._pictures.font_of(font).scale)
        x += {"left": 0, "centre": width / 2, "right": width}[align]
        for number, line in enumerate(lines):
            top = y + number * pitch
            self.text(line, x, top, colour, align=align, scale=scale, outline=outline, font=font)
        return len(lines) * pitch

    # Arcade

    @contextmanager
    def arcade(self, *, y_down: bool = False) -> Iterator[None]:
        """Within `with canvas.arcade():`, Arcade's own drawing calls work, in this canvas's px.

        As Arcade expects, y then grows upward: from the bottom of the screen or, in a world, from
        0, so that an entity is at (x, -y). With `y_down` it stays as it is, which suits shapes but
        turns text and sprites upside down.
        """
        self.flush()
        with self._pictures.lent_to_arcade(None if y_down else self._bottom):
            yield

    # The mouse

    def hotspot(
        self, box: Box, on_click: Callable[[], object], on_hover: Callable[[], object] | None = None
    ) -> None:
        """Makes an area clickable for this frame. Of overlapping areas, the last one counts."""
        self.hotspots.append(Hotspot(box, on_click, on_hover))

    def _zoom(self, scale: float) -> float:
        return round(FONT_SIZE * scale * self._density) / FONT_SIZE

    def _glyphs(
        self, glyphs: Iterable[GlyphQuad], left: float, top: float, colour: Rgba, scale: float
    ) -> None:
        if self._meshes:
            self.flush()
        rgba = (*colour, 255)[:4]
        for x, y, width, height, texture, _ in glyphs:
            self._numbers += (
                left + x * scale,
                top + y * scale,
                0,
                width * scale,
                height * scale,
                texture,
                *rgba,
            )

    def _quad(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        frame: Frame,
        colour: Rgba,
        angle: float = 0,
    ) -> None:
        if self._meshes:
            self.flush()
        self._numbers += (x, y, angle, width, height, frame.texture, *(*colour, 255)[:4])

    def _add_meshes(self, *meshes: Mesh) -> None:
        if self._numbers:
            self.flush()
        self._meshes += meshes

    def _panel_piece(self, across: int, down: int) -> Frame:
        sheets = self._pictures.sheets

        def cut() -> Image.Image:
            image = read_image(sheets.catalog.asset(sheets.get("daedalus:panel").type.image))
            left, top = across * _CORNER, down * _CORNER
            return image.crop((left, top, left + _CORNER, top + _CORNER))

        return sheets.shape(("panel", across, down), cut)

    def flush(self) -> None:
        """Engine only. Sends what has been drawn so far to the GPU."""
        if self._numbers:
            self._pictures.draw(Quads.of(np.array(self._numbers, np.float32).reshape(-1, FIELDS)))
            self._numbers.clear()
        if self._meshes:
            self._pictures.draw_mesh(np.concatenate(self._meshes), self._pen)
            self._meshes.clear()
