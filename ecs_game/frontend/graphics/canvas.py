"""The drawing surface that scenes and views are handed."""

import math
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ecs_game.frontend.graphics.font import LINE_HEIGHT, GlyphQuad
from ecs_game.frontend.graphics.pictures import Pictures
from ecs_game.frontend.graphics.quads import FIELDS, Quads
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
        self, pictures: Pictures, width: int, height: int, time: float, density: int = 1
    ) -> None:
        """Engine only. `density` is how many px of its target cover one of its own."""
        self.width: int = width
        self.height: int = height
        self.time: float = time
        """Seconds, for animation."""
        self._pictures, self._density = pictures, density
        self._numbers: list[float] = []
        self.hotspots: list[Hotspot] = []
        """Engine only."""
        self.drawn_texts: list[tuple[str, Box]] = []
        """Engine only."""
        self.truncated_texts: list[str] = []
        """Engine only."""

    # Shapes

    def rect(self, x: float, y: float, width: float, height: float, colour: Rgba) -> None:
        """Draws a filled rectangle."""
        x, y, width, height = round(x), round(y), round(width), round(height)
        if width > 0 and height > 0:
            self._quad(
                x + width / 2, y + height / 2, width, height, self._pictures.sheets.white, colour
            )

    def outline(self, x: float, y: float, width: float, height: float, colour: Rgba) -> None:
        """Draws a rectangle's border, one px wide and inside it."""
        x, y = round(x), round(y)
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
            self._quad(round(x), round(y), side, side, shape, colour, heading)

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
            round(x) + dx,
            round(y) + dy,
            frame.width * across,
            frame.height * scale,
            frame,
            tint,
            angle,
        )

    # Text

    def measure(self, text: str, scale: int = 1) -> int:
        """Returns the width of a line of text. Its height is 12 * scale."""
        return self._pictures.font.measure(text) * scale

    def shorten(self, text: str, width: float) -> str:
        """Returns the text, cut short with … if it is wider than this."""
        return self._pictures.font.shorten(text, width)

    def wrap(self, text: str, width: float, scale: int = 1) -> tuple[str, ...]:
        """Returns the lines that a paragraph breaks into at this width."""
        return self._pictures.font.wrap(text, width / scale)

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
    ) -> int:
        """Draws one line with its top at y, cut short at `max_width`. Returns its width."""
        font = self._pictures.font
        if max_width is not None and font.measure(text) * scale > max_width:
            self.truncated_texts.append(text)
            text = font.shorten(text, max_width / scale)
        width = font.measure(text) * scale
        left = round(x) - {"left": 0, "centre": width // 2, "right": width}[align]
        self._glyphs(font.lay_out(text, outline, self._zoom(scale)), left, round(y), colour, scale)
        if text.strip():
            self.drawn_texts.append(
                (text, Box(left, round(y) + scale, width, (LINE_HEIGHT - 2) * scale))
            )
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
    ) -> int:
        """Draws wrapped text in a column whose left edge is x. Returns its height."""
        lines = self.wrap(text, width, scale)
        x += {"left": 0, "centre": width / 2, "right": width}[align]
        for number, line in enumerate(lines):
            top = y + number * LINE_HEIGHT * scale
            self.text(line, x, top, colour, align=align, scale=scale, outline=outline)
        return len(lines) * LINE_HEIGHT * scale

    # The mouse

    def hotspot(
        self, box: Box, on_click: Callable[[], object], on_hover: Callable[[], object] | None = None
    ) -> None:
        """Makes an area clickable for this frame. Of overlapping areas, the last one counts."""
        self.hotspots.append(Hotspot(box, on_click, on_hover))

    def _zoom(self, scale: float) -> int:
        return round(scale * self._density)

    def _glyphs(
        self, glyphs: Iterable[GlyphQuad], left: float, top: float, colour: Rgba, scale: float
    ) -> None:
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
        self._numbers += (x, y, angle, width, height, frame.texture, *(*colour, 255)[:4])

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
