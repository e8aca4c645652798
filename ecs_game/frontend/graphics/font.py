"""Lays out text in the pixel font, and in the system's fonts where that lacks a word's letters.

Glyphs are quads like any other, so a screenful of text is one draw call.
"""

import json
import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

from ecs_game.features.appearance.sprites import FontType
from ecs_game.frontend.graphics.shaping import (
    FONT_SIZE,
    PixelGlyph,
    ShapedGlyph,
    rasterise,
    shape,
)
from ecs_game.frontend.graphics.sheets import Frame, Sheets, read_image
from ecs_game.frontend.graphics.system_fonts import SystemFonts, read_font
from ecs_game.frontend.theme import Theme

LINE_HEIGHT = 12  # px
_BASELINE = 10  # px
_MAX_TRACKING = 1.08  # by which the plain font's letters may be spread out to fill a word
_MAX_ZOOM = 32  # px of a system font's glyph for each px of the pixel font
# Of the system fonts' glyphs in the atlas. Past either, they are dropped and made again as needed.
_MAX_GLYPHS, _MAX_AREA = 4_000, 2_000_000  # px²


class GlyphQuad(NamedTuple):
    """Where a glyph is drawn: its centre from the line's top left, and its size, at scale 1."""

    x: float
    y: float
    width: float
    height: float
    texture: float
    place: int
    """Of its character in the text."""


class _Placed(NamedTuple):
    left: float
    advance: float
    glyph: PixelGlyph | ShapedGlyph


class Font:
    def __init__(
        self,
        sheets: Sheets,
        add_temporary: Callable[[Image.Image], tuple[int, object]],
        id: str = "",
    ) -> None:
        """`id` names a `[font]`, which then comes before all others, and the pixel font last."""
        own = sheets.catalog.get(FontType, id) if id else None
        self.scale = own.size / FONT_SIZE if own else 1
        """What its lengths are to be multiplied by."""
        self._sheets, self._add_temporary = sheets, add_temporary
        self._image = read_image(sheets.catalog.asset("daedalus:fonts/text.png"))
        metrics = json.loads(sheets.catalog.asset("daedalus:fonts/text.json").read_bytes())
        self._glyphs: dict[str, list[int]] = metrics["glyphs"]
        self._letters = frozenset(() if own else self._glyphs)
        self._system = SystemFonts(read_font(sheets.catalog.asset(own.file)) if own else None)
        self._rasters: dict[object, tuple[Frame, object] | None] = {}
        self._area = 0
        self._is_plain = False
        self._place = lru_cache(1024)(self._place_glyphs)
        self.measure = lru_cache(4096)(self._measure)
        self.lay_out = lru_cache(1024)(self._lay_out)
        self.shorten = lru_cache(256)(self._shorten)
        self.wrap = lru_cache(256)(self._wrap)
        self.missing = lru_cache(16)(self._missing)

    def set_plain(self, plain: bool) -> None:
        """Draws with the system's font what the pixel font would, and never wider than that."""
        if plain != self._is_plain:
            self._is_plain = plain
            for cached in (self._place, self.lay_out):
                cached.cache_clear()

    def trim(self) -> None:
        """Keeps strangers' text from filling the atlas. Call it between frames."""
        if len(self._rasters) > _MAX_GLYPHS or self._area > _MAX_AREA:
            self.lay_out.cache_clear()
            self._rasters.clear()
            self._area = 0

    def extent(self, text: str, length: int) -> tuple[float, float]:
        """Returns the left and the right of the first `length` characters of a line."""
        placed = [each for each in self._place(text) if each.glyph.place < length]
        if not placed:
            return 0, 0
        return placed[0].left, max(placed[0].left, placed[-1].left + placed[-1].advance - 1)

    def _missing(self, text: str) -> str:
        """The characters that no font has, each once."""
        others = filter(str.isprintable, set(unicodedata.normalize("NFC", text)) - self._letters)
        return "".join(sorted(self._system.missing(set(others))))

    def _place_glyphs(self, text: str) -> list[_Placed]:
        text = unicodedata.normalize("NFC", text)
        placed: list[_Placed] = []
        if self._is_plain and self._letters.issuperset(text):
            return self._place_plainly(text)
        left = 0.0
        for glyph in (
            map(PixelGlyph._make, enumerate(text))
            if self._letters.issuperset(text)
            else shape(text, self._letters, self._system)
        ):
            if isinstance(glyph, ShapedGlyph):
                placed.append(_Placed(left, glyph.advance, glyph))
            else:
                width = self._glyphs[self._nearest(glyph.char)][2]
                placed.append(_Placed(math.ceil(left), width + 1, glyph))
            left = placed[-1].left + placed[-1].advance
        return placed

    def _place_plainly(self, text: str) -> list[_Placed]:
        """Each word starts where it would in the pixel font, so every layout holds as it is."""
        placed: list[_Placed] = []
        left = 0
        for found in re.finditer(r"\S+|\s", text):
            room, pen = self._measure(found[0]) + 1, 0.0
            glyphs = list(shape(found[0], frozenset(), self._system)) if found[0].strip() else []
            advances = [
                each.advance if isinstance(each, ShapedGlyph) else self._measure(each.char) + 1
                for each in glyphs
            ]
            fit = min(_MAX_TRACKING, (room + 1) / (sum(advances) or 1))
            for glyph, advance in zip(glyphs, advances, strict=True):
                moved = glyph._replace(place=glyph.place + found.start())
                placed.append(_Placed(left + pen, advance, moved))
                pen += advance * fit
            left += room
        return placed

    def _nearest(self, char: str) -> str:
        """A letter that no font has loses its accent, or is a box."""
        if char in self._glyphs:
            return char
        # Never a sign: without its stroke, "not equal" would say the opposite.
        is_sign = unicodedata.category(char).startswith("S")
        plain = char if is_sign else unicodedata.normalize("NFKD", char)[0]
        return plain if plain in self._glyphs else "\ufffd"

    def _measure(self, text: str) -> int:
        if self._letters.issuperset(text):
            return max(0, sum(self._glyphs[char][2] + 1 for char in text) - 1)
        ends = (each.left + each.advance for each in self._place(text))
        return max(0, math.ceil(max(ends, default=0)) - 1)

    def _lay_out(self, text: str, outlined: bool, zoom: float) -> tuple[GlyphQuad, ...]:
        """`zoom` is the px of the screen for each of the font's. System fonts use them all."""
        zoom = max(0.5, min(_MAX_ZOOM, zoom))
        outlines, quads = [], []
        for left, advance, glyph in self._place(text):
            if isinstance(glyph, ShapedGlyph):
                # All outlines go first, or each would cut the stroke that joins two letters.
                outlines += self._shaped_quad(glyph, left, zoom, outline=True) if outlined else []
                quads += self._shaped_quad(glyph, left, zoom, outline=False)
            elif glyph.char != " ":
                texture, width, height, *_ = self._pixel_glyph(self._nearest(glyph.char), outlined)
                centre = left + (advance - 1) / 2, LINE_HEIGHT / 2
                quads.append(GlyphQuad(*centre, width, height, texture, glyph.place))
        return (*outlines, *quads)

    def _pixel_glyph(self, char: str, outlined: bool) -> Frame:
        def paint() -> Image.Image:
            x, y, width = self._glyphs[char]
            glyph = ImageOps.expand(self._image.crop((x, y, x + width, y + LINE_HEIGHT)), 1)
            if not outlined:
                return glyph
            outline = Image.new("RGBA", glyph.size, Theme.INK)
            outline.putalpha(glyph.getchannel("A").filter(ImageFilter.MaxFilter(3)))
            return Image.alpha_composite(outline, glyph)

        return self._sheets.shape(("glyph", char, outlined), paint)

    def _shaped_quad(
        self, glyph: ShapedGlyph, left: float, zoom: float, *, outline: bool
    ) -> list[GlyphQuad]:
        """Empty for a glyph with no ink."""
        if (key := (glyph.font, glyph.id, zoom, outline)) not in self._rasters:
            self._rasters[key] = self._raster(glyph, zoom, outline=outline)
        if (raster := self._rasters[key]) is None:
            return []
        frame = raster[0]
        x = round((left + glyph.x_offset) * zoom) + frame.x
        y = round((_BASELINE - glyph.y_offset) * zoom) + frame.y
        size = frame.width / zoom, frame.height / zoom
        return [GlyphQuad(x / zoom, y / zoom, *size, frame.texture, glyph.place)]

    def _raster(
        self, glyph: ShapedGlyph, zoom: float, *, outline: bool
    ) -> tuple[Frame, object] | None:
        """With what keeps its texture in the atlas."""
        if (drawn := rasterise(glyph.font, glyph.id, FONT_SIZE * zoom)) is None:
            return None
        mask, left, top = drawn
        centre = left + mask.width / 2, mask.height / 2 - top
        if outline:
            width = max(1, round(zoom / self.scale))
            mask = ImageOps.expand(mask, width).filter(ImageFilter.BoxBlur(width))
            mask = mask.point(lambda alpha: min(255, 6 * alpha))
        image = Image.new("RGBA", mask.size, Theme.INK if outline else "white")
        image.putalpha(mask)
        texture, owner = self._add_temporary(image)
        self._area += image.width * image.height
        return Frame(texture, *image.size, *centre), owner

    def _shorten(self, text: str, width: float) -> str:
        if self.measure(text) <= width:
            return text
        return f"{text[: self._fitting(text, width, '…')].rstrip()}…"

    def _fitting(self, text: str, width: float, ending: str = "") -> int:
        """How many characters fit. A letter keeps its marks."""
        lengths = range(1, min(len(text), max(0, int(width))) + 1)
        fits = bisect_right(lengths, width, key=lambda n: self._measure(text[:n] + ending))
        while 0 < fits < len(text) and unicodedata.category(text[fits]).startswith("M"):
            fits -= 1
        return fits

    def _wrap(self, text: str, width: float) -> tuple[str, ...]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split(" "):
                if line and self._measure(f"{line} {word}") > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > 1 and self._measure(line) > width:  # a path, or Chinese
                    fits = max(1, self._fitting(line, width))
                    lines.append(line[:fits])
                    line = line[fits:]
            lines.append(line)
        return tuple(lines)
